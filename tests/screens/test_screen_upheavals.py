"""Whatever a key has opened or selected, another seat may take it away."""

import pytest
from monkey import check_frame
from sitting import as_guest

from session_tui.game.seat import Seat

UPHEAVALS = {
    "everyone removed": "remove *",
    "foes hidden": "hide bandit*",
    "the fight ended": "end",
    "the work dropped": "drop Fireweave\ndrop Masterwork\ndrop Teach\ndrop Haggling\ndrop Toll",
    "other rules": "rules reload oncewas",
    "the past undone": "undo\n" * 12,
}


@pytest.mark.parametrize("role", ["gm", "player"])
@pytest.mark.parametrize("upheaval", UPHEAVALS)
async def test_every_menu_and_selection_outlives_what_it_was_about(demo, upheaval, role, caplog):
    """The entries are all chosen after the upheaval, as from menus that were open during it."""
    demo.do("effect Mira shaken\neffect Mira dazed")
    seat = Seat(role, demo.id_of("Mira") if role == "player" else "", remote=True)
    async with as_guest(demo, seat) as sitter:
        entries = []
        for tab in "54321":
            await sitter.press(tab, "<right>")
            entries += sitter.table.tab.entries()[:2]
        await sitter.press("<enter>")
        demo.do(UPHEAVALS[upheaval])
        await sitter.press("<enter>")
        for entry in entries:
            sitter.app.call_later(entry.action)
            await sitter.press("<down>", "<enter>")
            check_frame(sitter)
            await sitter.press("<escape>", "<escape>", "<escape>")
        for tab in "12345":
            await sitter.press("<escape>", tab)
            check_frame(sitter)
    assert len(entries) > 4
    assert not caplog.text
