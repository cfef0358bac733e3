"""Plain paid work: the best that a character can do, and filling idle days with it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from session_tui.dice.notation import parse_dice
from session_tui.dice.odds import mean
from session_tui.errors import Refusal
from session_tui.game.characters import sheet
from session_tui.game.characters.model import Character
from session_tui.game.checks import checking, odds
from session_tui.game.checks.legality import objections
from session_tui.game.checks.model import Check
from session_tui.game.checks.plan import Plan, plan_check
from session_tui.game.downtime import estimates, tasks
from session_tui.game.downtime.calendar import calendar_of, moment
from session_tui.game.downtime.model import Task
from session_tui.game.goods import upkeep
from session_tui.game.state import State
from session_tui.game.titles import free_title
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Earn, Ruleset
from session_tui.rules.spans import DAY, long_span
from session_tui.text import listed


class Wage(NamedTuple):
    plan: Plan
    a_day: float
    """On average, in the smallest coin."""


def mean_pay(plan: Plan) -> float:
    """Of one attempt, in the smallest coin."""
    total = 0.0
    for die, modifier, chance in odds.results(plan) if plan.target is not None else ():
        reading = plan.read(die, modifier, plan.target or 0)
        band = plan.use.outcomes.get(reading.outcome)
        for pay in (each for each in (band.then if band else ()) if isinstance(each, Earn)):
            scope = plan.scope.plus(total=die + modifier, target=plan.target, amount=reading.amount)
            dice = scope.plus(margin=die + modifier - (plan.target or 0)).text_or_nothing(pay.dice)
            amount = float(mean(parse_dice(dice)) or 0) if dice else reading.amount or 0
            total += float(chance) * max(0, amount) * plan.rules.coins.get(pay.coin, 0)
    return total


def _paid_work(state: State, rules: Ruleset, who: Character) -> Iterator[Wage]:
    for skill in rules.skills.values():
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


def free_from(state: State) -> dict[str, int]:
    """For each who has work, the earliest that it can all be done."""
    free = {key: who.away_until for key, who in state.characters.items() if who.away_until > state.clock}
    for key, start in estimates.earliest_starts(state).items():
        task = state.tasks[key]
        for who in task.hands if task.takes_hands else ():
            # Work that players do not know of gives way to wages, or their length would tell of it.
            if state.characters[who].npc or not tasks.is_private(state, task):
                free[who] = max(free.get(who, 0), start + estimates.least_time_left(task))
    return free


def fill(tx: Transaction, people: Sequence[str], span: int | None) -> None:
    state, free = tx.state, free_from(tx.state)
    if state.turn:
        raise Refusal("Wages wait until the fight is over. End it first.")
    planned = max((free.get(who, 0) for who in (*people, *upkeep.party(state, tx.rules))), default=0)
    until = planned if span is None else state.clock + span
    if until <= state.clock:
        raise Refusal("No work is planned to fill the days up to. Give a time, such as 1w.")
    unpaid, started = [], False
    for who in map(tx.character, people):
        idle = (until - free.get(who.id, state.clock)) // DAY * DAY
        if idle > 0 and (wage := best_wage(state, tx.rules, who, idle)):
            title = free_title(f"{who.name}'s wages", (task.title for task in state.tasks.values() if task.is_open))
            whole = idle // wage.plan.seconds * wage.plan.seconds if wage.plan.seconds > DAY else idle
            task = Task(id="", title=title, who=who.id, check=checking.allowed(wage.plan), length=1, span=whole)
            tasks.start(tx, tasks.shaped(tx, task, wage.plan))
            started = True
        elif idle > 0:
            unpaid.append(who.name)
    problem = f"{tx.rules.name} has no paid work that {listed(unpaid)} can do in the time." if unpaid else ""
    if not started:
        raise Refusal(problem or f"Nobody has a whole day idle in the next {long_span(until - state.clock)}.")
    if problem:
        tx.warn(problem)
    tx.tell_gm(f"Idle days are filled until {moment(calendar_of(state, tx.rules), until)}", "detail")
