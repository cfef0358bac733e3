"""TinyDB, made safe to kill. Its stock storage overwrites the file in place, and once for every operation."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw
from tinydb.middlewares import Middleware
from tinydb.storages import Storage
from tinydb.table import Document

from session_tui.errors import Refusal
from session_tui.files import path_as_text, write_atomically, write_new
from session_tui.storage.format.checksum import with_checksum
from session_tui.storage.format.layout import MAX_FILE, tables_in

StoredTables = dict[str, dict[str, Any]]


def document(doc_id: int, record: object) -> Document:
    """The record with its fields already encoded, so that every later write only copies them."""
    return Document(msgspec.json.decode(msgspec.json.encode(record), type=dict[str, Raw]), doc_id)


def write_file(folder: Path, name: str, data: bytes) -> None:
    """Write one of a campaign's files. What a crash leaves is all in its top folder, which is quick to sweep."""
    if len(data) > MAX_FILE:
        raise Refusal(f"That is too much to save: no file of a campaign may pass {MAX_FILE >> 20} MB.")
    folder.stat()  # If it was moved or its drive was pulled, making it again would split the campaign in two.
    write_atomically(folder / name, data, scratch=folder)


def write_copy(folder: Path, name: str, data: bytes) -> bool:
    """Write a second copy, and say whether it worked. It is not synced: whatever interrupts it spares the first."""
    with suppress(OSError):
        try:
            write_new(path_as_text(folder, name), data)
        except (FileNotFoundError, FileExistsError):
            path = folder / name
            folder.stat()
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)  # Writing in place would follow a link in a stranger's save.
            write_new(path, data)
        return True
    return False


class AtomicStorage(Storage):
    """One file of a campaign, which each write replaces whole."""

    def __init__(self, folder: Path, name: str, data: bytes) -> None:
        self._folder, self._name = folder, name
        self.data = data
        """The file's content."""

    def read(self) -> StoredTables:
        return tables_in(self.data)

    def write(self, data: StoredTables) -> None:
        encoded = with_checksum(msgspec.json.encode(data))
        write_file(self._folder, self._name, encoded)
        self.data = encoded


class Transactions(Middleware):
    """Turns any number of inserts and removals into one write, or none.

    TinyDB's `update` alters documents in place and its `search` keeps results, so neither could be rolled back.
    """

    def __init__(self) -> None:
        super().__init__(AtomicStorage)
        self._tables: StoredTables | None = None

    def read(self) -> StoredTables:
        if self._tables is None:
            self._tables = self.storage.read() or {}
        return self._tables

    def write(self, data: StoredTables) -> None:
        self._tables = data

    @contextmanager
    def transaction(self) -> Iterator[None]:
        before = dict(self.read())
        try:
            yield
            self.storage.write(self.read())
        except BaseException:
            self._tables = before
            raise
