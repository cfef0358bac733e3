"""Writing the live file, which holds the state and the newest entries, and sealing older entries into pages."""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import asdict
from tinydb import TinyDB
from tinydb.table import Document

from session_tui.errors import Refusal
from session_tui.game.journal import Head, JournalEntry
from session_tui.game.model.records import shelf_id
from session_tui.storage.format.database import Transactions, document
from session_tui.storage.format.descent import Stamp, continued, new_sitting, upgrade_of
from session_tui.storage.format.layout import (
    FORMAT,
    LIVE,
    ONLY,
    SHELF,
    About,
    Damage,
    Save,
    WaitingItem,
    check_coherent,
    entries_in,
    harmless,
    patch_in,
    waiting_in,
)
from session_tui.storage.format.pages import write_page
from session_tui.storage.format.shelf import Shelf, fits_a_pack
from session_tui.structs import replace

PAGE_BYTES = 32 * 2**10
WAITING_BYTES = 64 * 2**10
"""Small shelf items wait in the live file. So they sync with the save that needs them, and make no file each."""

# Patches have a table of their own, so that reading the log skips them.
_LOG_TABLES = ("log", "undo")


class LiveFile:
    """One sitting's writer. It trusts its caller to have looked at what it replaces."""

    def __init__(self, folder: Path, save: Save) -> None:
        self.save = save
        self.sitting = new_sitting()
        self.shelf = Shelf(folder, waiting_in(save.data))
        self._folder = folder
        self._writes = Transactions()
        self._database = TinyDB(folder, LIVE, save.data, storage=self._writes)

    def write(
        self, head: Head, entry: JournalEntry | None = None, about: About | None = None, shelved: Sequence[bytes] = ()
    ) -> None:
        """Save the head, its entry and what it has shelved. All reach the disk, or an error says that none did."""
        about = about or self.save.about
        with self._writes.transaction():
            still_waiting = self._shelve(shelved, with_page=self._seal_if_full())
            if entry:
                self._append(head, entry)
            first_entry = head.seq + 1 - len(self._writes.read().get("log", ()))
            descent = continued(about.descent, self._stamp(head), first_entry)
            about = replace(about, format=FORMAT, saved=time.time(), descent=descent)
            self._set("campaign", about)
            self._set("head", head)
        self.save, self.shelf.waiting = Save(about, head, self._writes.data), still_waiting

    def _stamp(self, head: Head) -> Stamp:
        """An upgrade on opening is no play, so every machine gives it the same stamp, and no histories part there."""
        if head.seq and head.upgraded_at == head.seq and self.save.stamp.sitting != self.sitting:
            return upgrade_of(self.save.stamp)
        return Stamp(head.seq, self.sitting)

    def _shelve(self, items: Sequence[bytes], with_page: bool) -> Mapping[str, bytes]:
        """Let small items wait, and give all that then do. They go to the shelf when they are many, or with a page."""
        before = self.shelf.waiting
        if not items and not (with_page and before):
            return before
        table = self._database.table(SHELF)
        small: dict[str, bytes] = {shelf_id(data): data for data in items if _can_wait(data)}
        large = [data for data in items if not _can_wait(data)]
        together = {**before, **small}
        if with_page or sum(map(len, together.values())) > WAITING_BYTES:
            self.shelf.put([*together.values(), *large])
            table.truncate()
            return {}
        self.shelf.put(large)
        for number, key in enumerate((key for key in small if key not in before), len(table) + 1):
            table.insert(document(number, WaitingItem(key, small[key].decode())))
        return together

    def _set(self, name: str, record: About | Head) -> None:
        table = self._database.table(name)
        table.truncate()
        table.insert(Document(asdict(record), ONLY))

    def _append(self, head: Head, entry: JournalEntry) -> None:
        documents = {"log": document(entry.seq, replace(entry, patch=None))}
        if entry.patch:
            documents["undo"] = document(entry.seq, entry.patch)
        _check_readable(documents, head)
        for name, fields in documents.items():
            self._database.table(name).insert(fields)

    def _seal_if_full(self) -> bool:
        """Move the log to a page if it has grown long, and say whether it had."""
        # A page holds only entries that are saved already, so it does no harm if the live write never follows.
        log, undo = (self._writes.read().get(name, {}) for name in _LOG_TABLES)
        if len(self.save.data) < PAGE_BYTES or len(msgspec.json.encode([log, undo])) < PAGE_BYTES:
            return False
        write_page(self._folder, self.save.about, log, undo)
        for name in _LOG_TABLES:
            self._database.table(name).truncate()
        return True


def _can_wait(data: bytes) -> bool:
    """Whether a shelf item is small, and would be read back from the live file as the very same bytes."""
    quoted = msgspec.json.encode(data.decode())
    return fits_a_pack(data) and harmless(quoted) == quoted


def _check_readable(documents: dict[str, Document], head: Head) -> None:
    """A value that can be written but not read, such as infinity, would leave the campaign unable to open."""
    data = msgspec.json.encode({name: {head.seq: fields} for name, fields in documents.items()})
    try:
        entries_in(data, head.seq)
        patch_in(data, head.seq)
        check_coherent(head.state)
    except Damage as damage:
        raise Refusal(f"That cannot be saved, so nothing has changed: it {damage}.") from None
