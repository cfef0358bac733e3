"""Days that the GM has given a player to fill as they like."""

from collections.abc import Sequence

from session_tui.game.downtime import schedule
from session_tui.game.downtime.model import Task
from session_tui.game.state import State
from session_tui.game.time.calendar import calendar_of, moment
from session_tui.game.transaction import Transaction
from session_tui.rules.spans import long_span
from session_tui.structs import replace
from session_tui.text import listed


def grant(tx: Transaction, people: Sequence[str], span: int) -> None:
    """Grant days from now, in place of any earlier grant. A span of 0 takes the grant back."""
    until = tx.state.clock + span if span else 0
    granted = [tx.update(replace(tx.character(who), granted_until=until)) for who in people]
    days = f"{long_span(span)} to fill, until {moment(calendar_of(tx.state, tx.rules), until)}" if span else "no more"
    tx.announce(f"Downtime for {listed(who.name for who in granted)}: {days}", *granted)


def is_open(state: State, who: str) -> bool:
    return state.turn is None and state.characters[who].granted_until > state.clock


def obstacle(known: State, task: Task) -> str:
    """Why granted days do not cover a task. It is judged by what the player knows, and as if every roll went well."""
    if not is_open(known, task.who):
        return "No days are granted"
    if {*task.participants, *task.check.characters.values()} != {task.who}:
        return "It involves someone else"
    planned = schedule.with_queued(known, [task])
    over = schedule.end_of(task, schedule.earliest_starts(planned)[task.id]) - known.characters[task.who].granted_until
    return f"It would end {long_span(over)} after your granted days" if over > 0 else ""
