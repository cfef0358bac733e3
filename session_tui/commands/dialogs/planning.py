"""The dialog of a task, with the ways to go about it."""

from typing import NamedTuple

from session_tui.commands.dialogs.model import DialogView
from session_tui.commands.dialogs.trial import tried
from session_tui.commands.parser import parse
from session_tui.commands.scope import scope_of
from session_tui.commands.services import Services
from session_tui.commands.ways import plan_line
from session_tui.errors import Refusal
from session_tui.game.seat import Seat
from session_tui.structs import replace
from session_tui.views.plan_option import PlanOption


class PlannedDialog(NamedTuple):
    """A dialog whose line, odds and cost are those of the chosen way. One that starts no task has no ways."""

    view: DialogView
    ways: tuple[PlanOption, ...] = ()
    chosen: int = 0


def planned(services: Services, seat: Seat, view: DialogView, way: str) -> PlannedDialog:
    """`way` is a label. Without one that is open, the way is that which the fields come to."""
    found = plan_line(services, seat, view.line).ways if view.is_ready else []
    if not found:
        return PlannedDialog(view)
    ways, lines = tuple(each for each, _ in found), [line for _, line in found]
    chosen = next((at for at, each in enumerate(ways) if each.label == way), lines.index(view.line))
    if (line := lines[chosen]) != view.line:
        try:
            trial = tried(services, seat, parse(line, scope_of(services, seat)))
            view = replace(view, line=line, outlook=trial.outlook, cost=trial.cost, warnings=trial.warnings)
        except Refusal as refusal:
            view = replace(view, line="", is_ready=False, outlook=(), cost="", error=str(refusal))
    return PlannedDialog(view, ways, chosen)
