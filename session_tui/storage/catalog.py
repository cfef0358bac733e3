"""A GM's campaigns: making one, finding one and listing them all. Nothing here takes a lock."""

import os
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct

from session_tui.errors import Refusal
from session_tui.files import names_in, refusing, shown, sync_folder
from session_tui.game.journal import Head, JournalEntry
from session_tui.game.state import State
from session_tui.names import fold, is_prefix, suggestion
from session_tui.storage import sources
from session_tui.storage.format import pages, rotation
from session_tui.storage.format.layout import (
    BACKUPS,
    FORMAT,
    LIVE,
    SHELF,
    About,
    Damage,
    Newer,
    Save,
    about_in,
    read_file,
)
from session_tui.storage.format.live import LiveFile
from session_tui.storage.format.shelf import Shelf
from session_tui.storage.lock import is_campaign
from session_tui.storage.migration import format_1
from session_tui.storage.naming import as_path, campaign_name, caseless, first_free, folder_name, is_path
from session_tui.storage.places import campaigns_folder
from session_tui.storage.recovery.survey import Survey
from session_tui.text import clean, listed

RECENT_ENTRIES = 8


class FoundCampaign(Struct, frozen=True):
    """A campaign's folder as it was read without opening it. It has a head, or else a problem."""

    name: str
    folder: Path
    """Open it by this: a copied folder has the same name as the original."""
    modified: float
    head: Head | None = None
    recent: tuple[JournalEntry, ...] = ()
    """The last few entries, oldest first."""
    problem: str = ""
    has_parted: bool = False
    """It was played in two places, and the GM has yet to choose a history."""


def create(name: str, state: State, shelved: Iterable[bytes] = (), rules_file: str = "") -> Path:
    if is_path(name):
        folder = as_path(name)
        name = campaign_name(folder.name)
        if names_in(folder) or os.path.isfile(folder):  # noqa: PTH113 (Path's raises on a name that is too long)
            raise Refusal(f"{shown(folder)} already exists. A new campaign needs a new or empty folder.")
    else:
        name = campaign_name(name)
        require_free(name)
        folder = campaigns_folder() / first_free(folder_name(name), names_in(campaigns_folder()))
    about = About(FORMAT, os.urandom(16).hex(), name, 0)
    with refusing("The campaign was not created.", folder):
        _build(folder, Save(about, Head(state=state), b"{}"), shelved)
    if rules_file:
        sources.remember(about.id, state.ruleset, rules_file)
    return folder


def require_free(name: str, but: Path | None = None) -> None:
    if taken := [known for folder, known in _names().items() if caseless(known) == caseless(name) and folder != but]:
        raise Refusal(f"A campaign called “{taken[0]}” already exists. Open it, or choose another name.")


def locate(name_or_path: str | Path) -> Path:
    if isinstance(name_or_path, Path) or is_path(name_or_path):
        folder = as_path(str(name_or_path))
        folder = folder.parent if folder.name == LIVE and not is_campaign(folder) else folder
        if not is_campaign(folder):
            raise Refusal(f"There is no campaign in {shown(folder)}.")
        return folder
    names = _names()
    text = clean(name_or_path)
    typed = caseless(text)
    by_name = [folder for folder, name in names.items() if caseless(name) == typed]
    by_folder = [folder for folder in names if caseless(folder.name) == typed]
    here = [as_path(text)] if typed and is_campaign(as_path(text)) else []
    loosely = [folder for folder, name in names.items() if fold(name) == fold(typed) != ""]
    found = [folder for folder in by_name if folder in by_folder] or by_name or by_folder or here or loosely
    if len(found) > 1:
        raise Refusal(f"“{text}” could be {listed(map(shown, found), 'or')}. Give the folder's path.")
    if not found:
        begun = [name for name in names.values() if is_prefix(typed, name)]
        hint = f" Did you mean {listed(begun, 'or')}?" if begun else suggestion(typed, names.values())
        raise Refusal(f"There is no campaign “{text}”.{hint or ' Start one with: session-tui new NAME'}")
    return found[0]


def listing() -> list[FoundCampaign]:
    return sorted(map(_listed, _folders()), key=lambda campaign: campaign.modified, reverse=True)


def free_name(base: str) -> str:
    return first_free(base, _names().values())


def _build(folder: Path, empty: Save, shelved: Iterable[bytes]) -> None:
    """The live file comes last, so until everything is there the folder is no campaign."""
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=not made)
        sync_folder(folder.parent)
        Shelf(folder).put(shelved)
        live = LiveFile(folder, empty)
        live.write(empty.head)
    except FileExistsError:
        raise  # Something else has made it meanwhile, so it is not ours to remove.
    except BaseException:
        import shutil

        for inside in (SHELF, BACKUPS):
            shutil.rmtree(folder / inside, ignore_errors=True)
        for path in made:
            with suppress(OSError):
                path.rmdir()
        raise
    rotation.mirror(folder, live.save)


def _folders() -> list[Path]:
    root = campaigns_folder()
    return [root / name for name in sorted(names_in(root)) if is_campaign(root / name)]


def _names() -> dict[Path, str]:
    return {folder: _name_of(folder) for folder in _folders()}


def _name_of(folder: Path) -> str:
    """A damaged campaign keeps its name, which is what `restore` will be given."""
    with suppress(Damage, Newer):  # First, so that a sound campaign's backups are never listed.
        return about_in(read_file(folder / LIVE)).name
    for path in (*(copy.path for copy in rotation.copies(folder)), *format_1.copies(folder)):
        with suppress(Damage, Newer):
            return about_in(read_file(path)).name
    return clean(folder.name)


def _listed(folder: Path) -> FoundCampaign:
    found = None
    try:
        found = Survey(folder)
        old = next(filter(None, found.old.values()), None)
        return described(folder, old if old and not found.tips else found.newest())
    except Refusal as refusal:
        modified = 0.0
        with suppress(OSError):
            modified = folder.stat().st_mtime
        has_parted = found is not None and len(found.tips) > 1
        return FoundCampaign(_name_of(folder), folder, modified, problem=str(refusal), has_parted=has_parted)


def described(folder: Path, save: Save) -> FoundCampaign:
    recent = tuple(islice(pages.newest_first(folder, save), RECENT_ENTRIES))
    return FoundCampaign(save.about.name, folder, save.about.saved, save.head, recent[::-1])
