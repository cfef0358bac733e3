"""Finding the day that someone means by a date, a weekday or the name of a day."""

from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from session_tui.errors import Refusal
from session_tui.game.calendar.almanac import occasions
from session_tui.game.calendar.counting import clock_of, date_of, place_in_year
from session_tui.game.calendar.wording import day_and_month, moment
from session_tui.rules.model import Calendar
from session_tui.rules.spans import DAY, MAX_SPAN
from session_tui.text import counted

DAYS_FROM_NOW = {"today": 0, "tomorrow": 1}
MAX_YEARS_SEARCHED = 400
MAX_DAYS_SEARCHED = 2000


class TypedDate(NamedTuple):
    """As much of a date as someone gave. What is left out is the next such."""

    day: int | None = None
    month: str = ""
    year: int | None = None
    name: str = ""
    """One of `day_names`. Beside a day it is the weekday."""
    time: int | None = None
    """The seconds since midnight."""


def _moon_names(calendar: Calendar) -> dict[str, tuple[str, list[str]]]:
    """Such as full moon and new Luna, each with its kind of occasion and the moons that count."""
    moons = {name: [name] for name in calendar.moons} | ({"moon": list(calendar.moons)} if calendar.moons else {})
    return {f"{phase} {name}": (f"{phase} moon", moons[name]) for phase, name in product(("full", "new"), moons)}


def day_names(calendar: Calendar) -> list[str]:
    """The names that are a date by themselves, besides those of the months and festivals."""
    return ["tomorrow", *calendar.weekdays, *(each.name for each in calendar.events), *_moon_names(calendar), "today"]


def secret_day_names(calendar: Calendar) -> list[str]:
    """The names that can mean a day which players do not know of, as full moon does if any moon is secret."""
    secret_sky = Calendar(moons={name: moon for name, moon in calendar.moons.items() if moon.secret})
    return [*(each.name for each in calendar.events if each.secret), *_moon_names(secret_sky)]


def _numbered(calendar: Calendar, day: int, month: str, year: int | None, first: int) -> int:
    """The midnight of that date. Without a year or a month, it is the first such from `first` on."""
    if not calendar.months:
        return (day - calendar.day) * DAY
    longest = max(map(calendar.longest, [month] if month else calendar.months))
    if not 1 <= day <= longest:
        most = "at most " * any(leap.month == month for leap in calendar.leaps) + counted(longest, "day")
        raise Refusal(f"There is no day {day}: {month or 'the longest month'} has {most}.")
    this_year = place_in_year(calendar, first)[2]
    for each in range(this_year, this_year + MAX_YEARS_SEARCHED) if year is None else (year,):
        parts = calendar.parts(each)
        found = [clock_of(calendar, day, m, each) for m in ([month] if month else calendar.months) if day <= parts[m]]
        if ahead := [clock for clock in found if clock >= first] or (found if year is not None else []):
            return ahead[0]
    within = f"the next {MAX_YEARS_SEARCHED} years" if year is None else year
    raise Refusal(f"There is no {day_and_month(calendar, day, month)} in {within}.")


def _named(calendar: Calendar, name: str, year: int | None, first: int) -> int:
    first = first if year is None else max(first, clock_of(calendar, 1, "", year))
    found: list[int] = []
    if name in calendar.weekdays:
        days = range(first, first + MAX_DAYS_SEARCHED * DAY, DAY)
        found += islice((clock for clock in days if date_of(calendar, clock).weekday == name), 1)
    elif moons := _moon_names(calendar).get(name):
        sky = Calendar(moons={moon: calendar.moons[moon] for moon in moons[1]})
        return next(each.clock for each in occasions(sky, first, first + 10 * MAX_SPAN) if each.kind == moons[0])
    for event in calendar.events:
        if event.name == name:
            with suppress(Refusal):
                found.append(_numbered(calendar, event.day, event.month, event.year, first))
    ahead = [clock for clock in found if clock >= first and year in (None, place_in_year(calendar, clock)[2])]
    if not ahead:
        raise Refusal(f"{name} does not come again{'' if year is None else f' in {year}'}.")
    return min(ahead)


def next_such(calendar: Calendar, date: TypedDate, now: int, usual_time: int = 0) -> int:
    """The clock of a date after now. One with no time of day is at `usual_time`."""
    time = usual_time if date.time is None else date.time
    first = ((now - time) // DAY + 1) * DAY
    if date.day is not None or date.month:
        day = _numbered(calendar, 1 if date.day is None else date.day, date.month, date.year, first)
        if date.name and (weekday := date_of(calendar, day).weekday) != date.name:
            raise Refusal(f"{moment(calendar, day + time)} is on {weekday or 'no weekday'}, not {date.name}.")
    elif date.name in DAYS_FROM_NOW:
        day = (now // DAY + DAYS_FROM_NOW[date.name]) * DAY
    else:
        day = _named(calendar, date.name, date.year, first) if date.name else first
    if day < first:
        is_year = date.year is not None and date.year < place_in_year(calendar, now)[2]
        advice = f"If {date.year} is not the year, put it in quotes with its text." if is_year else ""
        raise Refusal(f"{moment(calendar, day + time)} is not ahead: it is {moment(calendar, now)} now.", advice=advice)
    return day + time
