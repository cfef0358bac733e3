"""Things that never change, such as a bestiary, kept out of the live file and named by their content."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from session_tui.errors import Missing, Refusal
from session_tui.game.model.records import shelf_id
from session_tui.storage.format import twins
from session_tui.storage.format.layout import FORMAT, SHELF, Damage, read_file

ADVICE = (
    "If the campaign's folder is still syncing, wait and try again. "
    "If it is lost for good, the GM can close the campaign and run: session-tui verify NAME --give-up"
)
NOT_ARRIVED = f"Something on the campaign's shelf has not arrived, or is damaged. {ADVICE}"
"""It names no item, so that the notices of several are one."""
MAX_PACKED_ITEM = 2**16
MAX_IN_PACK = 500

_ID = re.compile("[0-9a-f]{32}")
_FILE = re.compile(r"(pack-)?([0-9a-f]{32})\.json")
# TinyDB files around the very bytes that were given, since the id depends on every one of them.
_LOOSE = b'{"shelf":{"1":{"format":%d,"content":%s}}}'
_PACKED = b'"%d":{"format":%d,"id":"%s","content":%s}'
_PACKED_LINE = re.compile(rb'"id":"([0-9a-f]{32})","content":(.*)\},?\r?$', re.MULTILINE)


class Shelf:
    """One campaign's shelf. An item has a file of its own, or one line of a pack, or still waits in the live file."""

    def __init__(self, folder: Path, waiting: Mapping[str, bytes] | None = None) -> None:
        self.waiting = waiting or {}
        """The items in the live file, by id. It is replaced whole, since a search's thread may be reading it."""
        self._folder = folder
        self._packed: dict[str, bytes] = {}
        self._packs_read: set[str] = set()

    def put(self, items: Iterable[bytes]) -> None:
        """Write the items to files. What is there already is written again, which mends it."""
        distinct = dict.fromkeys(items)
        small = list(filter(fits_a_pack, distinct))
        if len(small) == 1:
            small = []
        for data in distinct.keys() - small:
            twins.write(self._folder, f"{SHELF}/{shelf_id(data)}.json", _LOOSE % (FORMAT, data))
        for start in range(0, len(small), MAX_IN_PACK):
            numbered = enumerate(small[start : start + MAX_IN_PACK], 1)
            lines = (_PACKED % (number, FORMAT, shelf_id(data).encode(), data) for number, data in numbered)
            pack = b'{"shelf":{\n%s\n}}' % b",\n".join(lines)
            twins.write(self._folder, f"{SHELF}/pack-{shelf_id(pack)}.json", pack)

    def get(self, key: str) -> bytes:
        if not _ID.fullmatch(key):
            raise Refusal("This save refers to something on its shelf that cannot exist. Try session-tui restore.")
        if data := self.waiting.get(key) or self._packed.get(key):
            return data
        name = f"{SHELF}/{key}.json"
        try:
            if not (self._folder / name).exists() and (data := self._from_a_pack(key)):
                return data
            return twins.read(self._folder, name, partial(items_of, name))[key]
        except Damage:
            if data := self._from_a_pack(key):
                return data
            raise Missing(NOT_ARRIVED) from None

    def _from_a_pack(self, key: str) -> bytes | None:
        """The newest pack is read first, since it is the likeliest to hold what the state refers to."""
        unread = [name for name in self.files() if _is_pack(name) and name not in self._packs_read]
        for pack in sorted(unread, key=self._written, reverse=True):
            if key in self._packed:
                break
            try:
                self._packed.update(twins.read(self._folder, pack, partial(items_of, pack)))
                self._packs_read.add(pack)
            except Damage:  # It may be half here, so it is read again next time.
                self._packed.update(self._sound_lines(pack))
        return self._packed.get(key)

    def _written(self, name: str) -> float:
        with suppress(OSError):
            return (self._folder / name).stat().st_mtime
        return 0

    def has(self, key: str) -> bool:
        with suppress(Refusal):
            self.get(key)
            return True
        return False

    def files(self) -> list[str]:
        return sorted(f"{SHELF}/{name}" for name in twins.names(self._folder, SHELF) if _FILE.fullmatch(name))

    def items_in(self, name: str) -> dict[str, bytes]:
        """Those that can be read. If both copies of a pack are damaged, each still has its sound lines."""
        with suppress(Damage):
            return twins.read(self._folder, name, partial(items_of, name))
        return self._sound_lines(name)

    def _sound_lines(self, name: str) -> dict[str, bytes]:
        items: dict[str, bytes] = {}
        for each in twins.both(name):
            with suppress(Damage):
                lines = _lines(read_file(self._folder / each))
                items.update((key, data) for key, data in lines if shelf_id(data) == key)
        return items


def fits_a_pack(data: bytes) -> bool:
    return len(data) <= MAX_PACKED_ITEM and b"\n" not in data


def items_of(name: str, content: bytes) -> dict[str, bytes]:
    """By their ids, from a file of the shelf. Its name is its checksum."""
    key = name.removesuffix(".json")[-32:]
    data = content if _is_pack(name) else content.partition(b'"content":')[2].rstrip().removesuffix(b"}}}")
    if shelf_id(data) != key:
        raise Damage("is cut short or garbled")
    return dict(_lines(data)) if _is_pack(name) else {key: data}


def _is_pack(name: str) -> bool:
    return name.startswith(f"{SHELF}/pack-")


def _lines(pack: bytes) -> Iterator[tuple[str, bytes]]:
    return ((found[1].decode(), found[2]) for found in _PACKED_LINE.finditer(pack))
