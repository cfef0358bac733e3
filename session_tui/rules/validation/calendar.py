"""What is wrong with a calendar, whether a ruleset, a command or an imported file gave it."""

from collections.abc import Iterable, Iterator, Sized

from session_tui.names import fold
from session_tui.rules.model.calendar import Calendar, Leap
from session_tui.rules.validation.report import advice
from session_tui.rules.yamlfile import Place

MAX_DAYS_A_MONTH = 1000
MAX_YEAR = 10**6
MAX_PERIODS = 6
MAX_CYCLE = 100_000
MOST = {"months": 500, "weekdays": 500, "festivals": 100, "leaps": 30, "moons": 20, "events": 500}

PlacedFault = tuple[Place, str]


def calendar_faults(calendar: Calendar) -> list[PlacedFault]:
    """Each fault with its place in the calendar. Dates are looked at only once the year itself is sound."""
    return list(_too_many(calendar)) or list(_in_the_year(calendar)) or list(_in_the_dates(calendar))


def _too_many(calendar: Calendar) -> Iterator[PlacedFault]:
    for key, most in MOST.items():
        entries: Sized = getattr(calendar, key)
        if len(entries) > most:
            yield (key,), f"A calendar has at most {most} {key}, and this has {len(entries):,}."


def _unknown(place: Place, name: str, among: Iterable[str], what: str) -> Iterator[PlacedFault]:
    if name not in (known := list(among)):
        choices = advice(name, known, f"Name it among the {what}s first.")
        yield place, f"There is no {what} called “{name}”. {choices}"


def _in_the_year(calendar: Calendar) -> Iterator[PlacedFault]:
    leaping = {leap.month for leap in calendar.leaps}
    lengths = [("months", name, days) for name, days in calendar.months.items()]
    for key, name, days in (*lengths, *(("festivals", name, each.days) for name, each in calendar.festivals.items())):
        if not (name not in leaping) <= days <= MAX_DAYS_A_MONTH:
            yield (key, name), f"A {key[:-1]} cannot have {days} days. Give {name} 1 to {MAX_DAYS_A_MONTH:,}."
    if (calendar.leaps or calendar.festivals) and not any(calendar.months.values()):
        yield ("months",), "A calendar needs a month that has days in every year."
    for name, festival in calendar.festivals.items():
        if fold(name) in map(fold, calendar.months):
            yield ("festivals", name), f"{name} is a month already. Give the festival a name of its own."
        if festival.after:
            yield from _unknown(("festivals", name, "after"), festival.after, calendar.months, "month")
    for index, leap in enumerate(calendar.leaps):
        yield from _unknown(("leaps", index, "month"), leap.month, (*calendar.months, *calendar.festivals), "month")
        yield from ((("leaps", index), fault) for fault in _in_a_leap(leap))
    for name, moon in calendar.moons.items():
        if not (2 <= moon.cycle <= MAX_CYCLE and abs(moon.full) <= 10**9):
            yield ("moons", name), f"A moon's cycle is from 2 to {MAX_CYCLE:,} days, and {name} has {moon.cycle:g}."


def _in_a_leap(leap: Leap) -> Iterator[str]:
    periods = (*leap.every, *leap.but_not)
    if not leap.every or len(periods) > MAX_PERIODS or len(set(periods)) < len(periods):
        yield f"A leap rule needs from 1 to {MAX_PERIODS} different numbers of years, as in every 4, 400 except 100."
    elif not all(1 <= period <= MAX_YEAR for period in periods):
        yield f"A leap rule's numbers of years are from 1 to {MAX_YEAR:,}."
    if not 1 <= leap.days <= MAX_DAYS_A_MONTH:
        yield f"A leap rule adds from 1 to {MAX_DAYS_A_MONTH:,} days."


def _in_the_dates(calendar: Calendar) -> Iterator[PlacedFault]:
    parts = calendar.parts(calendar.year)
    if calendar.month:
        yield from _unknown(("month",), calendar.month, parts, "month")
    if calendar.weekday:
        yield from _unknown(("weekday",), calendar.weekday, calendar.weekdays, "weekday")
    if not 1 <= calendar.day <= parts.get(calendar.first_month, calendar.day):
        yield ("day",), f"There is no day {calendar.day} to begin on. Count from 1, within the month."
    for index, event in enumerate(calendar.events):
        if event.month and event.month not in parts:
            yield from _unknown(("events", index, "month"), event.month, parts, "month")
        elif event.day < 1 or (event.month and event.day > calendar.longest(event.month)):
            yield (
                ("events", index, "day"),
                f"{event.name} is on {event.day} {event.month}, which never comes.",
            )
