"""Dice notation: sums of dice and numbers, such as 4d6kh3+2."""

import re
from functools import lru_cache
from typing import NamedTuple

from session_tui.errors import Refusal
from session_tui.text import plain_signs

MAX_DICE = 1000
MAX_SIDES = 1000

_TERM = re.compile(r"([+-])(?:([0-9]{0,12})d([0-9]{1,12}|%)(?:k([hl]?)([0-9]{1,12}))?|([0-9]{1,9}))")


class Pool(NamedTuple):
    """Equal dice, of which the highest or lowest `keep` count."""

    sign: int
    number: int
    sides: int
    keep: int
    highest: bool = True

    def value(self, faces: list[int]) -> int:
        return self.sign * sum(sorted(faces, reverse=self.highest)[: self.keep])


class Dice(NamedTuple):
    text: str
    pools: tuple[Pool, ...]
    constant: int

    @property
    def lowest(self) -> int:
        return self.constant + sum(p.keep if p.sign > 0 else -p.keep * p.sides for p in self.pools)

    @property
    def highest(self) -> int:
        return self.constant + sum(p.keep * p.sides if p.sign > 0 else -p.keep for p in self.pools)


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    compact = re.sub(r"\s*([+-])\s*", r"\1", plain_signs(text).strip().lower())
    source = compact if compact.startswith(("+", "-")) else "+" + compact
    pools: list[Pool] = []
    constant = position = 0
    while position < len(source):
        term = _TERM.match(source, position)
        if not term:
            raise Refusal(f"“{text}” is not dice. Write them like 2d6+1, d20 or 4d6kh3.")
        position = term.end()
        if term[6]:
            constant += int(term[1] + term[6])
        else:
            pools.append(_pool(term))
    if sum(pool.number for pool in pools) > MAX_DICE:
        raise Refusal(f"A roll can have at most {MAX_DICE:,} dice.")
    return Dice(compact, tuple(pools), constant)


def _pool(term: re.Match[str]) -> Pool:
    number = int(term[2] or 1)
    sides = 100 if term[3] == "%" else int(term[3])
    keep = int(term[5] or number)
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides, not {sides:,}.")
    if not 1 <= keep <= number:
        raise Refusal(f"Cannot keep {keep} of {number} dice." if number else "Roll at least one die.")
    return Pool(int(term[1] + "1"), number, sides, keep, term[4] != "l")
