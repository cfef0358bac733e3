"""What a calendar has to show: its moons, its special days, and a month laid out in weeks."""

import heapq
from collections.abc import Iterator
from itertools import count, takewhile
from math import ceil, floor
from typing import Literal, NamedTuple

from session_tui.game.calendar.counting import clock_of, place_in_year, weekday_number
from session_tui.names import fold
from session_tui.rules.model import Calendar
from session_tui.rules.model.calendar import Moon
from session_tui.rules.spans import DAY, HOUR, WEEK

PHASES = (
    *("new", "waxing crescent", "first quarter", "waxing gibbous"),
    *("full", "waning gibbous", "last quarter", "waning crescent"),
)
WEEKS_A_PAGE = 4
"""How much is shown as a month where days are only counted."""


class Occasion(NamedTuple):
    """Something that the calendar marks on a day."""

    clock: int
    """The midnight that begins the day."""
    kind: Literal["festival", "event", "full moon", "new moon"]
    name: str
    """The festival's, the event's or the moon's."""
    secret: bool = False


class GridDay(NamedTuple):
    """One cell of a month's grid."""

    day: int
    clock: int


class MonthGrid(NamedTuple):
    """A month or a festival as rows of weeks. `start - 1` is in the one before it, and `end` in the one after."""

    title: str
    weekdays: tuple[str, ...]
    """The heads of the columns. A festival outside the week has none."""
    weeks: tuple[tuple[GridDay | None, ...], ...]
    start: int
    end: int


def _half_turns(moon: Moon, day: int) -> float:
    """How many times the moon has been full or new when a day begins. Each falls on the day nearest to it."""
    return 2 * (day - 0.5 - moon.full) / moon.cycle


def moon_phase(moon: Moon, clock: int) -> int:
    """The day's place in PHASES. A moon is new, full or at a quarter for one day, and between them otherwise."""
    begins, ends = (_half_turns(moon, clock // DAY + days) for days in (0, 1))
    if ceil(begins) < ends:
        return (4 + 4 * ceil(begins)) % 8
    quarter = ceil(2 * begins)
    return (4 + 2 * quarter - (quarter >= 2 * ends)) % 8


def number_named(calendar: Calendar, clock: int, key: str, part: str) -> int | None:
    """What a formula means by `date.PART`, counted from 1 but for the hour, or by `moon.PART`: a place in PHASES."""
    if key == "moon":
        moons = (moon for name, moon in calendar.moons.items() if fold(name) == fold(part))
        return next((moon_phase(moon, clock) for moon in moons), None)
    day, month, year = place_in_year(calendar, clock)
    weekday = weekday_number(calendar, day, month, year)
    parts = {"hour": clock % DAY // HOUR, "day": day, "year": year, "weekday": 0 if weekday is None else weekday + 1}
    return (parts | {"month": list(calendar.months).index(month) + 1 if month in calendar.months else 0}).get(part)


def _moon_days(name: str, moon: Moon, first: int) -> Iterator[Occasion]:
    for turn in count(ceil(_half_turns(moon, first)) - 1):
        day = floor(moon.full + turn * moon.cycle / 2 + 0.5)
        # Rounding must put it on the day that moon_phase does.
        day += (_half_turns(moon, day + 1) <= turn) - (_half_turns(moon, day) > turn)
        yield Occasion(day * DAY, "new moon" if turn % 2 else "full moon", name, moon.secret)


def _named_days(calendar: Calendar, start: int, end: int) -> Iterator[Occasion]:
    if not calendar.months:
        yield from sorted(Occasion((e.day - calendar.day) * DAY, "event", e.name, e.secret) for e in calendar.events)
    elif calendar.festivals or calendar.events:
        for year in range(place_in_year(calendar, start)[2], place_in_year(calendar, end)[2] + 1):
            begins = clock_of(calendar, 1, "", year)
            events = sorted((each for each in calendar.events if each.year in (None, year)), key=lambda each: each.day)
            for month, days in calendar.parts(year).items():
                if days and month in calendar.festivals:
                    yield Occasion(begins, "festival", month)
                for each in events:
                    if each.day <= days and (each.month == month or (not each.month and month in calendar.months)):
                        yield Occasion(begins + (each.day - 1) * DAY, "event", each.name, each.secret)
                begins += days * DAY


def occasions(calendar: Calendar, start: int, end: int) -> Iterator[Occasion]:
    """The festivals, events and full and new moons of the days from start's to end's, in order, as they are wanted."""
    first = start // DAY
    moons = (_moon_days(name, moon, first) for name, moon in calendar.moons.items())
    merged = heapq.merge(_named_days(calendar, start, end), *moons, key=lambda each: each.clock)
    return (each for each in takewhile(lambda each: each.clock <= end, merged) if each.clock >= first * DAY)


def month_grid(calendar: Calendar, clock: int) -> MonthGrid:
    """The month or festival that a clock is in."""
    today, month, year = place_in_year(calendar, clock)
    width = len(calendar.weekdays) or WEEK // DAY
    if month:
        first, days, title = 1, calendar.parts(year)[month], f"{month} {year}"
    else:
        days = WEEKS_A_PAGE * width
        first = today - (today - 1) % days
        title = f"Days {first} to {first + days - 1}"
    start, column = (clock // DAY - today + first) * DAY, weekday_number(calendar, first, month, year)
    cells = [None] * (column or 0) + [GridDay(first + index, start + index * DAY) for index in range(days)]
    cells += [None] * (-len(cells) % width)
    weeks = tuple(tuple(cells[index : index + width]) for index in range(0, len(cells), width))
    return MonthGrid(title, () if column is None else calendar.weekdays, weeks, start, start + days * DAY)
