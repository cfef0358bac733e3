"""The files that a GM names: finding one to read, and writing one without destroying another."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice
from pathlib import Path

from session_tui.errors import Refusal
from session_tui.files import names_in, shown, write_atomically
from session_tui.text import clean, listed

READABLE = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".yaml", ".yml", ".json", ".md", ".markdown")
SHEETS = (".csv", ".tsv", ".yaml", ".yml")
TEXTS = (".md", ".markdown", ".txt")
MAX_LISTED = 2000


def _path(text: str) -> Path:
    path = Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises on an unknown user)
    return path if os.path.lexists(path) else reduce(_as_on_disk, path.parts, Path())


def _as_on_disk(folder: Path, name: str) -> Path:
    """A typed line has composed accents and plain spaces. A name from a Mac may have neither."""
    if os.path.lexists(folder / name):
        return folder / name
    alike = [each for each in names_in(folder) if not each.isascii() and clean(each).split() == clean(name).split()]
    return folder / (alike[0] if len(alike) == 1 else name)


def exists(text: str) -> bool:
    return os.path.lexists(_path(text))


def source(text: str, suffixes: Sequence[str] = READABLE) -> Path:
    """A file dragged into a terminal arrives in single quotes, or with a backslash before each space."""
    dragged = text[1:-1] if text[:1] == text[-1:] == "'" else re.sub(r"\\(\W)", r"\1", text)
    name = next(filter(exists, (text, dragged)), text)
    # Windows and macOS hide suffixes, and an export adds one.
    suffixed = [] if exists(name) else [name + suffix for suffix in suffixes if exists(name + suffix)]
    if suffixed[1:]:
        raise Refusal(f"Say which file: {listed(map(clean, suffixed), 'or')}.")
    return _path(suffixed[0] if suffixed else name)


def readable_here() -> Iterator[str]:
    with suppress(OSError), os.scandir() as found:
        yield from sorted(clean(e.name) for e in islice(found, MAX_LISTED) if e.name.lower().endswith(READABLE))


def destination(text: str, suffixes: Sequence[str], overwrite: bool) -> Path:
    """The file to write. A name with no suffix gets the first of these."""
    path = _path(text)
    if text.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 (Path's raises on a name that is too long)
        raise Refusal(
            f"{clean(text)} is a folder. Give a file's name, such as {clean(str(path / 'out'))}{suffixes[0]}."
        )
    if ":" in path.name:
        raise Refusal("A file's name cannot have a colon, since Windows would hide what is written. Leave it out.")
    path = path if path.suffix else _path(f"{path}{suffixes[0]}")
    if path.suffix.lower() not in suffixes:
        raise Refusal(f"This export cannot be a {path.suffix} file. End the name in {listed(suffixes, 'or')}.")
    if not overwrite and os.path.lexists(path):
        raise _taken(path)
    return path


def _taken(path: Path) -> Refusal:
    return Refusal(
        f"{clean(str(path))} already exists. Pick another name, or add overwrite to replace it.", ["overwrite"]
    )


def write(path: Path, content: bytes, overwrite: bool) -> None:
    """After a Refusal, a file that was there is as it was, and no part of a new one is left."""
    if not overwrite and os.path.lexists(path):
        raise _taken(path)
    try:
        if not path.parent.is_dir():
            raise Refusal(f"There is no folder {shown(path.parent)}. Make it, or pick another.")
        if path.exists() and not path.is_file():
            raise Refusal(f"{shown(path)} is not an ordinary file.")
        write_atomically(path.resolve(), content)
    except OSError as error:
        raise Refusal(f"Cannot write {shown(path)}: {error.strerror}. Pick another place.") from None
