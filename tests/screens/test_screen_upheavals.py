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


@pytest.mark.parametrize("role", ["gm", "player"])
@pytest.mark.parametrize("upheaval", UPHEAVALS)
async def test_every_dialog_and_selection_outlives_what_it_was_about(demo, upheaval, role, caplog):
    seat = Seat(role, demo.id_of("Mira") if role == "player" else "", remote=True)
    async with as_guest(demo, seat) as sitter:
        scene, dialogs = sitter.app.scene, []
        for tab in range(len(scene.tabs)):
            scene.go(tab)
            scene.press("right")
            for key in (k for k in scene.keys if not (k.line or k.changes_tab or k.name in ("leave", "search"))):
                scene.use(key)
                scene.frame(80, 24)
                dialogs += [(tab, dialog) for dialog in scene.dialogs]
                scene.dialogs.clear()
                scene._outbox.clear()
            scene.prompt.leave()
        assert len(dialogs) > 20
        demo.do(UPHEAVALS[upheaval])
        for tab, dialog in dialogs:
            scene.go(tab)
            scene.dialogs[:] = [dialog]
            for stroke in ("", "tab", "s", "down", "enter"):
                if stroke and scene.dialogs:
                    scene.press(stroke)
                    await scene.settle()
                check_frame(scene, 80, 24)
            scene.stop_looking()
            scene.prompt.leave()
    assert not caplog.text


async def test_the_planners_odds_follow_a_change_at_another_seat(game):
    async with as_gm(game) as gm:
        await gm.press("t", "<tab>", "<tab>", "sneak 20 time=1d")
        assert gm.text.count("45%") > 1
        game.do("effect Mira shaken -2")
        await gm.settle()
        assert "45%" not in gm.text
        assert gm.text.count("35%") > 1
