"""The log: what happened, and who may know of it."""

from typing import Literal

from session_tui.game.patch import Patch
from session_tui.game.records import Record
from session_tui.game.seat import Seat
from session_tui.game.state import State

Tone = Literal["plain", "good", "bad", "detail", "heading", "chat", "note"]
"""A `detail` is the arithmetic or a note under the line before it."""


class Line(Record, frozen=True, kw_only=True):
    text: str
    """As the GM reads it."""
    shared: str | None = None
    """As players read it. By default they read nothing."""
    to: tuple[str, ...] = ()
    """The characters whose players get `shared`, if not everyone."""
    tone: Tone = "plain"

    def read_by(self, seat: Seat) -> str | None:
        if seat.is_gm:
            return self.text or None
        return self.shared if not self.to or seat.character in self.to else None


class Entry(Record, frozen=True, kw_only=True):
    """One command's part of the log. It is never edited."""

    seq: int
    """Counts from 1 without gaps, so players never see it."""
    clock: int
    session: int
    author: str = ""
    """The id of the character whose player sent it. Empty for the GM."""
    command: str = ""
    """As it was typed, for an entry that can be undone."""
    lines: tuple[Line, ...]
    patch: Patch | None = None
    reverses: int | None = None
    """For an undo or a redo, the entry that it took back or brought back."""


class Head(Record, frozen=True, kw_only=True):
    """Where a campaign stands after its newest entry."""

    state: State
    seq: int = 0
    undo: tuple[int, ...] = ()
    """Entries that can be undone, the next one last."""
    redo: tuple[int, ...] = ()
    session: int = 1
    session_title: str = ""
