"""Exact chances for checks and contests."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import comb, prod

from session_tui.dice.notation import parse_dice
from session_tui.dice.odds import distribution
from session_tui.game.plans.plan import Plan, Reading, first_wins_tie
from session_tui.rules.model import FAILURE
from session_tui.structs import replace

CERTAIN, NEVER = Fraction(1), Fraction(0)
Spread = Mapping[int, Fraction]


def begins(plan: Plan) -> Fraction:
    """The chance that wounds do not stop the check before it is rolled."""
    return success_chance(plan.steadying) if plan.steadying else CERTAIN


def _modifiers(plan: Plan) -> Spread:
    """Each modifier that the rolls before this one can leave it with."""
    spread = {plan.modifier: CERTAIN}
    swings = [(plan.aid_bonus, success_chance(helper)) for helper in plan.aid]
    if plan.first:
        swings.append((-plan.ranks, 1 - success_chance(plan.first)))
    for amount, chance in swings:
        swung: dict[int, Fraction] = defaultdict(Fraction)
        for modifier, share in spread.items():
            swung[modifier + amount] += share * chance
            swung[modifier] += share * (1 - chance)
        spread = swung
    return spread


def after_preludes(plan: Plan) -> Iterator[tuple[Plan, Fraction]]:
    """Each plan that the rolls before this one can leave, with its chance."""
    for modifier, share in _modifiers(plan).items():
        yield replace(plan, modifier=modifier, steadying=None, first=None, aid=()), share * begins(plan)


def _kept(single: Spread, advantage: int) -> Spread:
    if not advantage:
        return single
    kept, worse = {}, NEVER
    for face in sorted(single, reverse=advantage < 0):
        kept[face] = (worse + single[face]) ** 2 - worse**2
        worse += single[face]
    return kept


def _with_a_reroll(single: Spread, advantage: int) -> Spread:
    """Of two dice, only one is rolled again."""
    lowest, keep = min(single), max if advantage > 0 else min
    kept: dict[int, Fraction] = defaultdict(Fraction)
    for faces in product(single, repeat=2 if advantage else 1):
        chance, (low, *other) = prod(single[face] for face in faces), sorted(faces)
        for face, share in single.items() if low == lowest else [(low, CERTAIN)]:
            kept[keep([face, *other])] += chance * share
    return kept


def _rolled(plan: Plan) -> Spread:
    """The chance of each face that counts, after any advantage or disadvantage, reroll and least face."""
    kept = (_with_a_reroll if plan.rerolled_by else _kept)(distribution(plan.dice), plan.advantage)
    if plan.least_die is None:
        return kept
    raised: dict[int, Fraction] = defaultdict(Fraction)
    for face, chance in kept.items():
        raised[max(face, plan.least_die.value)] += chance
    return raised


def _faces(plan: Plan) -> Spread:
    return _rolled(plan) if plan.check.take is None else {plan.check.take: CERTAIN}


def _with_bonus_dice(plan: Plan, spread: Spread) -> Spread:
    for term in plan.bonus_dice:
        added: dict[int, Fraction] = defaultdict(Fraction)
        for bonus, chance in distribution(parse_dice(term.dice)).items():
            for number, share in spread.items():
                added[number + bonus] += share * chance
        spread = added
    return spread


def throws(plan: Plan) -> Spread:
    """What all its dice can come to together."""
    return _with_bonus_dice(plan, _faces(plan))


def results(plan: Plan) -> Iterator[tuple[int, int, Fraction]]:
    """Each die and modifier with its chance. They add up to the chance that the check begins."""
    begun = begins(plan)
    for modifier, share in _with_bonus_dice(plan, _modifiers(plan)).items():
        weight = begun * share
        for die, chance in _faces(plan).items():
            yield die, modifier, chance if weight == 1 else chance * weight


def _readings(plan: Plan, target: int) -> Iterator[tuple[Reading, Fraction]]:
    """A tie that is rolled again goes either way as often."""
    for die, modifier, chance in results(plan):
        if plan.check.rival_modifier is not None and (lost := plan.lost_tie(die, modifier, target)):
            chance /= 2
            yield lost, chance
        yield plan.read(die, modifier, target), chance


def outcome_chances(plan: Plan, target: int) -> dict[str, Fraction]:
    """Failing to begin counts as a plain failure."""
    chances: dict[str, Fraction] = defaultdict(Fraction, {FAILURE: 1 - begins(plan)})
    for reading, chance in _readings(plan, target):
        chances[reading.outcome] += chance
    return {outcome: chance for outcome, chance in chances.items() if chance}


def success_chance(plan: Plan) -> Fraction:
    target = plan.target
    if target is None:
        return NEVER
    reached = sum((chance for reading, chance in _readings(plan, target) if reading.success), NEVER)
    return reached * Fraction(100 - plan.miss_chance, 100) if plan.miss_chance else reached


def _compare(mine: Spread, theirs: Spread, lead: int) -> tuple[Fraction, Fraction]:
    """The chances to win and to tie, with a modifier that is better by `lead`."""
    below, ahead, level = NEVER, NEVER, NEVER
    for total in range(min(min(mine) + lead, min(theirs)), max(mine) + lead + 1) if abs(lead) < 1000 else ():
        if chance := mine.get(total - lead):
            ahead += chance * below
            level += chance * theirs.get(total, NEVER)
        below += theirs.get(total, NEVER)
    return (CERTAIN, NEVER) if lead >= 1000 else (ahead, level)


def exchange_chance(first: Plan, second: Plan) -> Fraction:
    """The chance that the first side wins one exchange. A side that fails to begin loses it."""
    rolled = NEVER
    totals = [throws(plan) for plan in (first, second)]
    for mine, my_share in _modifiers(first).items():
        for theirs, their_share in _modifiers(second).items():
            lead = mine - theirs
            win, tie = _compare(totals[0], totals[1], lead)
            if (wins_tie := first_wins_tie(first, second, lead)) is not None:
                win += tie * wins_tie
            elif tie:
                again = [_with_bonus_dice(plan, _rolled(plan)) for plan in (first, second)]
                rewin, retie = _compare(again[0], again[1], lead)
                win += tie * (rewin / (1 - retie) if retie < 1 else 1)
            rolled += my_share * their_share * win
    return begins(first) * (1 - begins(second) + begins(second) * rolled)


def race_chance(exchange: Fraction, mine_needed: int, theirs_needed: int) -> Fraction:
    """The chance to win the exchanges that one side still needs before the other side does."""
    ways = (comb(mine_needed - 1 + lost, lost) * (1 - exchange) ** lost for lost in range(theirs_needed))
    return exchange**mine_needed * sum(ways, NEVER)
