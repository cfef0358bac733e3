"""Where faces come from: those that were typed first, then chance."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from session_tui.dice.notation import Dice
from session_tui.errors import Refusal

Chance = Callable[[int], int]
"""Gives a face for a die with that many sides."""


class Typed(NamedTuple):
    number: int
    owner: str | None = None
    """Whose roll it is for. Without one, it goes to the next roll."""


class Thrown(NamedTuple):
    total: int
    faces: tuple[int, ...]
    typed: bool

    def told(self, between: str = "+") -> str:
        """Such as “rolled 3+5”."""
        return f"{'typed' if self.typed else 'rolled'} {between.join(map(str, self.faces))}"


def middle_face(sides: int) -> int:
    """Stands in for chance in a preview, which must not roll a real die."""
    return (sides + 1) // 2


class Cup:
    """The dice of one command."""

    def __init__(
        self, chance: Chance, faces: Iterable[Typed] = (), totals: Iterable[Typed] = (), only_owner: str | None = None
    ) -> None:
        self.faces, self.totals = list(faces), list(totals)
        """Those that no roll has taken yet."""
        self.assigned: list[tuple[str, int]] = []
        """Each typed face that was used, and the roll that got it."""
        self.used_chance = False
        self._chance, self._only_owner = chance, only_owner

    def throw(self, dice: Dice, owner: str = "", purpose: str = "") -> Thrown:
        typed_before = len(self.assigned)
        total = dice.constant
        faces: list[int] = []
        for pool in dice.pools:
            drawn = [self._draw(pool.sides, owner, purpose or dice.text) for _ in range(pool.number)]
            total += pool.value(drawn)
            faces += drawn
        return Thrown(total, tuple(faces), len(self.assigned) > typed_before)

    def throw_or_take_total(self, dice: Dice, owner: str = "") -> Thrown:
        """For plain dice that are the command's main roll."""
        called = self.take_called_total(owner)
        if called is None:
            return self.throw(dice, owner)
        if not dice.lowest <= called <= dice.highest:
            raise Refusal(f"{dice.text} cannot make {called}.")
        return Thrown(called, (called,), True)

    @contextmanager
    def withholding_typed(self) -> Iterator[None]:
        typed = self.faces, self.totals
        self.faces, self.totals = [], []
        try:
            yield
        finally:
            self.faces, self.totals = typed

    def has_face_for(self, owner: str) -> bool:
        return any(each.owner in (None, owner) for each in (*self.faces, *self.totals))

    def take_called_total(self, owner: str) -> int | None:
        return self._take(self.totals, owner)

    def _take(self, among: list[Typed], owner: str) -> int | None:
        if not among:
            return None
        found = next((each for wanted in (owner, None) for each in among if each.owner == wanted), None)
        if found is None:
            return None
        if self._only_owner not in (None, owner):
            raise Refusal("You can give dice only for rolls that you make yourself.")
        among.remove(found)
        return found.number

    def _draw(self, sides: int, owner: str, purpose: str) -> int:
        face = self._take(self.faces, owner)
        if face is None:
            self.used_chance = True
            return self._chance(sides)
        if not 1 <= face <= sides:
            raise Refusal(f"A d{sides} has no face {face}. die= takes each die alone, and total= a whole result.")
        self.assigned.append((purpose, face))
        return face
