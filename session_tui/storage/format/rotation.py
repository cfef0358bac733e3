"""Copies of the live file: taking them and thinning them out.

A copy is named for its stamp, so no other machine's file can replace it. Pages and the shelf never change, so a backup
shares those with the live file.
"""

import re
import time
from pathlib import Path
from typing import Literal, NamedTuple

from session_tui.files import discard, names_in
from session_tui.storage.format.database import write_copy, write_file
from session_tui.storage.format.descent import STAMP_PATTERN, Stamp
from session_tui.storage.format.layout import BACKUPS, Save
from session_tui.storage.format.lineage import Lineage

EVERY_COMMITS = 100
EVERY_SECONDS = 600
FEW_COMMITS = 10
QUIET_SECONDS = 3_600
"""After only a few commands a backup waits this long. Undo covers those, and each backup is a file to sync."""
RECENT_KEPT = 10
DAYS_KEPT = 20

Purpose = Literal["latest", "backup", "kept", "set-aside"]
"""The second copy of a save; a backup; one that is never thinned out; or a history that the GM did not choose."""
_THINNED = ("latest", "backup")
_NAME = re.compile(rf"(?P<day>[0-9-]{{10}})-{STAMP_PATTERN}-(?P<purpose>latest|backup|kept|set-aside).*\.json")


class SaveCopy(NamedTuple):
    """What a file's name says. The file may be damaged."""

    stamp: Stamp
    purpose: str
    day: str
    path: Path


def copies(folder: Path) -> list[SaveCopy]:
    """Newest first."""
    found = filter(None, map(_NAME.fullmatch, names_in(folder / BACKUPS)))
    return sorted(
        (SaveCopy(Stamp(int(m["seq"]), m["sitting"]), m["purpose"], m["day"], folder / BACKUPS / m[0]) for m in found),
        reverse=True,
    )


def copy_name(save: Save, purpose: Purpose) -> str:
    day = time.strftime("%Y-%m-%d", time.localtime(save.about.saved))
    return f"{BACKUPS}/{day}-{save.stamp}-{purpose}.json"


def is_due(save: Save, backed_up: Save | None) -> bool:
    if backed_up is None:
        return True
    commits, seconds = save.head.seq - backed_up.head.seq, abs(save.about.saved - backed_up.about.saved)
    return commits >= EVERY_COMMITS or seconds >= (EVERY_SECONDS if commits >= FEW_COMMITS else QUIET_SECONDS)


def mirror(folder: Path, save: Save) -> bool:
    """Keep a second copy of every save, so that damage to the live file, or its replacement, costs nothing."""
    return write_copy(folder, copy_name(save, "latest"), save.data)


def keep(folder: Path, save: Save, purpose: Purpose) -> None:
    """Write a copy that waits for the drive, and delete any `latest` or `backup` copy of the same save."""
    name = copy_name(save, purpose)
    write_file(folder, name, save.data)
    for copy in copies(folder):
        if copy.stamp == save.stamp and copy.purpose in _THINNED and copy.path != folder / name:
            discard(copy.path)


def thin_out(folder: Path, save: Save) -> None:
    """Only ancestors go. The last of each day stays, so that one busy evening cannot push out the earlier ones."""
    lineage, days = Lineage(folder, save), set[str]()
    ours = (c for c in copies(folder) if c.purpose in _THINNED and c.stamp != save.stamp and lineage.includes(c.stamp))
    for index, copy in enumerate(ours):
        if index >= RECENT_KEPT and (copy.day in days or len(days) >= DAYS_KEPT):
            discard(copy.path)
        days.add(copy.day)
