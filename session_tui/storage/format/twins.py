"""Files that never change are kept twice: in their place, and under the same name in the backups folder."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from session_tui.files import discard, names_in
from session_tui.storage.format.database import write_copy, write_file
from session_tui.storage.format.layout import BACKUPS, Damage, read_file

T = TypeVar("T")


def both(name: str) -> tuple[str, str]:
    return name, f"{BACKUPS}/{name}"


def names(folder: Path, inside: str) -> set[str]:
    """The files of which either copy is in that folder of the campaign."""
    return {name for place in both(inside) for name in names_in(folder / place)}


def write(folder: Path, name: str, data: bytes) -> None:
    first, second = both(name)
    write_file(folder, first, data)
    write_copy(folder, second, data)


def remove(folder: Path, name: str) -> None:
    for each in both(name):
        discard(folder / each)


def read(folder: Path, name: str, parse: Callable[[bytes], T]) -> T:
    """What `parse` makes of the first copy in which it finds no Damage. That copy is put in place of a bad one."""
    try:
        return parse(read_file(folder / name))
    except Damage:
        for path in _other_copies(folder, name):
            with suppress(Damage):
                parsed = parse(data := read_file(path))
                with suppress(OSError):
                    write_file(folder, name, data)
                return parsed
        raise


def mend(folder: Path, name: str, parse: Callable[[bytes], object]) -> bool:
    """Make both copies sound, and say whether one was not. If neither is, there is Damage."""
    bad = []
    for each in both(name):
        try:
            parse(read_file(folder / each))
        except Damage:
            bad.append(each)
    for each in bad:
        write_file(folder, each, read(folder, name, lambda data: (parse(data), data)[1]))
    return bool(bad)


def _other_copies(folder: Path, name: str) -> Iterator[Path]:
    yield folder / both(name)[1]
    path = folder / name
    # A syncing service may have added to its name.
    yield from (path.with_name(each) for each in names_in(path.parent) if each.startswith(path.stem))
