"""One attempt at a task: its roll, and what the roll does to the task."""

from session_tui.game.checks import checking, narration, outcomes, rolling
from session_tui.game.checks.plan import Plan
from session_tui.game.checks.roll import Roll, recalled
from session_tui.game.checks.skills import is_in_rules
from session_tui.game.downtime import tasks
from session_tui.game.downtime.model import Status, Task
from session_tui.game.requests.model import DieRequest, Payment
from session_tui.game.transaction import Transaction
from session_tui.rules.model import MISHAP, Ruleset
from session_tui.rules.spans import DAY
from session_tui.structs import replace

HISTORY_KEPT = 30


def rolls_at_start(task: Task) -> bool:
    """Work that adds up is rolled as an attempt begins, since the roll decides how long it takes."""
    return task.goal is not None and task.rolled is None


def ask_for_die(tx: Transaction, task: Task) -> None:
    # Ids derive from the task's, so that however an advance is split the state is the same.
    tx.state.serial += 1
    secret = tasks.is_private(tx.state, task)
    request = DieRequest(id=f"{task.id}-{task.attempts}", serial=tx.state.serial, who=task.who, task=task.id)
    tx.state.requests[request.id] = replace(request, secret=secret)
    tasks.announce(tx, task, f"{task.title} waits for {tx.character(task.who).name}'s die", tone="note")


def roll_attempt(tx: Transaction, task: Task, plan: Plan, aloud: bool = True) -> tuple[Task, Roll | None]:
    """Make the attempt's roll, and remember it."""
    with tx.secretly(tasks.is_private(tx.state, task)):
        roll = checking.roll_preludes_aloud(tx, plan) if aloud else rolling.roll_plan(tx, plan)
    if roll is None:
        return replace(task, attempts=task.attempts + 1), None
    roll.seconds = task.length
    if task.span is None and task.goal is None:
        roll.counted = task.successes, task.needed
    if aloud:
        narration.narrate(tx, roll, f"{task.title}: ")
    attempt = roll.attempt(tx.state.clock)
    task = replace(task, attempts=task.attempts + 1, history=(*task.history[1 - HISTORY_KEPT :], attempt))
    if task.goal is not None:
        progress = plan.use.progress
        gain = roll.scope.number_or(progress.gain, 0) if progress and roll.success else 0
        task = replace(task, rolled=attempt, gain=max(0, gain))
    return task, roll


def conclude(tx: Transaction, task: Task, plan: Plan, roll: Roll | None) -> tuple[Task, Status]:
    """The task after an attempt has ended, and the status that this calls for."""
    if task.rolled:
        roll = recalled(plan, task.rolled)
        roll.secret = tasks.is_private(tx.state, task)
    shift, resting = _next_shift(tx, task)
    after = replace(
        task, worked=0, rolled=None, gain=0, progress=task.progress + task.gain, shift=shift, resting=resting
    )
    if roll is None:
        return after, "working"
    if aftermath := outcomes.settle(tx, roll, sanctioned=True):
        after = _booked(after, aftermath)
    with tx.secretly(roll.secret):
        done = (task.shift if task.span else task.attempts - 1) * task.length
        outcomes.suffer_strain(tx, plan, done, done + task.length)
    band, is_mishap = roll.band, roll.reading is not None and roll.reading.outcome == MISHAP
    successes = 0 if is_mishap else task.successes + (roll.success or roll.reading is None)
    after = replace(after, successes=successes)
    if is_mishap if band is None or band.stalls is None else band.stalls:
        return after, "stalled"
    if task.span is None and (successes >= task.needed if task.goal is None else after.progress >= task.goal):
        if plan.check.keep or (roll.reading is None and plan.use.opposed_by):
            checking.keep_total(tx, plan.check.keep or task.title, roll)
        return after, "done"
    return after, "working"


def attempts_a_day(rules: Ruleset, task: Task) -> int:
    return max(1, min(DAY, rules.time.workday) // task.length)


def _next_shift(tx: Transaction, task: Task) -> tuple[int, int]:
    """Short attempts that repeat fill a working day, and the rest of the day is rest."""
    if task.span is None or task.length >= DAY:
        return 0, 0
    in_a_day = attempts_a_day(tx.rules, task)
    return (task.shift + 1, 0) if task.shift + 1 < in_a_day else (0, DAY - in_a_day * task.length)


def _booked(task: Task, aftermath: outcomes.Aftermath) -> Task:
    earned, wasted = task.earned, task.wasted
    for change in aftermath.changes:
        if isinstance(change, Payment):
            earned = earned | {change.coin: earned.get(change.coin, 0) + change.amount}
    if lost := aftermath.wasted:
        wasted = wasted | {lost.coin: wasted.get(lost.coin, 0) + int(lost.amount)}
    return replace(task, earned=earned, wasted=wasted)


def store(tx: Transaction, task: Task, status: Status) -> None:
    tx.state.tasks[task.id] = task
    if status == "done":
        finish(tx, task)
    elif status != task.status:
        tasks.set_status(tx, task, status)


def finish(tx: Transaction, task: Task) -> None:
    with tx.secretly(tasks.is_private(tx.state, task)):
        if is_in_rules(tx.rules, task.check):
            plan = tasks.plan_task(tx.state, tx.rules, task)
            outcomes.carry_out(tx, plan, plan.use.finish, plan.scope, sanctioned=True)
    tasks.set_status(tx, task, "done")


def attempt_now(tx: Transaction, task: Task, whole: bool = True) -> None:
    """Roll a task off the clock. Unless `whole`, work that is rolled as it begins still takes its time."""
    plan = tasks.plan_task(tx.state, tx.rules, task)
    if tx.previewing:
        tx.forecasts.append(narration.forecast(tx, plan) if tx.seat.is_gm else narration.plan_text(plan))
    tasks.withdraw_request(tx.state, task)
    roll = None
    if task.rolled is None:
        task, roll = roll_attempt(tx, task, plan)
    if task.rolled and not whole:
        tx.state.tasks[task.id] = task
        return
    task, status = conclude(tx, task, plan, roll)
    if status == "working" and task.has_run_its_span:
        status = "done"
    if status == "working" and task.needed > 1 and not (roll and roll.success):
        tasks.announce(tx, task, f"{task.successes} of {task.needed} successes", tone="detail")
    store(tx, task, status)
