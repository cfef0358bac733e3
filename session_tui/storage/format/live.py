"""Writing the live file, which holds the state and the newest entries, and sealing older entries into pages."""

import time
from pathlib import Path

import msgspec
from msgspec.structs import asdict
from tinydb import TinyDB
from tinydb.table import Document

from session_tui.errors import Refusal
from session_tui.game.journal import Entry, Head
from session_tui.storage.format.database import Transactions, document
from session_tui.storage.format.descent import Stamp, continued, new_sitting
from session_tui.storage.format.layout import (
    FORMAT,
    LIVE,
    ONLY,
    About,
    Damage,
    Save,
    check_coherent,
    entries_in,
    patch_in,
)
from session_tui.storage.format.pages import write_page
from session_tui.structs import replace

PAGE_BYTES = 32 * 2**10

# Patches have a table of their own, so that reading the log skips them.
_LOG_TABLES = ("log", "undo")


class LiveFile:
    """One sitting's writer. It trusts its caller to have looked at what it replaces."""

    def __init__(self, folder: Path, save: Save) -> None:
        self.save = save
        self.sitting = new_sitting()
        self._folder = folder
        self._writes = Transactions()
        self._database = TinyDB(folder, LIVE, save.data, storage=self._writes)

    def write(self, head: Head, entry: Entry | None = None, about: About | None = None) -> None:
        """All of it reaches the disk, or an OSError or Refusal says that none did."""
        about = about or self.save.about
        with self._writes.transaction():
            self._seal_if_full()
            if entry:
                self._append(head, entry)
            first_entry = head.seq + 1 - len(self._writes.read().get("log", ()))
            descent = continued(about.descent, Stamp(head.seq, self.sitting), first_entry)
            about = replace(about, format=FORMAT, saved=time.time(), descent=descent)
            self._set("campaign", about)
            self._set("head", head)
        self.save = Save(about, head, self._writes.data)

    def _set(self, name: str, record: About | Head) -> None:
        table = self._database.table(name)
        table.truncate()
        table.insert(Document(asdict(record), ONLY))

    def _append(self, head: Head, entry: Entry) -> None:
        documents = {"log": document(entry.seq, replace(entry, patch=None))}
        if entry.patch:
            documents["undo"] = document(entry.seq, entry.patch)
        _check_readable(documents, head)
        for name, fields in documents.items():
            self._database.table(name).insert(fields)

    def _seal_if_full(self) -> None:
        # A page holds only entries that are saved already, so it does no harm if the live write never follows.
        log, undo = (self._writes.read().get(name, {}) for name in _LOG_TABLES)
        if len(self.save.data) >= PAGE_BYTES and len(msgspec.json.encode([log, undo])) >= PAGE_BYTES:
            write_page(self._folder, self.save.about, log, undo)
            for name in _LOG_TABLES:
                self._database.table(name).truncate()


def _check_readable(documents: dict[str, Document], head: Head) -> None:
    """A value that can be written but not read, such as infinity, would leave the campaign unable to open."""
    data = msgspec.json.encode({name: {head.seq: fields} for name, fields in documents.items()})
    try:
        entries_in(data, head.seq)
        patch_in(data, head.seq)
        check_coherent(head.state)
    except Damage as damage:
        raise Refusal(f"That cannot be saved, so nothing has changed: it {damage}.") from None
