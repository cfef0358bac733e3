"""The choices of how much time to pass, and the question when the clock stops early."""

from functools import partial

from session_tui.commands.offers.model import Thing
from session_tui.game.calendar import moment
from session_tui.quoting import Syntax, command
from session_tui.rules.spans import DAY, HOUR, MINUTE, long_span
from session_tui.views.agenda import Agenda

from ..entries import Entry
from ..link import TableLink

PASS_TIME = "table.advance"
_UNITS = (("d", DAY), ("h", HOUR), ("m", MINUTE), ("s", 1))


def _passing(table: TableLink, label: str, goal: int) -> Entry:
    view = table.view
    unit, size = next(each for each in _UNITS if (goal - view.clock) % each[1] == 0)
    line = command("advance", Syntax(f"{(goal - view.clock) // size}{unit}"))
    return Entry(label, partial(table.send, line), odds=moment(view.calendar, goal), line=line)


def heading(table: TableLink) -> str:
    """The date that an advance was going to when it stopped early, if it did."""
    view = table.view
    goal = view.backstage.heading if view.backstage else None
    return moment(view.calendar, goal) if goal and goal > view.clock else ""


def time_entries(table: TableLink, agenda: Agenda) -> list[Entry]:
    """The next stop comes first: where the clock stops by itself, or a hero needs something new to do."""
    now, ahead = table.view.clock, [line for line in agenda.due if line.clock > table.view.clock]
    stops = [line for line in ahead if line.stops or line.frees][:1] + [line for line in ahead if line.stops][:1]
    entries = [_passing(table, f"Until: {line.text}", line.clock) for line in dict.fromkeys(stops)]
    if date := heading(table):
        entries.append(Entry("Go on as before", partial(table.send, "advance"), odds=date, line="advance"))
    entries += [_passing(table, long_span(span), now + span) for span in (HOUR, DAY, 7 * DAY)]
    for each in table.entries([Thing("clock")]):
        is_typed = each.name == PASS_TIME  # That key is what opens these choices.
        entries.append(each._replace(label="Another length of time", name="tasks.advance") if is_typed else each)
    return entries


def ask_to_go_on(table: TableLink, why: str) -> None:
    from .menu import Confirmation

    entries = [Entry(f"Go on to {heading(table)}", partial(table.send, "advance")), Entry("Stay here", lambda: None)]
    table.app.push_screen(Confirmation("The clock has stopped", entries, why, ("y", "x"), table.app.size.height - 1))
