"""The agenda: one dated list of what has happened on the clock and what is due, as one seat knows it."""

from collections.abc import Iterable
from itertools import islice, tee

from session_tui.game.calendar import almanac
from session_tui.game.journal import JournalEntry
from session_tui.game.seat import Seat
from session_tui.game.state import State
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import DAY, WEEK
from session_tui.views.agenda.due import due_lines
from session_tui.views.agenda.marked import month_of
from session_tui.views.agenda.model import Agenda, AgendaLine
from session_tui.views.agenda.past import past_lines, time_of_last_checks
from session_tui.views.model import TableView

__all__ = ["Agenda", "AgendaLine", "agenda"]

MAX_ENTRIES = 2000
USUAL_REACH = 5 * WEEK
"""How far ahead whatever comes round is listed, unless a time is asked for."""


def agenda(
    newest_first: Iterable[JournalEntry],
    known: State,
    rules: Ruleset,
    view: TableView,
    seat: Seat,
    reach: int | None = None,
) -> Agenda:
    """What has happened and what is due, as this seat knows it.

    Its month is that of the clock `reach`, or else the present one, and what comes round is listed to its end.
    """
    now, calendar, (entries, again) = view.clock, view.calendar, tee(islice(newest_first, MAX_ENTRIES))
    shown = now if reach is None else reach
    until = max(almanac.month_grid(calendar, shown).end - 1, now + USUAL_REACH)
    past, due = past_lines(entries, rules, view, seat), due_lines(known, rules, view, until)
    frequent = (each for each in view.routines if each.period <= DAY)
    return Agenda(
        past=tuple(past),
        due=tuple(due),
        repeats=tuple(f"{each.title} every {each.how_often}" for each in frequent),
        moons=tuple(
            f"{name}: {almanac.PHASES[almanac.moon_phase(moon, now)]}" for name, moon in calendar.moons.items()
        ),
        month=month_of(calendar, shown, now, (*past, *due)),
        checks_took=time_of_last_checks(again, now) if seat.is_gm else 0,
    )
