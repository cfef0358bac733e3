"""The save format: a campaign's files, their tables, and reading them with suspicion."""

import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from session_tui.errors import Refusal
from session_tui.game.journal import Head, JournalEntry
from session_tui.game.model import earlier
from session_tui.game.model.records import shelf_id
from session_tui.game.patch import Patch, apply
from session_tui.game.state import COLLECTIONS, State
from session_tui.storage.format.checksum import matches_checksum, with_checksum, without_checksum
from session_tui.storage.format.coherence import contradiction
from session_tui.storage.format.descent import Descent, Stamp
from session_tui.structs import replace
from session_tui.text import clean

FORMAT = 3

LIVE = "campaign.json"
PAGES = "log"
UNDO = "undo"
SHELF = "shelf"
BACKUPS = "backups"
DAMAGED = "damaged"
LOCK = "lock"

ONLY = 1
"""The document id in a table that has one document."""
MAX_FILE = 64 * 2**20
MAX_NAME = 100
CHANGED = "is not as session-tui wrote it"

T = TypeVar("T")

_MALFORMED = (msgspec.MsgspecError, ValueError, RecursionError)
# Terminal controls as JSON spells them. An escaped backslash is matched too, so that it is never taken apart.
_ESCAPED_CONTROL = re.compile(rb"\\(?:\\|[bfr]|u00(?:[0189][0-9a-fA-F]|7[fF]))")
_BARE_CONTROL = re.compile(rb"\xc2[\x80-\x9f]")
_REPLACEMENT = "�".encode()


class Damage(Exception):
    """A file is not as it was written. The message completes "The file ..."."""


class Newer(Refusal):
    """A later version of the program wrote the file."""


class About(Struct, frozen=True):
    """What a file says of its campaign and of itself."""

    format: Annotated[int, Meta(ge=1)]
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    saved: Annotated[float, Meta(ge=0, lt=2**34)]
    """In epoch seconds. The file's own time does not survive being copied."""
    descent: Descent = ()
    declined: tuple[Stamp, ...] = ()
    """How far each sitting had got, in the histories that the GM has set aside."""

    @property
    def stamp(self) -> Stamp:
        return self.descent[-1]


class Save(Struct, frozen=True):
    """A live file or a backup of one, found to be sound."""

    about: About
    head: Head
    data: bytes

    @property
    def stamp(self) -> Stamp:
        return self.about.stamp


class _Version(Struct):
    format: int


class _Versions(Struct):
    campaign: dict[int, _Version]


class _Abouts(Struct):
    campaign: dict[int, About]


class _Heads(Struct):
    head: dict[int, Head]


class _PlainHeads(Struct):
    head: dict[int, dict[str, Any]]


class _Log(Struct):
    log: dict[int, JournalEntry] = {}


class WaitingItem(Struct, frozen=True):
    """A shelf item that is still in the live file."""

    id: str
    content: str
    """Its JSON as a string, whose bytes survive an editor that lays the file out anew."""


class _Waiting(Struct):
    shelf: dict[int, WaitingItem] = {}


class _Patches(Struct):
    undo: dict[int, Patch] = {}


def read_file(path: Path) -> bytes:
    try:
        found = path.stat()
        if not S_ISREG(found.st_mode):
            raise Damage("is missing")
        if found.st_size > MAX_FILE:
            raise Damage(f"is larger than {MAX_FILE >> 20} MB")
        with path.open("rb", buffering=0) as file:
            return file.readall()
    except (FileNotFoundError, NotADirectoryError):
        raise Damage("is missing") from None
    except OSError as error:
        raise Damage(f"cannot be read ({error.strerror})") from None


def harmless(content: bytes) -> bytes:
    """Typed text is cleaned as it comes in, but a save from a stranger could hold codes that work a terminal."""
    data = _BARE_CONTROL.sub(_REPLACEMENT, content)
    return _ESCAPED_CONTROL.sub(lambda found: found[0] if found[0] == b"\\\\" else _REPLACEMENT, data)


def decode(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError as error:
        raise Damage(f"holds something that it should not ({clean(str(error))[:200]})") from None
    except _MALFORMED:
        raise Damage("is cut short or garbled") from None


def about_in(data: bytes) -> About:
    # Every format keeps its number in this place, whatever else it changes.
    version = _only(decode(data, _Versions).campaign).format
    # The number may itself be the digit that was damaged.
    mended = (data.replace(b'"format":%d' % version, b'"format":%d' % (known + 1), 1) for known in range(FORMAT))
    if version > FORMAT and not any(map(matches_checksum, mended)):
        raise Newer(
            f"This campaign was saved by a newer session-tui (format {version}; this one reads {FORMAT}). "
            "Upgrade session-tui to open it."
        )
    about = _only(decode(data, _Abouts).campaign)
    return replace(about, name=clean(about.name)[:MAX_NAME])


def compose(about: About, **tables: Mapping[Any, object]) -> bytes:
    return with_checksum(msgspec.json.encode({"campaign": {ONLY: about}} | tables))


def checked(content: bytes) -> tuple[About, bytes]:
    """A file's `About`, and its content made `harmless`. A wrong checksum is Damage."""
    content = content.removeprefix(BOM_UTF8).strip()
    data = harmless(content)
    about = about_in(data)
    if not matches_checksum(content):
        raise Damage(CHANGED)
    _check_descent(about)
    return about, data if data == content else with_checksum(without_checksum(data))


def read_save(path: Path) -> Save:
    return parse_save(read_file(path))


def parse_save(content: bytes) -> Save:
    return whole_save(*checked(content))


def read_edited(path: Path) -> Save:
    """A live file with every check but its checksum."""
    data = harmless(read_file(path).removeprefix(BOM_UTF8))
    about = about_in(data)
    _check_descent(about)
    save = whole_save(about, data)
    # An editor may have sorted the keys. Applying no change to a collection puts it back in its order.
    apply(save.head.state, {name: {} for name in COLLECTIONS})
    return save


def _check_descent(about: About) -> None:
    if not about.descent:
        raise Damage("has no line of descent")


def whole_save(about: About, data: bytes) -> Save:
    """The save in a file, if its tables agree. If an earlier release wrote it, its head is marked as such."""
    head = _only(decode(data if about.format >= FORMAT else _with_modern_effects(data), _Heads).head)
    if about.descent and about.stamp.seq != head.seq:
        raise Damage("disagrees with its line of descent")
    if not entries_in(data, head.seq) and head.seq:
        raise Damage("has no log")
    tables = tables_in(data)
    if tables.get("undo", {}).keys() - tables.get("log", {}).keys():
        raise Damage("has an undo record without an entry")
    check_coherent(head.state)
    waiting_in(data)
    return Save(about, head if about.format >= FORMAT else replace(head, content_format=about.format), data)


def _with_modern_effects(data: bytes) -> bytes:
    """The head table of a file of an earlier format, in today's form. The file's own bytes are left as they are."""
    head = _only(decode(data, _PlainHeads).head)
    with suppress(AttributeError, KeyError, TypeError):  # Decoding it as a head says better what is wrong.
        earlier.modernize(head["state"])
    return msgspec.json.encode({"head": {ONLY: head}})


def check_coherent(state: State) -> None:
    if wrong := contradiction(state):
        raise Damage(f"holds {wrong}")


def tables_in(data: bytes) -> dict[str, dict[str, dict[str, Raw]]]:
    """As TinyDB sees the file, with each document's fields left encoded. The checksum is left out."""
    tables = decode(data, dict[str, dict[int, dict[str, Raw]]])
    tables.pop("checksum", None)
    return {name: {str(doc_id): fields for doc_id, fields in table.items()} for name, table in tables.items()}


def entries_in(data: bytes, last: int) -> list[JournalEntry]:
    """The entries of a page or live file that should end at `last`, newest first and without their patches."""
    log = decode(data, _Log).log
    expected = range(last, max(last - len(log), 0), -1)
    entries = [entry for seq in expected if (entry := log.get(seq)) and entry.seq == seq]
    if len(entries) != len(log):
        raise Damage("has its log out of order")
    return entries


def waiting_in(data: bytes) -> dict[str, bytes]:
    """The shelf items in a live file or in a copy of one, by id."""
    items = {item.id: item.content.encode() for item in decode(data, _Waiting).shelf.values()}
    if any(shelf_id(content) != key for key, content in items.items()):
        raise Damage("has a change in its shelf table, which cannot be edited")
    return items


def undo_seqs_in(data: bytes) -> set[int]:
    return set(map(int, tables_in(data).get("undo", ())))


def patch_in(data: bytes, seq: int) -> Patch | None:
    patch = decode(data, _Patches).undo.get(seq)
    if patch:
        try:
            for side in (patch.before, patch.after):
                earlier.modernize(side)
                apply(State(ruleset=""), side)
        except (*_MALFORMED, KeyError, AttributeError, TypeError) as error:
            raise Damage(f"holds a change that makes no sense ({clean(str(error))[:200]})") from None
    return patch


def _only(table: dict[int, T]) -> T:
    if list(table) != [ONLY]:
        raise Damage("is not a campaign's")
    return table[ONLY]
