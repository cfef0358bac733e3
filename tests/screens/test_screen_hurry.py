"""A GM who types without looking: typos, doubled keys, the wrong tab, and second thoughts."""

import pytest
from sitting import as_gm


def clock(game):
    return game.table.campaign.head.state.clock


async def test_esc_stops_a_long_advance_and_drops_what_was_typed_ahead(game, slow):
    async with as_gm(game) as gm:
        gm.post(":advance 10y", "<enter>", "npc Wolf +1", "<enter>")
        await gm.appears("esc stops it")
        await gm.press("<escape>")
        assert "Stopped. Nothing has changed." in gm.text
        slow.set()
        await gm.press("<ctrl+u>", "advance 1h", "<enter>")
        assert clock(game) == 3600
        assert "Wolf" not in game.status()["characters"]
        assert "Working" not in gm.text


async def test_an_esc_that_was_typed_ahead_does_not_stop_it(game, slow):
    async with as_gm(game) as gm:
        gm.post(":advance 2d", "<enter>", "<escape>", "3")
        await gm.appears("40%")
        slow.set()
        await gm.settle()
        assert clock(game) == 2 * 86_400
        assert "[3 Tasks]" in gm.rows[0]


async def test_tabs_and_resizing_work_during_a_long_advance(game, slow):
    async with as_gm(game) as gm:
        gm.post(">1 day", "<enter>")
        await gm.appears("40%")
        gm.post("4")
        await gm.appears("[4 Contests]")
        await gm.pilot.resize_terminal(130, 30)
        await gm.appears("─" * 130)
        await gm.appears("40%")
        slow.set()


async def test_the_next_line_replaces_a_refused_one_and_a_space_mends_it(game):
    async with as_gm(game) as gm:
        await gm.press(":add Zed sneek=3", "<enter>", "npc Wolf +3", "<enter>")
        assert "Wolf" in game.status()["characters"]
        await gm.press("<up>", "<up>")
        assert gm.prompt == "add Zed sneek=3"
        await gm.press("<ctrl+u>", "add Zed sneak=30", "<enter>", " force", "<enter>")
        assert "Zed" in game.status()["characters"]


async def test_a_menu_opened_by_a_doubled_enter_does_nothing_by_itself(demo):
    before = demo.table.campaign.head
    async with as_gm(demo) as gm:
        await gm.press("<enter>", "nn", "<escape>")
        assert demo.table.campaign.head == before


@pytest.mark.parametrize(("typed", "is_undone"), [("y", True), ("yes\r", True), ("x", False), ("no\r", False)])
async def test_a_confirmation_may_be_answered_in_words(demo, typed, is_undone):
    demo.send("next", demo.seat("Mira"))
    async with as_gm(demo) as gm:
        await gm.press("u", typed.strip(), *["<enter>"] * typed.count("\r"))
        assert demo.status()["fight"]["turn"] == ("Mira" if is_undone else "Teth")
        assert gm.app.screen is gm.table
