"""The exact distribution of a roll."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb

from session_tui.dice.notation import Dice, Pool
from session_tui.errors import Refusal

# Dice times sides. Counting grows with its square, and previews count on every keystroke.
MAX_FACES = 400
MAX_KEPT_FACES = 120


@lru_cache(maxsize=64)
def distribution(dice: Dice) -> Mapping[int, Fraction]:
    """Each possible total, in rising order, with its chance."""
    faces = sum(pool.number * pool.sides for pool in dice.pools)
    if faces > MAX_FACES or any(p.keep < p.number and p.number * p.sides > MAX_KEPT_FACES for p in dice.pools):
        raise Refusal(f"{dice.text} has too many dice to count its odds exactly.")
    ways = Counter({dice.constant: 1})
    for pool in dice.pools:
        ways = _add(ways, Counter({pool.sign * total: count for total, count in _pool_ways(pool).items()}))
    everything = sum(ways.values())
    return {total: Fraction(count, everything) for total, count in sorted(ways.items())}


def _add(left: Counter[int], right: Counter[int]) -> Counter[int]:
    sums: Counter[int] = Counter()
    for a, a_ways in left.items():
        for b, b_ways in right.items():
            sums[a + b] += a_ways * b_ways
    return sums


def _pool_ways(pool: Pool) -> Counter[int]:
    if pool.keep < pool.number:
        return _kept_ways(pool)
    ways = Counter({0: 1})
    for _ in range(pool.number):
        ways = _add(ways, Counter(range(1, pool.sides + 1)))
    return ways


def _kept_ways(pool: Pool) -> Counter[int]:
    """Deal out the faces from best to worst, so that the first dice dealt are the ones kept."""
    ways = Counter({(0, 0): 1})
    for face in sorted(range(1, pool.sides + 1), reverse=pool.highest):
        dealt_on: Counter[tuple[int, int]] = Counter()
        for (dealt, total), count in ways.items():
            for showing in range(pool.number - dealt + 1):
                kept = min(showing, max(0, pool.keep - dealt))
                dealt_on[dealt + showing, total + kept * face] += count * comb(pool.number - dealt, showing)
        ways = dealt_on
    return Counter({total: count for (dealt, total), count in ways.items() if dealt == pool.number})
