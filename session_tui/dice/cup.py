"""Where faces come from: those that were typed first, then chance."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from session_tui.dice.notation import Dice
from session_tui.errors import Refusal

Chance = Callable[[int], int]
"""Gives a face for a die with that many sides."""


class Thrown(NamedTuple):
    total: int
    faces: tuple[int, ...]
    typed: bool


def middle_face(sides: int) -> int:
    """Stands in for chance in a preview, which must not roll a real die."""
    return (sides + 1) // 2


class Cup:
    """The dice of one command."""

    def __init__(
        self,
        chance: Chance,
        faces: Iterable[int] = (),
        faces_by_owner: Mapping[str, list[int]] | None = None,
        called_total: int | None = None,
        only_owner: str | None = None,
    ) -> None:
        self.called_total = called_total
        self.assigned: list[tuple[str, int]] = []
        """Each typed face that was used, and the roll that got it."""
        self.used_chance = False
        self._chance = chance
        self._faces = deque(faces)
        self._by_owner = {owner: deque(own) for owner, own in (faces_by_owner or {}).items()}
        self._only_owner = only_owner

    def throw(self, dice: Dice, owner: str = "", purpose: str = "") -> Thrown:
        typed_before = len(self.assigned)
        total = dice.constant
        faces: list[int] = []
        for pool in dice.pools:
            drawn = [self._draw(pool.sides, owner, purpose or dice.text) for _ in range(pool.number)]
            total += pool.value(drawn)
            faces += drawn
        return Thrown(total, tuple(faces), len(self.assigned) > typed_before)

    def has_face_for(self, owner: str) -> bool:
        return bool(self._by_owner.get(owner) or self._faces) or self.called_total is not None

    def take_called_total(self, owner: str) -> int | None:
        total, self.called_total = self.called_total, None
        if total is not None:
            self._require_own(owner)
        return total

    def unused(self) -> list[int]:
        return [*self._faces, *(face for own in self._by_owner.values() for face in own)]

    def _draw(self, sides: int, owner: str, purpose: str) -> int:
        queue = self._by_owner.get(owner) or self._faces
        if not queue:
            self.used_chance = True
            return self._chance(sides)
        self._require_own(owner)
        face = queue.popleft()
        if not 1 <= face <= sides:
            raise Refusal(f"A d{sides} has no face {face}. Give the die alone, or the whole result as total=.")
        self.assigned.append((purpose, face))
        return face

    def _require_own(self, owner: str) -> None:
        if self._only_owner not in (None, owner):
            raise Refusal("You can give dice only for rolls that you make yourself.")
