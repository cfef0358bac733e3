"""The labelled parts that a modifier is made of, and how they stack."""

from collections.abc import Iterable
from typing import NamedTuple

from session_tui.dice.notation import parse_dice
from session_tui.text import signed


class Term(NamedTuple):
    """One labelled part of a modifier or a target. It is a number, dice, or advantage."""

    label: str
    value: int = 0
    type: str = ""
    secret: bool = False
    counts: bool = True
    """False if a stronger one of its type overrides it. It stays listed, so that the total explains itself."""
    dice: str = ""
    """With their sign, as in +1d4. They are rolled anew each time."""
    advantage: int = 0
    """1 to roll twice and keep the better, and -1 to keep the worse."""

    @property
    def strength(self) -> float:
        dice = parse_dice(self.dice) if self.dice else None
        return (dice.lowest + dice.highest) / 2 if dice else self.value

    @property
    def text(self) -> str:
        """Without the label."""
        if self.advantage:
            return "advantage" if self.advantage > 0 else "disadvantage"
        return self.dice.replace("-", "−") or signed(self.value)


def stacked(terms: Iterable[Term]) -> tuple[Term, ...]:
    """The terms that do anything. Of each type, only the best bonus and the worst penalty count.

    A secret term never overrides one that players see. It adds what it has beyond that one, so their sums still add up.
    """
    listed = [term for term in terms if term.value or term.dice or term.advantage]
    rivals: dict[tuple[str, bool], list[int]] = {}
    for index, term in enumerate(listed):
        if term.type and not term.advantage:
            rivals.setdefault((term.type, term.strength > 0), []).append(index)
    for indices in (indices for indices in rivals.values() if indices[1:]):
        indices.sort(key=lambda index: (-abs(listed[index].strength), listed[index].secret))
        best, seen = indices[0], next((index for index in indices if not listed[index].secret), indices[0])
        if best != seen and (listed[best].dice or listed[seen].dice):
            best = seen
        elif best != seen:
            listed[best] = listed[best]._replace(value=listed[best].value - listed[seen].value)
        for index in set(indices) - {best, seen}:
            listed[index] = listed[index]._replace(counts=False)
    return tuple(listed)


def total_of(terms: Iterable[Term]) -> int:
    """The sum of the numbers that count, without dice or advantage."""
    return sum(term.value for term in terms if term.counts)


def advantage_of(terms: Iterable[Term]) -> int:
    """Any advantage and any disadvantage cancel, however many there are of each."""
    return sum({term.advantage for term in terms})


def dice_among(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.dice and term.counts)


def sum_text(terms: Iterable[Term]) -> str:
    """Such as “+5 ranks +3 Dex”. An overridden term stands in brackets."""
    return " ".join(_term_text(term) for term in terms if term.value or term.dice or term.advantage)


def _term_text(term: Term) -> str:
    if term.advantage:
        return f"[{term.text}: {term.label}]" if term.label else f"[{term.text}]"
    text = f"{term.text} {term.label}".strip()
    return text if term.counts else f"[{text}, overridden]"
