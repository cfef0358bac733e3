"""How a task is likely to go: its chances, its expected time, and when it can be counted on."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from session_tui.game.checks import odds
from session_tui.game.checks.plan import Plan
from session_tui.game.downtime.attempts import attempts_a_day
from session_tui.game.downtime.clock import seconds_to_roll
from session_tui.game.downtime.model import Task
from session_tui.game.downtime.tasks import claim_order, pays
from session_tui.game.state import State
from session_tui.rules.model import MISHAP
from session_tui.rules.spans import DAY, MAX_SPAN

SURE = 0.9
# Previews run on every keystroke, so a task too long to count gets no figure rather than a slow one.
MAX_STEPS = 60_000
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


def estimate(task: Task, plan: Plan) -> Estimate:
    """For a task that has not begun."""
    if plan.target is None:
        return Estimate(odds.CERTAIN, 0, task.length * task.needed, task.length * task.needed)
    success = odds.success_chance(plan)
    mishap = odds.outcome_chances(plan, plan.target).get(MISHAP, odds.NEVER)
    if task.span is not None:
        count = _attempts_in(task, plan, task.span)
        return Estimate(success, 1 - float(1 - mishap) ** count, task.span, task.span, _wages(plan, plan.target, count))
    if not success:
        return Estimate(success, float(mishap > 0), None, None)
    if task.goal is not None:
        return _adding_up(task, task.goal, plan, plan.target, success, float(mishap))
    unspoilt = (success / (success + mishap)) ** task.needed
    decisive = task.needed if not mishap else (1 / unspoilt - 1) * (success + mishap) / mishap
    expected = decisive / (success + mishap) * task.length
    if expected > 100 * MAX_SPAN:
        return Estimate(success, float(1 - unspoilt), None, None)
    sure = _attempts_until_sure(float(success), float(mishap), task.needed)
    return Estimate(success, float(1 - unspoilt), float(expected), sure and sure * task.length)


def _attempts_in(task: Task, plan: Plan, span: int) -> int:
    if task.length >= DAY:
        return span // task.length
    in_a_day = attempts_a_day(plan.rules, task)
    return span // DAY * in_a_day + min(in_a_day, span % DAY // task.length)


def _wages(plan: Plan, target: int, count: int) -> float | None:
    if not pays(plan.use) or plan.use.yields is None:
        return None
    each = sum(chance * (plan.read(die, mod, target).amount or 0) for die, mod, chance in odds.results(plan))
    return float(each * count)


def _attempts_until_sure(success: float, mishap: float, needed: int) -> int | None:
    having = [1.0] + [0.0] * (needed - 1)
    for attempt in range(1, MAX_STEPS // needed):
        gained = [sum(having) * mishap, *(share * success for share in having[:-1])]
        having = [gain + share * (1 - success - mishap) for gain, share in zip(gained, having, strict=True)]
        if sum(having) <= 1 - SURE + NEGLIGIBLE:
            return attempt
    return None


def _adding_up(task: Task, goal: int, plan: Plan, target: int, success: Fraction, mishap: float) -> Estimate:
    """Follow the chance of each amount of progress from attempt to attempt, with and without a mishap so far."""
    gains: dict[int, float] = defaultdict(float)
    for die, modifier, chance in odds.results(plan):
        if plan.use.progress and plan.read(die, modifier, target).success:
            scope = plan.scope.plus(total=die + modifier, target=target, margin=die + modifier - target)
            gains[max(0, scope.number_or(plan.use.progress.gain, 0))] += float(chance)
    miss = float(1 - success)
    open_work = {0: (1.0, 1.0)}
    finished: dict[int, float] = defaultdict(float)
    unspoilt, elapsed, steps = 0.0, 0, 0
    while open_work:
        steps += len(open_work) * len(gains)
        if steps > MAX_STEPS:
            return Estimate(success, None, None, None)
        following = {done: [share * miss, clean * (miss - mishap)] for done, (share, clean) in open_work.items()}
        for done, (share, clean) in open_work.items():
            for gain, likely in gains.items():
                if done + gain >= goal:
                    finished[elapsed + max(1, task.length // max(1, gain // goal))] += share * likely
                    unspoilt += clean * likely
                else:
                    pair = following.setdefault(done + gain, [0.0, 0.0])
                    pair[0] += share * likely
                    pair[1] += clean * likely
        open_work = {done: (pair[0], pair[1]) for done, pair in following.items() if pair[0] > NEGLIGIBLE}
        elapsed += task.length
    so_far, sure = 0.0, None
    for seconds, share in sorted(finished.items()):
        so_far += share
        sure = seconds if sure is None and so_far >= SURE - NEGLIGIBLE else sure
    ruin = 1 - unspoilt if mishap else 0
    return Estimate(success, ruin, sum(seconds * share for seconds, share in finished.items()), sure)


def least_time_left(task: Task) -> int:
    """If every roll goes well."""
    if task.span is not None:
        return max(0, task.span - task.elapsed)
    return seconds_to_roll(task) + max(0, task.needed - task.successes - 1) * task.length


def earliest_starts(state: State) -> dict[str, int]:
    """For each task that is working or queued, the clock at which it can be under way."""
    free_at: dict[str, int] = {}
    starts = {}
    active = (task for task in state.tasks.values() if task.status in ("working", "queued"))
    for task in sorted(active, key=lambda task: claim_order(state, task)):
        hands = () if task.in_fight else task.hands
        starts[task.id] = max((free_at.get(hand, state.clock) for hand in hands), default=state.clock)
        free_at |= dict.fromkeys(hands, starts[task.id] + least_time_left(task))
    return starts
