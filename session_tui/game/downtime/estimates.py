"""How a task is likely to go: its chances, its expected time, and when it can be counted on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from math import prod
from typing import NamedTuple

from session_tui.game.downtime.attempts import attempts_a_day
from session_tui.game.model.downtime import Task
from session_tui.game.plans import accrual, odds
from session_tui.game.plans.plan import Plan
from session_tui.game.tasks.tasks import pays
from session_tui.rules.model import MISHAP
from session_tui.rules.spans import DAY, MAX_SPAN
from session_tui.structs import replace

SURE = 0.9
# Previews run on every keystroke, so a task too long to count gets no figure rather than a slow one.
MAX_STEPS = 60_000
MAX_ACCRUED = 250
NEGLIGIBLE = 1e-9


class Estimate(NamedTuple):
    attempt: Fraction
    """The chance that one attempt succeeds."""
    ruin: float | None
    """The chance of at least one mishap before it is done."""
    expected: float | None
    """Seconds, if work goes on at once after a mishap. None if it is never done, or too long to count."""
    sure: int | None
    """Seconds by which it is 90% sure to be done."""
    earnings: float | None = None
    mishaps: float = 0
    """How many are to be expected."""
    pieces: float = 0
    """How many things it can be expected to make."""
    in_time: float | None = None
    """The chance that it is done within the seconds that were asked about. None if that is too long to count."""


def estimate(task: Task, plans: Sequence[Plan], within: int = 0) -> Estimate:
    """For a task that has not begun. The plans are the worker's and each partner's."""
    plan = plans[0]
    if plan.target is None:
        seconds = task.length * -(-task.needed // len(plans)) * task.pieces
        return Estimate(odds.CERTAIN, 0, seconds, seconds, pieces=task.pieces, in_time=seconds <= within)
    success = 1 - prod((1 - odds.success_chance(each) for each in plans), start=odds.CERTAIN)
    mishap = 1 - prod(
        (1 - odds.outcome_chances(each, each.target or 0).get(MISHAP, odds.NEVER) for each in plans), start=odds.CERTAIN
    )
    if task.span is not None:
        count = attempts_in(task, plan, task.span)
        wages = [earned for each in plans if (earned := _wages(each, plan.target, count)) is not None]
        pieces = count * sum(_mean_yield(each, plan.target) for each in plans)
        ruin = 1 - float(1 - mishap) ** (1 if plan.use.roll == "once" else count)
        pay = sum(wages) if wages else None
        return Estimate(success, ruin, task.span, task.span, pay, float(mishap * count), pieces, task.span <= within)
    if accrual.accrues(plan.use) and not plans[1:] and task.goal is None and task.needed == task.pieces == 1:
        return _while_it_adds_up(task, plan, success)
    if not success:
        return Estimate(success, float(mishap > 0), None, None, in_time=0)
    if plan.use.roll == "once" and (task.needed > 1 or task.pieces > 1 or task.goal is not None):
        return _rolled_once(task, plans, success, within)
    if task.goal is not None or plans[1:] or task.pieces > 1:
        return _step_by_step(task, plans, success, float(mishap), within)
    unspoilt = (success / (success + mishap)) ** task.needed
    decisive = task.needed if not mishap else (1 / unspoilt - 1) * (success + mishap) / mishap
    expected = decisive / (success + mishap) * task.length
    if expected > 100 * MAX_SPAN:
        return Estimate(success, float(1 - unspoilt), None, None)
    curve = partial(_done_after_each_attempt, float(success), float(mishap), task.needed)
    sure = next((count * task.length for count, share in enumerate(curve()) if share >= SURE - NEGLIGIBLE), None)
    allowed = within // task.length
    in_time = next((share for count, share in enumerate(curve()) if count >= allowed or share > 1 - NEGLIGIBLE), None)
    return Estimate(success, float(1 - unspoilt), float(expected), sure, None, float(1 / unspoilt - 1), 1, in_time)


def _while_it_adds_up(task: Task, plan: Plan, first: Fraction) -> Estimate:
    """For work whose chance grows with the time that has been spent on it. Its mishaps are not counted."""
    undone, attempts, sure = 1.0, 0.0, None
    chances = cache(lambda modifier: float(odds.success_chance(replace(plan, modifier=modifier))))
    for made in range(MAX_ACCRUED):
        attempts += undone
        undone *= 1 - chances(accrual.plan_after(plan, made).modifier)
        sure = sure or (undone <= 1 - SURE + NEGLIGIBLE and (made + 1) * task.length) or None
        if undone < 1e-4:
            return Estimate(first, None if MISHAP in plan.use.outcomes else 0, attempts * task.length, sure, pieces=1)
    return Estimate(first, None, None, sure)


def _rolled_once(task: Task, plans: Sequence[Plan], success: Fraction, within: int) -> Estimate:
    """The first success stands for all the rest. A team's times, and those of work that adds up, are not counted."""
    if plans[1:] or task.goal is not None:
        return Estimate(success, None, None, None)
    rest = (task.needed * task.pieces - 1) * task.length
    first = estimate(replace(task, needed=1, pieces=1), plans, within - rest)
    expected, sure = first.expected and first.expected + rest, first.sure and first.sure + rest
    return first._replace(expected=expected, sure=sure, pieces=task.pieces)


def _mean_yield(plan: Plan, target: int) -> float:
    readings = ((plan.read(die, modifier, target), chance) for die, modifier, chance in odds.results(plan))
    return float(
        sum(chance * ((each.amount or 0) if plan.use.gathers else 1) for each, chance in readings if each.success)
    )


def attempts_in(task: Task, plan: Plan, span: int) -> int:
    if task.length >= DAY:
        return span // task.length
    in_a_day = attempts_a_day(plan.rules, task)
    return span // DAY * in_a_day + min(in_a_day, span % DAY // task.length)


def _wages(plan: Plan, target: int, count: int) -> float | None:
    if not pays(plan.use) or plan.use.yields is None:
        return None
    each = sum(chance * (plan.read(die, mod, target).amount or 0) for die, mod, chance in odds.results(plan))
    return float(each * count)


def _done_after_each_attempt(success: float, mishap: float, needed: int) -> Iterator[float]:
    """The chance that it is done after no attempt, after one, and so on for as long as is worth counting."""
    having = [1.0] + [0.0] * (needed - 1)
    for _ in range(MAX_STEPS // needed):
        yield max(0, 1 - sum(having))
        gained = [sum(having) * mishap, *(share * success for share in having[:-1])]
        having = [gain + share * (1 - success - mishap) for gain, share in zip(gained, having, strict=True)]


def _gains(task: Task, plans: Sequence[Plan]) -> dict[tuple[int, bool], float]:
    """The chance of each amount that the whole team gains in one attempt, with and without a mishap among them."""
    team = {(0, False): 1.0}
    for plan in plans:
        target, progress = plan.target or 0, plan.use.progress
        own: dict[tuple[int, bool], float] = defaultdict(float, {(0, False): float(1 - odds.begins(plan))})
        for die, modifier, chance in odds.results(plan):
            reading, gain = plan.read(die, modifier, target), 1
            if task.goal is not None and progress:
                gain = max(0, plan.scope_after(die + modifier, target).number_or(progress.gain, 0))
            own[gain if reading.success else 0, reading.outcome == MISHAP] += float(chance)
        joined: dict[tuple[int, bool], float] = defaultdict(float)
        for (so_far, spoilt), share in team.items():
            for (gain, slips), likely in own.items():
                joined[so_far + gain, spoilt or slips] += share * likely
        team = {key: share for key, share in joined.items() if share > NEGLIGIBLE}
    return team


def _step_by_step(task: Task, plans: Sequence[Plan], success: Fraction, mishap: float, within: int) -> Estimate:
    """Follow the chance of each amount of progress from attempt to attempt, with and without a mishap so far."""
    gains, goal = _gains(task, plans), task.goal or task.needed
    open_work = {0: (1.0, 1.0)}
    finished: dict[int, float] = defaultdict(float)
    unspoilt, mishaps, elapsed, steps = 0.0, 0.0, 0, 0
    while open_work:
        steps += len(open_work) * len(gains)
        if steps > MAX_STEPS:
            return Estimate(success, None, None, None)
        following: dict[int, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for done, (share, clean) in open_work.items():
            mishaps += share * mishap
            for (gain, spoilt), likely in gains.items():
                if done + gain >= goal and not spoilt:
                    haste = max(1, gain // goal) if task.goal else 1
                    finished[elapsed + max(1, task.length // haste)] += share * likely
                    unspoilt += clean * likely
                else:
                    pair = following[0 if spoilt and task.goal is None else done + gain]
                    pair[0] += share * likely
                    pair[1] += 0 if spoilt else clean * likely
        open_work = {done: (pair[0], pair[1]) for done, pair in following.items() if pair[0] > NEGLIGIBLE}
        elapsed += task.length
    expected = task.pieces * sum(seconds * share for seconds, share in finished.items())
    ruin = 1 - unspoilt**task.pieces if mishap else 0
    times = _times_for_all(finished, task.pieces)
    so_far = zip(times, accumulate(times.values()), strict=True)
    sure = next((seconds for seconds, share in so_far if share >= SURE - 1e-6), None)
    in_time = sum(share for seconds, share in times.items() if seconds <= within) if times else None
    return Estimate(success, ruin, expected, sure, None, mishaps * task.pieces, task.pieces, in_time)


def _times_for_all(one_piece: dict[int, float], pieces: int) -> dict[int, float]:
    """The chance of each time that so many pieces can take, the shortest first. Empty if they are too many to count."""
    times, steps = one_piece, 0
    for _ in range(pieces - 1):
        steps += len(times) * len(one_piece)
        if steps > MAX_STEPS:
            return {}
        added: dict[int, float] = defaultdict(float)
        for before, share in times.items():
            for seconds, likely in one_piece.items():
                added[before + seconds] += share * likely
        times = {seconds: share for seconds, share in added.items() if share > NEGLIGIBLE}
    return dict(sorted(times.items()))
