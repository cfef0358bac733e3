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
