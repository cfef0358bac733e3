"""Characters, as they are saved."""

from session_tui.game.records import Entity, Record


class Wound(Record, frozen=True, kw_only=True):
    kind: str
    penalty: int
    taken: int
    heals: int
    """The clock at which it heals."""
    saved: int = 0
    """The seconds that the best treatment so far took off."""


class Effect(Record, frozen=True, kw_only=True):
    name: str
    modifier: int = 0
    skill: str = ""
    use: str = ""
    once: bool = False
    secret: bool = False
    ends: int | None = None
    anchor: str = ""
    """In a fight, the character at whose place in the order it ends."""
    until: str = ""
    """The character whose next turn is its last."""
    last_turn: bool = False


class Character(Entity, frozen=True, kw_only=True):
    name: str
    npc: bool = False
    improvised: bool = False
    """Trained in everything, and `ranks` holds each skill's whole modifier."""
    bonus: int | None = None
    """An improvised character's modifier for every other roll."""
    level: int = 1
    race: str = ""
    abilities: dict[str, int] = {}
    ranks: dict[str, int] = {}
    """By skill, or by skill/speciality."""
    tiers: dict[str, str] = {}
    picks: tuple[str, ...] = ()
    """Each as skill/speciality."""
    gear: tuple[str, ...] = ()
    armor: int = 0
    stats: dict[str, int] = {}
    notes: str = ""
    hp: int | None = None
    max_hp: int | None = None
    stable: bool = False
    wounds: tuple[Wound, ...] = ()
    effects: tuple[Effect, ...] = ()
    purse: dict[str, int] = {}
    repeats: dict[str, int] = {}
    benched: bool = False
    down: bool = False
    hidden: bool = False
    copy_of: str = ""
    """The name that a hidden copy is numbered under once it is revealed."""

    @property
    def penalties(self) -> int:
        return sum(wound.penalty for wound in self.wounds)
