"""The Tasks and Contests tabs, and the planner."""

import asyncio
import re

from sitting import as_gm, as_guest

from session_tui.game.seat import Seat
from session_tui.rules.spans import DAY


def line_of(sitter, text):
    return sitter.place_of(text)[1]


async def test_each_hero_has_a_row_and_a_helper_is_not_idle(game):
    game.do("task Wall Brann str 5 time=2d aid=Teth\ntask Moat Brann str 5 time=3d")
    async with as_gm(game) as gm:
        await gm.press("3")
        assert "nothing planned" in gm.row("▎ Mira")
        assert "aids Brann" in gm.row("▎ Teth")
        assert line_of(gm, "Wall") < line_of(gm, "Moat")
        assert "Guard" not in gm.text


async def test_a_queued_task_is_put_first_and_a_finished_one_is_folded(game):
    game.do("task Spark Teth weave 5 time=1r take10\ntask Letter Mira int 5 time=1h take10\nadvance 2h")
    game.do("task Wall Brann str 5 time=2d\ntask Moat Brann str 5 time=3d")
    async with as_gm(game) as gm:
        await gm.press("3", "<down>", "<down>", "<enter>", "first", "<enter>")
        assert game.status()["tasks"]["Moat"]["status"] == "working"
        assert "Moat" in gm.selected
        await gm.press("<down>", "<down>", "<down>", "<enter>")
        assert "▾ Finished (1)" in gm.selected
        assert "Letter" in gm.rows[line_of(gm, "Finished") + 1]


async def test_passing_time_offers_the_next_stop_first_from_any_tab(game):
    game.do("task Wall Brann str 5 time=5d take10\nremind 3d Barge")
    start = game.state.clock
    game.do("advance 3725s")
    async with as_gm(game) as gm:
        await gm.press("3")
        assert "clock stops" in gm.row("Barge ")
        await gm.press("1", ">")
        assert ": advance 2d22h57m55s" in gm.text
        await gm.press("<enter>")
        assert game.state.clock == start + 3 * DAY
        assert "[3 Tasks]" in gm.rows[0]
        assert "has stopped" not in gm.text
        await gm.press(">", "<enter>")
        assert game.status()["tasks"]["Wall"]["status"] == "done"


async def test_an_early_stop_asks_whether_to_go_on_and_the_totals_cover_both_parts(game):
    game.do("pay party +20sp\nevery 1d pay party -1sp for lodging\nremind 3d Barge")
    start = game.state.clock
    async with as_gm(game, (80, 40)) as gm:
        await gm.press(">7 days", "<enter>")
        assert "The clock has stopped" in gm.text
        await gm.press("<enter>")
        assert game.state.clock == start + 7 * DAY
        totals = [row for row in gm.rows if "In all" in row]
        assert [("spent 7 sp" in row) for row in totals] == [True] * 3
        assert line_of(gm, "Reminder: Barge") < line_of(gm, "In all") < line_of(gm, "NOW") < line_of(gm, "Repeats")


async def test_staying_at_a_stop_keeps_the_way_on(game):
    game.do("remind 3d Barge")
    start = game.state.clock
    async with as_gm(game) as gm:
        await gm.press(">7 days", "<enter>")
        await gm.press("<escape>")
        assert game.state.clock == start + 3 * DAY
        assert "stopped on the way" in gm.row("> Pass time")
        await gm.press(">", "<enter>")
        assert game.state.clock == start + 7 * DAY


async def test_the_agenda_fills_the_tab_to_be_read(game):
    game.do("\n".join(f"remind {day}d Omen {day}" for day in range(1, 15)))
    async with as_gm(game) as gm:
        await gm.press("3", "<end>", "<enter>", "read", "<enter>")
        assert "Omen 14" in gm.text
        await gm.press("<escape>")
        assert "Pass time" in gm.selected


async def test_reminders_routines_and_recipes_are_rows_with_menus(game):
    game.do("remind 3d Barge\nevery 1d pay party -5cp for lodging\nrecipe Salve medicine 10 time=4h")
    async with as_gm(game) as gm:
        await gm.press("3", "<down>", "<down>", "<down>", "<right>", "<down>", "<enter>", "remove", "<enter>")
        assert not game.state.reminders
        await gm.press("<enter>", "stop", "<enter>")
        assert not game.state.routines
        await gm.press("<enter>", "<enter>")
        assert "90% by" in gm.text
        await gm.press("<enter>")
        assert game.status()["tasks"]["Salve"]["status"] == "working"


async def test_a_proposal_is_under_its_hero_for_the_gm_and_its_player(game):
    game.do("as Brann task Tunnel str 15 time=9d\nas Teth task Study int 10 time=4d")
    async with as_guest(game, game.seat("Teth")) as teth:
        await teth.press("3")
        assert all(part in teth.selected for part in ("Teth", "Study", "proposed"))
        assert "nothing planned" in teth.row("▎ Brann")
        await teth.press("<enter>", "withdraw", "<enter>")
    async with as_gm(game) as gm:
        await gm.press("3", "<down>")
        assert all(part in gm.selected for part in ("Brann", "Tunnel", "proposed"))
        await gm.press("<enter>", "<enter>")
        assert (list(game.status()["tasks"]), game.state.requests) == (["Tunnel"], {})


async def test_a_watcher_has_no_row_that_changes_anything(game):
    game.do("task Wall Brann str 5 time=2d\ntask Plot Guard int 5 time=1d\nremind 1d Barge")
    async with as_guest(game, Seat("watcher", "", True)) as watcher:
        await watcher.press("3")
        assert "Roll for Wall" in watcher.text
        assert not any(word in watcher.text for word in ("Plot", "Barge", "+ ", "Pass time"))
        await watcher.press("4")
        assert "No contest" in watcher.text


async def test_enter_twice_rolls_the_next_exchange(game):
    game.do("contest Mira athletics vs Guard athletics wins=5 title=Chase")
    async with as_gm(game) as gm:
        await gm.press("4", "<enter>", "<enter>")
        (contest,) = game.state.contests.values()
        table = gm.rows[line_of(gm, " Roll  ") + 1 :]
        for side, row in zip(contest.sides, table, strict=False):
            assert len(side.history) == 2
            assert row.split()[-2:] == [f"[{a.total}]" if a.success else str(a.total) for a in side.history]
        tracks = [row for row in gm.rows if "├" in row]
        assert [(row.count("●"), row.count("○")) for row in tracks] == [(s.score, 5 - s.score) for s in contest.sides]


async def test_a_player_sees_no_number_of_an_npcs_in_a_contest(game):
    game.do("contest Mira athletics vs Guard athletics wins=5 title=Chase")
    async with as_guest(game, game.seat("Mira")) as mira:
        await mira.press("4")
        at = line_of(mira, "Side")
        assert not re.search("[0-9]", mira.rows[at + 2] + mira.rows[line_of(mira, " Roll  ") + 2])
        assert "%" not in mira.rows[at + 1]


async def test_a_contest_that_is_won_stays_selected_among_the_finished(game):
    game.do("contest Mira athletics vs Guard athletics wins=5 title=Chase")
    async with as_gm(game) as gm:
        await gm.press("4", "<enter>", "to the end", "<enter>")
        assert " won" in gm.selected
        assert "▾ Finished (1)" in gm.text


async def test_a_date_too_long_for_the_header_loses_its_weekday_and_year(game):
    game.do('calendar months="Deep Winter:30" weekdays=Marketday,Restday day=12 year=1023')
    async with as_gm(game) as gm:
        assert "12 Deep Winter, 00:00" in gm.rows[0]


async def test_in_a_dungeon_the_light_is_in_the_header_and_the_checks_time_is_offered_first(game):
    game.do("item Mira Torch lasts=1h\nuse Mira Torch\ncheck Mira int 5 time=25m")
    async with as_gm(game) as gm:
        await gm.press(">")
        offered = [gm.text.index(each) for each in ("25 minutes, as", "10 minutes", "Until: Torch ends")]
        assert offered == sorted(offered)
        await gm.press("<enter>")
        assert "Torch 35m" in gm.rows[0]


async def test_the_forecast_grows_in_a_panel_that_esc_closes(game):
    game.do("task Letter Teth int 5 time=1d take10\nremind 2d Raid")
    async with as_gm(game) as gm:
        await gm.press(">", "Forecast", "<enter>", "3d", "<enter>")
        for _ in range(600):
            if "Letter 100%" in gm.text:
                break
            await asyncio.sleep(0.05)
        assert "Letter 100%" in gm.row("Before “Raid”")
        await gm.press("<escape>")
        assert "Letter 100%" not in gm.text and game.state.clock == 0


async def test_the_dialog_for_a_length_of_time_is_gone_after_a_stop_on_the_way(game):
    game.do("remind 3d Barge")
    async with as_gm(game) as gm:
        await gm.press(">", "Another", "<enter>", "1w", "<enter>")
        assert "│ Reminder: Barge" in gm.text
        await gm.press("y")
        assert game.state.clock == 7 * DAY and "╭" not in gm.text


async def test_a_task_that_stalls_on_the_way_can_be_resumed_as_time_goes_on(game):
    game.do("task Wall Brann craft 60 time=5d force\ntask Moat Mira craft 60 time=5d force")
    async with as_gm(game) as gm:
        await gm.press(">", "7 days", "<enter>", "<down>", "<down>")
        assert "Resume Wall and Moat, and go on" in gm.text
        await gm.press("<enter>")
        assert game.state.clock == 7 * DAY and {task.status for task in game.state.tasks.values()} == {"working"}


async def test_a_journey_that_stops_asks_whether_to_go_on_and_the_dead_are_not_free(new_game):
    game = new_game("add Ada hp=9\nadd Bo hp=9\ndamage Bo 30\nitem Ada Rations x9\nremind 2d Barge", "5e")
    async with as_gm(game) as gm:
        assert ["free" in gm.row(name) for name in ("Ada", "Bo")] == [True, False]
        await gm.press("3")
        assert "dead" in gm.row("▎ Bo")
        await gm.press(">travel", "<enter>", "5", "<enter>")
        assert "The clock has stopped" in gm.text
        await gm.press("y")
        assert game.state.clock == 5 * DAY
