"""Dates as people type them, routines that follow the calendar, and the commands that set it."""

import pytest

from session_tui.commands.dialogs.model import Draft
from session_tui.commands.parser import line_for, parse
from session_tui.commands.scope import scope_of
from session_tui.game.calendar import short_date
from session_tui.game.seat import GM
from session_tui.game.time import repeats
from session_tui.rules.spans import DAY, HOUR
from support.dialogs import Filling

WORLD = """
add Mira level=4 craft=3 purse=100sp
calendar months="Frost:31,Thaw:28,High Sun:31" weekdays=Sunday,Moon,Marketday year=412
calendar festival Midwinter after=Frost
calendar leap Thaw
calendar moon Luna 29.5 full=9 Frost
calendar event 3 Thaw Lantern Night
"""
# In 412, a leap year of 92 days, Midwinter is day 31 from 0, and 3 Thaw is day 34.


@pytest.fixture
def world(new_game):
    return new_game(WORLD)


def only(things):
    [thing] = things.values()
    return thing


def test_a_date_is_read_in_the_orders_that_people_write_it(world):
    days = {
        34: ("3 Thaw", "3 tha", "the 3rd of Thaw", "Thaw 3", "Thaw the 3rd, 412", "412-2-3", "on Sunday, 3 Thaw"),
        34 + 92: ("3 Thaw 413", "lantern night 413"),
        34.5: ("3 Thaw at noon", "12:00 3 Thaw", "3 Thaw, 12:00", "12 pm on Lantern Night", "Thaw 3 at 12"),
        2: ("Marketday", "next Marketday", "the 3rd"),
        1: ("tomorrow",),
        92: ("1 Frost",),
        31: ("Midwinter",),
        61: ("High Sun", "High Sun 412"),
        8: ("full moon", "full Luna"),
        92 + 3 * 91 + 60: ("29 Thaw 416",),
    }
    scope = scope_of(world.table, GM)
    for day, dates in days.items():
        for date in dates:
            command = parse(f"remind {date} Go home", scope)
            assert parse(line_for(command, scope), scope) == command
            world.do(f"remind {date} Go home")
            assert (only(world.state.reminders).due, only(world.state.reminders).title) == (day * DAY, "Go home"), date
            world.do("undo")


def test_a_date_that_cannot_be_is_refused_and_never_taken_for_text(world):
    for line, cause in {
        "remind Thaw 30 x": "29 days",
        "remind 29 Thaw 413 x": "no 29 Thaw in 413",
        "remind 0 Thaw x": "no day 0",
        "remind Moon 3 Thaw x": "on Sunday",
        "remind 3 Thaw 12 orcs": "not ahead",
        "remind 3 Thow x": "Did you mean Thaw?",
        "advance to 3 Thow": "Did you mean Thaw?",
        "remind 8:00 Marketday x": "part of the time",
        "remind 3 Thaw 99999 x": "10,000 years",
        "effect Mira cursed until 3 Thaw 900": "too far",
        "effect Mira Hoar Frost": "quotes",
        "every 1y note Lanterns from 30 Thaw": "no day 30",
        "every 3 Thaw 412 note Lanterns": "only once",
        "calendar months=Frost:0,Thaw:0": "cannot have 0 days",
        "calendar months=Frost:1001,Thaw:1": "1,000",
        "calendar months=Other:9": "Frost",
        "calendar moon Dot 1": "cycle",
        "calendar leap Thaw every=4 except=4": "different",
    }.items():
        assert cause in world.refusal(line), line


def test_a_date_stands_wherever_a_time_does(world):
    world.do(
        "advance 9h\neffect Mira cursed until Marketday\neffect Mira sad until=3 Thaw 8:00\ndowntime party 5 Frost"
    )
    world.do("task Cup Mira craft 10 time=3 Frost until 9 Frost")
    mira, task = only(world.state.characters), only(world.state.tasks)
    assert [each.ends for each in mira.effects] == [2 * DAY + 9 * HOUR, 34 * DAY + 8 * HOUR]
    assert (mira.granted_until, task.check.time, task.span) == (4 * DAY + 9 * HOUR, 2 * DAY, 8 * DAY)
    world.do("drop Cup\nadvance to tomorrow\nrest Mira until 20:00")
    assert world.state.clock == DAY + 20 * HOUR


@pytest.mark.parametrize(
    ("words", "dates"),
    [
        ("1mo from 31 Frost", ["31 Frost", "29 Thaw", "31 High Sun", "31 Frost 413", "28 Thaw 413"]),
        ("1y from 29 Thaw", ["29 Thaw", "28 Thaw 413", "28 Thaw 414", "28 Thaw 415", "29 Thaw 416"]),
        ("Marketday from 29 Frost", ["30 Frost", "2 Thaw", "5 Thaw"]),
        ("Midwinter", ["Midwinter", "Midwinter 413"]),
        ("full moon", ["9 Frost", "7 Thaw", "7 High Sun"]),
        ("1mo from 1 Frost", ["1 Thaw", "1 High Sun"]),
    ],
)
def test_a_routine_follows_the_calendar(world, words, dates):
    world.do(f"every {words} pay Mira -1sp")
    world.reopen()
    routine, seen = only(world.state.routines), []
    for _ in dates:
        world.do("advance next")
        seen.append(short_date(world.state.calendar, world.state.clock))
    assert seen == dates
    assert repeats.count_until(world.state.calendar, routine, world.state.clock) == len(dates)


def test_from_and_until_are_text_unless_a_date_follows(world):
    world.do("every 1d note Letter from home from 3 Thaw until 9 Thaw")
    routine = only(world.state.routines)
    assert (routine.note, routine.due, routine.ends) == ("Letter from home", 34 * DAY, 41 * DAY - 1)


def test_changing_the_calendar_moves_nothing_that_is_due(world):
    world.do("remind 3 Thaw x\nevery 1mo pay Mira -1sp\neffect Mira cursed until 9 Thaw")
    before = world.state
    for line in ("calendar drop Midwinter", "calendar day=9 year=7", "calendar off"):
        world.do(line)
        for part in ("clock", "reminders", "routines", "characters"):
            assert getattr(world.state, part) == getattr(before, part)
    world.do("drop x\nadvance 70d")
    assert only(world.state.routines).due == 96 * DAY


def test_players_learn_nothing_of_a_secret_day_or_moon(world):
    world.do("calendar event 9 Thaw Ritual secret\ncalendar moon Umbra 7 secret")
    assert "secret" in world.refusal("every Ritual pay Mira -1sp")
    assert "secret" in world.refusal("every full moon pay Mira -1sp")
    player = world.connect("Mira")
    assert "Ritual" not in str(player.view()) + str(world.send("calendar", world.seat("Mira")))
    world.do("calendar drop Umbra")
    assert "Lantern Night" in (log := str(world.send("log", world.seat("Mira"))))
    assert "Ritual" not in log
    assert "Umbra" not in log


def test_dates_complete(world):
    gm = world.connect()
    assert "Marketday" in str(gm.complete("advance to Ma"))
    assert "Thaw" in str(gm.complete("remind 3 "))
    assert "Lantern Night" in str(gm.complete("effect Mira cursed until "))


def test_dates_and_calendars_in_dialogs(world):
    Filling(world, Draft("AdvanceToDate")).put("To", "2 Frost 8:00").send()
    Filling(world, Draft("AdvanceClock")).put("Counted in", "Until a date").put("Time", "Marketday").send()
    assert world.state.clock == 2 * DAY + 8 * HOUR
    Filling(world, Draft("AddFestival")).put("Name", "Great Moot").put("After the month", "High Sun").send()
    Filling(world, Draft("AddMoon")).put("Name", "Red").put("Days in its cycle", "10").put("Full on", "5 Frost").send()
    assert (world.state.calendar.festivals["Great Moot"].after, world.state.calendar.moons["Red"].full) == (
        "High Sun",
        4,
    )
    every = Filling(world, Draft("StartRoutine")).put("Every", "1 month").put("First on", "Great Moot")
    every.put("What happens", "Note").put("Text", "Dues").send()
    assert only(world.state.routines).due == 92 * DAY


def test_a_date_can_be_in_quotes_and_a_unit_can_stand_for_one_of_it(world):
    for when, day in {'"3 Thaw"': 34, '"3 Thaw" at noon': 34.5, '"3 Thaw at noon"': 34.5, "next week": 3}.items():
        world.do(f"remind {when} Go home")
        assert (only(world.state.reminders).due, only(world.state.reminders).title) == (day * DAY, "Go home"), when
        world.do("undo")
    world.do('calendar moon Red 12 full="24 Frost"')
    assert world.state.calendar.moons["Red"].full == 23


def test_words_that_may_belong_to_a_date_are_never_taken_for_text(world):
    world.do('calendar festival "Year End" after=Thaw')
    for when in ("3 Thaw at dawn", "tomorrow morning", "3 days before Midwinter", "end of the month"):
        assert not world.table.send(GM, f"remind {when} Raid").ok, when
    for text in ("Dawn raid", "before the gate falls"):
        world.do(f"remind tomorrow {text}")
        assert only(world.state.reminders).title == text
        world.do("undo")


def test_a_time_that_cannot_be_a_date_says_why(world):
    world.do("npc Thief +1")
    world.do("task Cup Mira craft 1 time=2d")
    for line, cause in {
        "item Mira Candle lasts=3 Thaw": "whenever it is lit",
        "contest Mira sneak vs Thief wins=3 time=Marketday": "Every exchange",
        "set Cup worked=tomorrow": "not a date",
        "weapon Mira Dart 1d4 inflicts=shaken lasts=3 Thaw": "from each use",
        "effect Thief shaken until end of turn": "give a character",
    }.items():
        assert cause in world.table.send(GM, line).error, line


def test_a_routine_begins_on_or_at_a_date(world):
    for line, (due, title) in {
        "every month on the 5th note Rent": (4 * DAY, "Rent"),
        "every month note Rent on the 5th": (4 * DAY, "Rent"),
        "every day at 8am note Bells": (8 * HOUR, "Bells"),
        "every day note Spy on Frost at noon": (DAY, "Spy on Frost at noon"),
    }.items():
        world.do(line)
        assert (only(world.state.routines).due, only(world.state.routines).title) == (due, title), line
        world.do("undo")


def test_a_queued_tasks_date_counts_from_its_start(world):
    def task(title):
        return next(each for each in world.state.tasks.values() if each.title == title)

    world.do("task One Mira craft 1 time=4d")
    world.do("task Two Mira craft 1 time=10 Frost")
    assert task("Two").length == 5 * DAY
    assert "until 10 Frost" in world.table.send(GM, "task Three Mira craft 1 time=1d until 6 Frost").error
    world.do("task Three Mira craft 1 time=1d until 20 Frost")
    world.do("set One time=6d")
    world.do("advance to 19 Frost")
    assert task("Three").status == "working"
    world.do("advance 1d")
    assert (task("Three").status, task("Three").attempts) == ("done", 8)


def test_a_task_whose_date_passes_in_the_queue_never_begins(world):
    world.do("task One Mira craft 1 time=1d")
    world.do("task Two Mira craft 1 time=1d until 4 Frost")
    world.do("set One time=6d")
    world.do("advance 9d")
    assert [(each.status, each.attempts) for each in world.state.tasks.values()] == [("done", 1), ("done", 0)]


def test_a_repeated_roll_stops_the_clock_when_it_comes_up(world):
    world.do("every 10m roll 1d6 stop=2 for wandering monsters")
    world.do("advance 1h die=6,3,2")
    assert world.state.clock == HOUR // 2


def test_the_first_calendars_dialog_asks_for_months_and_takes_them_without_quotes(new_game):
    game = new_game("add Mira")
    dialog = Filling(game, Draft("SetCalendar")).put("Months", "Frost:30, High Sun:31").put("Month", "High Sun")
    dialog.send()
    assert (game.state.calendar.months, game.state.calendar.month) == ({"Frost": 30, "High Sun": 31}, "High Sun")
