"""Reading a file that may be anything, and writing one so that a crash leaves the old or the new, never a mixture."""

import codecs
import errno
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from session_tui.errors import Refusal
from session_tui.text import clean

_UNFINISHED = ".unfinished-"
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
_IN_USE_ON_WINDOWS = (32, 33)
"""A sharing or a lock violation, which Python reports as a lack of permission."""
_DENIED_ON_WINDOWS = 5
"""All that Windows says of a rename over a file that is open."""
_WINDOWS_WAITS = (0.005, 0.02, 0.1, 0.4) if sys.platform == "win32" else ()
_FORBIDDEN_ON_WINDOWS = re.compile(r'[<>:"/\\|?*]')
_DEVICE_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|\Z)", re.IGNORECASE)


def portable_name(name: str, filler: str, most_bytes: int) -> str:
    """The name as every system takes it for a file or a folder. It is blank if nothing is left of it."""
    short = _FORBIDDEN_ON_WINDOWS.sub(filler, name).encode()[:most_bytes].decode(errors="ignore").strip(". ")
    return f"_{short}" if _DEVICE_ON_WINDOWS.match(short) else short


def require_safe_name(name: str) -> None:
    """Refuse a name under which Windows would take what is written, and keep no such file."""
    if ":" in name:
        raise Refusal("A file's name cannot have a colon, since Windows would hide what is written. Leave it out.")
    if _DEVICE_ON_WINDOWS.match(name):
        raise Refusal(f"Windows takes {clean(name)} for a device, and would lose what is written. Pick another name.")


def read_bytes(path: Path, most: int) -> bytes:
    """The content of an ordinary file of at most `most` bytes. A device or a pipe is never opened."""
    name = shown(path)
    try:
        if not path.is_file():
            raise Refusal(f"{name} is not an ordinary file." if path.exists() else f"There is no file {name}.")
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}.") from None
    if len(content) > most:
        raise Refusal(f"{name} is too large. The limit is {most:,} bytes.")
    return content


class Decoded(NamedTuple):
    text: str
    assumed: str
    """The encoding, for a file that is not Unicode and so does not say."""


def decode(content: bytes, name: str, encoding: str = "") -> Decoded:
    """Text in the encoding that the user gave. Without one, from Unicode, or else from Windows' Western encoding."""
    from bs4 import UnicodeDammit  # Only a GM's own file pays for the import.

    given = codec_name(encoding) if encoding else ""
    if not content:
        return Decoded("", "")
    read = UnicodeDammit(content, [given] if given else [], user_encodings=["utf-8", "windows-1252"])
    used = read.original_encoding or "utf-8"
    if read.unicode_markup is None or read.contains_replacement_characters or given not in ("", codec_name(used)):
        raise Refusal(f"{name} is not text{f' in {encoding}' if given else ''}. Save it as UTF-8.")
    return Decoded(read.unicode_markup, "" if given or used.startswith("utf") else used)


def codec_name(encoding: str) -> str:
    """Python's name for an encoding that a user typed."""
    try:
        "a".encode(encoding)  # Unlike a look-up, this refuses the likes of zip.
    except (LookupError, ValueError):
        raise Refusal(f"There is no encoding “{encoding}”. Try windows-1250, windows-1251 or mac-roman.") from None
    return codecs.lookup(encoding).name


def write_atomically(path: Path, data: bytes, private: bool = False, *, scratch: Path | None = None) -> None:
    """Replace the file, durably, making its folder if need be. After an OSError it is as it was.

    A private file is its owner's alone from the start, and any other is open to no more people than before. A crash
    can leave an unfinished file beside it, or in `scratch`.
    """
    folder = path.parent
    try:
        old = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        old = 0
        _make_folder(folder, private)
    unfinished = path_as_text(scratch or folder, f"{_UNFINISHED}{os.urandom(8).hex()}")
    try:
        write_new(unfinished, data, 0o600 if private else old & 0o777 if S_ISREG(old) else 0o666, sync=True)
        _replace(unfinished, path)
    except BaseException:
        discard(unfinished)
        raise
    sync_folder(folder)


def path_as_text(folder: Path, name: str) -> str:
    """For a file name that is new with each command. A Path interns its parts, so memory would grow with the log."""
    return f"{folder}{os.sep}{name}"


def write_new(path: Path | str, data: bytes, mode: int = 0o666, sync: bool = False) -> None:
    """Make a file where there is nothing, not even a link. With `sync`, wait until the drive has it."""
    descriptor = os.open(path, _NEW_FILE, mode)  # Every command comes this way, and a file object takes longer.
    try:
        while data:
            data = data[os.write(descriptor, data) :]
        if sync:
            os.fsync(descriptor)
    finally:
        os.close(descriptor)


def sync_folder(folder: Path) -> None:
    # Windows and some network drives cannot, and by now the change can be seen, so it is too late to refuse it.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def discard(path: Path | str) -> None:
    with suppress(OSError):
        os.unlink(path)  # noqa: PTH108 (it may be text)


def discard_unfinished(folder: Path) -> None:
    """Only for a folder that nobody else is writing to."""
    for name in names_in(folder):
        if name.startswith(_UNFINISHED):
            discard(folder / name)


def names_in(folder: Path) -> list[str]:
    """What the folder holds, which is nothing if it is missing or unreadable."""
    try:
        return os.listdir(folder)  # noqa: PTH208 (making thousands of Paths takes longer than listing them)
    except OSError:
        return []


def shown(path: Path) -> str:
    return clean(str(path))


@contextmanager
def refusing(outcome: str, folder: Path) -> Iterator[None]:
    """Turns a failed write in that folder into a Refusal: the outcome, and then why it failed and what to do."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{outcome} {_trouble(error, folder)}") from None


def in_use(error: OSError, what: str) -> str:
    """What to tell the user if Windows refused because a program, such as Excel, has that file open. Else nothing."""
    code, advice = getattr(error, "winerror", None), "Close it there, or wait for it to finish, then try again."
    if code in _IN_USE_ON_WINDOWS:
        return f"Another program has {what} open. {advice}"
    if code == _DENIED_ON_WINDOWS and error.filename2:
        return f"Another program has {what} open, or that file is protected. {advice}"
    return ""


def _trouble(error: OSError, folder: Path) -> str:
    if held := in_use(error, f"a file in {shown(folder)}"):
        return held
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"There is no room left for {shown(folder)}. Free some disk space, then try again."
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return f"{shown(folder)} is read-only. Make it writable, or use a folder that is."
    if error.errno == errno.ENOENT:
        return f"{shown(folder)} is no longer there. Put it back, or reconnect its drive, then try again."
    return f"Writing to {shown(folder)} failed ({error.strerror}). Check that folder and its disk, then try again."


def _make_folder(folder: Path, private: bool) -> None:
    if not folder.is_dir():
        folder.mkdir(0o700 if private else 0o777, parents=True, exist_ok=True)
        sync_folder(folder.parent)


def _replace(source: str, target: Path) -> None:
    # Windows refuses while anything, such as a virus scanner, has either file open.
    for seconds in _WINDOWS_WAITS:
        with suppress(PermissionError):
            os.replace(source, target)  # noqa: PTH105
            return
        time.sleep(seconds)
    os.replace(source, target)  # noqa: PTH105
