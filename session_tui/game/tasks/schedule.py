"""When each queued task can begin and end, if every roll goes well."""

from collections.abc import Iterable

from session_tui.game.model.downtime import Task
from session_tui.game.model.ids import TaskId
from session_tui.game.state import State
from session_tui.game.tasks.tasks import claim_order
from session_tui.structs import replace

_LAST_PLACE = 2**62


def least_time_left(task: Task) -> int:
    """The seconds that it still needs if every roll goes well."""
    if task.span is not None:
        return max(0, task.span - task.elapsed)
    team = len(task.workers)
    this_piece, later_piece = (-(-needed // team) for needed in (task.needed - task.successes, task.needed))
    return task.seconds_to_roll + (max(0, this_piece - 1) + (task.pieces - task.made - 1) * later_piece) * task.length


def end_of(task: Task, start: int) -> int:
    """The earliest clock at which it can end, if it is under way from `start`."""
    return start + least_time_left(task) if task.fixed_end is None else max(start, task.fixed_end)


def with_queued(state: State, new: Iterable[Task]) -> State:
    """The state as it would be with these tasks at the ends of their queues."""
    queued = (
        replace(task, in_fight=task.who in state.combatants, place=_LAST_PLACE + index)
        for index, task in enumerate(new)
    )
    return replace(state, tasks=state.tasks | {task.id: task for task in queued})


def earliest_starts(state: State) -> dict[TaskId, int]:
    """For each task that is working or queued, the clock at which it can be under way."""
    free_at = {key: who.away_until for key, who in state.characters.items() if who.away_until > state.clock}
    starts = {}
    active = (task for task in state.tasks.values() if task.status in ("working", "queued"))
    for task in sorted(active, key=lambda task: claim_order(state, task)):
        people = task.participants if task.keeps_busy else ()
        starts[task.id] = max((free_at.get(who, state.clock) for who in people), default=state.clock)
        free_at |= dict.fromkeys(people, end_of(task, starts[task.id]))
        if task.until is not None and task.status == "working":  # It has the gap before their next task.
            starts[task.id] = state.clock
    return starts
