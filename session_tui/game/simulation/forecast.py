"""The forecast: the coming days played out many times with the real rules, and what is likely to come of them."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from session_tui.errors import Refusal
from session_tui.game.downtime.estimates import SURE
from session_tui.game.model.downtime import Reminder, Task
from session_tui.game.model.ids import ShelfId, TaskId
from session_tui.game.simulation.study import Study, margin, seeded_cup
from session_tui.game.state import State
from session_tui.game.tasks import tasks
from session_tui.game.time import clock, upkeep
from session_tui.game.time.dates import NEVER
from session_tui.game.time.passage import TURNS_BETWEEN_REPORTS, Passage
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.structs import replace

MAX_TASKS = 100
MAX_STEPS = 20_000
"""Rolls, payments and stops in one run."""
MONEY = "money"


class TaskOutlook(Struct, frozen=True, kw_only=True):
    """How one task is likely to go."""

    who: str
    done: float
    likely: int | None
    """The clock by which it is done in half of the runs. None if that is beyond the forecast, and so for `sure`."""
    sure: int | None
    secret: bool


class DeadlineOutlook(Struct, frozen=True, kw_only=True):
    """A reminder, or work that players do not know of, with the chance that each of their tasks is done by then."""

    text: str
    due: int | None
    """None for work, whose end is up to the dice."""
    tasks: dict[str, float]


class Shortage(Struct, frozen=True, kw_only=True):
    """People who may go into debt, or run out of something that a routine uses."""

    who: tuple[str, ...]
    of: str
    chance: float
    earliest: int


class Forecast(Struct, frozen=True, kw_only=True):
    """The figure so far."""

    until: int
    runs: int
    margin: float
    """How far any of its chances may lie from the true one, 19 times in 20."""
    tasks: dict[str, TaskOutlook]
    deadlines: tuple[DeadlineOutlook, ...]
    shortages: tuple[Shortage, ...]
    paused: tuple[str, ...]
    is_final: bool


class _Future(NamedTuple):
    """What came of one run."""

    done: dict[str, int]
    """The clock at which each task was done, by its id."""
    short: dict[tuple[tuple[str, ...], str], int]
    """The clock at which each shortage began, by who and of what."""


def _unattended(state: State) -> State:
    """The game with nothing that waits for a person, and without the routines that only tell the GM something."""
    return replace(
        state.draft(),
        requests={},
        reminders={},
        tasks={key: replace(task, manual=False, by_grant=False) for key, task in state.tasks.items() if task.is_open},
        routines={
            key: replace(each, ran_out=False) for key, each in state.routines.items() if not (each.note or each.page)
        },
    )


def _resume_stalled(tx: Transaction) -> bool:
    """Gives whether any of it is still stalled, for want of an ingredient."""
    for task in [task for task in tx.state.tasks.values() if task.status == "stalled"]:
        tasks.set_status(tx, task, "working")
    return any(task.status == "stalled" for task in tx.state.tasks.values())


def _play(start: State, rules: Ruleset, shelf: dict[ShelfId, bytes], goal: int, seed: int) -> _Future:
    steps = 0

    def step(many: int) -> None:
        nonlocal steps
        if (steps := steps + many) > MAX_STEPS:
            raise Refusal(f"That time has more than {MAX_STEPS:,} rolls and payments. Try a shorter one.")

    tx = Transaction(start.draft(), rules, seeded_cup(random.Random(seed)), force=True, unshelve=shelf.__getitem__)
    tx.on_progress = lambda _: step(TURNS_BETWEEN_REPORTS)
    state, future = tx.state, _Future({}, {})
    passage: Passage | None = None
    while state.clock < goal:
        step(1)
        # The ingredient may be what other work is about to bring.
        until = min(goal, max(state.clock + 1, clock.next_event(tx) or goal)) if _resume_stalled(tx) else goal
        earlier, passage = passage, Passage(tx, fighting=False)
        if earlier:
            passage.plans = earlier.plans
        passage.run(until)
        future.done.update((deed.ref, at) for at, deed in passage.digest.happenings() if deed.what == "task-done")
        for routine in state.routines.values():
            if routine.ran_out and routine.item:
                fed = tuple(tx.holder(who).name for who in upkeep.people_of(state, rules, routine))
                future.short.setdefault((fed, routine.item.name), state.clock)
    for move in tx.moves:
        if move.owed > 0 and not move.private:
            future.short.setdefault(((move.name,), MONEY), move.clock)
    return future


def _by_when(times: Sequence[int], share: float) -> int | None:
    """The clock by which that share of these sorted times have come."""
    found = times[ceil(len(times) * share) - 1]
    return None if found == NEVER else found


def _shortages(futures: Sequence[_Future]) -> Iterator[Shortage]:
    began = defaultdict(list)
    for future in futures:
        for key, at in future.short.items():
            began[key].append(at)
    for (who, what), times in sorted(began.items(), key=lambda each: (min(each[1]), each[0])):
        yield Shortage(who=who, of=what, chance=len(times) / len(futures), earliest=min(times))


def _figure(state: State, goal: int, futures: Sequence[_Future], is_final: bool) -> Forecast:
    runs, played = len(futures), [task for task in state.tasks.values() if task.is_open and task.status != "paused"]
    ends = {task.id: [future.done.get(task.id, NEVER) for future in futures] for task in played}
    ordered: dict[TaskId, list[int]] = {key: sorted(times) for key, times in ends.items()}
    foes = [task for task in played if tasks.is_private(state, task)]
    own = [task for task in played if task not in foes and task.until is None]

    def by(reminder: Reminder) -> DeadlineOutlook:
        shares = {task.title: bisect_right(ordered[task.id], reminder.due) / runs for task in own}
        return DeadlineOutlook(text=reminder.title, due=reminder.due, tasks=shares)

    def before(foe: Task) -> DeadlineOutlook:
        def share(task: Task) -> float:
            return sum(at <= min(goal, other) for at, other in zip(ends[task.id], ends[foe.id], strict=True)) / runs

        return DeadlineOutlook(text=foe.title, due=None, tasks={task.title: share(task) for task in own})

    outlooks = {
        task.title: TaskOutlook(
            who=state.characters[task.who].name,
            done=bisect_right(ordered[task.id], goal) / runs,
            likely=_by_when(ordered[task.id], 0.5),
            sure=_by_when(ordered[task.id], SURE),
            secret=task in foes,
        )
        for task in (*own, *foes)
    }
    reminders = sorted((each for each in state.reminders.values() if each.due <= goal), key=lambda each: each.due)
    return Forecast(
        until=goal,
        runs=runs,
        margin=margin(runs // 2, runs),
        tasks=outlooks,
        deadlines=(*map(by, reminders), *map(before, foes)) if own else (),
        shortages=tuple(_shortages(futures)),
        paused=tuple(task.title for task in state.tasks.values() if task.status == "paused"),
        is_final=is_final,
    )


def study(state: State, rules: Ruleset, goal: int, unshelve: Callable[[ShelfId], bytes]) -> Study[_Future, Forecast]:
    """The time up to that clock, ready to be played. Stalled work is resumed at once, and reminders stop nothing."""
    clock.require_no_fight(state)
    start = _unattended(state)
    if not (start.tasks or start.routines):
        raise Refusal("There is nothing to forecast: no task is open, and nothing is paid or used up.")
    if len(start.tasks) > MAX_TASKS:
        raise Refusal(f"A forecast can have at most {MAX_TASKS} tasks, and {len(start.tasks)} are open.")
    shelf = {state.price_list: unshelve(state.price_list)} if state.price_list else {}
    return Study("The time", partial(_play, start, rules, shelf, goal), partial(_figure, state, goal))
