"""What dice notation means: terms to add up, each made of dice, numbers and brackets."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, Union

MAX_EXPLOSIONS = 20

Operator = Literal["*", "/"]
Bounds = tuple[int, int]
Factor = Union[int, "Handful", "Dice"]
"""A number, some equal dice, or what stands in a pair of brackets."""


class Handful(NamedTuple):
    """Equal dice, of which the highest or lowest `keep` count."""

    number: int
    sides: int
    keep: int
    highest: bool = True
    explodes: bool = False
    """A die that shows its top face is rolled again and added to, and still counts as one die."""
    rerolled: frozenset[int] = frozenset()
    """The faces that are rolled again, once."""

    def value(self, dice: list[int]) -> int:
        return sum(dice if self.keep == self.number else sorted(dice, reverse=self.highest)[: self.keep])


class DiceTerm(NamedTuple):
    """What stands between one plus or minus and the next, such as `2d6 x 10 gold`."""

    sign: int
    factors: tuple[tuple[Operator, Factor], ...]
    """Applied to 1, from left to right."""
    label: str = ""

    @property
    def bounds(self) -> Bounds:
        ends = [1]
        for operator, factor in self.factors:
            corners = [apply(operator, end, other) for end in ends for other in bounds_of(factor)]
            ends = [min(corners), max(corners)]
        low, high = sorted(self.sign * end for end in ends)
        return low, high


class Dice(NamedTuple):
    """A whole roll, such as `1d8 slashing + 2d6 fire`."""

    text: str
    """Without spaces or labels."""
    terms: tuple[DiceTerm, ...]

    @property
    def lowest(self) -> int:
        return bounds_of(self)[0]

    @property
    def highest(self) -> int:
        return bounds_of(self)[1]

    @property
    def lone_die(self) -> int:
        """Its sides, if it is one plain die and nothing else. Otherwise 0."""
        sign, factors, _ = self.terms[0]
        die = factors[0][1]
        if len(self.terms) == len(factors) == sign == 1 and isinstance(die, Handful):
            return die.sides if die.number == die.keep == 1 and not (die.explodes or die.rerolled) else 0
        return 0

    @property
    def handfuls(self) -> list[Handful]:
        return [factor for term in self._all_terms() for _, factor in term.factors if isinstance(factor, Handful)]

    @property
    def labels(self) -> list[str]:
        return [term.label for term in self._all_terms() if term.label]

    def _all_terms(self) -> Iterator[DiceTerm]:
        for term in self.terms:
            for _, factor in term.factors:
                yield from factor._all_terms() if isinstance(factor, Dice) else ()
            yield term


def apply(operator: Operator, left: int, right: int) -> int:
    return left * right if operator == "*" else left // right


@lru_cache(maxsize=1024)
def bounds_of(factor: Factor) -> Bounds:
    if isinstance(factor, Handful):
        return factor.keep, factor.keep * factor.sides * (1 + MAX_EXPLOSIONS if factor.explodes else 1)
    if isinstance(factor, int):
        return factor, factor
    ends = [term.bounds for term in factor.terms]
    return sum(low for low, _ in ends), sum(high for _, high in ends)
