"""One attempt at a task: its roll, and what the roll does to the task."""

from typing import NamedTuple

from session_tui.errors import Refusal
from session_tui.game.checks import checking, effort, outcomes
from session_tui.game.deeds.model import Deed, Judgement, actor
from session_tui.game.model.changes import Payment
from session_tui.game.model.checks import Attempt
from session_tui.game.model.downtime import Status, Task
from session_tui.game.model.goods import Item
from session_tui.game.model.ids import RequestId
from session_tui.game.model.requests import DieRequest
from session_tui.game.plans import accrual
from session_tui.game.plans.plan import Plan
from session_tui.game.plans.roll import Roll, recalled
from session_tui.game.rolls import narration, rolling
from session_tui.game.sheets.skills import is_in_rules, skill_and_use
from session_tui.game.tasks import products, tasks
from session_tui.game.transaction import Transaction
from session_tui.rules.model import MISHAP, SELF, ClearEffect, Ruleset, Treat
from session_tui.rules.spans import DAY
from session_tui.structs import replace, replace_struct

HISTORY_KEPT = 30


def rolls_at_start(task: Task) -> bool:
    """Work that adds up is rolled as an attempt begins, since the roll decides how long it takes."""
    return task.goal is not None and task.rolled is None


def ask_for_die(tx: Transaction, task: Task) -> None:
    # Ids derive from the task's, so that however an advance is split the state is the same.
    tx.state.serial += 1
    secret = tasks.is_private(tx.state, task)
    request = DieRequest(id=RequestId(f"{task.id}-{task.attempts}"), serial=tx.state.serial, who=task.who, task=task.id)
    tx.state.requests[request.id] = replace(request, secret=secret)
    tasks.record(tx, task, Deed("task-waits"))


class Team(NamedTuple):
    """A task's plans: the worker's first, then each partner's."""

    plans: list[Plan]
    product: Item | None
    accrues: bool
    """The time of earlier attempts counts, so these plans are good for only one."""


def team_of(tx: Transaction, task: Task) -> Team:
    plan = tasks.plan_task(tx.state, tx.rules, task)
    product = products.product_of(tx, task, plan) if task.makes else None
    return Team([plan, *tasks.plan_partners(tx.state, tx.rules, task)], product, accrual.accrues(plan.use))


def _is_mishap(roll: Roll) -> bool:
    return roll.reading is not None and roll.reading.outcome == MISHAP


def _is_success(roll: Roll) -> bool:
    return roll.success or roll.reading is None


def _stalls(roll: Roll) -> bool:
    band = roll.band
    return _is_mishap(roll) if band is None or band.stalls is None else band.stalls


def needs_die(task: Task, plan: Plan) -> bool:
    return not tasks.is_unrolled(plan) and plan.who.id not in task.standing


def _result_without_die(tx: Transaction, task: Task, plan: Plan) -> Roll | None:
    """The result of an attempt for which no die is thrown."""
    if needs_die(task, plan):
        return None
    met = Attempt(tx.state.clock, 0, plan.modifier, plan.target, "", True)
    roll = recalled(plan, task.standing.get(plan.who.id, met))
    roll.secret = tx.secret
    return roll


def _roll_to_remember(rolls: list[Roll]) -> Roll:
    """The roll for the task's history: a mishap, or else the worker's. It is an NPC's only if nobody else rolled."""
    if len(rolls) == 1:
        return rolls[0]
    return max([roll for roll in rolls if not roll.plan.who.npc] or rolls, key=_is_mishap)


def roll_attempt(tx: Transaction, task: Task, team: Team, aloud: bool = True) -> tuple[Task, list[Roll]]:
    """Make the attempt's rolls, and remember one of them. The wounded may make none, and the helpless make none."""
    rolls: list[Roll] = []
    fresh: list[Roll] = []
    with tx.secretly(tasks.is_private(tx.state, task)):
        for plan in team.plans:
            if not tasks.can_work(tx.state, tx.rules, task, plan.who.id):
                continue
            if unrolled := _result_without_die(tx, task, plan):
                rolls.append(unrolled)
                continue
            roll = checking.roll_preludes_aloud(tx, plan) if aloud else rolling.roll_plan(tx, plan)
            if roll is None:
                continue
            roll.seconds = task.length
            if task.span is None and task.goal is None:
                roll.counted = task.successes + sum(map(_is_success, rolls)), task.needed
            if aloud:
                narration.narrate(tx, roll, task.title)
            if plan.use.roll == "once":
                task = replace(task, standing=task.standing | {plan.who.id: roll.attempt(tx.state.clock)})
            rolls.append(roll)
            fresh.append(roll)
    history = task.history
    if fresh:
        history = (*history[1 - HISTORY_KEPT :], _roll_to_remember(fresh).attempt(tx.state.clock))
    task = replace_struct(task, attempts=task.attempts + 1, history=history)
    if rolls and task.goal is not None and (progress := team.plans[0].use.progress):
        gain = sum(max(0, roll.scope.number_or(progress.gain, 0)) for roll in rolls if roll.success)
        task = replace(task, rolled=max(rolls, key=_is_mishap).attempt(tx.state.clock), gain=gain)
    return task, rolls


def conclude(tx: Transaction, task: Task, team: Team, rolls: list[Roll]) -> tuple[Task, Status]:
    """The task after an attempt has ended, and the status that this calls for."""
    plan, is_private = team.plans[0], tasks.is_private(tx.state, task)
    if task.rolled:
        rolls = [recalled(plan, task.rolled)]
        rolls[0].secret = is_private
    mishap, successes = next(filter(_is_mishap, rolls), None), sum(map(_is_success, rolls))
    shift, resting = _next_shift(tx, task)
    after = replace_struct(
        task,
        worked=0,
        rolled=None,
        gain=0,
        progress=task.progress + task.gain,
        successes=0 if mishap else task.successes + successes,
        shift=shift,
        resting=resting,
    )
    if not rolls:
        return after, "working"
    with tx.secretly(is_private):
        for roll in rolls:
            if roll is not mishap and _is_mishap(roll):
                continue  # However many slip, the piece is spoilt once.
            if aftermath := outcomes.settle(tx, roll, sanctioned=True):
                after = _with_pay_and_waste(after, plan, aftermath)
            if roll.plan.use.strain:
                done = (task.shift if task.span else task.attempts - 1) * task.length
                outcomes.suffer_strain(tx, roll.plan, done, done + task.length)
        if mishap and task.span is None and task.goal is None and any(roll.success for roll in rolls):
            tx.record(Deed("task-spoilt", actor(mishap.plan.who)))
        if any(map(_stalls, rolls)):
            return after, "stalled"
        if task.span is not None:
            return _resupplied(tx, _gather(tx, after, team, rolls) if team.product else after)
        if task.standing and not successes:  # It would fail for ever.
            return after, "stalled"
        if after.successes < task.needed if task.goal is None else after.progress < task.goal:
            return _resupplied(tx, after)
        if plan.check.keep or (rolls[0].reading is None and plan.use.opposed_by):
            checking.keep_total(tx, plan.check.keep or task.title, rolls[0])
        return _end_piece(tx, after, team, rolls[0])


def _resupplied(tx: Transaction, task: Task) -> tuple[Task, Status]:
    task, can_go_on = tasks.supplied(tx, task)
    return task, "working" if can_go_on else "stalled"


def _gather(tx: Transaction, task: Task, team: Team, rolls: list[Roll]) -> Task:
    """In work that goes on for a time, each success is a piece of its own."""
    found = [(roll, item) for roll in rolls if roll.success and (item := effort.yield_of(roll, team.product))]
    for roll, item in found:
        products.deliver(tx, task, item, roll.plan.who.id)
    if found and not task.has_run_its_span:
        task = replace(task, due=products.supplies_for(task, team.plans[0]))
    return replace(task, made=task.made + len(found))


def _end_piece(tx: Transaction, task: Task, team: Team, roll: Roll) -> tuple[Task, Status]:
    if item := effort.yield_of(roll, team.product):
        products.deliver(tx, task, item)
    task = replace(task, made=task.made + 1)
    if task.made >= task.pieces:
        return task, "done"
    return _resupplied(tx, replace(task, successes=0, progress=0, due=products.supplies_for(task, team.plans[0])))


def attempts_a_day(rules: Ruleset, task: Task) -> int:
    """A patient is treated once a day, and any other attempts fill the working day."""
    use = skill_and_use(rules, task.check)[1]
    then = (each for band in use.outcomes.values() for each in band.then)
    if any(isinstance(each, Treat) or (isinstance(each, ClearEffect) and each.who != SELF) for each in then):
        return 1
    return max(1, min(DAY, rules.time.workday) // task.length)


def _next_shift(tx: Transaction, task: Task) -> tuple[int, int]:
    """The task's next `shift` and `resting`. Short attempts that repeat fill a working day, and the rest is rest."""
    if task.span is None or task.length >= DAY:
        return 0, 0
    in_a_day = attempts_a_day(tx.rules, task)
    return (task.shift + 1, 0) if task.shift + 1 < in_a_day else (0, DAY - in_a_day * task.length)


def _with_pay_and_waste(task: Task, plan: Plan, aftermath: outcomes.Aftermath) -> Task:
    earned, wasted = task.earned, task.wasted
    for change in aftermath.changes:
        if isinstance(change, Payment):
            earned = earned | {change.coin: earned.get(change.coin, 0) + change.amount}
    if lost := aftermath.wasted:
        wasted = wasted | {lost.coin: wasted.get(lost.coin, 0) + int(lost.amount)}
    due = products.supplies_for(task, plan, aftermath.wasted_share) if aftermath.wasted_share else task.due
    return replace_struct(task, earned=earned, wasted=wasted, due=due)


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
            if task.improves:
                products.improve(tx, task, plan)
    tasks.set_status(tx, task, "done")


def finish_by_fiat(tx: Transaction, task: Task) -> None:
    """End a task at the GM's word. Whatever it has still to make is paid for and delivered."""
    team = team_of(tx, task) if is_in_rules(tx.rules, task.check) else None
    with tx.secretly(tasks.is_private(tx.state, task)):
        while team and task.span is None and task.made < task.pieces:
            if task.due and (short := products.lacking(tx.state, task, task.due.items)):
                raise Refusal(f"{task.title} needs {short}.")
            task, _ = tasks.supplied(tx, task)
            if team.product:
                products.deliver(tx, task, team.product)
            task = replace(task, made=task.made + 1, due=products.supplies_for(task, team.plans[0]))
    store(tx, replace(task, due=None), "done")


def attempt_now(tx: Transaction, task: Task, whole: bool = True) -> None:
    """Roll a task off the clock. Unless `whole`, work that is rolled as it begins still takes its time."""
    team = team_of(tx, task)
    plan = team.plans[0]
    if tx.previewing:
        tx.forecasts.append(
            tasks.forecast(tx, plan) if tx.seat.is_gm or tasks.is_unrolled(plan) else narration.plan_text(plan)
        )
    tasks.withdraw_request(tx.state, task)
    rolls: list[Roll] = []
    if task.rolled is None:
        task, rolls = roll_attempt(tx, task, team)
    if task.rolled and not whole:
        tx.state.tasks[task.id] = task
        return
    task, status = conclude(tx, task, team, rolls)
    if status == "working" and task.has_run_its_span:
        status = "done"
    if status == "working" and task.needed > 1 and not any(roll.success for roll in rolls):
        tasks.record(tx, task, Deed("task-counted", verdict=Judgement(count=(task.successes, task.needed))))
    store(tx, task, status)
