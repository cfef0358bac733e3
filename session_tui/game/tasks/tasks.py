"""Starting, queueing and ending long tasks."""

from collections.abc import Iterator

from session_tui.errors import Incomplete, Refusal
from session_tui.game import titles
from session_tui.game.calendar import calendar_of, moment
from session_tui.game.deeds.model import NOBODY, Deed, actors, given
from session_tui.game.goods.money import price_text
from session_tui.game.model.downtime import MAX_SUCCESSES, Status, Task
from session_tui.game.model.ids import NO_TASK, CharacterId, TaskId
from session_tui.game.model.requests import DieRequest
from session_tui.game.plans import accrual, odds
from session_tui.game.plans.legality import why_unable
from session_tui.game.plans.plan import Plan, plan_check
from session_tui.game.rolls import narration
from session_tui.game.state import State
from session_tui.game.tasks import products
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Earn, Ruleset, Use
from session_tui.rules.spans import long_span
from session_tui.structs import replace
from session_tui.text import signed

MAX_OPEN_TASKS = 500
FINISHED_KEPT = 100


def is_parted(state: State, task: Task, helper: CharacterId) -> bool:
    """Whether the party is split between a hero and the hero whom they help."""
    person, worker = state.characters.get(helper), state.characters.get(task.who)
    return bool(person and worker and not (person.npc or worker.npc) and person.apart != worker.apart)


def can_work(state: State, rules: Ruleset, task: Task, who: CharacterId) -> bool:
    """Whether one of its people is there, and can act.

    A secret condition hinders only secret work, or players would learn of it.
    """
    if is_parted(state, task, who):
        return False
    person = state.characters.get(who)
    if person is None or not why_unable(rules, person):
        return person is not None
    return not why_unable(rules, person, secrets=is_private(state, task))


def plan_task(state: State, rules: Ruleset, task: Task) -> Plan:
    """The plan of its next attempt. Those who cannot act give no aid."""
    check = task.check
    for helper in (who for who in check.aid if not can_work(state, rules, task, who)):
        check = check.without_aid_of(helper)
    if task.improves and (found := products.find_to_improve(state, task)) and found[1].damage:
        check = replace(check, modifiers=(*check.modifiers, -found[1].damage))
    plan = plan_check(state, rules, state.characters[task.who], check, "task")
    if task.attempts and accrual.accrues(plan.use):
        check, first = accrual.check_after(plan, task.attempts), plan
        plan = plan_check(state, rules, first.who, check, "task")
        plan.duration, plan.seconds = first.duration, first.seconds
    plan.check = task.check if check is not task.check else plan.check
    return as_worked(plan)


def is_unrolled(plan: Plan) -> bool:
    return plan.use.roll == "never"


def as_worked(plan: Plan) -> Plan:
    """The plan for a task. If its use is never rolled, the plan meets its target exactly, whatever the modifiers."""
    if not is_unrolled(plan):
        return plan
    target, check = plan.target or 0, replace(plan.check, take=0)
    sure = replace(plan, check=check, target=target, terms=(), modifier=target, advantage=0, bonus_dice=())
    return replace(sure, doomed=None, steadying=None, first=None, aid=(), _readings={})


def forecast(tx: Transaction, plan: Plan) -> str:
    return f"{plan.who.name} · {plan.title} · no roll" if is_unrolled(plan) else narration.forecast(tx, plan)


def plan_partners(state: State, rules: Ruleset, task: Task) -> list[Plan]:
    """Each does the same work with their own skill. Aid goes to the worker alone."""
    alone = replace(task, check=replace(task.check, aid=()))
    there = (who for who in task.partners if who in state.characters and not is_parted(state, task, who))
    return [plan_task(state, rules, replace(alone, who=who)) for who in there]


def pays(use: Use) -> bool:
    then = (each for band in use.outcomes.values() for each in band.then)
    return any(isinstance(each, Earn) and not each.dice.startswith("-") for each in then)


def shaped(tx: Transaction, task: Task, plan: Plan, successes: int | None = None) -> Task:
    """The task with the length, successes and goal that its check calls for."""
    use = plan.use
    if plan.missing:
        raise Incomplete(f"{plan.title} needs {plan.missing}= or a {tx.rules.target_term}.", [f"{plan.missing}="])
    if task.span is not None and plan.target is None:
        paid = [f" For wages, name the use {key}." for key, each in plan.skill.uses.items() if pays(each)]
        raise Refusal(f"Repeating {plan.title} needs a {tx.rules.target_term}.{''.join(paid[:1])}")
    length = plan.duration.seconds(tx.rules, tx.roller("the time", task.who))
    needed = successes or plan.successes
    if needed > MAX_SUCCESSES:
        raise Refusal(f"A task can need at most {MAX_SUCCESSES:,} successes.")
    goal = plan.scope.number_or(use.progress.goal, None) if use.progress and task.span is None else None
    if goal is not None and plan.target is None:
        raise Refusal(f"{plan.title} needs a {tx.rules.target_term} to measure progress by.")
    length = length or tx.rules.time.round
    if task.span is not None and task.span < length:
        raise Refusal(f"One attempt takes {long_span(length)}, which is longer than for= allows.")
    return replace(task, length=length, needed=needed, goal=None if goal is None else max(goal, 1))


def is_private(state: State, task: Task) -> bool:
    """Whether players must not know of the task."""
    worker, people = state.characters.get(task.who), state.characters
    if task.secret or worker is None or worker.npc or worker.unseen:
        return True
    # A partner who has only gone off stage is left out of what they see, and the work stays theirs.
    has_hidden_partner = any(people[who].hidden for who in task.partners if who in people)
    return has_hidden_partner or any(people[who].unseen for who in task.check.characters.values() if who in people)


def record(tx: Transaction, task: Task, deed: Deed) -> None:
    """Log a deed as one of this task and its worker, and as secret as the task is."""
    who = tx.actor(task.who) if task.who in tx.state.characters else NOBODY
    tx.record(replace(deed, who=who, name=task.title, ref=task.id), is_private(tx.state, task))


def terms(task: Task, plan: Plan) -> Deed:
    """What a task takes and gives, as the log has it when it is begun or changed."""
    is_rolled, materials = not is_unrolled(plan), products.materials_of(plan)
    facts = given(
        check=plan.title,
        target=is_rolled and narration.target_text(plan),
        dice=is_rolled and f"{plan.dice.text} {signed(plan.modifier)}",
        span=task.span,
        idle=bool(task.until),
        needed=task.needed > 1 and task.needed,
        pieces=task.pieces > 1 and task.pieces,
        makes=task.makes != task.title and task.makes,
        improves=task.improves,
        needs=task.needs,
        manual=task.manual,
        price=price_text(materials) if materials else None,
    )
    helpers, bar = actors(each.who for each in plan.aid), narration.bar_of(plan)
    bar_told = bar if is_rolled and bar.terms else None
    return Deed("task-terms", whom=helpers, how=plan.use.roll, seconds=task.length, facts=facts, bar=bar_told)


def hopelessness(task: Task, plan: Plan) -> str:
    plan = accrual.plan_after(plan, MAX_SUCCESSES)
    if plan.target is None or odds.success_chance(plan):
        return ""
    best = max(die + modifier for die, modifier, _ in odds.results(plan))
    return f"{task.title} can never succeed: the best total is {best}, against {plan.rules.target_term} {plan.target}."


def warn_if_hopeless(tx: Transaction, task: Task, plan: Plan) -> None:
    term = tx.rules.target_term
    if plan.target is None and not (plan.check.keep or plan.use.opposed_by):
        tx.warn(f"{task.title} has no {term}, so any roll counts as a success.")
    elif warning := hopelessness(task, plan):
        tx.warn(warning)


def start(tx: Transaction, task: Task) -> None:
    state = tx.state
    if sum(each.is_open for each in state.tasks.values()) >= MAX_OPEN_TASKS:
        raise Refusal(f"At most {MAX_OPEN_TASKS} tasks can be open. Finish or drop some first.")
    if short := products.lacking_for_all(state, task):
        raise Refusal(f"{task.title} needs {short}.")
    due = products.supplies_for(task, plan_task(state, tx.rules, task))
    task = replace(task, in_fight=task.who in state.combatants, due=due, **tx.identity(TaskId))
    task = titles.enter(state.tasks, task.id, task, lambda each: is_private(state, each))
    _start_queued(tx, quiet=task.id)
    plan = plan_task(state, tx.rules, task)
    warn_if_hopeless(tx, task, plan)
    if not plan.seconds and not task.in_fight:
        tx.warn(
            f"The rules give {plan.title} no time, so an attempt takes one round.", advice="Give it one with time=."
        )
    how = "" if state.tasks[task.id].status == "working" else "queued"
    record(tx, task, Deed("task-began", whom=tuple(map(tx.actor, task.partners)), how=how))
    record(tx, task, terms(task, plan))
    _supply_all(tx)


def assign_work(tx: Transaction, quiet: TaskId = NO_TASK) -> None:
    """Put everyone to their next work, and supply it. Nothing is said of the task whose id is `quiet`."""
    _start_queued(tx, quiet)
    _supply_all(tx)


def _supply_all(tx: Transaction) -> None:
    for key in list(tx.state.tasks):
        if (task := tx.state.tasks.get(key)) and task.due and task.status == "working":
            tx.state.tasks[key], can_go_on = supplied(tx, task)
            if not can_go_on:
                set_status(tx, task, "stalled")


def supplied(tx: Transaction, task: Task) -> tuple[Task, bool]:
    """The task with what was due paid for, and whether that could be done."""
    if task.due is None:
        return task, True
    with tx.secretly(is_private(tx.state, task)):
        if short := products.shortfall(tx.state, task, task.due.items) | products.coins_lacking(
            tx.state, tx.rules, task
        ):
            record(tx, task, Deed("task-lacks", facts={"needs": short}))
            return task, False
        return products.supply(tx, task), True


def _start_queued(tx: Transaction, quiet: TaskId) -> None:
    """Set each queued task working whose people are free.

    Work under way is never displaced, unless players do not know of it: a task that waited for it would give it away.
    """
    tasks = tx.state.tasks
    away = {key for key, who in tx.state.characters.items() if who.away_until > tx.state.clock}
    busy = set(away)
    active = [task for task in tasks.values() if task.status in ("working", "queued")]
    for task in sorted(active, key=lambda task: claim_order(tx.state, task)):
        if task.status == "queued" and task.fixed_end is not None and task.fixed_end <= tx.state.clock:
            tasks[task.id] = replace(task, status="done", secret=is_private(tx.state, task))
            if task.ends is not None:
                record(tx, task, Deed("task-set", how="over"))
            continue
        is_free = not task.keeps_busy or busy.isdisjoint(task.participants)
        is_free &= task.status == "working" or not task.keeps_busy or can_work(tx.state, tx.rules, task, task.who)
        busy.update(task.participants if is_free and task.keeps_busy else ())
        if is_free != (task.status == "working"):
            tasks[task.id] = _taken_up(task, tx.state.clock) if is_free else replace(task, status="queued")
            withdraw_request(tx.state, task)
            if task.id != quiet:
                record(tx, task, Deed("task-taken-up" if is_free else "task-set-aside"))


def _taken_up(task: Task, clock: int) -> Task:
    """Work with a fixed end has only the time that is left."""
    if task.fixed_end is None:
        return replace(task, status="working")
    return replace(task, status="working", span=task.elapsed + task.fixed_end - clock)


def claim_order(state: State, task: Task) -> tuple[bool, bool, bool, int]:
    """A key that sorts tasks by which gets its people first: open work, then idle days' wages, then secret work."""
    return is_private(state, task), task.until is not None, task.status == "queued", task.place or task.serial


def queue_of(state: State, who: CharacterId) -> list[Task]:
    """The task that someone is working on and those that they have queued, in order."""
    active = (task for task in state.tasks.values() if task.status in ("working", "queued") and task.keeps_busy)
    return sorted((task for task in active if who in task.participants), key=lambda task: claim_order(state, task))


def reorder(tx: Transaction, queue: list[Task]) -> None:
    """Give these tasks the places that they have between them, in this order. Work set aside keeps its progress."""
    places = sorted(task.place or task.serial for task in queue)
    for index, (task, place) in enumerate(zip(queue, places, strict=True)):
        status = task.status if index == 0 else "queued"
        tx.state.tasks[task.id] = replace(task, place=place, status=status)
        if status != task.status:
            record(tx, task, Deed("task-set-aside"))
            withdraw_request(tx.state, task)
    assign_work(tx)


def die_requests(state: State) -> Iterator[DieRequest]:
    return (request for request in state.requests.values() if isinstance(request, DieRequest))


def waiting_for_die(state: State) -> set[TaskId]:
    """The ids of the tasks that wait for a typed die."""
    return {request.task for request in die_requests(state)}


def withdraw_request(state: State, task: Task) -> None:
    for request in [request for request in die_requests(state) if request.task == task.id]:
        del state.requests[request.id]


def set_status(tx: Transaction, task: Task, status: Status) -> None:
    """Stop, requeue or end a task, and give its people their next work."""
    state = tx.state
    standing = {} if status == "stalled" else task.standing
    task = state.tasks[task.id] = replace(task, status=status, standing=standing, halted=False)
    withdraw_request(state, task)
    now = "" if state.turn else moment(calendar_of(state, tx.rules), state.clock)
    match status:
        case "done":
            is_story = task.keeps_busy and task.until is None
            record(tx, task, Deed("task-done", date=now, minor=not is_story))
            if task.alongside and (lost := sum(not attempt.success for attempt in task.history)):
                facts = given(days=len(task.history), latest=task.attempts > len(task.history))
                record(tx, task, Deed("task-failed-days", amount=lost, facts=facts))
        case "stalled":
            record(tx, task, Deed("task-stalled", date=now))
        case _:
            record(tx, task, Deed("task-set", how=status))
    if not task.is_open:
        # Judged once, here, so that what players see of the past never depends on later secrets.
        state.tasks[task.id] = replace(task, secret=is_private(state, task), rolled=None, gain=0)
        titles.forget_oldest(state.tasks, FINISHED_KEPT, sparing=task.id)
    assign_work(tx, quiet=task.id)


def interrupt(tx: Transaction, task: Task) -> None:
    """Lose the work done since the last whole increment."""
    increments, length = tx.rules.time.increments, task.attempt_length
    # Multiply first: an attempt's length need not divide evenly.
    finished = ((task.worked + 1) * increments - 1) // length
    worked = min(task.worked, finished * length // increments)
    tx.state.tasks[task.id] = replace(task, worked=worked)
    record(tx, task, Deed("task-interrupted", seconds=task.worked - worked))
