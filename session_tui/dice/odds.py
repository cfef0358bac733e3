"""The exact distribution of a roll."""

import operator
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from math import comb

from session_tui.dice.model import MAX_EXPLOSIONS, Dice, DiceTerm, Factor, Handful, apply
from session_tui.errors import Refusal

# Previews count on every keystroke, and a contest compares each total with every other.
MAX_STEPS = 150_000
MAX_TOTALS = 400

Ways = Counter[int]
"""Each total, with how many equally likely ways lead to it."""


@lru_cache(maxsize=64)
def distribution(dice: Dice) -> Mapping[int, Fraction]:
    """Each possible total, in rising order, with its chance."""
    ways = _WayCounter(dice).of_factor(dice)
    everything = ways.total()
    return {total: Fraction(count, everything) for total, count in sorted(ways.items())}


def can_make(dice: Dice, total: int) -> bool:
    """Dice that are too many to count are taken to make anything between their ends."""
    try:
        return total in distribution(dice)
    except Refusal:
        return dice.lowest <= total <= dice.highest


def mean(dice: Dice) -> Fraction:
    """The exact average. A plain sum of dice has one however many they are."""
    counter, total = _WayCounter(dice), Fraction(0)
    for term in dice.terms:
        first = term.factors[0][1]
        if len(term.factors) == 1 and isinstance(first, Handful) and first.keep == first.number:
            total += term.sign * first.number * _mean_of(counter.of_die(first))
        else:
            total += _mean_of(counter.of_term(term))
    return total


def _mean_of(ways: Ways) -> Fraction:
    return Fraction(sum(total * count for total, count in ways.items()), ways.total())


class _WayCounter:
    """Counts the ways to each total of one roll, and gives up before that takes long."""

    def __init__(self, dice: Dice) -> None:
        self._text, self._steps = dice.text, 0

    def _spend(self, steps: int, totals: int = 0) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS or totals > MAX_TOTALS:
            raise Refusal(f"{self._text} has too many dice to count its odds exactly.")

    def _combined(self, left: Ways, right: Ways, join: Callable[[int, int], int] = operator.add) -> Ways:
        self._spend(len(left) * len(right))
        joined: Ways = Counter()
        for a, a_ways in left.items():
            for b, b_ways in right.items():
                joined[join(a, b)] += a_ways * b_ways
        self._spend(0, len(joined))
        return joined

    def of_term(self, term: DiceTerm) -> Ways:
        ways = Counter([1])
        for symbol, factor in term.factors:
            ways = self._combined(ways, self.of_factor(factor), partial(apply, symbol))
        return Counter({term.sign * total: count for total, count in ways.items()})

    def of_factor(self, factor: Factor) -> Ways:
        if isinstance(factor, int):
            return Counter([factor])
        if isinstance(factor, Handful) and factor.keep < factor.number:
            return self._of_kept(factor)
        parts = (
            [self.of_die(factor)] * factor.number if isinstance(factor, Handful) else map(self.of_term, factor.terms)
        )
        ways = Counter([0])
        for part in parts:
            ways = self._combined(ways, part)
        return ways

    def of_die(self, handful: Handful) -> Ways:
        sides, faces = handful.sides, range(1, handful.sides + 1)
        self._spend(sides * (1 + MAX_EXPLOSIONS if handful.explodes else 1))
        ways = Counter(faces)
        if handful.rerolled:
            ways = Counter({face: len(handful.rerolled) + (0 if face in handful.rerolled else sides) for face in faces})
        for explosion in range(1, MAX_EXPLOSIONS + 1) if handful.explodes else ():
            top = ways.pop(explosion * sides)
            ways = Counter({total: count * sides for total, count in ways.items()})
            ways.update({explosion * sides + face: top for face in faces})
        return ways

    def _of_kept(self, handful: Handful) -> Ways:
        """Deal out the values from best to worst, so that the first dice dealt are the ones kept."""
        ways = Counter({(0, 0): 1})
        for value, weight in sorted(self.of_die(handful).items(), reverse=handful.highest):
            dealt_on: Counter[tuple[int, int]] = Counter()
            for (dealt, total), count in ways.items():
                left = handful.number - dealt
                self._spend((left + 1) * (1 + left // 100) ** 2)  # Many dice make for long numbers too.
                for showing in range(left + 1):
                    kept = min(showing, max(0, handful.keep - dealt))
                    dealt_on[dealt + showing, total + kept * value] += count * comb(left, showing) * weight**showing
            ways = dealt_on
        return Counter({total: count for (dealt, total), count in ways.items() if dealt == handful.number})
