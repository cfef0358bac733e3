"""The choices of how much time to pass, and the question when the clock stops early."""

from collections.abc import Sequence
from functools import partial

from session_tui.commands.offers.model import Thing
from session_tui.game.calendar import moment
from session_tui.quoting import Syntax, command
from session_tui.rules.spans import DAY, HOUR, MINUTE, exact_span, long_span
from session_tui.text import listed
from session_tui.views.agenda import Agenda

from ..entries import MenuItem
from ..link import TableLink
from .menu import Confirmation

PASS_TIME = "table.advance"
TURN = 10 * MINUTE
"""The usual step of time in a dungeon."""


def _passing(table: TableLink, label: str, goal: int) -> MenuItem:
    view = table.view
    line = command("advance", Syntax(exact_span(goal - view.clock)))
    return table.sending(label, line, odds=moment(view.calendar, goal))


def heading(table: TableLink) -> str:
    """The date that an advance was going to when it stopped early, if it did."""
    view = table.view
    goal = view.backstage.heading if view.backstage else None
    return moment(view.calendar, goal) if goal and goal > view.clock else ""


def time_entries(table: TableLink, agenda: Agenda) -> list[MenuItem]:
    """The choices of how far to move the clock.

    In a dungeon: what the last checks took, ten minutes, and the next thing due. Elsewhere the next stop is first.

    A stop is where the clock stops by itself, or a hero needs something new to do.
    """
    now, ahead = table.view.clock, [line for line in agenda.due if line.clock > table.view.clock]
    stops = [line for line in ahead if line.stops or line.frees][:1] + [line for line in ahead if line.stops][:1]
    steps, took = [_passing(table, long_span(TURN), now + TURN)], agenda.checks_took
    if took:
        steps = [_passing(table, f"{long_span(took)}, as the last checks took", now + took), *steps[took == TURN :]]
    is_in_dungeon = bool(took or table.view.lights)
    goals = dict.fromkeys([*ahead[:1], *stops] if is_in_dungeon else stops)
    until = [_passing(table, f"Until: {line.text}", line.clock) for line in goals]
    entries = [*steps, *until] if is_in_dungeon else until
    if date := heading(table):
        entries.append(table.sending("Go on as before", "advance", odds=date))
    entries += [] if is_in_dungeon else steps
    entries += [_passing(table, long_span(span), now + span) for span in (HOUR, DAY, 7 * DAY)]
    for each in table.entries([Thing("clock")]):
        is_typed = each.name == PASS_TIME  # That key is what opens these choices.
        entries.append(each._replace(label="Another length of time", name="tasks.advance") if is_typed else each)
    return entries


class _GoingOn(Confirmation):
    """The question whether the clock is to go on. It has the whole width, and so leaves the agenda above it whole."""

    def wanted_size(self) -> tuple[int, int]:
        return self.app.size.width, len(self.entries)


def ask_to_go_on(table: TableLink, why: str, stalled: Sequence[str]) -> None:
    """Ask whether a clock that stopped early is to go on.

    `stalled` has the titles of the tasks that have just done so.
    """
    entries = [
        MenuItem(f"Go on to {heading(table)}", partial(table.send, "advance")),
        MenuItem("Stay here", lambda: None),
    ]
    if stalled:
        line = command("resume", stalled)
        resume = partial(table.send, line, lambda reply: table.send("advance") if reply.ok else None)
        entries.append(MenuItem(f"Resume {listed(stalled, most=3)}, and go on", resume))
    table.app.push_screen(_GoingOn("The clock has stopped", entries, why, ("y", "x"), table.app.size.height - 1))
