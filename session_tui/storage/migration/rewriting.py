"""Upgrading files of format 1 to format 2, whose files every later format reads as they are.

Each gets a new file under a new name. Only when those have been read back is the live file replaced, and only then do
the originals go. So an upgrade can be stopped anywhere and run again, and two machines can each make it.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from session_tui.errors import Refusal
from session_tui.files import discard, names_in
from session_tui.game.journal import JournalEntry
from session_tui.game.model.records import shelf_id
from session_tui.rules.load import Bundle, portable
from session_tui.storage import sources
from session_tui.storage.format import pages, rotation, twins
from session_tui.storage.format.checksum import with_checksum
from session_tui.storage.format.database import write_copy, write_file
from session_tui.storage.format.descent import MAX_EARLIER_SITTINGS
from session_tui.storage.format.layout import (
    BACKUPS,
    LIVE,
    ONLY,
    PAGES,
    SHELF,
    About,
    Damage,
    Save,
    compose,
    entries_in,
    parse_save,
    read_file,
    read_save,
    tables_in,
)
from session_tui.storage.format.lineage import Lineage
from session_tui.storage.format.shelf import Shelf
from session_tui.storage.migration import format_1
from session_tui.storage.recovery.survey import Survey, move_to_damaged, read_if_sound
from session_tui.structs import replace

_TARGET = 2
_ORIGINAL = f"{BACKUPS}/format-1.json"
_QUOTED_FILE_COMMAND = re.compile("“(imp|rul)", re.IGNORECASE)
_MOVED = re.compile(r"moved-([0-9a-f]{32})-([0-9a-f]{32})\.json")


def upgrade(found: Survey) -> list[str]:
    """What to tell the GM."""
    folder, originals = found.folder, {path: save for path, save in found.old.items() if save}
    try:
        moved = _upgrade_shelf(folder, {save.about.id for save in originals.values()})
        saves = {path: _upgraded_save(save, moved) for path, save in originals.items()}
        reach = {seq for save in saves.values() for seq in (*save.head.undo, *save.head.redo)}
        old_pages = _upgrade_pages(folder, moved, reach)
        live = saves.pop(folder / LIVE, None)
        is_kept = {path: _keep(folder, path, save, live) for path, save in saves.items()}
        if live:
            # While this copy is there, the next opening knows that the upgrade has yet to finish.
            write_file(folder, _ORIGINAL, originals[folder / LIVE].data)
            _replace_live(folder, live, list(saves.values()))
    except Damage as damage:
        raise Refusal(f"This campaign's save could not be upgraded, and nothing is lost: a file {damage}.") from None
    for path in old_pages:
        discard(path)
    for key in moved:
        twins.remove(folder, f"{SHELF}/{key}.json")
    for path in found.old.keys() - {folder / LIVE, folder / _ORIGINAL}:
        if is_kept.get(path):
            discard(path)
        else:
            move_to_damaged(folder, path)
    discard(folder / _ORIGINAL)
    said = "The save has been upgraded. Other machines need this session-tui to open it."
    return [said] if live else []


def _upgrade_shelf(folder: Path, campaigns: set[str]) -> dict[str, str]:
    """A ruleset's copy loses its path, and so gets a new id. An empty file remembers that, for saves that come late."""
    shelf = Shelf(folder)
    for name in shelf.files():
        for key, data in shelf.items_in(name).items():
            try:
                bundle = msgspec.json.decode(data, type=Bundle)
            except (msgspec.MsgspecError, ValueError, RecursionError):
                continue
            if bundle.files and (copy := portable(bundle)) != data:
                shelf.put([copy])
                for campaign in campaigns:
                    sources.remember(campaign, shelf_id(copy), bundle.source)
                note = with_checksum(msgspec.json.encode({"shelf": {ONLY: {"format": _TARGET}}}))
                write_file(folder, f"{SHELF}/moved-{key}-{shelf_id(copy)}.json", note)
        with suppress(Damage):
            if not (folder / twins.both(name)[1]).exists():
                write_copy(folder, twins.both(name)[1], read_file(folder / name))
    notes = filter(None, map(_MOVED.fullmatch, names_in(folder / SHELF)))
    return {note[1]: note[2] for note in notes if shelf.has(note[2])}


def _upgraded(about: About, data: bytes, last: int, moved: dict[str, str]) -> tuple[About, dict[str, Any]]:
    for old, new in moved.items():
        data = data.replace(old.encode(), new.encode())
    entries = [_without_paths(entry) for entry in entries_in(data, last)]
    about = replace(about, format=_TARGET, descent=(format_1.stamp_for(about.id, last, entries),))
    tables = {name: table for name, table in tables_in(data).items() if name in ("head", "undo")}
    return about, {"undo": {}} | tables | {"log": {entry.seq: entry for entry in reversed(entries)}}


def _without_paths(entry: JournalEntry) -> JournalEntry:
    """Format 1 had two commands that name a file. An undo of either quotes it."""
    if entry.command.lower().startswith(("imp", "rul")):
        return replace(entry, command=sources.without_folders(entry.command))
    if (
        entry.reverses is not None
        and entry.lines
        and any(_QUOTED_FILE_COMMAND.search(line.text) for line in entry.lines)
    ):
        lines = (replace(line, text=sources.without_folders(line.text)) for line in entry.lines)
        return replace(entry, lines=tuple(lines))
    return entry


def _upgraded_save(save: Save, moved: dict[str, str]) -> Save:
    about, tables = _upgraded(save.about, save.data, save.head.seq, moved)
    return parse_save(compose(about, **tables))


def _upgrade_pages(folder: Path, moved: dict[str, str], reach: set[int]) -> list[Path]:
    """The originals that are done with. A damaged one stays, in case a sound copy is put in its place."""
    done = []
    for name in filter(None, map(format_1.PAGE_NAME.fullmatch, names_in(folder / PAGES))):
        path, last = folder / PAGES / name[0], int(name[1])
        try:
            page = pages.page_of(name[0], last, *format_1.read(path))
            assert page.about
            about, tables = _upgraded(page.about, page.data, last, moved)
        except Damage:
            continue
        is_in_reach = not reach.isdisjoint(range(page.first, last + 1))
        pages.write_page(folder, about, tables["log"], tables["undo"] if is_in_reach else {})
        pages.read_page(folder, about.stamp)
        done.append(path)
    return done


def _keep(folder: Path, path: Path, save: Save, live: Save | None) -> bool:
    """Whether its state is now in a sound file. One that was edited by hand can differ from another of its stamp."""
    twin = next(filter(None, (read_if_sound(c.path) for c in rotation.copies(folder) if c.stamp == save.stamp)), None)
    if twin := live if live and live.stamp == save.stamp else twin:
        return twin.head == save.head
    purpose: rotation.Purpose = "kept" if path.parent == folder else "latest" if "latest" in path.name else "backup"
    rotation.keep(folder, save, purpose)
    return read_save(folder / rotation.copy_name(save, purpose)).head == save.head


def _replace_live(folder: Path, live: Save, others: list[Save]) -> None:
    """Its descent names the backups that it came from, so that no opening has to work that out again."""
    lineage = Lineage(folder, live)
    ancestors = sorted({save.stamp for save in others if lineage.includes(save.stamp)} | {live.stamp})
    tables = {name: table for name, table in tables_in(live.data).items() if name != "campaign"}
    live = parse_save(compose(replace(live.about, descent=tuple(ancestors[-MAX_EARLIER_SITTINGS:])), **tables))
    rotation.keep(folder, live, "latest")
    read_save(folder / rotation.copy_name(live, "latest"))
    write_file(folder, LIVE, live.data)
