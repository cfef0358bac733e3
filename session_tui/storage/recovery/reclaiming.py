"""Deleting what no save can use: undo records beyond reach, and shelf files that nothing refers to."""

import time
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from session_tui.game.losses import missing_parts
from session_tui.game.model.ids import ShelfId
from session_tui.game.model.records import shelf_ids_in
from session_tui.storage.format import pages, rotation, twins
from session_tui.storage.format.checksum import matches_checksum, with_checksum
from session_tui.storage.format.database import write_copy
from session_tui.storage.format.layout import (
    BACKUPS,
    FORMAT,
    ONLY,
    UNDO,
    Damage,
    Save,
    decode,
    read_file,
    undo_seqs_in,
    waiting_in,
)
from session_tui.storage.format.lineage import Lineage
from session_tui.storage.format.shelf import Shelf
from session_tui.storage.recovery.survey import conflicted_copies, read_if_sound

EVERY_ENTRIES = 500
EVERY_SECONDS = 86_400
GRACE_SECONDS = 30 * 86_400
"""How long a shelf file stays unused before it goes. The save that needs it may be on a machine yet to sync."""

_NOTES = f"{BACKUPS}/unused.json"


class _Sweep(Struct):
    """The note that one reclaiming leaves for the next."""

    format: int = FORMAT
    time: float = 0
    seq: int = 0
    unused: dict[str, float] = {}
    """When each shelf file was first found unused."""


class _Sweeps(Struct):
    sweep: dict[int, _Sweep]


def is_due(folder: Path, save: Save) -> bool:
    last = _last_sweep(folder)
    return abs(save.head.seq - last.seq) >= EVERY_ENTRIES or abs(time.time() - last.time) >= EVERY_SECONDS


def reclaim(folder: Path, save: Save) -> int:
    """The bytes freed. Every backup and every history keeps all that it could use."""
    reach, wanted = {*save.head.undo, *save.head.redo}, _referred_to(save)
    for path in (*(copy.path for copy in rotation.copies(folder)), *conflicted_copies(folder)):
        if other := read_if_sound(path):
            reach.update(other.head.undo, other.head.redo)
            wanted |= _referred_to(other)
    lineage, spent = Lineage(folder, save), []
    for stamp in pages.page_stamps(folder, UNDO):
        with suppress(Damage):
            data = pages.read_undo(folder, stamp)
            if reach.isdisjoint(undo_seqs_in(data)) and lineage.includes(stamp):
                spent.append(pages.page_name(stamp, UNDO))
            else:
                wanted |= shelf_ids_in(data)
    now, before = time.time(), _last_sweep(folder).unused
    shelf = Shelf(folder, waiting_in(save.data))
    # A missing part may be all that refers to a file.
    is_whole = not missing_parts(save.head.state, shelf.get, shelf.has)
    unused = {name: before.get(name, now) for name in _unused_shelf_files(shelf, wanted)} if is_whole else {}
    for name in [name for name, since in unused.items() if now - since >= GRACE_SECONDS]:
        spent += twins.both(name)
        del unused[name]
    notes = msgspec.json.encode({"sweep": {ONLY: _Sweep(FORMAT, now, save.head.seq, unused)}})
    write_copy(folder, _NOTES, with_checksum(notes))
    return sum(_delete(folder / name) for name in spent)


def _referred_to(save: Save) -> set[ShelfId]:
    return shelf_ids_in(b"".join((save.data, *waiting_in(save.data).values())))


def _unused_shelf_files(shelf: Shelf, wanted: set[ShelfId]) -> list[str]:
    """An item may refer to others. A file of which nothing can be read is left for someone to look at."""
    files = {name: {key: shelf_ids_in(data) for key, data in shelf.items_in(name).items()} for name in shelf.files()}
    refers = {key: keys for items in files.values() for key, keys in items.items()}
    waiting = list(wanted)
    while waiting:
        more = refers.get(waiting.pop(), set()) - wanted
        wanted.update(more)
        waiting += more
    return [name for name, items in files.items() if items and wanted.isdisjoint(items)]


def _last_sweep(folder: Path) -> _Sweep:
    with suppress(Damage):
        if matches_checksum(data := read_file(folder / _NOTES)):
            return decode(data, _Sweeps).sweep.get(ONLY, _Sweep())
    return _Sweep()


def _delete(path: Path) -> int:
    with suppress(OSError):
        size = path.stat().st_size
        path.unlink()
        return size
    return 0
