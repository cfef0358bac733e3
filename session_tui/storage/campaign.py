"""An open campaign: the one thing that writes to its folder."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from session_tui.errors import Refusal
from session_tui.files import shown, trouble
from session_tui.game.journal import Entry, Head
from session_tui.storage import pages, rotation, shelf
from session_tui.storage.layout import LIVE, Damage, Save, read_save
from session_tui.storage.live import LiveFile
from session_tui.storage.lock import take_lock


def read_live(folder: Path) -> Save:
    try:
        return read_save(folder / LIVE)
    except Damage as damage:
        raise Refusal(
            f"This campaign's save is damaged: {LIVE} {damage}. It has been left as it is. "
            f'To go back to the newest backup, run: session-tui restore "{shown(folder)}"'
        ) from None


class Campaign:
    def __init__(self, folder: Path, save: Save, lock: ExitStack) -> None:
        self.folder = folder
        self.name = save.about.name
        self.id = save.about.id
        self._live = LiveFile(folder, save)
        self._lock: ExitStack | None = lock
        self._backed_up: Save | None = None
        self._notices: list[str] = []

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    @classmethod
    def open(cls, folder: Path) -> Self:
        folder = folder.absolute()
        with take_lock(folder) as lock:
            return cls(folder, read_live(folder), lock.pop_all())

    @property
    def head(self) -> Head:
        return self._live.save.head

    def commit(self, head: Head, entry: Entry) -> None:
        """Save the next entry and where it leaves the campaign, in one write. After a Refusal, nothing has changed."""
        before = self._live.save
        if not head.seq == entry.seq == before.head.seq + 1:
            raise ValueError(f"Entry {entry.seq} with head {head.seq} does not follow {before.head.seq}")
        with self._saving():
            self._live.write(head, entry)
        rotation.mirror(self.folder, self._live.save)
        if rotation.is_due(before, self._backed_up):
            with suppress(OSError):  # The change is saved, and the next one tries again.
                rotation.back_up(self.folder, before)
                rotation.thin_out(self.folder)
                self._backed_up = before

    def entry(self, seq: int) -> Entry:
        """With its patch, for undo."""
        return pages.find_entry(self.folder, self._live.save, seq)

    def newest_first(self) -> Iterator[Entry]:
        """The log as it is now, without patches. Later commits do not disturb it, even from another thread."""
        return pages.newest_first(self.folder, self._live.save)

    def shelve(self, data: bytes) -> str:
        """Keep a piece of JSON for good, and give the id that a state can refer to it by."""
        with self._saving():
            return shelf.shelve(self.folder, data)

    def unshelve(self, key: str) -> bytes:
        return shelf.unshelve(self.folder, key)

    def close(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _saving(self) -> Iterator[None]:
        if not self._lock:
            raise Refusal("This campaign has been closed. Open it again to change it.")
        try:
            yield
        except OSError as error:
            raise Refusal(f"That was not saved, so nothing has changed. {trouble(error, self.folder)}") from None
        except UnicodeEncodeError:
            raise Refusal("That was not saved, so nothing has changed: it has a broken character in it.") from None
