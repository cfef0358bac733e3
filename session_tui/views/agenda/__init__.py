"""The agenda: one dated list of what has happened on the clock and what is due, as one seat knows it."""

from collections.abc import Iterable

from session_tui.game.journal import JournalEntry
from session_tui.game.seat import Seat
from session_tui.game.state import State
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import DAY
from session_tui.views.agenda.due import due_lines
from session_tui.views.agenda.model import Agenda, AgendaLine
from session_tui.views.agenda.past import past_lines
from session_tui.views.model import TableView

__all__ = ["Agenda", "AgendaLine", "agenda"]


def agenda(newest_first: Iterable[JournalEntry], known: State, rules: Ruleset, view: TableView, seat: Seat) -> Agenda:
    return Agenda(
        past=tuple(past_lines(newest_first, rules, seat)),
        due=tuple(due_lines(known, rules, view)),
        daily=tuple(each.title for each in view.routines if each.period <= DAY),
    )
