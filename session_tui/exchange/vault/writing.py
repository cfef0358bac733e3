"""Writing a vault's files into a folder, and nowhere else."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from session_tui.errors import Refusal
from session_tui.files import in_use, shown, write_atomically
from session_tui.game.page_names import without_suffix
from session_tui.text import clean, counted, listed


def write(folder: Path, contents: Mapping[str, bytes], overwrite: bool, for_players: bool = False) -> None:
    """Every file is checked before any is written. Other files in the folder are left as they are."""
    try:
        if not folder.absolute().parent.is_dir():
            raise Refusal(f"There is no folder {shown(folder.parent)}. Make it, or pick another.")
        if os.path.lexists(folder) and not folder.is_dir():
            raise Refusal(f"{shown(folder)} is a file. Give a folder.")
        folder = folder.resolve()
        if for_players and (others := sorted(set(_pages_in(folder)) - contents.keys())):
            raise Refusal(
                f"{shown(folder)} has pages that are not for players: {listed(map(clean, others), most=5)}. "
                "Pick an empty folder."
            )
        wanted = {name: data for name, data in contents.items() if not _holds(folder / name, data)}
        if (taken := [name for name in wanted if (folder / name).exists()]) and not overwrite:
            raise Refusal(
                f"{shown(folder)} has {counted(len(taken), 'file')} with other text: {listed(taken, most=5)}. "
                "Import it first, pick another folder, or add overwrite.",
                ["overwrite"],
            )
        for name, data in wanted.items():
            _write(folder / name, data)
    except OSError as error:
        otherwise = f"Cannot write in {shown(folder)}: {error.strerror}. Pick another place."
        raise Refusal(in_use(error, f"a file in {shown(folder)}") or otherwise) from None


def _pages_in(folder: Path) -> Iterator[str]:
    paths = (Path(inner, name) for inner, _, names in os.walk(folder) for name in names if without_suffix(name) != name)
    return (path.relative_to(folder).as_posix() for path in paths)


def _write(path: Path, data: bytes) -> None:
    """Only a file that is replaced has anything to lose. Waiting for the drive over thousands would stop the table."""
    if path.exists():
        write_atomically(path, data)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(data)


def _holds(path: Path, data: bytes) -> bool:
    if os.path.realpath(path) != str(path) or (path.exists() and not path.is_file()):
        raise Refusal(f"{shown(path)} is not an ordinary file of that folder. Move it away, or pick another folder.")
    if not path.exists() or path.stat().st_size > 2 * len(data) + 10:
        return False
    return path.read_bytes().replace(b"\r\n", b"\n").rstrip() == data.replace(b"\r\n", b"\n").rstrip()
