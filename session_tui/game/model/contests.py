"""Contests, as they are saved."""

from typing import Annotated

from msgspec import Meta

from session_tui.game.model.checks import Attempt, Check
from session_tui.game.model.ids import CharacterId, ContestId
from session_tui.game.model.records import Entity, Length, Record
from session_tui.structs import replace

MAX_WINS = 50
MAX_SIDES = 8
UNROLLED = "unrolled"
"""The outcome that stands in a side's history for an exchange in which only others rolled."""


class Side(Record, frozen=True, kw_only=True):
    who: CharacterId
    name: str
    """Outlasts the character, for finished contests."""
    npc: bool
    check: Check
    score: int = 0
    history: tuple[Attempt, ...] = ()
    stake: str = ""
    """What it wins, in the GM's words. Players read it."""
    gave_in: bool = False
    setback: str = ""
    """What its last roll meant, if that could end the contest."""
    now: Check | None = None
    """Its check in the exchange at hand, if that is not the usual one."""
    rolled: Attempt | None = None
    """Its roll in an exchange that waits for others."""
    is_awaited: bool = False
    """Only in the game as a player knows it, which lacks the other players' requests."""


class Contest(Entity, frozen=True, kw_only=True):
    id: ContestId
    title: str
    sides: Annotated[tuple[Side, ...], Meta(min_length=2, max_length=MAX_SIDES)]
    wins: Annotated[int, Meta(ge=1, le=MAX_WINS)] = 1
    winner: int | None = None
    """An index into `sides`."""
    every: Length | None = None
    due: int | None = None
    secret: bool = False
    asks: bool = False
    """Players roll their own sides even if they are not connected."""
    approaches: tuple[Check, ...] = ()
    """What a player may roll in place of their side's check."""
    heard_by: tuple[CharacterId, ...] | None = None
    """If it ended while the party was split, those who were there, as in a deed."""

    @property
    def is_open(self) -> bool:
        return self.winner is None

    @property
    def is_a_race(self) -> bool:
        """Whether it has three or more sides."""
        return len(self.sides) > 2

    @property
    def exchanges(self) -> int:
        return sum(side.score for side in self.sides)

    def place_of(self, who: CharacterId) -> int:
        return [side.who for side in self.sides].index(who)

    def with_side(self, place: int, side: Side) -> "Contest":
        return replace(self, sides=(*self.sides[:place], side, *self.sides[place + 1 :]))
