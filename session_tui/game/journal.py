"""The log: what happened, and who may know of it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from session_tui.game.goods.model import Move
from session_tui.game.patch import Patch
from session_tui.game.records import Record
from session_tui.game.seat import Seat
from session_tui.game.state import State

Tone = Literal["plain", "good", "bad", "detail", "heading", "chat", "note", "alert", "turn"]
"""A `detail` is the arithmetic or a note under the line before it. An `alert` is one that the GM must not miss."""
Topic = Literal["", "scene", "people", "fight", "loot", "work", "note"]
"""What a line is about, if it belongs in a recap. `fight` also covers contests, wounds and deaths."""


class Line(Record, frozen=True, kw_only=True):
    text: str
    """As the GM reads it."""
    shared: str | None = None
    """As players read it. By default they read nothing."""
    to: tuple[str, ...] = ()
    """The characters whose players get `shared`, if not everyone."""
    tone: Tone = "plain"
    topic: Topic = ""
    met: tuple[str, ...] = ()
    """The names of the NPCs who come into the players' sight with it."""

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
    restores: int | None = None
    """For a restore, the entry that the game went back to. All that lies between the two is undone."""
    retracts: int | None = None
    """For a retraction, the entry that it took back alone."""
    moves: tuple[Move, ...] = ()
    """Its lines of the ledger."""
    is_gap: bool = False
    """Whether it only stands in for entries that cannot be read. Such an entry is never saved."""


def with_undone(newest_first: Iterable[Entry]) -> Iterator[tuple[Entry, bool]]:
    """Each entry, and whether it now stands undone. Only later entries decide that, so nothing is read ahead."""
    reversed_: set[int] = set()
    restored: int | None = None
    for entry in newest_first:
        if restored is not None and entry.seq > restored:
            # An undo or a restore in here counts no more than the rest. An evening that has begun stays begun.
            begins_evening = not entry.command and [line.tone for line in entry.lines] == ["heading"]
            yield entry, not entry.is_gap and not begins_evening
            continue
        restored = entry.restores
        if entry.reverses is not None:
            reversed_ ^= {entry.reverses}
        yield entry, entry.seq in reversed_ and not entry.is_gap


def with_withdrawn(newest_first: Iterable[Entry]) -> Iterator[tuple[Entry, bool]]:
    """As `with_undone`, but a retracted entry counts too. Not for the ledger, where a retraction has its own moves."""
    retracted: set[int | None] = set()
    for entry, undone in with_undone(newest_first):
        yield entry, undone or (entry.seq in retracted and not entry.is_gap)
        if not undone:
            retracted.add(entry.retracts)


class Head(Record, frozen=True, kw_only=True):
    """Where a campaign stands after its newest entry."""

    state: State
    seq: int = 0
    undo: tuple[int, ...] = ()
    """Entries that can be undone, the next one last."""
    redo: tuple[int, ...] = ()
    session: int = 1
    session_title: str = ""
    content_format: int | None = None
    """The earlier save format that the state comes from, until `upgrading.py` has brought it up to date."""
    upgraded_at: int = 0
    """The entry that did so. The steps before it hold content as it was then."""
