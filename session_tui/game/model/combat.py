"""A fight, as it is saved."""

from itertools import chain, repeat
from typing import Literal

from session_tui.game.model.checks import Check
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.model.records import Entity, Record


class Blow(Record, frozen=True, kw_only=True):
    """What lands if an attack hits."""

    wound: str = ""
    damage: str = ""
    """As `powers/damage.py` writes it."""
    dr: int | None = None
    faces: tuple[int, ...] = ()
    """The damage dice, if they were typed with an attack that then had to wait."""
    power: Power | None = None
    """The saved attack, worked out, for all else that it brings."""


class Turn(Record, frozen=True, kw_only=True):
    round: int
    who: CharacterId


class MadeAttack(Record, frozen=True, kw_only=True):
    """How an attack is made, as far as that bears on what can be added to it."""

    check: Check
    advantage: int = 0
    is_spell: bool = False
    beside: bool | None = None
    """Whether a friend of the attacker is in the target's zone. None if the target is in none."""


class LastHit(Record, frozen=True, kw_only=True):
    """A hit to which extra damage can still be added, while its turn lasts."""

    whom: CharacterId
    turn: Turn
    serial: int = 0
    """The state's, as it hit. The offer of a reaction to it has a later one."""
    type: str = ""
    """Of its damage."""
    amount: int = 0
    """Its damage so far, before any resistance."""
    dice: int = 1
    total: int = 1
    """After a critical hit, how many times the extra dice are rolled, and what their total is multiplied by."""
    attack: MadeAttack | None = None
    extras: tuple[str, ...] = ()
    """The names of those that it has had."""


class Combatant(Entity, frozen=True, kw_only=True):
    """A character's part in a fight. It has the character's id."""

    id: CharacterId
    initiative: int
    modifier: int
    spent: tuple[str, ...] = ()
    spent_on: tuple[str, ...] = ()
    """What each action in `spent` went on, such as a weapon or a skill. It may stop short, as in an older save."""
    declared: int = 0
    """How many of the last actions in `spent` their player only named, with nothing rolled, and so may take back."""
    holding: Literal["", "delay", "ready"] = ""
    note: str = ""
    interrupted: bool = False
    """Their turn has begun, and goes on when it comes back to them."""
    passed: bool = False
    """Their player ended the turn while a hidden creature still had it, so it is skipped when it comes."""
    repeats: dict[str, int] = {}
    began: int = 0
    """The last round in which their turn began."""
    acted: int = 0
    """The last round in which they acted together with others, and so have no turn of their own."""
    surprised: bool = False
    """They lose their first turn."""
    fell: bool = False
    """They have been at 0 hit points or less in this fight, even if they are up again."""
    fought: bool = False
    """Since their turn began, they have rolled to hit or forced a save. Kept only while they have an effect."""
    routine: str = ""
    made: int = 0
    """`routine` names an action of several attacks that they have begun this turn, and `made` counts those made."""
    targets: tuple[CharacterId, ...] = ()
    """Whom their last attack or spell was aimed at."""
    hit: LastHit | None = None
    attacks_left: int = 0
    """How many more attacks come with the action that they last attacked with in this turn."""
    spare: tuple[str, ...] = ()
    """The actions that they have gained in this turn beyond the usual, and not yet spent."""
    slot_spent: Turn | None = None
    """The turn in which they last spent a slot on a spell."""
    added: tuple[tuple[str, Turn], ...] = ()
    """The extra damage that can be added once in a turn, each with the turn in which it last was."""
    caught: tuple[tuple[CharacterId, str, Turn], ...] = ()
    """The auras that have lately struck them, each as its caster, its name and the turn."""

    @property
    def actions(self) -> list[tuple[str, str]]:
        """The kind of each action that is spent, and what it went on, if that is known."""
        return list(zip(self.spent, chain(self.spent_on, repeat("")), strict=False))
