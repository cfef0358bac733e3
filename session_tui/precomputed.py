"""Data that is slow to work out from the program's own files, and so is kept on disk as bytecode is."""

import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from session_tui.files import write_atomically

T = TypeVar("T")
D = TypeVar("D")


def precomputed(kept: Path, sources: Iterable[Path], make: Callable[[], D], read: Callable[[D], T]) -> T:
    """What `read` makes of the plain data that `make` gives, which is called only if one of the sources has changed."""
    fingerprint = 0
    for path in sorted(sources, key=str):
        fingerprint = zlib.crc32(path.read_bytes(), fingerprint)
    with suppress(OSError, UnicodeError, msgspec.MsgspecError):
        made_from, saved = msgspec.json.decode(kept.read_bytes(), type=tuple[int, msgspec.Raw])
        if made_from == fingerprint:
            return read(msgspec.json.decode(saved))
    data = make()
    if not sys.dont_write_bytecode:
        with suppress(OSError):
            write_atomically(kept, msgspec.json.encode((fingerprint, data)))
    return read(data)
