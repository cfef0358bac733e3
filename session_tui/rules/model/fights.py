"""Turns, attacks and spells."""

from typing import Annotated, Literal

from msgspec import Meta

from session_tui.rules.model.base import CheckName, Formula, Positive, PositiveCount, Rule


class ActionKind(Rule, frozen=True, kw_only=True):
    """One kind of action."""

    seconds: Annotated[int, Meta(ge=0, le=86_400)] = 0
    """How long it takes."""
    unlimited: bool = False
    """A turn affords any number."""
    off_turn: bool = False
    """A reaction: it is spent at any time, and comes back as one's own turn begins. Leave it out of `turns`."""
    house: bool = False


class Actions(Rule, frozen=True, kw_only=True):
    """What a turn affords."""

    kinds: dict[str, ActionKind]
    """The longest first: it is what anything slower spends of a turn."""
    turns: tuple[tuple[str, ...], ...]
    """Each way to fill a turn."""


class Initiative(Rule, frozen=True, kw_only=True):
    """The roll that orders a fight."""

    dice: str = "d20"
    """What is rolled."""
    ability: str = ""
    """The ability whose bonus is added."""
    together: bool = False
    """Copies of one NPC share a roll."""
    each_round: bool = False
    """It is rolled anew for every round."""
    surprise: Literal["lose-turn", "disadvantage"] = "lose-turn"
    """What the surprised suffer: no turn in the first round, or disadvantage on this roll."""
    house: str = ""


class Critical(Rule, frozen=True, kw_only=True):
    """A hit that does more."""

    threat: Positive | None = None
    """The least natural roll that makes a hit one, unless the weapon says otherwise. By default the die's highest."""
    outcome: str = ""
    """The attack's outcome that is one, in place of a natural roll."""
    confirm: bool = False
    """It counts only if a second attack roll hits too."""
    times: Positive = 2
    """The multiplier."""
    multiplies: Literal["dice", "weapon", "total"] = "dice"
    """Roll all the dice again, or the first part of the damage with its bonuses, or multiply what was rolled."""


class FullAttack(Rule, frozen=True, kw_only=True):
    """Further attacks with one weapon, each worse than the last, which a high enough stat allows."""

    stat: str
    """The stat that allows them."""
    step: Positive = 5
    """What each is worse by. There is one for as long as that leaves the stat above 0."""
    most: Annotated[int, Meta(ge=2, le=20)] = 4
    """The most attacks in all."""
    action: str
    """The kind of action that they take together."""


class Defence(Rule, frozen=True, kw_only=True):
    """One way to oppose an attack."""

    check: CheckName
    """What the defender rolls."""
    ranged: bool = True
    """Whether it works against ranged attacks."""
    wielded: bool = False
    """It is made with the melee weapon that they last attacked with, so that one's speciality counts."""
    automatic: Formula = True
    """Whether it is considered when no defence is named, as in `holds.shield`."""


class Proviso(Rule, frozen=True, kw_only=True):
    """More rules for the attack or spell of one name, on any sheet. In its formulas `other` is the target."""

    needs: dict[str, Formula] = {}
    """For extra damage: what must be true of the attack, each under its wording, such as `a-light-weapon`.

    They can name its words, `spell` and `advantage`, which is -1 for disadvantage, but not the target.
    `beside` says that a friend is in the target's zone. Without zones, the GM is reminded of what rests on it.
    """
    more: str = ""
    """For extra damage: more dice of its type."""
    more_when: Formula = True
    """When `more` counts."""
    precise: bool = False
    """For extra damage: it does nothing to someone who is immune to critical hits."""
    save_advantage: Formula = 0
    """1 gives the target's save advantage, and -1 disadvantage."""
    save_fails: Formula = False
    """The target fails the save with no roll."""
    halves: bool = False
    """A miss or a successful save still deals half the damage."""
    aura: bool = False
    """For a spell with `again=`: once in a turn it strikes each foe who comes to share its caster's zone, or ends a
    turn there. Without zones, the GM is reminded as a foe's turn ends.
    """
    drains: bool = False
    """Its user regains half the damage that the target takes."""
    guarded_by: str = ""
    """For a spell: a reaction with a lasting `guard`. A target is offered it, and is untouched while it lasts."""


class Attack(Rule, frozen=True, kw_only=True):
    """The checks that `attack` rolls, and what they must beat."""

    melee: CheckName
    """The check for an attack in melee."""
    ranged: CheckName
    """The check for an attack from afar."""
    thrown: CheckName = ""
    """In place of `ranged`, for one of the ruleset's melee weapons."""
    defences: dict[str, Defence] = {}
    """Opposed rolls, of which the attacker wins ties."""
    against: str = ""
    """The defender's stat that is the target, in a game without defences."""
    properties: tuple[str, ...] = ()
    """What a weapon can be saved with, such as heavy, beside these checks' own words. Modifiers see each as a word."""
    critical: Critical | None = None
    full: FullAttack | None = None
    provisos: dict[str, Proviso] = {}
    """By the name of an attack or a spell."""
    reaction: str = ""
    """The kind of action that an attack off one's own turn spends."""
    spared_by: dict[str, str] = {}
    """With a `reaction`, leaving a foe's zone offers them an attack. These ways avoid it, each by its kind of action.

    An action of that turn or an effect counts if its name begins so, as “disengaging” does for disengage.
    """
    readied: str = ""
    """The kind of action that a readied attack or spell spends. Without one, its user moves in the order."""
    house: str = ""


class SpellResistance(Rule, frozen=True, kw_only=True):
    """A trait that stops a foe's spell, unless its caster rolls as high as the trait's value."""

    trait: str
    """One of the `traits`, which is `valued`."""
    stat: str
    """The caster's stat that is added to a d20."""
    passed_by: str = ""
    """One of the damage's `qualities`. A spell that is saved or cast with it needs no roll."""


class Spells(Rule, frozen=True, kw_only=True):
    """What `cast` knows."""

    slots: str = ""
    """A spell of level 3 takes one from the pool of this name with a 3 after it, or from a higher one."""
    resistance: SpellResistance | None = None
    one_slot_a_turn: bool = False
    """Nobody spends two slots on spells in one turn, whoever's it is."""
    word: str = ""
    """The circumstance that a save against a spell has."""
    abilities: tuple[str, ...] = ()
    """Those that spells are cast with. A formula's `casting` is the bonus of a class's own, or else of the best."""
    by_level: dict[int, tuple[PositiveCount, ...]] = {}
    """For the sum of someone's `caster-level`s, their slots of each level from the first up."""
    task: CheckName = ""
    """The check, which is never rolled, that a spell with `takes=` is worked on by."""
    ritual: str = ""
    """How much longer a ritual takes. It spends no slot."""
    known: dict[str, str] = {}
    """Spells that need only be named, each with the words of `spell`."""
