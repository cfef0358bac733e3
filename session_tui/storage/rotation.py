"""Taking backups and thinning them out. Pages and the shelf never change, so a backup is only the live file."""

import re
import time
from contextlib import suppress
from pathlib import Path

from session_tui.files import discard, names_in
from session_tui.storage.database import write_file
from session_tui.storage.layout import BACKUPS, Save

EVERY_COMMITS = 100
EVERY_SECONDS = 600
RECENT_KEPT = 10
DAYS_KEPT = 20

_MIRROR = "latest.json"
_NAME = re.compile(r"([0-9]{6,})-([0-9-]{10})\.json")


def backup_files(folder: Path) -> list[Path]:
    """Newest first. Any of them may be missing or damaged."""
    return [folder / BACKUPS / name for name in (_MIRROR, *(found[0] for found in _numbered(folder)))]


def is_due(save: Save, backed_up: Save | None) -> bool:
    return (
        backed_up is None
        or save.head.seq - backed_up.head.seq >= EVERY_COMMITS
        or abs(save.about.saved - backed_up.about.saved) >= EVERY_SECONDS
    )


def back_up(folder: Path, save: Save) -> None:
    older = _numbered(folder)
    number = int(older[0][1]) + 1 if older else 1
    day = time.strftime("%Y-%m-%d", time.localtime(save.about.saved))
    write_file(folder, f"{BACKUPS}/{number:06}-{day}.json", save.data)


def thin_out(folder: Path) -> None:
    """Keep the last of each day too, so that one busy evening cannot push out all the earlier ones."""
    days: set[str] = set()
    for index, found in enumerate(_numbered(folder)):
        if index >= RECENT_KEPT and (found[2] in days or len(days) >= DAYS_KEPT):
            discard(folder / BACKUPS / found[0])
        days.add(found[2])


def mirror(folder: Path, save: Save) -> None:
    """Keep a second copy of every save, so that damage to the live file costs nothing.

    It is not synced, and may fail: whatever interrupts it leaves the live file whole.
    """
    path = folder / BACKUPS / _MIRROR
    with suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        path.unlink(missing_ok=True)  # Writing in place would follow a link in a stranger's save.
        with path.open("xb") as file:
            file.write(save.data)


def _numbered(folder: Path) -> list[re.Match[str]]:
    found = filter(None, map(_NAME.fullmatch, names_in(folder / BACKUPS)))
    return sorted(found, key=lambda match: int(match[1]), reverse=True)
