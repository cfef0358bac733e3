"""The save format: a campaign's files, their tables, and reading them with suspicion."""

import re
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from session_tui.errors import Refusal
from session_tui.game.journal import Entry, Head
from session_tui.game.patch import Patch, apply
from session_tui.game.state import State
from session_tui.storage.coherence import contradiction
from session_tui.structs import replace
from session_tui.text import clean

FORMAT = 1

LIVE = "campaign.json"
PAGES = "log"
SHELF = "shelf"
BACKUPS = "backups"
DAMAGED = "damaged"
LOCK = "lock"

ONLY = 1
"""The document id in a table that has one document."""
MAX_FILE = 64 * 2**20
MAX_NAME = 100

T = TypeVar("T")

_MALFORMED = (msgspec.MsgspecError, ValueError, RecursionError)
# Terminal controls as JSON spells them. An escaped backslash is matched too, so that it is never taken apart.
_ESCAPED_CONTROL = re.compile(rb"\\(?:\\|[bfr]|u00(?:[0189][0-9a-fA-F]|7[fF]))")
_BARE_CONTROL = re.compile(rb"\xc2[\x80-\x9f]")
_REPLACEMENT = "�".encode()


class Damage(Exception):
    """A file is not as it was written. The message completes "The file ..."."""


class Newer(Refusal):
    pass


class About(Struct, frozen=True):
    format: Annotated[int, Meta(ge=1)]
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    saved: Annotated[float, Meta(ge=0, lt=2**34)]
    """In epoch seconds. The file's own time does not survive being copied."""


class Save(Struct, frozen=True):
    """A live file or a backup of one, found to be sound."""

    about: About
    head: Head
    data: bytes


class _Version(Struct):
    format: int


class _Versions(Struct):
    campaign: dict[int, _Version]


class _Cover(Struct):
    campaign: dict[int, About]


class _Heads(Struct):
    head: dict[int, Head]


class _Log(Struct):
    log: dict[int, Entry] = {}


class _Patches(Struct):
    undo: dict[int, Patch] = {}


def read_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Damage("is missing")
        if path.stat().st_size > MAX_FILE:
            raise Damage(f"is larger than {MAX_FILE >> 20} MB")
        return path.read_bytes()
    except OSError as error:
        raise Damage(f"cannot be read ({error.strerror})") from None


def read_harmless(path: Path) -> bytes:
    """Typed text is cleaned as it comes in, but a save from a stranger could hold codes that work a terminal."""
    data = _BARE_CONTROL.sub(_REPLACEMENT, read_file(path))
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
    if version > FORMAT:
        raise Newer(
            f"This campaign was saved by a newer session-tui (format {version}; this one reads {FORMAT}). "
            "Upgrade session-tui to open it."
        )
    about = _only(decode(data, _Cover).campaign)
    return replace(about, name=clean(about.name)[:MAX_NAME])


def read_save(path: Path) -> Save:
    data = read_harmless(path)
    about = about_in(data)
    head = _only(decode(data, _Heads).head)
    if not entries_in(data, head.seq) and head.seq:
        raise Damage("has no log")
    tables = tables_in(data)
    if tables.get("undo", {}).keys() - tables.get("log", {}).keys():
        raise Damage("has an undo record without an entry")
    check_coherent(head.state)
    return Save(about, head, data)


def check_coherent(state: State) -> None:
    if wrong := contradiction(state):
        raise Damage(f"holds {wrong}")


def tables_in(data: bytes) -> dict[str, dict[str, dict[str, Raw]]]:
    """As TinyDB sees the file, with each document's fields left encoded."""
    tables = decode(data, dict[str, dict[int, dict[str, Raw]]])
    return {name: {str(doc_id): fields for doc_id, fields in table.items()} for name, table in tables.items()}


def entries_in(data: bytes, last: int) -> list[Entry]:
    """The entries of a page or live file that should end at `last`, newest first and without their patches."""
    log = decode(data, _Log).log
    expected = range(last, max(last - len(log), 0), -1)
    entries = [entry for seq in expected if (entry := log.get(seq)) and entry.seq == seq]
    if len(entries) != len(log):
        raise Damage("has its log out of order")
    return entries


def patch_in(data: bytes, seq: int) -> Patch | None:
    patch = decode(data, _Patches).undo.get(seq)
    if patch:
        try:
            for side in (patch.before, patch.after):
                apply(State(ruleset=""), side)
        except (*_MALFORMED, KeyError, AttributeError, TypeError) as error:
            raise Damage(f"holds a change that makes no sense ({clean(str(error))[:200]})") from None
    return patch


def _only(table: dict[int, T]) -> T:
    if list(table) != [ONLY]:
        raise Damage("is not a campaign's")
    return table[ONLY]
