"""Plain paid work: the best that a character can do, and filling idle days with it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from session_tui.dice.notation import parse_dice
from session_tui.dice.odds import mean
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of, moment
from session_tui.game.characters import health
from session_tui.game.checks import checking
from session_tui.game.deeds.model import Deed
from session_tui.game.downtime import estimates
from session_tui.game.goods.purses import worth_text
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.downtime import Task
from session_tui.game.model.ids import NO_TASK, CharacterId
from session_tui.game.plans import odds
from session_tui.game.plans.legality import objections
from session_tui.game.plans.plan import Plan, plan_check
from session_tui.game.sheets import sheet
from session_tui.game.sheets.skills import is_in_rules, rollables
from session_tui.game.state import State
from session_tui.game.tasks import schedule, tasks
from session_tui.game.titles import free_title
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Earn, Ruleset
from session_tui.rules.spans import DAY, long_span
from session_tui.structs import replace
from session_tui.text import listed


class Wage(NamedTuple):
    plan: Plan
    a_day: float
    """On average, in the smallest coin."""


def mean_pay(plan: Plan) -> float:
    """What one attempt earns on average, in the smallest coin."""
    total = 0.0
    for die, modifier, chance in odds.results(plan) if plan.target is not None else ():
        reading = plan.read(die, modifier, plan.target or 0)
        band = plan.use.outcomes.get(reading.outcome)
        for pay in (each for each in (band.then if band else ()) if isinstance(each, Earn)):
            scope = plan.scope_after(die + modifier, plan.target or 0).plus(amount=reading.amount)
            dice = scope.text_or_nothing(pay.dice)
            amount = float(mean(parse_dice(dice))) if dice else reading.amount or 0
            total += float(chance) * max(0, amount) * plan.rules.coins.get(pay.coin, 0)
    return total


def _paid_work(state: State, rules: Ruleset, who: Character) -> Iterator[Wage]:
    for skill in rollables(rules).values():
        own = sheet.specialities_of(who, skill) if skill.specialities and skill.specialities.own_ranks else []
        for use in (use for use in (skill, *skill.uses.values()) if tasks.pays(use)):
            for speciality in own or [""]:
                check = Check(skill=skill.key, use="" if use is skill else use.key, speciality=speciality)
                plan = plan_check(state, rules, who, check, "task")
                if plan.seconds and not any(objections(state, plan)) and (pay := mean_pay(tasks.as_worked(plan))):
                    a_day = DAY / plan.seconds if plan.seconds >= DAY else max(1, rules.time.workday // plan.seconds)
                    yield Wage(plan, pay * a_day)


def best_wage(state: State, rules: Ruleset, who: Character, within: int | None = None) -> Wage | None:
    """With `within`, only work of which an attempt fits that time."""
    fitting = (wage for wage in _paid_work(state, rules, who) if within is None or wage.plan.seconds <= within)
    return max(fitting, key=lambda wage: wage.a_day, default=None)


def _engagements(state: State, who: Character) -> list[tuple[Task | None, int, int]]:
    """Each task or journey, with when it begins and ends at the earliest.

    A player's secret tasks are left out, since a gap in their wages would give those away.
    """
    starts = schedule.earliest_starts(state)
    own = (
        state.tasks[key] for key in starts if state.tasks[key].keeps_busy and who.id in state.tasks[key].participants
    )
    return [(None, state.clock, max(state.clock, who.away_until))] + [
        (task, starts[task.id], schedule.end_of(task, starts[task.id]))
        for task in own
        if who.npc or not tasks.is_private(state, task)
    ]


def _start(tx: Transaction, who: Character, wage: Wage, until: int) -> Task:
    state = tx.state
    title = free_title(f"{who.name}'s job", (t.title for t in state.tasks.values() if t.is_open and not t.secret))
    task = Task(
        id=NO_TASK, title=title, who=who.id, check=checking.allowed(wage.plan), length=1, span=until - state.clock
    )
    task = replace(tasks.shaped(tx, task, wage.plan), until=until, by_grant=not tx.seat.is_gm)
    tasks.start(tx, task)
    return task


def _forecast(task: Task, plan: Plan, idle: int) -> str:
    pay = worth_text(plan.rules, round(mean_pay(plan) * estimates.attempts_in(task, plan, idle)), most=2)
    return f"{plan.who.name} · {plan.title} for {long_span(idle)}: about {pay}"


def _extend(tx: Transaction, task: Task, until: int) -> None:
    tx.state.tasks[task.id] = replace(task, until=until, span=task.elapsed + until - tx.state.clock)
    tasks.record(tx, task, Deed("task-extended", date=moment(calendar_of(tx.state, tx.rules), until)))


def fill(tx: Transaction, known: State, people: Sequence[CharacterId], span: int | None) -> None:
    """Give the days on which each has no other work to their best-paid. It is judged by what the sender knows."""
    state = tx.state
    if state.turn:
        raise Refusal("Wages wait until the fight is over. End it first.")
    plans = {
        who: _engagements(known, known.characters[who]) for who in (*people, *health.living_party(known, tx.rules))
    }
    until = max((end for own in plans.values() for *_, end in own), default=0) if span is None else state.clock + span
    if until <= state.clock:
        raise Refusal("No work is planned to fill the days up to. Give a time, such as 1w.")
    unpaid, started = [], False
    for who in (known.characters[each] for each in people):
        filler = next((task for task, *_ in plans[who.id] if task and task.until is not None), None)
        since = max(state.clock, filler.until or 0) if filler else state.clock
        taken = sum(
            max(0, min(end, until) - max(start, since))
            for task, start, end in plans[who.id]
            if not (task and task.until)
        )
        if (idle := until - since - taken) < DAY:
            continue
        if filler:
            _extend(tx, state.tasks[filler.id], until)
        elif wage := best_wage(known, tx.rules, who, idle):
            filler = _start(tx, who, wage, until)
        else:
            unpaid.append(who.name)
            continue
        if tx.previewing and is_in_rules(tx.rules, filler.check):
            tx.forecasts.append(_forecast(filler, tasks.plan_task(known, tx.rules, filler), idle))
        started = True
    problem = f"{tx.rules.name} has no paid work that {listed(unpaid)} can do in the time." if unpaid else ""
    if not started:
        raise Refusal(problem or f"Nobody has a whole day idle in the next {long_span(until - state.clock)}.")
    if problem:
        tx.warn(problem)
    tx.record(Deed("filled", tx.actor(tx.seat.character), date=moment(calendar_of(state, tx.rules), until)))
