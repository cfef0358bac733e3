"""Turning the clock into a date and back. Nothing here walks through the years, so a far date costs no more."""

from collections import Counter
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from session_tui.game.state import State
from session_tui.rules.model import Calendar, Ruleset
from session_tui.rules.model.calendar import Leap
from session_tui.rules.spans import DAY, HOUR, MAX_SPAN, MONTH, WEEK, YEAR, Measure
from session_tui.structs import replace

LAST_DAY = 10**9
"""As a day of the month, it is the last of any."""


class Date(NamedTuple):
    """A moment as the calendar names it."""

    day: int
    month: str
    """A month or a festival. It is empty where days are only counted."""
    year: int
    weekday: str
    """Empty on a day outside the week, and where there are no weekdays."""
    hour: int


def calendar_of(state: State, rules: Ruleset) -> Calendar:
    """The campaign's own calendar, or else its ruleset's."""
    return state.calendar or rules.calendar


def without_secrets(calendar: Calendar) -> Calendar | None:
    """The calendar as players know it, if that is any different."""
    events = tuple(each for each in calendar.events if not each.secret)
    moons = {name: moon for name, moon in calendar.moons.items() if not moon.secret}
    is_whole = len(events) == len(calendar.events) and len(moons) == len(calendar.moons)
    return None if is_whole else replace(calendar, events=events, moons=moons)


@lru_cache(maxsize=64)
def _weights(leap: Leap) -> tuple[tuple[int, int], ...]:
    """A leap rule as a sum: a year counts each weight whose period divides it, which comes to 1 or 0."""
    weights = Counter[int]()
    for period in sorted((*leap.every, *leap.but_not)):
        for shorter, weight in list(weights.items()):
            weights[lcm(shorter, period)] -= weight
        weights[period] += period in leap.every
    return tuple(each for each in weights.items() if each[1])


def _leap_days_before(leap: Leap, year: int) -> int:
    """Counted from year 1, and so negative before it."""
    last, first = year - 1 - leap.year, -leap.year
    return leap.days * sum(weight * (last // period - first // period) for period, weight in _weights(leap))


def _is_in_week(calendar: Calendar, part: str) -> bool:
    return part not in calendar.festivals or calendar.festivals[part].in_week


def days_before(calendar: Calendar, year: int, month: str = "", only_weekdays: bool = False) -> int:
    """The days from the start of year 1 to the start of that year, or of a month or festival in it."""
    usual = {name: days for name, days in calendar.parts().items() if not only_weekdays or _is_in_week(calendar, name)}
    days = (year - 1) * sum(usual.values())
    days += sum(_leap_days_before(leap, year) for leap in calendar.leaps if leap.month in usual)
    for name, length in calendar.parts(year).items() if month else ():
        if name == month:
            break
        days += length * (name in usual)
    return days


def _first_day(calendar: Calendar) -> int:
    return days_before(calendar, calendar.year, calendar.first_month) + calendar.day - 1


def clock_of(calendar: Calendar, day: int, month: str, year: int) -> int:
    """The clock at the midnight that begins a date."""
    return (days_before(calendar, year, month) + day - 1 - _first_day(calendar)) * DAY


def place_in_year(calendar: Calendar, clock: int) -> tuple[int, str, int]:
    """The day, the month or festival, and the year."""
    if not calendar.months:
        return clock // DAY + calendar.day, "", calendar.year
    days = _first_day(calendar) + clock // DAY
    leaping = sum(leap.days * weight / period for leap in calendar.leaps for period, weight in _weights(leap))
    year = 1 + int(days // (sum(calendar.parts().values()) + leaping))
    while (start := days_before(calendar, year)) > days:
        year -= 1
    days -= start
    while True:
        for month, length in calendar.parts(year).items():
            if days < length:
                return days + 1, month, year
            days -= length
        year += 1


def weekday_number(calendar: Calendar, day: int, month: str, year: int) -> int | None:
    """A date's place in the week, from 0. A day outside the week has none."""
    if not calendar.weekdays or not _is_in_week(calendar, month):
        return None
    if calendar.week_restarts and month:
        return (day - 1) % len(calendar.weekdays)
    first = calendar.weekdays.index(calendar.weekday) if calendar.weekday in calendar.weekdays else 0
    start = days_before(calendar, calendar.year, calendar.first_month, only_weekdays=True)
    start += (calendar.day - 1) * _is_in_week(calendar, calendar.first_month)
    return (first + days_before(calendar, year, month, only_weekdays=True) + day - 1 - start) % len(calendar.weekdays)


def date_of(calendar: Calendar, clock: int) -> Date:
    """The date at a clock."""
    place = place_in_year(calendar, clock)
    number = weekday_number(calendar, *place)
    return Date(*place, "" if number is None else calendar.weekdays[number], clock % DAY // HOUR)


def _nearest(calendar: Calendar, day: int, month: str, year: int) -> int:
    return clock_of(calendar, min(day, calendar.parts(year)[month]), month, year)


def months_on(calendar: Calendar, clock: int, count: int, day: int | None = None) -> int:
    """The same time and day, or that day, so many months on. A month that is too short gives its last day."""
    today, month, year = place_in_year(calendar, clock)
    if not count:
        return clock
    if month in calendar.festivals:
        # A festival counts as the end of the month before it.
        today, month = LAST_DAY, calendar.festivals[month].after
    names = list(calendar.months)
    place, last_year = names.index(month) if month else -1, year + MAX_SPAN // DAY
    if all(calendar.months.values()):
        years, place = divmod(place + count, len(names))
        year, count = year + years, 0
    while count and year <= last_year:
        parts = calendar.parts(year)
        ahead = [index for index in range(place + 1, len(names)) if parts[names[index]]][:count]
        count -= len(ahead)
        year, place = (year + 1, -1) if count else (year, ahead[-1])
    return _nearest(calendar, day or today, names[place], year) + clock % DAY


def years_on(calendar: Calendar, clock: int, count: int) -> int:
    """The same time and date so many years on. A leap day that the year lacks gives the day before it."""
    day, month, year = place_in_year(calendar, clock)
    return _nearest(calendar, day, month, year + count) + clock % DAY


def own_units(calendar: Calendar, clock: int) -> dict[int, Measure]:
    """The weeks, months and years that this calendar has, counted from the clock."""

    def in_months(count: float) -> float:
        then = months_on(calendar, clock, int(count))
        _, month, year = place_in_year(calendar, then)
        return then - clock + count % 1 * calendar.parts(year)[month] * DAY

    def in_years(count: float) -> float:
        return years_on(calendar, clock, int(count)) - clock + count % 1 * sum(calendar.parts().values()) * DAY

    units: dict[int, Measure] = {MONTH: in_months, YEAR: in_years} if calendar.months else {}
    if calendar.weekdays:
        units[WEEK] = lambda count: count * len(calendar.weekdays) * DAY
    return units
