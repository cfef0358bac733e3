"""Classes, and the feats and options that are chosen beside them."""

from typing import Annotated

from msgspec import Meta, field

from session_tui.rules.model.base import CheckName, Formula, Positive, PositiveCount, Rule
from session_tui.rules.model.features import Feature


class Choosing(Rule, frozen=True, kw_only=True):
    """What a grant leaves to the player. `level` offers it whenever `count` rises."""

    count: Formula = 1
    """How many have been chosen in all, from the grant's `value`."""
    feats: tuple[str, ...] = ()
    """The groups of feats to choose from."""
    usual: tuple[str, ...] = ()
    """The feats that count until one of those groups is chosen."""
    tier: str = ""
    """The sheet's list that the chosen skills are put in, such as proficient."""
    among: tuple[str, ...] = ()
    """Those skills, if not all are open."""
    points: PositiveCount = 0
    """To add to abilities. With `feats`, they are in place of one."""
    highest: Positive | None = None
    """The most that those points can raise an ability to."""


class Grant(Feature, frozen=True, kw_only=True):
    """A feature that comes with a level. Its `about` can hold a {formula}."""

    level: Positive = 1
    """In its class. In a species, it is the character's level."""
    values: dict[int, int] = {}
    """What its formulas name as `value`, from each level on. Without any, that is the level itself."""
    first: bool = False
    """Only a character's first class gives it."""
    trains: dict[str, tuple[CheckName, ...]] = {}
    """By the sheet's list, such as proficient, the skills and checks that count as being in it."""
    spells: dict[int, tuple[str, ...]] = {}
    """By level, listed spells that they then always have."""
    at_will: tuple[str, ...] = ()
    """Listed spells that they have, and cast with no slot."""
    choose: Choosing | None = None


class Feat(Grant, frozen=True, kw_only=True):
    """Something that a sheet lists under feats=: a feat, a subclass, a fighting style or a lineage."""

    group: str = ""
    """By which a choice offers it."""
    of: str = ""
    """The class whose levels it goes by. Without one, it goes by the character's."""
    needs: Formula = True
    """What else must be true to take it."""
    grants: dict[str, Grant] = {}
    """The further features that it brings."""


class Species(Rule, frozen=True, kw_only=True):
    """What race= gives to someone who has a class. A feat whose group is its key is one of its lineages."""

    name: str = ""
    size: str = ""
    """One of the ruleset's `sizes`."""
    grants: dict[str, Grant] = {}


class CharacterClass(Rule, frozen=True, kw_only=True):
    """A class: what each level in it gives."""

    name: str = ""
    hit_die: Annotated[int, Meta(ge=0, le=1000)] = 0
    """Its sides. A character's first level gives the highest face, and each later one half of that and 1 more."""
    needs: Formula = True
    """What must be true to combine it with another class."""
    casts: str = ""
    """The ability that it casts spells with."""
    caster_level: Formula = 0
    """From `value`, its level. The sum for all of a character's classes picks a row of `spells.by-level`."""
    highest_spell: Formula | None = None
    """From `value`, the highest level of spell that it can learn, if that is not its highest slot."""
    spells: tuple[str, ...] = ()
    """The listed spells that it can learn, beside those that the library lists for a class of its name."""
    grants: dict[str, Grant] = {}


class Levels(Rule, frozen=True, kw_only=True):
    """What holds for levels in any class."""

    highest: Positive | None = None
    """The highest level."""
    hit_points: Formula = 0
    """Added to the hit die at each level, which gives at least 1."""
    hit_die: str = ""
    """The stat that has the sides of the next hit die to spend. The largest go first."""
    hit_dice: str = ""
    """The pool that counts those dice."""


class ClassBook(Rule, frozen=True, kw_only=True):
    """A library's classes, species and feats, which are read only for someone who has one."""

    classes: dict[str, CharacterClass] = field(default_factory=dict)
    species: dict[str, Species] = field(default_factory=dict)
    feats: dict[str, Feat] = field(default_factory=dict)
