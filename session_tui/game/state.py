"""Everything that a campaign saves. Records are frozen, so an unchanged one is shared between states."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from session_tui.rules.model import Calendar
from session_tui.rules.spans import MAX_SPAN

MAX_WINS = 50
MAX_SUCCESSES = 1000
# Odds and progress divide and count by these, so a save is checked for them as it opens.
Length = Annotated[int, Meta(ge=1, le=MAX_SPAN)]


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Entity(Record, frozen=True, kw_only=True):
    id: str
    """Random, and never reused."""
    serial: int = 0
    """Its place in the order of creation."""


class Price(Record, frozen=True, kw_only=True):
    amount: float
    coin: str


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
    characters: dict[str, str] = {}
    target: int | None = None
    open_target: bool = False
    """A player typed the target, so it is no secret."""
    time_class: int | None = None
    time: int | None = None
    modifiers: tuple[int, ...] = ()
    take: int | None = None
    aid: tuple[str, ...] = ()
    materials: Price | None = None
    keep: str = ""
    forced: bool = False

    def without_aid_of(self, who: str) -> "Check":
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

    @property
    def total(self) -> int:
        return self.die + self.modifier


Status = Literal["working", "queued", "paused", "stalled", "done", "dropped"]


class Task(Entity, frozen=True, kw_only=True):
    title: str
    who: str
    check: Check
    length: Length
    """Of one attempt, in seconds."""
    status: Status = "queued"
    worked: int = 0
    successes: int = 0
    needed: Annotated[int, Meta(ge=1, le=MAX_SUCCESSES)] = 1
    span: Length | None = None
    """How long attempts repeat for, whatever their outcome."""
    elapsed: int = 0
    shift: int = 0
    """Attempts made in this working day."""
    resting: int = 0
    """Seconds until the next working day."""
    goal: Annotated[int, Meta(ge=1)] | None = None
    progress: int = 0
    rolled: Attempt | None = None
    """The roll of the attempt under way, for work that is rolled as it begins."""
    gain: int = 0
    """The progress that `rolled` brings when the attempt ends."""
    manual: bool = False
    secret: bool = False
    in_fight: bool = False
    attempts: int = 0
    history: tuple[Attempt, ...] = ()
    earned: dict[str, int] = {}
    wasted: dict[str, int] = {}

    @property
    def is_open(self) -> bool:
        return self.status not in ("done", "dropped")

    @property
    def has_run_its_span(self) -> bool:
        return self.span is not None and self.elapsed >= self.span

    @property
    def attempt_length(self) -> int:
        """Gaining several times the goal takes that much less time."""
        return max(1, self.length // max(1, self.gain // self.goal)) if self.goal else self.length

    @property
    def hands(self) -> tuple[str, ...]:
        return (self.who, *self.check.aid)


class Side(Record, frozen=True, kw_only=True):
    who: str
    name: str
    """Outlasts the character, for finished contests."""
    npc: bool
    check: Check
    score: int = 0
    history: tuple[Attempt, ...] = ()


class Contest(Entity, frozen=True, kw_only=True):
    title: str
    sides: tuple[Side, Side]
    wins: Annotated[int, Meta(ge=1, le=MAX_WINS)] = 1
    winner: int | None = None
    """An index into `sides`."""
    every: Length | None = None
    due: int | None = None
    secret: bool = False

    @property
    def is_open(self) -> bool:
        return self.winner is None


class StoredTotal(Entity, frozen=True, kw_only=True):
    title: str
    total: int
    source: str
    opposed_by: str = ""


class Reminder(Entity, frozen=True, kw_only=True):
    title: str
    due: int


class Group(Record, frozen=True, kw_only=True):
    name: str
    count: int = 1
    hidden: bool = False


class Encounter(Entity, frozen=True, kw_only=True):
    title: str
    groups: tuple[Group, ...]


class Change(Record, frozen=True, kw_only=True, tag=True):
    """Something that a roll brings about. It is data, so that it can wait for the GM as a proposal."""

    who: str


class Payment(Change, frozen=True, kw_only=True):
    coin: str
    amount: int


class NewEffect(Change, frozen=True, kw_only=True):
    effect: Effect
    seconds: int | None = None


class HitPoints(Change, frozen=True, kw_only=True):
    amount: int


class Stabilizing(Change, frozen=True, kw_only=True):
    pass


class FreshStart(Change, frozen=True, kw_only=True):
    counter: str
    """The key in `repeats` that starts from zero."""


class Treatment(Change, frozen=True, kw_only=True):
    margin: int


class NewWound(Change, frozen=True, kw_only=True):
    kind: str
    penalty: int | None = None
    dr: int | None = None


class NewTask(Change, frozen=True, kw_only=True):
    task: Task


AnyChange = Payment | NewEffect | HitPoints | Stabilizing | FreshStart | Treatment | NewWound | NewTask


class Blow(Record, frozen=True, kw_only=True):
    """What lands if an attack hits."""

    wound: str = ""
    damage: str = ""
    dr: int | None = None


class Request(Entity, frozen=True, kw_only=True, tag=True):
    """Something that waits for a person, and blocks nothing else."""

    who: str
    secret: bool = False


class RollRequest(Request, frozen=True, kw_only=True):
    check: Check
    blind: bool = False
    """The player is asked, but only the GM sees the roll."""


class DefenceRequest(Request, frozen=True, kw_only=True):
    attacker: str
    check: Check
    attempt: Attempt
    ranged: bool
    blow: Blow


class DieRequest(Request, frozen=True, kw_only=True):
    task: str


class Proposal(Request, frozen=True, kw_only=True):
    changes: tuple[AnyChange, ...]


AnyRequest = RollRequest | DefenceRequest | DieRequest | Proposal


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


class State(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Only a command's own draft is ever changed."""

    ruleset: str
    """The name of a shipped ruleset, or the shelf id of the campaign's copy of a GM's own."""
    clock: int = 0
    heading: int | None = None
    """Where an advance that stopped early was going."""
    calendar: Calendar | None = None
    serial: int = 0
    numbers: dict[str, int] = {}
    """The last number given to a copy, by folded name."""
    bestiary: tuple[str, ...] = ()
    """Shelf ids of its volumes. A later entry replaces an earlier one of the same name."""
    turn: Turn | None = None
    shown_turn: Turn | None = None
    """What players take to be the turn, while a hidden creature has it."""
    order: tuple[str, ...] = ()
    characters: dict[str, Character] = {}
    combatants: dict[str, Combatant] = {}
    tasks: dict[str, Task] = {}
    contests: dict[str, Contest] = {}
    totals: dict[str, StoredTotal] = {}
    reminders: dict[str, Reminder] = {}
    encounters: dict[str, Encounter] = {}
    requests: dict[str, AnyRequest] = {}

    def draft(self) -> "State":
        return replace(self, **{name: dict(getattr(self, name)) for name in COLLECTIONS})


COLLECTIONS = ("characters", "combatants", "tasks", "contests", "totals", "reminders", "encounters", "requests")
"""The fields that map ids to entities, in the order of their serials."""
