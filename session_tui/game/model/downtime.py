"""Tasks, reminders and routines, as they are saved."""

from typing import Annotated, Literal

from msgspec import Meta

from session_tui.game.model.checks import Attempt, Check
from session_tui.game.model.goods import Item, Price
from session_tui.game.model.ids import NO_PAGE, CharacterId, PageId, ReminderId, RoutineId, TaskId
from session_tui.game.model.powers import Power
from session_tui.game.model.records import Entity, Length, Record
from session_tui.structs import replace

MAX_SUCCESSES = 1000
MAX_PIECES = 1000
Status = Literal["working", "queued", "paused", "stalled", "done", "dropped"]


class Supplies(Record, frozen=True, kw_only=True):
    materials: Price | None = None
    items: dict[str, int] = {}


class Task(Entity, frozen=True, kw_only=True):
    """Work that takes time on the clock, in attempts that each end in a roll."""

    id: TaskId
    title: str
    who: CharacterId
    check: Check
    length: Length
    """Of one attempt, in seconds."""
    status: Status = "queued"
    worked: int = 0
    """Seconds of the attempt under way."""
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
    """`goal` and `progress` are for work that adds up, in place of counting successes."""
    rolled: Attempt | None = None
    """The roll of the attempt under way, for work that is rolled as it begins."""
    gain: int = 0
    """The progress that `rolled` brings when the attempt ends."""
    standing: dict[CharacterId, Attempt] = {}
    """Each worker's first roll, for work in which that stands for every attempt."""
    manual: bool = False
    """The clock stops for a typed die at each roll."""
    halted: bool = False
    """It is paused because its worker cannot act, and goes on once they can."""
    heard_by: tuple[CharacterId, ...] | None = None
    """If it ended while the party was split, those who were there, as in a deed."""
    secret: bool = False
    in_fight: bool = False
    alongside: bool = False
    """It is done on the road, so it keeps nobody from other work."""
    attempts: int = 0
    history: tuple[Attempt, ...] = ()
    earned: dict[str, int] = {}
    wasted: dict[str, int] = {}
    spell: str = ""
    targets: tuple[CharacterId, ...] = ()
    """For a casting: the worker's saved spell, and whom it lands on when it is done."""
    power: Power | None = None
    """The spell as it was begun, with its slot and any choice, if it takes only time."""
    spent: dict[str, int] = {}
    """What a casting has taken from each pool."""
    partners: tuple[CharacterId, ...] = ()
    """Those who roll beside the worker, and whose successes add to theirs."""
    makes: str = ""
    product_on: tuple[str, ...] = ()
    """What the thing that it makes is gear for."""
    improves: str = ""
    """The item that it mends, or makes a masterwork of."""
    pieces: Annotated[int, Meta(ge=1, le=MAX_PIECES)] = 1
    made: int = 0
    needs: dict[str, int] = {}
    """The ingredients of each piece."""
    due: Supplies | None = None
    """What must be supplied before work can go on."""
    until: int | None = None
    """For work that only fills idle days, the clock at which it ends. Any other task goes before it."""
    ends: int | None = None
    """For work that repeats until a date, that date. Time spent waiting or paused does not put it off."""
    by_grant: bool = False
    """Its player began it in granted days, and so may drop it."""
    place: int = 0
    """Its place in the queue, if the GM has moved it. Otherwise its serial is its place."""

    @property
    def is_open(self) -> bool:
        return self.status not in ("done", "dropped")

    @property
    def fixed_end(self) -> int | None:
        """The clock at which it is over however late it begins, if there is one."""
        return self.ends if self.until is None else self.until

    @property
    def has_run_its_span(self) -> bool:
        return self.span is not None and self.elapsed >= self.span

    @property
    def attempt_length(self) -> int:
        """Gaining several times the goal takes that much less time."""
        return max(1, self.length // max(1, self.gain // self.goal)) if self.goal else self.length

    @property
    def seconds_to_roll(self) -> int:
        """Until the attempt under way ends."""
        return self.resting + max(0, self.attempt_length - self.worked)

    @property
    def participants(self) -> tuple[CharacterId, ...]:
        """Everyone whom it keeps busy: the workers, and those who aid."""
        return (*self.workers, *self.check.aid)

    @property
    def keeps_busy(self) -> bool:
        """Whether it keeps its people from other work."""
        return not (self.in_fight or self.alongside)

    @property
    def workers(self) -> tuple[CharacterId, ...]:
        return (self.who, *self.partners)

    def without(self, who: CharacterId) -> "Task":
        partners = tuple(each for each in self.partners if each != who)
        return replace(self, partners=partners, check=self.check.without_aid_of(who))


class Reminder(Entity, frozen=True, kw_only=True):
    id: ReminderId
    title: str
    due: int


class Recurrence(Record, frozen=True, kw_only=True):
    """How a routine follows the calendar: so many months or years, or each time a named day comes."""

    unit: str
    """`month`, `year`, or the name of a weekday, a festival, an event or a moon's phase."""
    count: Annotated[int, Meta(ge=1)] = 1
    first: int = 0
    """A clock whose day of the month it keeps to, so that the 31st comes back after a short month."""


class Routine(Entity, frozen=True, kw_only=True):
    """One thing that is done again and again on the clock."""

    id: RoutineId
    title: str
    period: Length
    due: int
    cycle: Recurrence | None = None
    """With one, `period` is only the first gap, which stands in if the calendar loses what it follows."""
    ends: int | None = None
    who: tuple[CharacterId, ...] = ()
    party: bool = False
    coins: dict[str, int] = {}
    item: Item | None = None
    uses: bool = False
    """The item is used up, not gained."""
    ran_out: bool = False
    """There was too little of the item last time. The clock stops only when a shortage begins."""
    damage: str = ""
    check: Check | None = None
    """The clock stops when anyone fails it."""
    dice: str = ""
    stops_on: int = 0
    """The clock stops when `dice` come to this or less."""
    note: str = ""
    page: PageId = NO_PAGE
    """The id of a page whose table is drawn from."""
    heading: str = ""
    """Which of the page's tables."""
    why: str = ""
    secret: bool = False
