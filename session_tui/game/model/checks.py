"""Checks and their results, as they are saved."""

from msgspec import Struct

from session_tui.game.model.goods import Price
from session_tui.game.model.ids import NO_ONE, CharacterId, TotalId
from session_tui.game.model.records import Entity, Record
from session_tui.structs import replace


class Check(Record, frozen=True, kw_only=True):
    """A check as it was asked for, with every name resolved to a key or an id."""

    skill: str
    use: str = ""
    speciality: str = ""
    ability: str = ""
    words: tuple[str, ...] = ()
    choices: dict[str, str] = {}
    numbers: dict[str, float] = {}
    prices: dict[str, Price] = {}
    characters: dict[str, CharacterId] = {}
    target: int | None = None
    open_target: bool = False
    """A player typed the target, so it is no secret."""
    rival_modifier: int | None = None
    """If the target is a stored total, the modifier that went into that."""
    time_class: int | None = None
    time: int | None = None
    modifiers: tuple[int, ...] = ()
    bonus_dice: tuple[str, ...] = ()
    advantage: int = 0
    defender: CharacterId = NO_ONE
    """Whom it attacks."""
    ranged: bool = False
    weapon: str = ""
    stated: int | None = None
    """The whole modifier of the attack named in `weapon`, if it has one."""
    wound: str = ""
    """The kind of wound that it is to treat."""
    openly: bool = False
    """Players see it, though an NPC would do it unseen."""
    take: int | None = None
    aid: tuple[CharacterId, ...] = ()
    materials: Price | None = None
    keep: str = ""
    forced: bool = False

    def without_aid_of(self, who: CharacterId) -> "Check":
        return replace(self, aid=tuple(helper for helper in self.aid if helper != who))


class Attempt(Struct, frozen=True, array_like=True):
    """What is remembered of one roll in a task or a contest."""

    clock: int
    die: int
    modifier: int
    target: int | None
    outcome: str
    success: bool
    unseen: int = 0
    """The part of the modifier that came from secrets."""
    typed: bool = False

    @property
    def total(self) -> int:
        return self.die + self.modifier


class Prospect(Struct, frozen=True):
    """How one roll stands before it is made, as its sender may know it."""

    who: str
    title: str
    modifier: int
    chance: float | None
    how: str
    """What they do if it goes well: hits, wins or succeeds."""
    against: str = ""
    """A name or a target."""
    stake: str = ""
    """What it brings, such as its damage."""


class StoredTotal(Entity, frozen=True, kw_only=True):
    id: TotalId
    title: str
    total: int
    modifier: int | None = None
    """It decides a tie, in a game where modifiers do."""
    source: str
    opposed_by: str = ""
    skill: str = ""
