"""Reading a routine: when it comes round, by a fixed time or by the calendar, and whether players know of it."""

from contextlib import suppress

from session_tui.errors import Refusal
from session_tui.game.calendar.counting import LAST_DAY, months_on, place_in_year, years_on
from session_tui.game.model.downtime import Recurrence, Routine
from session_tui.game.model.goods import STASH
from session_tui.game.state import State
from session_tui.rules.model import Calendar
from session_tui.rules.spans import DAY, long_span
from session_tui.text import counted

MAX_COUNTED = 200
"""How many repeats are found one by one for an estimate. The rest are taken to come at their pace."""


def next_in_cycle(calendar: Calendar, cycle: Recurrence, last: int) -> int:
    """The time after that one. It refuses if the calendar has no such time."""
    from session_tui.game.calendar.finding import TypedDate, next_such

    if cycle.unit not in ("month", "year"):
        date = TypedDate(month=cycle.unit) if cycle.unit in calendar.festivals else TypedDate(name=cycle.unit)
        for _ in range(cycle.count):
            last = next_such(calendar, date, last, last % DAY)
        return last
    if not calendar.months:
        raise Refusal("This calendar has no months.")
    day, month, year = place_in_year(calendar, cycle.first)
    if cycle.unit == "month":
        return months_on(calendar, last, cycle.count, day if month in calendar.months else LAST_DAY)
    # A missing leap day can fall back into the year before, so the year of `last` is only where the search begins.
    years = max(0, place_in_year(calendar, last)[2] - year) // cycle.count * cycle.count
    while (due := years_on(calendar, cycle.first, years)) <= last:
        years += cycle.count
    return due


def after(calendar: Calendar, routine: Routine, last: int) -> int:
    """The time that follows one of a routine's times."""
    if routine.cycle:
        with suppress(Refusal):
            return next_in_cycle(calendar, routine.cycle, last)
    return last + routine.period


def count_until(calendar: Calendar, routine: Routine, last: int) -> int:
    """How often it falls due up to that clock."""
    due, count = routine.due, 0
    while routine.cycle and due <= last and count < MAX_COUNTED:
        due, count = after(calendar, routine, due), count + 1
    pace = (due - routine.due) // count if count else routine.period
    return count + max(0, 1 + (last - due) // pace)


def how_often(routine: Routine) -> str:
    """What follows “every”, such as “3 days”, “month” or “Marketday”."""
    if not (cycle := routine.cycle):
        span = long_span(routine.period)
        return span.removeprefix("1 ") if span.count(" ") == 1 else span
    if cycle.unit in ("month", "year"):
        return counted(cycle.count, cycle.unit).removeprefix("1 ")
    return cycle.unit if cycle.count == 1 else f"{cycle.count} weeks on {cycle.unit}"


def is_public(state: State, routine: Routine) -> bool:
    """Players know of the coins and things that their own characters regularly get and lose."""
    is_the_partys = all(
        who == STASH or (who in state.characters and not state.characters[who].npc) for who in routine.who
    )
    return not routine.secret and bool(routine.coins or routine.item) and is_the_partys
