"""Whatever a key has opened or selected, another seat may take it away."""

import pytest
from monkey import check_frame
from sitting import as_gm, as_guest

from session_tui.game.seat import Seat

UPHEAVALS = {
    "everyone removed": "remove *",
    "foes hidden": "hide bandit*",
    "the fight ended": "end",
    "the work dropped": "drop Fireweave\ndrop Masterwork\ndrop Teach\ndrop Haggling\ndrop Toll",
    "other rules": "rules reload oncewas",
    "the past undone": "undo\n" * 12,
}
OPENERS = {"gm": ["1\r", "1w", "1X", "1t", "2F", "2E", "4g", "5w", "5t", "V", ";"], "player": ["1t", "5t", "?"]}


@pytest.mark.parametrize("role", OPENERS)
@pytest.mark.parametrize("upheaval", UPHEAVALS)
async def test_every_dialog_and_selection_outlives_what_it_was_about(demo, upheaval, role, caplog):
    """The dialogs are opened one over another, so that one upheaval meets them all."""
    demo.do("effect Mira shaken\neffect Mira dazed")
    seat = Seat(role, demo.id_of("Mira") if role == "player" else "", remote=True)
    async with as_guest(demo, seat) as sitter:
        table = sitter.table
        for tab in "765432":
            await sitter.press(tab, "<right>")
        for *tab, stroke in OPENERS[role]:
            for number in tab:
                sitter.app.call_later(table.action_tab, int(number))
            key = "enter" if stroke == "\r" else stroke
            sitter.app.call_later(
                lambda key=key: table.action_use(table.table.keys.find(key, ("table", *table.tab.PLACES)).action)
            )
            await sitter.settle()
            sitter.app.screen.styles.background = "black"  # Or each would draw all of those under it.
        assert len(sitter.app.screen_stack) == 2 + len(OPENERS[role])
        demo.do(UPHEAVALS[upheaval])
        while (dialog := sitter.app.screen) is not table:
            for stroke in ("<tab>", "s", "<down>", "<enter>", "<escape>"):
                if sitter.app.screen is dialog:
                    await sitter.press(stroke)
                    check_frame(sitter)
        for tab in "1234567":
            await sitter.press("<escape>", tab)
            check_frame(sitter)
    assert not caplog.text


async def test_the_planners_odds_follow_a_change_at_another_seat(game):
    async with as_gm(game) as gm:
        await gm.press("t", "<tab>", "<tab>", "sneak 20 time=1d")
        assert gm.text.count("45%") > 1
        game.do("effect Mira shaken -2")
        await gm.settle()
        assert "45%" not in gm.text
        assert gm.text.count("35%") > 1
