"""The chances in a contest of three or more. They are worked out, never simulated, but in floats for speed."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from math import exp, lgamma, log
from operator import mul

from session_tui.game.plans import odds
from session_tui.game.plans.plan import Plan
from session_tui.structs import replace

Rank = tuple[int, bool, int]
RankChances = tuple[tuple[Rank, float], ...]
"""Each rank that one side can roll, with its chance. What they lack of 1 is the chance that it does not begin."""


def rank(plan: Plan, total: int, modifier: int) -> Rank:
    """What rolls are compared by. The highest wins, and those that are equal roll again."""
    return total, not plan.loses_ties, modifier if plan.rules.ties == "higher-modifier" else 0


def _ranks(plan: Plan) -> RankChances:
    chances: dict[Rank, float] = defaultdict(float)
    throws = [(number, float(chance)) for number, chance in odds.throws(plan).items()]
    for ready, share in odds.after_preludes(plan):
        weight = float(share)
        for number, chance in throws:
            chances[rank(plan, number + ready.modifier, ready.modifier)] += weight * chance
    return tuple(chances.items())


def exchange_chances(plans: Sequence[Plan]) -> tuple[float, ...]:
    """Each side's chance to win one exchange. Those who tie at the top roll again, with no aid and no taking 10."""
    plain = (replace(p, steadying=None, first=None, aid=(), check=replace(p.check, take=None)) for p in plans)
    return _exchange_chances(tuple(map(_ranks, plans)), tuple(map(_ranks, plain)))


class _Roll:
    """One roll by any set of the sides. A set is a number with a bit for each."""

    def __init__(self, sides: Sequence[RankChances]) -> None:
        ranks = sorted({each for side in sides for each, _ in side})
        self._level, self._below = [[1.0] * len(ranks)], [[1.0] * len(ranks)]
        """For each set and each rank: the chance that all of them roll it, and that all of them roll less."""
        for side in map(dict, sides):
            level = [side.get(each, 0.0) for each in ranks]
            below = list(accumulate(level, initial=max(0.0, 1 - sum(level))))
            self._level += [list(map(mul, each, level)) for each in self._level]
            self._below += [list(map(mul, each, below)) for each in self._below]
        self._can_tie = list(map(any, self._level))

    def tops(self, rolling: int) -> dict[int, float]:
        """For each set among those who roll, the chance that just they have the highest rank."""
        chances, top = {}, rolling
        while top:
            if self._can_tie[top]:
                chances[top] = sum(map(mul, self._level[top], self._below[rolling ^ top]))
            top = (top - 1) & rolling
        return chances


@lru_cache(maxsize=32)
def _exchange_chances(first: tuple[RankChances, ...], again: tuple[RankChances, ...]) -> tuple[float, ...]:
    everyone, opening = (1 << len(first)) - 1, _Roll(first)
    left: dict[int, float] = defaultdict(float, opening.tops(everyone))
    roll = opening if again == first else _Roll(again)
    for tied in range(everyone, 0, -1):
        if tied.bit_count() > 1 and left[tied]:
            # Dice that cannot differ leave it to the first of them.
            tops = {top: chance for top, chance in roll.tops(tied).items() if top != tied and chance}
            share = left[tied] / (sum(tops.values()) or 1)
            for top, chance in (tops or {tied & -tied: 1.0}).items():
                left[top] += share * chance
    return tuple(left[1 << side] for side in range(len(first)))


def _product(one: list[float], other: list[float]) -> list[float]:
    """Of two polynomials, each given by its coefficients."""
    padded, backwards = [0.0] * (len(other) - 1) + one, other[::-1]
    return [sum(map(mul, padded[at : at + len(other)], backwards)) for at in range(len(padded))]


def race_chances(each_exchange: Sequence[float], needed: Sequence[int]) -> list[float]:
    """Each side's chance to be the first to win as many exchanges as it still needs.

    A side that needs n does so after the others have won m between them, each fewer than they need. The ways to share
    out those m are a coefficient of a product of polynomials. `scale` only keeps the terms within a float's range.
    """
    scale, anyone = sum(needed), sum(each_exchange) or 1
    shares = [each / anyone for each in each_exchange]
    short = [
        list(accumulate((share * scale / won for won in range(1, wins)), mul, initial=1.0))
        for share, wins in zip(shares, needed, strict=True)
    ]
    chances = []
    for side, (share, wins, before) in enumerate(zip(shares, needed, accumulate(short, _product, initial=[1.0]))):  # noqa: B905
        ways = reduce(_product, short[side + 1 :], before)
        orders = (exp(lgamma(wins + m) - lgamma(wins) - m * log(scale)) for m in range(len(ways)))
        chances.append(share**wins * sum(map(mul, ways, orders)))
    return [each / (sum(chances) or 1) for each in chances]
