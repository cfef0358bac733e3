"""An open campaign: the one thing that writes to its folder."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Self

from session_tui.errors import Missing, Refusal
from session_tui.files import discard, names_in, path_as_text, refusing
from session_tui.game.journal import Head, JournalEntry
from session_tui.game.model.ids import ShelfId
from session_tui.storage import sources
from session_tui.storage.arrivals import Arrivals
from session_tui.storage.format import pages, rotation
from session_tui.storage.format.layout import BACKUPS, LIVE, Save
from session_tui.storage.format.live import LiveFile
from session_tui.storage.format.shelf import NOT_ARRIVED
from session_tui.storage.lock import take_lock
from session_tui.storage.recovery.opening import has_content, make_way, settle
from session_tui.storage.recovery.survey import Survey

_NOT_SAVED = "That was not saved, so nothing has changed"


class Campaign:
    """A campaign's folder, locked and found to be in order. It never writes over a save that it has not seen."""

    def __init__(self, folder: Path, save: Save, lock: ExitStack, notices: list[str]) -> None:
        self.folder = folder
        self.name = save.about.name
        self.id = save.about.id
        self._live = LiveFile(folder, save)
        self._live_path, self._backups = folder / LIVE, folder / BACKUPS
        self._shelf = self._live.shelf
        self._arrivals = Arrivals(folder)
        self._lock: ExitStack | None = lock
        self._notices = notices
        self._opened_at = save.stamp
        self._backed_up: Save | None = None
        self._seen: set[str] = set()
        """Names of files that were there at the last survey."""

    @classmethod
    def open(cls, folder: Path) -> Self:
        folder = folder.absolute()
        with take_lock(folder) as lock:
            save, notices = settle(folder)
            return cls(folder, save, lock.pop_all(), notices)

    @property
    def head(self) -> Head:
        return self._live.save.head

    @property
    def saved_at(self) -> float:
        return self._live.save.about.saved

    def notify(self, notice: str) -> None:
        is_told = NOT_ARRIVED in notice and any(NOT_ARRIVED in each for each in self._notices)
        if notice not in self._notices and not is_told:
            self._notices.append(notice)

    def take_notices(self) -> list[str]:
        """What the GM has yet to be told of the campaign's files."""
        notices, self._notices = self._notices, []
        return notices

    def commit(self, head: Head, entry: JournalEntry, shelved: Sequence[bytes] = ()) -> None:
        """Save the next entry, where it leaves the campaign and what it has shelved. A Refusal changes nothing."""
        before = self._live.save
        if not head.seq == entry.seq == before.head.seq + 1:
            raise ValueError(f"Entry {entry.seq} with head {head.seq} does not follow {before.head.seq}")
        with self._saving():
            self._look_before_writing()
            self._live.write(head, entry, shelved=shelved)
        is_mirrored = rotation.mirror(self.folder, self._live.save)
        if rotation.is_due(before, self._backed_up):
            with suppress(OSError):  # The change is saved, and the next one tries again.
                rotation.keep(self.folder, before, "backup")
                rotation.thin_out(self.folder, self._live.save)
                self._backed_up = before
        elif is_mirrored:
            discard(path_as_text(self.folder, rotation.copy_name(before, "latest")))

    def _look_before_writing(self) -> None:
        """Refuse if another program has saved here, since a lock does not reach another machine and can be deleted.

        The usual cost is one read and two listings.
        """
        folder, ours, sitting = self.folder, self._live.save, self._live.sitting
        names = {name for place in (folder, self._backups) for name in names_in(place) if sitting not in name}
        is_ours = has_content(self._live_path, ours.data)
        if is_ours and names <= self._seen:
            return
        found = Survey(folder, ours)
        others = [each.save for each in found.tips if each.save.stamp != ours.stamp]
        if others or self._live_path in found.old:
            if any(other.about.id != self.id for other in others):
                raise Refusal(f"{_NOT_SAVED}: another campaign's save is now in this folder. Close this one.")
            rotation.mirror(folder, ours)
            raise Refusal(
                f"{_NOT_SAVED}: this campaign has been played elsewhere since it was opened here. "
                "Close it and open it again. Nothing from either place is lost."
            )
        if not is_ours and folder.is_dir() and not (found.live and found.live.stamp == ours.stamp):
            self.notify(make_way(found, ours))
        self._seen = set() if found.unreadable else names  # A file that is half here needs another look.

    def entry(self, seq: int) -> JournalEntry:
        """With its patch, for undo."""
        return pages.find_entry(self.folder, self._live.save, seq)

    def newest_first(self) -> Iterator[JournalEntry]:
        """The log as it is now, without patches. Later commits do not disturb it, even from another thread."""
        return map(self._minding_gaps, pages.newest_first(self.folder, self._live.save))

    def _minding_gaps(self, entry: JournalEntry) -> JournalEntry:
        if entry.is_gap:
            self._arrivals.expect(f"The log at {entry.seq}", partial(self._has_entry, entry.seq))
        return entry

    def _has_entry(self, seq: int) -> bool:
        return bool(next(page for page in pages.pages_of(self.folder, self._live.save) if page.first <= seq).entries)

    def shelve(self, items: Iterable[bytes]) -> None:
        """Keep pieces of JSON in files at once, which a state can then refer to by their `shelf_id`."""
        with self._saving():
            self._shelf.put(items)

    def unshelve(self, key: ShelfId) -> bytes:
        """What a shelf id stands for. If that is `Missing`, `take_arrivals` looks out for it."""
        try:
            return self._shelf.get(key)
        except Missing:
            self._arrivals.expect(key, partial(self._shelf.has, key))
            raise

    def has_shelved(self, key: ShelfId) -> bool:
        return self._shelf.has(key)

    def take_arrivals(self) -> bool:
        """Whether anything that was found missing has come since the last call. Notices of its absence are dropped."""
        come = self._arrivals.take()
        if come:
            stale = (*come, NOT_ARRIVED)
            self._notices = [notice for notice in self._notices if not any(each in notice for each in stale)]
        return bool(come)

    def rules_file(self) -> str | None:
        """Where on this machine the campaign's own ruleset was read from."""
        return sources.recall(self.id, self.head.state.ruleset)

    def remember_rules_file(self, path: str) -> None:
        sources.remember(self.id, self.head.state.ruleset, path)

    def close(self) -> None:
        """Unused files are deleted only now, when nobody is waiting for a turn."""
        lock, self._lock, save = self._lock, None, self._live.save
        if lock is None:
            return
        with lock, suppress(OSError, Refusal):
            if save.stamp != self._opened_at:
                from session_tui.storage.recovery import reclaiming

                if reclaiming.is_due(self.folder, save) and has_content(self._live_path, save.data):
                    reclaiming.reclaim(self.folder, save)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _saving(self) -> Iterator[None]:
        if not self._lock:
            raise Refusal("This campaign has been closed. Open it again to change it.")
        try:
            with refusing(f"{_NOT_SAVED}.", self.folder):
                yield
        except UnicodeEncodeError:
            raise Refusal(f"{_NOT_SAVED}: it has a broken character in it.") from None
