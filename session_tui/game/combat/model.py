"""A fight, as it is saved."""

from typing import Literal

from session_tui.game.records import Entity, Record


class Blow(Record, frozen=True, kw_only=True):
    """What lands if an attack hits."""

    wound: str = ""
    damage: str = ""
    dr: int | None = None
    faces: tuple[int, ...] = ()
    """The damage dice, if they were typed with an attack that then had to wait."""


class Combatant(Entity, frozen=True, kw_only=True):
    """A character's part in a fight. It has the character's id."""

    initiative: int
    modifier: int
    spent: tuple[str, ...] = ()
    holding: Literal["", "delay", "ready"] = ""
    note: str = ""
    interrupted: bool = False
    """Their turn has begun, and goes on when it comes back to them."""
    passed: bool = False
    """Their player ended the turn while a hidden creature still had it, so it is skipped when it comes."""
    repeats: dict[str, int] = {}


class Turn(Record, frozen=True, kw_only=True):
    round: int
    who: str
