"""The log: what happened, and who may know of it."""

from collections.abc import Iterable, Iterator

from session_tui.game.deeds.lines import Line
from session_tui.game.deeds.model import Deed, worded
from session_tui.game.model.goods import Move
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.records import Record
from session_tui.game.patch import Patch
from session_tui.game.state import State


class JournalEntry(Record, frozen=True, kw_only=True):
    """One command's part of the log. It is never edited."""

    seq: int
    """Counts from 1 without gaps, so players never see it."""
    clock: int
    session: int
    author: CharacterId = NO_ONE
    """The id of the character whose player sent it. Empty for the GM."""
    command: str = ""
    """As it was typed, for an entry that can be undone."""
    deeds: tuple[Deed, ...] = ()
    lines: tuple[Line, ...] | None = None
    """What an entry from format 1 or 2 has in place of deeds."""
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

    @property
    def told(self) -> tuple[Deed, ...]:
        """What the narrator tells of it, whichever format it is from."""
        return self.deeds or tuple(map(worded, self.lines or ()))

    @property
    def begins_evening(self) -> bool:
        if self.deeds:
            return self.deeds[0].what == "session"
        return not self.command and [line.tone for line in self.lines or ()] == ["heading"]


def with_undone(newest_first: Iterable[JournalEntry]) -> Iterator[tuple[JournalEntry, bool]]:
    """Each entry, and whether it now stands undone. Only later entries decide that, so nothing is read ahead."""
    reversed_: set[int] = set()
    restored: int | None = None
    for entry in newest_first:
        if restored is not None and entry.seq > restored:
            # An undo or a restore in here counts no more than the rest. An evening that has begun stays begun.
            yield entry, not entry.is_gap and not entry.begins_evening
            continue
        restored = entry.restores
        if entry.reverses is not None:
            reversed_ ^= {entry.reverses}
        yield entry, entry.seq in reversed_ and not entry.is_gap


def with_withdrawn(newest_first: Iterable[JournalEntry]) -> Iterator[tuple[JournalEntry, bool]]:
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
