"""Where faces come from: those that were typed first, then chance."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from session_tui.dice.model import MAX_EXPLOSIONS, Dice, DiceTerm, Factor, Handful, apply
from session_tui.dice.odds import can_make
from session_tui.errors import Refusal

Chance = Callable[[int], int]
"""Gives a face for a die with that many sides."""


class Typed(NamedTuple):
    number: int
    owner: str | None = None
    """Whose roll it is for. Without one, it goes to the next roll."""
    place: str = ""
    """The `PlacedDie.place` that it is for. With one, it goes to that die or to none."""


class PlacedDie(NamedTuple):
    """One die that a command rolls."""

    owner: str
    purpose: str
    """Such as Sneak or damage. It can be empty."""
    sides: int
    number: int
    """Among the owner's dice of this purpose and size in one attack, from 1."""
    attack: int
    """Of several that are made in one action, from 0."""

    @property
    def place(self) -> str:
        """Such as sneak-d20. It is the same whatever other dice show, and whether or not they are rolled."""
        parts = [*re.findall(r"\w+", self.purpose.lower()), f"d{self.sides}"]
        parts += [str(self.number)] * (self.number > 1) + [f"attack{self.attack + 1}"] * (self.attack > 0)
        return "-".join(parts)


class Thrown(NamedTuple):
    total: int
    faces: tuple[int, ...]
    typed: bool
    terms: tuple[tuple[str, int], ...] = ()
    """The label and the total of each of the dice's terms. A total that was called out has none."""
    fixed: int = 0
    """What the terms without dice add."""
    filled_in: tuple[int, ...] = ()
    """Where some faces were typed, the places in `faces` of those that chance gave."""

    def told(self, between: str = "+") -> str:
        """Such as “rolled 3+5”, or “typed 3, rolled 5”."""
        runs = groupby(enumerate(self.faces), key=lambda each: self.typed and each[0] not in self.filled_in)
        told = (f"{'typed' if typed else 'rolled'} {between.join(str(face) for _, face in run)}" for typed, run in runs)
        return ", ".join(told) if self.faces else f"took {self.total}"


def middle_face(sides: int) -> int:
    """Stands in for chance in a preview, which must not roll a real die."""
    return (sides + 1) // 2


@lru_cache(maxsize=256)
def _showing(face: int, label: str) -> Thrown:
    """One die that chance has thrown. A long advance keeps every throw, so those that are alike are shared."""
    return Thrown(face, (face,), False, ((label, face),))


def _term_total(term: DiceTerm, draw: Chance) -> int:
    total = 1
    for operator, factor in term.factors:
        total = apply(operator, total, _factor_total(factor, draw))
    return term.sign * total


def _factor_total(factor: Factor, draw: Chance) -> int:
    if isinstance(factor, Handful):
        return _handful_total(factor, draw)
    return factor if isinstance(factor, int) else sum(_term_total(term, draw) for term in factor.terms)


def _handful_total(handful: Handful, draw: Chance) -> int:
    """In the order of a real table: the whole handful, then the rerolls, then each wave of explosions."""
    sides = handful.sides
    dice = list(map(draw, [sides] * handful.number))
    if handful.rerolled:
        dice = [draw(sides) if face in handful.rerolled else face for face in dice]
    if handful.explodes:
        for wave in range(1, MAX_EXPLOSIONS + 1):
            dice = [value + draw(sides) if value == wave * sides else value for value in dice]
    return handful.value(dice)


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
        self.used_typed = False
        self.lenient = False
        """A typed number that does not suit its roll is left untaken instead of being refused."""
        self.attack = 0
        """Which of an action's attacks is being made."""
        self.survey: list[PlacedDie] | None = None
        """If it is a list, each die that could have been typed is added to it."""
        self._chance, self._only_owner = chance, only_owner
        self._counts: Counter[tuple[str, str, int, int]] | None = None
        if any(each.place for each in self.faces):
            self._counts = Counter()

    def begin_survey(self) -> None:
        self.survey, self._counts = [], Counter()

    @property
    def goes_by_place(self) -> bool:
        return self._counts is not None

    def throw(self, dice: Dice, owner: str = "", purpose: str = "") -> Thrown:
        if not self.faces and self._counts is None and (sides := dice.lone_die):
            self.used_chance = True
            return _showing(self._chance(sides), dice.terms[0].label)
        typed_before = len(self.assigned)
        faces: list[int] = []
        by_chance: list[int] = []

        def draw(sides: int) -> int:
            taken = len(self.assigned)
            faces.append(self._draw(sides, owner, purpose, dice.text))
            if len(self.assigned) == taken:
                by_chance.append(len(faces) - 1)
            return faces[-1]

        total, fixed, terms = 0, 0, []
        for term in dice.terms:
            drawn = len(faces)
            terms.append((term.label, amount := _term_total(term, draw)))
            total, fixed = total + amount, fixed + (amount if len(faces) == drawn else 0)
        typed = len(self.assigned) > typed_before
        return Thrown(total, tuple(faces), typed, tuple(terms), fixed, tuple(by_chance) if typed else ())

    def throw_or_take_total(self, dice: Dice, owner: str = "") -> Thrown:
        """For plain dice that are the command's main roll."""
        called = self.take_called_total(owner)
        if called is None:
            return self.throw(dice, owner)
        if not can_make(dice, called):
            raise Refusal(f"{dice.text} cannot make {called}.")
        return Thrown(called, (called,), True)

    def withholding_typed(self) -> AbstractContextManager[None]:
        return self.holding([], [])

    @contextmanager
    def holding(self, faces: list[Typed], totals: list[Typed], with_places: bool = False) -> Iterator[None]:
        """For a while, these are the typed numbers, whoever sent the line. Its dice have places only if it says so."""
        before = self.faces, self.totals, self._only_owner, self._counts
        self.faces, self.totals, self._only_owner = faces, totals, None
        self._counts = self._counts if with_places else Counter() if any(each.place for each in faces) else None
        try:
            yield
        finally:
            self.faces, self.totals, self._only_owner, self._counts = before

    @contextmanager
    def unforeseen(self) -> Iterator[None]:
        """For dice that are rolled only by a coincidence, such as a tie. They have no place."""
        counts, self._counts = self._counts, None
        try:
            yield
        finally:
            self._counts = counts

    def has_face_for(self, owner: str) -> bool:
        typed = (*self.faces, *self.totals)
        return any(each.owner == owner or (each.owner is None and not each.place) for each in typed)

    def take_called_total(self, owner: str) -> int | None:
        return self._take(self.totals, owner)

    def _take(self, among: list[Typed], owner: str, sides: int | None = None, place: str = "") -> int | None:
        if not among:
            return None
        claims = [(owner or None, place), (owner, ""), (None, "")][0 if place else 1 :]
        found = next((each for claim in claims for each in among if (each.owner, each.place) == claim), None)
        if found is None:
            return None
        if self._only_owner not in (None, owner):
            problem = "You can give dice only for rolls that you make yourself."
        elif sides is not None and not 1 <= found.number <= sides:
            problem = f"A d{sides} has no face {found.number}. die= takes each die alone, and total= a whole result."
        else:
            among.remove(found)
            self.used_typed = True
            return found.number
        if self.lenient:
            return None
        raise Refusal(problem)

    def _place_of(self, sides: int, owner: str, purpose: str) -> str:
        if self._counts is None:
            return ""
        purpose = purpose.rpartition("'s ")[2].removeprefix("the ")
        self._counts[key := (owner, purpose, sides, self.attack)] += 1
        die = PlacedDie(owner, purpose, sides, self._counts[key], self.attack)
        if self.survey is not None and self._only_owner in (None, owner):
            self.survey.append(die)
        return die.place

    def _draw(self, sides: int, owner: str, purpose: str, text: str) -> int:
        face = self._take(self.faces, owner, sides, self._place_of(sides, owner, purpose))
        if face is None:
            self.used_chance = True
            return self._chance(sides)
        self.assigned.append((purpose or text, face))
        return face
