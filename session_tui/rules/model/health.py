"""Damage, wounds, conditions and rests."""

from typing import Annotated

from msgspec import Meta, field

from session_tui.rules.model.base import CheckName, Formula, PositiveCount, Rule, Size, TimeTemplate
from session_tui.rules.model.consequences import (
    Consequences,
)


class DamageRules(Rule, frozen=True, kw_only=True):
    """The types of damage, and what a creature's defences do to them."""

    types: tuple[str, ...] = ()
    physical: tuple[str, ...] = ()
    """The types that damage reduction works on, as it does on a weapon's damage that has no type."""
    qualities: tuple[str, ...] = ()
    """What a weapon can be, such as silver, to get past damage reduction."""
    vulnerable: Formula = 2
    """What a vulnerability multiplies by."""
    least: PositiveCount = 1
    """What a hit does at the least, before any resistance."""
    house: str = ""


class WoundKind(Rule, frozen=True, kw_only=True):
    """One degree of wound."""

    penalty: PositiveCount
    """Taken off checks while it lasts."""
    heals: TimeTemplate
    """It can name the wounded character's abilities."""
    treatment: TimeTemplate = ""
    """The time that treatment saves, from `margin`. Without it, treatment removes the wound."""


class Moments(Rule, frozen=True, kw_only=True):
    """Consequences that come by themselves. None happens twice from one cause, so they cannot loop."""

    gained: Consequences = ()
    """The condition is given, or its value rises."""
    turn_start: Consequences = ()
    turn_end: Consequences = ()
    harmed: Consequences = ()
    """Formulas can name `damage`, `critical`, `was_felled`, and `excess`, the damage beyond 0 hit points."""
    falls: Consequences = ()
    """Hit points go from above 0 to 0 or less. Formulas can name the same."""
    recovers: Consequences = ()
    """Someone who was dying is stable, or has hit points again."""


class Influence(Rule, frozen=True, kw_only=True):
    """What a condition or a trait does to some rolls or numbers."""

    to: tuple[str, ...]
    """What on= can name in a command: checks, skills, groups, stats, abilities, damage or attackers."""
    add: Formula = 0
    """From `value`, `level` and the abilities."""
    about: str = ""
    """What the rule book says in place of that formula."""
    dice: str = ""
    """Added to the roll, such as +1d4."""
    advantage: Annotated[int, Meta(ge=-1, le=1)] = 0
    """1 for advantage, and -1 for disadvantage."""
    fails: bool = False
    """The check fails whatever is rolled."""
    critical: bool = False
    """For `attackers`: any hit is a critical hit."""
    word: str = ""
    """It counts only with this circumstance, or only in a `melee` or a `ranged` attack."""
    type: str = ""
    """Of those with one type, only the best bonus and the worst penalty count."""


class Condition(Rule, frozen=True, kw_only=True):
    """A state with rules of its own. As a trait, it is something that a creature always has."""

    name: str = ""
    aliases: tuple[str, ...] = ()
    about: str = ""
    """Its rule, which the GM is shown as the bearer's turn begins."""
    valued: bool = False
    """It has a number, which formulas name as `value`."""
    stacks: bool = False
    """Given again without a number, its value rises by 1."""
    implies: tuple[str, ...] = ()
    """The conditions that come with it."""
    helpless: bool = False
    """The bearer cannot act, and whatever they sustain ends."""
    ends_at_will: bool = False
    """The bearer can end it, as by standing up. In the odds of a fight they do so as their turn begins."""
    ending_takes: str = ""
    """The kind of action that a player spends to end it at will."""
    sustained: bool = False
    """If an attack gave it, it ends when the attacker falls, as a grapple does."""
    modifiers: tuple[Influence, ...] = ()
    resists: tuple[str, ...] = ()
    """Types of damage that it halves, or `all`."""
    at: Moments = field(default_factory=Moments)
    house: str = ""


class Concentration(Rule, frozen=True, kw_only=True):
    """What someone who is hurt must pass to keep up what they concentrate on."""

    check: CheckName
    target: Formula
    """From `damage`."""


class Rest(Rule, frozen=True, kw_only=True):
    """One kind of rest. It also refills whatever a shorter one does."""

    time: TimeTemplate
    then: Consequences = ()
    """Formulas can name `busy`, which says that they are at work or on the road."""
    nightly: bool = False
    """The party takes it by itself, each with every day in which they neither fought, lost hit points nor spent."""
    house: str = ""


class Health(Rule, frozen=True, kw_only=True):
    """Wounds and dying."""

    wounds: dict[str, WoundKind] = {}
    """The lightest first."""
    steadying: CheckName = ""
    """What the wounded must pass before they act."""
    steadying_below: Size = 3600
    """Work of this many seconds or more needs no steadying."""
    keep_focus: CheckName = ""
    """What someone wounded during a `focus` task must pass. It gets the input `dr`."""
    dead_at: Annotated[int, Meta(ge=-1000, le=0)] | None = None
    """Between 0 hit points and this, a character is dying."""
    dying_at_zero: bool = False
    """Hit points stop at 0, where a player's character is dying and an NPC is dead."""
    healing_stabilizes: bool = False
    """Any healing makes the dying stable, even if it leaves them below 0."""
    felled: tuple[str, ...] = ()
    """The conditions of someone who is dying or stable."""
    concentration: Concentration | None = None
    at: Moments = field(default_factory=Moments)
    """For everyone."""
    broken_by_effort: dict[str, str] = {}
    """The effects that work or a journey ends, each with the name of one that it leaves in its place, if any."""
    dying_note: str = ""
    """Shown when a dying character's turn comes."""
    house: str = ""
