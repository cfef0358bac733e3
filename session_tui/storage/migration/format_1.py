"""Finding and reading the files of save format 1, which had no checksums, sittings or stamps.

They are read as they are only to list a campaign, or until `rewriting.py` has upgraded them.
"""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from session_tui.files import names_in
from session_tui.game.journal import JournalEntry
from session_tui.storage.format.descent import Stamp
from session_tui.storage.format.layout import (
    BACKUPS,
    PAGES,
    About,
    Damage,
    Save,
    about_in,
    harmless,
    read_file,
    whole_save,
)

PAGE_NAME = re.compile(r"([0-9]{9})\.json")
_COPY_NAME = re.compile(r"(latest|format-1|[0-9]{6,}-[0-9-]{10}).*\.json")
_SITTING = "v1"
"""How the made-up sitting of an upgraded save begins."""


def copies(folder: Path) -> list[Path]:
    """The backups and the second copy of the live file, newest first."""
    return [folder / BACKUPS / n for n in sorted(names_in(folder / BACKUPS), reverse=True) if _COPY_NAME.fullmatch(n)]


def page_name(last: int) -> str:
    return f"{PAGES}/{last:09}.json"


def read(path: Path) -> tuple[About, bytes]:
    """What a save or a page says of itself, and its content. A file of any other format is Damage."""
    data = harmless(read_file(path).removeprefix(BOM_UTF8).strip())
    about = about_in(data)
    if about.format != 1 or about.descent:
        raise Damage("is not of format 1")
    return about, data


def save_at(path: Path) -> Save | None:
    """The save in that file, if it is a sound one of this format."""
    with suppress(Damage):
        return whole_save(*read(path))
    return None


def stamp_for(campaign_id: str, seq: int, entries: Iterable[JournalEntry]) -> Stamp:
    """The stamp that a save gets. It is made from its entries, newest first, so every machine gives it the same one."""
    return Stamp(seq, _SITTING + sha256(msgspec.json.encode([campaign_id, *entries])).hexdigest()[:10])


def has_made(stamp: Stamp) -> bool:
    """Whether the stamp is one of `stamp_for`'s, and so names one save rather than a sitting."""
    return stamp.sitting.startswith(_SITTING)
