"""Tasks and reminders, as they are saved."""

from typing import Annotated, Literal

from msgspec import Meta

from session_tui.game.checks.model import Attempt, Check
from session_tui.game.records import Entity, Length

MAX_SUCCESSES = 1000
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


class Reminder(Entity, frozen=True, kw_only=True):
    title: str
    due: int
