"""The calendar's arithmetic, against Python's dates and against counting day by day."""

import calendar as gregorian
import datetime
import random

import pytest

from session_tui.game.calendar import clock_of, date_of, full_moment
from session_tui.game.calendar.almanac import PHASES, month_grid, moon_phase, occasions
from session_tui.game.calendar.counting import months_on, years_on
from session_tui.rules.model.calendar import Calendar, Festival, Leap, Moon, NamedDay
from session_tui.rules.spans import DAY
from session_tui.rules.validation.calendar import calendar_faults

MONTHS, WEEKDAYS = list(gregorian.month_name)[1:], tuple(gregorian.day_name)
FIRST = datetime.date(1999, 3, 17)
OURS = Calendar(
    months={name: gregorian.monthrange(2001, number)[1] for number, name in enumerate(MONTHS, 1)},
    weekdays=WEEKDAYS,
    weekday=WEEKDAYS[FIRST.weekday()],
    day=17,
    month=MONTHS[2],
    year=1999,
    leaps=(Leap(month=MONTHS[1], every=(4, 400), but_not=(100,)),),
)
FESTIVE = Calendar(
    months={"Frost": 5, "Extra": 0, "Thaw": 4},
    weekdays=("Sun", "Moon", "Star"),
    year=-3,
    festivals={"Dawn": Festival(in_week=True), "Moot": Festival(after="Frost", days=0), "Dusk": Festival(after="Thaw")},
    leaps=(Leap(month="Moot", every=(2, 9), but_not=(3,), year=1), Leap(month="Extra", every=(5,), days=3)),
    events=(NamedDay(name="Fair", day=2, month="Thaw"), NamedDay(name="Siege", day=1, month="Frost", year=-2)),
)


def test_the_ends_of_every_month_for_400_years_are_pythons():
    for year in range(1999, 2400):
        for number, month in enumerate(MONTHS, 1):
            for day in (1, gregorian.monthrange(year, number)[1]):
                date = datetime.date(year, number, day)
                clock = (date - FIRST).days * DAY
                assert date_of(OURS, clock + 7200) == (day, month, year, WEEKDAYS[date.weekday()], 2)
                assert clock_of(OURS, day, month, year) == clock


def test_a_month_is_laid_out_as_python_lays_it_out():
    for year, number in ((2000, 2), (2100, 2), (2026, 3), (9999, 11)):
        grid = month_grid(OURS, clock_of(OURS, 9, MONTHS[number - 1], year))
        days = [[cell.day if cell else 0 for cell in week] for week in grid.weeks]
        assert days == gregorian.monthcalendar(year, number)


def test_festivals_and_leap_months_agree_with_counting_day_by_day():
    assert not calendar_faults(FESTIVE)
    clock, weekday = -DAY, -1
    for year in range(-3, 60):
        moot = (year - 1) % 9 == 0 or ((year - 1) % 2 == 0 and (year - 1) % 3 != 0)
        parts = {"Dawn": 1, "Frost": 5, "Moot": moot, "Extra": 3 * (year % 5 == 0), "Thaw": 4, "Dusk": 1}
        for month, day in ((month, day + 1) for month, days in parts.items() for day in range(days)):
            is_in_week = month not in ("Moot", "Dusk")
            assert date_of(FESTIVE, clock)[:4] == (day, month, year, FESTIVE.weekdays[weekday % 3] * is_in_week)
            clock, weekday = clock + DAY, weekday + is_in_week


def test_months_and_years_later_keep_to_days_that_exist():
    assert date_of(OURS, months_on(OURS, clock_of(OURS, 31, MONTHS[0], 2000), 1))[:2] == (29, MONTHS[1])
    assert date_of(OURS, years_on(OURS, clock_of(OURS, 29, MONTHS[1], 2000), 1))[:3] == (28, MONTHS[1], 2001)
    later = [date_of(FESTIVE, months_on(FESTIVE, clock_of(FESTIVE, 5, "Frost", 4), n))[:3] for n in range(1, 5)]
    assert later == [(4, "Thaw", 4), (5, "Frost", 5), (3, "Extra", 5), (4, "Thaw", 5)]


def test_occasions_come_in_order():
    found = [(each.name, full_moment(FESTIVE, each.clock)) for each in occasions(FESTIVE, 0, 12 * DAY)]
    assert found == [
        ("Moot", "Moot -3, 00:00"),
        ("Fair", "Sun 2 Thaw -3, 00:00"),
        ("Dusk", "Dusk -3, 00:00"),
        ("Dawn", "Sun Dawn -2, 00:00"),
        ("Siege", "Moon 1 Frost -2, 00:00"),
    ]


@pytest.mark.parametrize("cycle", [2, 7, 28, 29.530588, 30.4375])
def test_a_moon_is_full_on_just_the_days_that_are_listed(cycle):
    moon = Moon(cycle=cycle, full=random.Random(cycle).randrange(-50, 50))
    listed = [(each.clock, each.kind) for each in occasions(Calendar(moons={"Luna": moon}), 0, 999 * DAY)]
    phases = [(day * DAY, f"{PHASES[moon_phase(moon, day * DAY)]} moon") for day in range(1000)]
    assert listed == [each for each in phases if each[1] in ("full moon", "new moon")]
    assert len(listed) == pytest.approx(2000 / cycle, abs=1)
    assert PHASES[moon_phase(moon, int(moon.full) * DAY)] == "full"


def test_a_moon_goes_through_its_phases():
    phases = [moon_phase(Moon(cycle=12, full=6), day * DAY) for day in range(13)]
    assert phases == [
        0,
        1,
        1,
        2,
        3,
        3,
        4,
        5,
        5,
        6,
        7,
        7,
        0,
    ]
