"""Proposed tasks, laid out in time as if they had all been accepted."""

from session_tui.game.downtime import estimates
from session_tui.game.requests.model import NewTask, Proposal
from session_tui.game.state import State
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.views.model import TaskView
from session_tui.views.work import WorkViews


def proposed_tasks(state: State, rules: Ruleset, work: WorkViews) -> tuple[TaskView, ...]:
    """Each has the id of its proposal, and that for its `ref` too."""
    proposed = {
        request.id: replace(change.task, id=request.id)
        for request in state.requests.values()
        if isinstance(request, Proposal)
        for change in request.changes
        if isinstance(change, NewTask)
    }
    if not proposed:
        return ()
    views = work.of_tasks(estimates.with_queued(state, proposed.values()), rules)
    return tuple(view for view in views if view.id in proposed)
