"""The dialog of a task, with the ways to go about it."""

from collections.abc import Mapping
from typing import NamedTuple

from session_tui.commands.dialogs.model import DialogView
from session_tui.commands.dialogs.trial import tried
from session_tui.commands.parser import parse
from session_tui.commands.scope import scope_of
from session_tui.commands.services import Services
from session_tui.commands.ways import Planning, plan_line
from session_tui.errors import Refusal
from session_tui.game.seat import Seat
from session_tui.structs import replace
from session_tui.views.plan_option import PlanOption


class PlannedDialog(NamedTuple):
    """A dialog whose line, odds and cost are those of the chosen way. One that starts no task has no ways."""

    view: DialogView
    ways: tuple[PlanOption, ...] = ()
    chosen: int = 0
    entered: str = ""
    """The label of the way that the fields come to."""
    why_none: str = ""
    """Why there are no ways, although the task can be started."""


def planned(services: Services, seat: Seat, view: DialogView, choices: Mapping[str, str]) -> PlannedDialog:
    """`choices` has the label of the way that was chosen, by that of the way then entered, or under "" for any."""
    planning = plan_line(services, seat, view.line) if view.is_ready else Planning()
    if not planning.ways:
        return PlannedDialog(view, why_none=planning.error)
    ways, lines = tuple(each for each, _ in planning.ways), [line for _, line in planning.ways]
    entered = lines.index(view.line)
    wanted = choices.get(ways[entered].label) or choices.get("")
    chosen = next((at for at, each in enumerate(ways) if each.label == wanted), entered)
    if (line := lines[chosen]) != view.line:
        try:
            trial = tried(services, seat, parse(line, scope_of(services, seat)))
            view = replace(view, line=line, outlook=trial.outlook, cost=trial.cost, warnings=trial.warnings)
        except Refusal as refusal:
            view = replace(view, line="", is_ready=False, outlook=(), cost="", error=refusal.cause)
    return PlannedDialog(view, ways, chosen, ways[entered].label)
