"""The one shape of a rule. A race, a condition, a trait, a spell's effect and an item are all features."""

from typing import Annotated

from msgspec import Meta, field

from session_tui.rules.model.base import Formula, Rule
from session_tui.rules.model.consequences import Consequences
from session_tui.rules.model.modifiers import Modifier


class Moments(Rule, frozen=True, kw_only=True):
    """Consequences that come by themselves. None happens twice from one cause, so they cannot loop."""

    gained: Consequences = ()
    """The condition is given, or its value rises."""
    ends: Consequences = ()
    """The condition has ended. Formulas can name `expired`, which says that its time was up."""
    fight_start: Consequences = ()
    """A fight begins."""
    turn_start: Consequences = ()
    """The bearer's turn begins. Outside a fight, a turn comes once a round."""
    turn_end: Consequences = ()
    """The bearer's turn ends. Formulas can name `idle`: in this turn of a fight they rolled no attack, forced no save
    and spent no action on one of this feature's powers.
    """
    attacks: Consequences = ()
    """The bearer has made an attack roll against `opponent`. Here and in the next three, formulas see its words.

    They can name `hit`.
    """
    defends: Consequences = ()
    """The bearer has rolled a defence against `opponent`."""
    hits: Consequences = ()
    """The bearer has hit `opponent`. Formulas can name `critical` and `melee`."""
    is_hit: Consequences = ()
    """The bearer has been hit by `opponent`. Formulas can name the same."""
    acts: Consequences = ()
    """The bearer has spent an action in a fight. Formulas can name `action.KIND`, and `attack` if it goes on one."""
    casts: Consequences = ()
    """The bearer begins to cast a spell."""
    rests: Consequences = ()
    """The bearer has finished a rest of any kind."""
    harmed: Consequences = ()
    """Formulas can name `damage`, `damage.TYPE`, `critical`, `was_felled`, `excess`, the damage beyond 0, and
    `stopping`, the damage of the types in the sheet's `stopped-by`.
    """
    falls: Consequences = ()
    """Hit points go from above 0 to 0 or less. Formulas can name the same."""
    recovers: Consequences = ()
    """Someone who was dying is stable, or has hit points again. `was_dying` is false if they were stable already."""


class PoolSize(Rule, frozen=True, kw_only=True):
    """Something that is counted, such as rages or a wand's charges.

    One named Free and a spell's name casts that spell without a slot. One whose name ends as a slot's does holds slots.
    """

    name: str = ""
    size: Formula = 0
    """From `level`, the abilities and a feature's `value`."""
    per: str = ""
    """What refills it: the key of one of the `rests`, `rest` for any, `day`, `fight` or `turn`."""
    recharge: Annotated[int, Meta(ge=0, le=6)] = 0
    """The least roll of a d6, as a turn begins, that refills it."""


class PowerRule(Rule, frozen=True, kw_only=True):
    """An attack, a spell, or something that is done with no roll."""

    name: str = ""
    words: str = ""
    """As for the `weapon` command: what it costs in actions and pools, and any attack, save, healing or reaction."""
    spell: bool = False
    """It is a spell."""
    about: str = ""
    """The rule of a quiet one, in words."""
    quiet: bool = False
    """Under `everyone`: it is there when it is named, and is on no sheet."""
    when: Formula = True
    """The bearer has it only while this is true."""
    then: Consequences = ()
    """What using it does. `opponent` is each target. If one at the start cannot be paid, it is refused."""


class Feature(Rule, frozen=True, kw_only=True):
    """A race, a condition, a trait, a thing or the like, and all that it does. Whatever it gives ends with it."""

    name: str = ""
    aliases: tuple[str, ...] = ()
    about: str = ""
    """Its rule in words. That of a condition or a trait is shown to the GM as the bearer's turn begins."""
    modifiers: tuple[Modifier, ...] = ()
    resists: tuple[str, ...] = ()
    """Types of damage that it halves, or `all`."""
    immune: tuple[str, ...] = ()
    """Types of damage, conditions, `critical`, `healing` or `temp-hp`."""
    vulnerable: tuple[str, ...] = ()
    """Types of damage."""
    absorbs: tuple[str, ...] = ()
    """Types of damage that heal the bearer by as much."""
    lingers: bool = False
    """Where 0 hit points kill an NPC, damage leaves this one down but alive, until a consequence says otherwise."""
    withstands: tuple[str, ...] = ()
    """Conditions against which the bearer saves with advantage."""
    implies: tuple[str, ...] = ()
    """The conditions that come with it."""
    aura: bool = False
    """Friends in the bearer's zone share its modifiers to checks, and cannot be given what it is `immune` to."""
    helpless: bool = False
    """The bearer cannot act, and whatever they sustain ends."""
    stops_spells: bool = False
    """The bearer cannot cast, and what they concentrate on ends."""
    pools: dict[str, PoolSize] = {}
    powers: dict[str, PowerRule] = {}
    at: Moments = field(default_factory=Moments)
    house: str = ""


class Condition(Feature, frozen=True, kw_only=True):
    """A feature that comes and goes. As a trait, it is one that a creature always has.

    All that one attack or spell inflicts has one save, and ends with the first of it, or with the part that is
    `sustained`. Only what ends at will stands apart.
    """

    valued: bool = False
    """It has a number, which formulas name as `value`."""
    stacks: bool = False
    """Given again without a number, its value rises by 1."""
    several: bool = False
    """Someone can have several at once, each with its own number and time, and under any of its `aliases`."""
    spares: Formula = False
    """It is not given to someone of whom this is true."""
    instant: bool = False
    """It is not kept: all that it does is what it does when it is `gained`."""
    once: bool = False
    """The first roll that it counts for uses it up."""
    ends_at_will: bool = False
    """The bearer can end it, as by standing up. In the odds of a fight they do so as their turn begins."""
    ending_takes: str = ""
    """The kind of action that a player spends to end it at will."""
    sustained: bool = False
    """If another's attack or check gave it, it ends when they fall, with all that came with it, as a grapple does."""
    personal: bool = False
    """It matters who gave it: its formulas can ask, by `other.source`, whether the other side did."""


class Race(Feature, frozen=True, kw_only=True):
    """A people."""

    size: str = ""
    """One of the `sizes`, which counts unless a sheet gives its own."""
    kind: str = ""
    """One of the `kinds`, which counts unless a sheet gives its own."""
