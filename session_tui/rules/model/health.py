"""Damage, wounds, conditions and rests."""

from typing import Annotated

from msgspec import Meta

from session_tui.rules.model.base import CheckName, Formula, PositiveCount, Rule, Size, TimeTemplate
from session_tui.rules.model.consequences import (
    Consequences,
)


class DamageRules(Rule, frozen=True, kw_only=True):
    """The types of damage, and what a creature's defences do to them."""

    types: tuple[str, ...] = ()
    """Such as fire or slashing."""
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
    """It can name the wounded character's abilities, and the wound's `penalty`."""
    treatment: TimeTemplate = ""
    """The time that treatment saves, from `margin`. Without it, treatment removes the wound."""
    word: str = ""
    """An attack with this word gives this kind in place of its own, at that one's penalty. It is no degree of harm."""


class Concentration(Rule, frozen=True, kw_only=True):
    """What someone who is hurt must pass to keep up what they concentrate on."""

    check: CheckName
    """What they roll."""
    target: Formula
    """From `damage`."""


class Nonlethal(Rule, frozen=True, kw_only=True):
    """Damage that is counted up beside the hit points, and kills nobody."""

    type: str
    """A further physical type of damage. An attack with the circumstance of this name deals it with any weapon."""
    lethal: str = ""
    """The circumstance with which a weapon of that type deals ordinary damage."""
    equal: str = ""
    """The condition of someone who has as much of it as hit points."""
    above: str = ""
    """The condition of someone who has more."""
    hourly: Formula = 0
    """How much wears off each hour. Healing takes off as much as it heals."""
    regenerating: str = ""
    """The trait that makes all damage nonlethal, but for what the sheet's `stopped-by` lists."""


class Rest(Rule, frozen=True, kw_only=True):
    """One kind of rest. It also refills whatever a shorter one does."""

    time: TimeTemplate
    """How long it takes."""
    name: str = ""
    """What follows “takes a”. By default its key, and “rest”."""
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
    nonlethal: Nonlethal | None = None
    broken_by_effort: dict[str, str] = {}
    """The effects that work or a journey ends, each with the name of one that it leaves in its place, if any."""
    dying_note: str = ""
    """Shown when a dying character's turn comes."""
    house: str = ""
