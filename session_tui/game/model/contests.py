"""Contests, as they are saved."""

from typing import Annotated

from msgspec import Meta

from session_tui.game.model.checks import Attempt, Check
from session_tui.game.model.ids import CharacterId, ContestId
from session_tui.game.model.records import Entity, Length, Record

MAX_WINS = 50


class Side(Record, frozen=True, kw_only=True):
    who: CharacterId
    name: str
    """Outlasts the character, for finished contests."""
    npc: bool
    check: Check
    score: int = 0
    history: tuple[Attempt, ...] = ()


class Contest(Entity, frozen=True, kw_only=True):
    id: ContestId
    title: str
    sides: tuple[Side, Side]
    wins: Annotated[int, Meta(ge=1, le=MAX_WINS)] = 1
    winner: int | None = None
    """An index into `sides`."""
    every: Length | None = None
    due: int | None = None
    secret: bool = False
    heard_by: tuple[CharacterId, ...] | None = None
    """If it ended while the party was split, those who were there, as in a deed."""

    @property
    def is_open(self) -> bool:
        return self.winner is None
