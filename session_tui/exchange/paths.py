"""The files that a GM names: finding one to read, and writing one without destroying another."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import reduce
from itertools import islice
from pathlib import Path

from msgspec import Struct

from session_tui.errors import Refusal
from session_tui.files import in_use, names_in, require_safe_name, shown, write_atomically
from session_tui.text import clean, listed

READABLE = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".yaml", ".yml", ".json", ".md", ".markdown")
SHEETS = (".csv", ".tsv", ".yaml", ".yml")
TEXTS = (".md", ".markdown", ".txt")
MAX_LISTED = 2000


class FileReach(Struct, frozen=True):
    """Where the files that a seat names may be: anywhere on this machine, or only inside one folder.

    Inside a folder, a name is judged by its spelling and no link is followed, so nothing outside is even looked at.
    """

    folder: Path | None = None
    """It is absolute, and has no link in it."""

    def _path(self, text: str) -> Path:
        if self.folder:
            return self._walk(self.folder, self.folder, text)
        path = Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises on an unknown user)
        return path if os.path.lexists(path) else reduce(_as_on_disk, path.parts, Path())

    @staticmethod
    def _walk(folder: Path, path: Path, text: str) -> Path:
        outside = Refusal(f"“{clean(text)}” is not inside the server's folder of files. Give a name within it.")
        if Path(text).anchor or text.startswith("~/") or text == "~":
            raise outside
        for part in Path(text).parts:
            # Windows drops the dots and spaces that end a name, and takes what has a colon for a drive.
            if (part == ".." and path == folder) or (part != ".." and not part.strip(". ")) or Path(part).anchor:
                raise outside
            path = path.parent if part == ".." else _as_on_disk(path, part)
            if _is_link(path):
                raise Refusal(f"{clean(path.name)} is a link, which the server does not follow. Put a copy there.")
        return path

    def beside(self, file: Path, name: str) -> Path:
        """What a file that is within reach means by a name, as a ruleset does by its `extends`."""
        return self._walk(self.folder, file.parent, name) if self.folder else file.parent / name

    def recalled(self, path: str) -> str:
        """A full path that this machine has remembered, as the seat would type it. Blank if it is out of reach."""
        if self.folder is None:
            return path
        return str(Path(path).relative_to(self.folder)) if Path(path).is_relative_to(self.folder) else ""

    def shown(self, path: Path) -> str:
        """For a reply. Where the folder itself lies is not told."""
        return shown(path.relative_to(self.folder) if self.folder else path.absolute())

    def discreet(self, text: str) -> str:
        """A message with its paths as the seat would type them."""
        return text.replace(shown(self.folder) + os.sep, "").replace(shown(self.folder), ".") if self.folder else text

    @contextmanager
    def discreetly(self) -> Iterator[None]:
        """Makes a refusal `discreet`."""
        try:
            yield
        except Refusal as refusal:
            refusal.args = (self.discreet(str(refusal)),)
            raise

    def exists(self, text: str) -> bool:
        with suppress(Refusal):
            return os.path.lexists(self._path(text))
        return False

    def source(self, text: str, suffixes: Sequence[str] = READABLE) -> Path:
        """A file dragged into a terminal arrives in single quotes, or with a backslash before each space."""
        dragged = text[1:-1] if text[:1] == text[-1:] == "'" else re.sub(r"\\(\W)", r"\1", text)
        name = next(filter(self.exists, (text, dragged)), text)
        # Windows and macOS hide suffixes, and an export adds one.
        suffixed = [] if self.exists(name) else [name + suffix for suffix in suffixes if self.exists(name + suffix)]
        if suffixed[1:]:
            raise Refusal(f"Say which file: {listed(map(clean, suffixed), 'or')}.")
        return self._path(suffixed[0] if suffixed else name)

    def readable_here(self) -> Iterator[str]:
        with suppress(OSError), os.scandir(self.folder) as found:
            yield from sorted(clean(e.name) for e in islice(found, MAX_LISTED) if e.name.lower().endswith(READABLE))

    def destination(self, text: str, suffixes: Sequence[str], overwrite: bool) -> Path:
        """The file to write. A name with no suffix gets the first of these."""
        path = self._path(text)
        if text.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 (Path's raises on a long name)
            example = clean(str(Path(text, "out")))
            raise Refusal(f"{clean(text)} is a folder. Give a file's name, such as {example}{suffixes[0]}.")
        require_safe_name(path.name)
        path = path if path.suffix else self._path(self.recalled(str(path)) + suffixes[0])
        if path.suffix.lower() not in suffixes:
            raise Refusal(f"This export cannot be a {path.suffix} file. End the name in {listed(suffixes, 'or')}.")
        if not overwrite and os.path.lexists(path):
            with self.discreetly():
                raise _taken(path)
        return path

    def folder_to_write(self, text: str) -> Path:
        path = self.source(text, suffixes=())
        if not os.path.lexists(path):
            require_safe_name(path.name)
        return path


source = FileReach().source
"""For the host's own keyboard."""


def _is_link(path: Path) -> bool:
    """A junction on Windows counts too."""
    with suppress(OSError, ValueError):
        return bool(os.readlink(path))  # noqa: PTH115
    return False


def _as_on_disk(folder: Path, name: str) -> Path:
    """A typed line has composed accents and plain spaces. A name from a Mac may have neither."""
    if os.path.lexists(folder / name):
        return folder / name
    alike = [each for each in names_in(folder) if not each.isascii() and clean(each).split() == clean(name).split()]
    return folder / (alike[0] if len(alike) == 1 else name)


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
        otherwise = f"Cannot write {shown(path)}: {error.strerror}. Pick another place."
        raise Refusal(in_use(error, shown(path)) or otherwise) from None
