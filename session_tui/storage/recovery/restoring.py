"""Going back to a backup. Like an undo, it adds to the log and removes nothing, so it can be taken back in turn."""

import json
import re
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from session_tui.errors import Refusal
from session_tui.files import refusing, shown
from session_tui.game.deeds.model import Deed
from session_tui.game.journal import Head, JournalEntry
from session_tui.storage.format import pages, rotation
from session_tui.storage.format.descent import Stamp, new_sitting
from session_tui.storage.format.layout import LIVE, Damage, Save, compose, harmless, read_file, tables_in, waiting_in
from session_tui.storage.format.lineage import Lineage
from session_tui.storage.lock import take_lock
from session_tui.storage.recovery.opening import look_over, make_way, record
from session_tui.storage.recovery.survey import Survey, move_to_damaged, read_if_sound, time_of
from session_tui.storage.recovery.verifying import losses
from session_tui.structs import replace
from session_tui.text import counted

_ENTRY = re.compile(r'"[0-9]+":(?=\{"seq":)')


class Backup(Struct, frozen=True):
    """An earlier save that the GM can go back to, by its number."""

    number: int
    taken: float
    """When its last change was made, in epoch seconds."""
    head: Head
    is_kept: bool = False
    """It is never thinned out: a restore replaced it, for instance."""


class Restored(Struct, frozen=True):
    """What a restore did."""

    backup: Backup
    undone: int
    """How many later entries it passed over, which another restore can bring back."""
    losses: list[str]
    """What it could not bring back, as sentences."""


def backups(folder: Path) -> list[Backup]:
    """The sound backups that differ from the live file, newest first."""
    kept = {copy.stamp.seq for copy in rotation.copies(folder) if copy.purpose == "kept"}
    saves = enumerate(_choices(Survey(folder)), 1)
    return [Backup(number, save.about.saved, save.head, save.head.seq in kept) for number, save in saves]


def restore(folder: Path, number: int = 1) -> Restored:
    with take_lock(folder), refusing("The backup was not restored.", folder):
        found = look_over(folder, [])
        saves, newest = _choices(found), found.only_history()
        if not saves or not newest:
            raise Refusal(f"The campaign in {shown(folder)} has no backup to go back to.")
        if not 1 <= number <= len(saves):
            raise Refusal(f"There is no backup {number}. This campaign has {counted(len(saves), 'backup')}, from 1.")
        chosen, had_second_copy = saves[number - 1], _opens(found)
        rotation.keep(folder, newest, "kept")
        log = newest if found.live else _longest_log(found, newest)
        if found.live is None:
            move_to_damaged(folder, folder / LIVE)
        elif found.live.stamp != newest.stamp:
            make_way(found, newest)
        deed = Deed("restored", date=time_of(chosen), how="earlier" if chosen.head.seq < log.head.seq else "")
        # The evening stays the log's, because evenings in the log only ever count up.
        head = replace(chosen.head, session=log.head.session, session_title=log.head.session_title)
        shelved = [data for save in (newest, chosen) for data in waiting_in(save.data).values()]
        record(folder, log, deed, head=head, restores=chosen.head.seq, shelved=shelved)
        lost = [] if had_second_copy else [_what_was_lost(newest, log)]
        backup = Backup(number, chosen.about.saved, chosen.head)
        return Restored(backup, newest.head.seq - chosen.head.seq, lost + losses(folder, Survey(folder).newest()))


def _opens(found: Survey) -> bool:
    with suppress(Refusal):
        found.newest()
        return True
    return False


def _what_was_lost(newest: Save, log: Save) -> str:
    later = log.head.seq - newest.head.seq
    if not later:
        return f"Anything that was played after {time_of(newest)} could not be brought back: no sound save has it."
    return (
        f"At least {counted(later, 'entry', 'entries')} after {time_of(newest)} could not be brought back: "
        "no sound save has them. Those that can be read are in the log, marked as undone."
    )


def _choices(found: Survey) -> list[Save]:
    newest = found.only_history()
    saves = [save for save in found.old.values() if save]
    if newest:
        ours = (copy for copy in rotation.copies(found.folder) if found.tips[0].includes(copy.stamp) is not False)
        saves += [*filter(None, (read_if_sound(copy.path) for copy in ours)), newest]
    distinct = {save.head.seq: save for save in saves}
    if live := found.live or found.old.get(found.folder / LIVE):
        distinct.pop((newest or live).head.seq, None)
    return [distinct[seq] for seq in sorted(distinct, reverse=True)]


def _longest_log(found: Survey, newest: Save) -> Save:
    """The newest sound save with all of the log that outlived the later ones: pages, then what damaged files hold."""
    folder, save = found.folder, _with_later_pages(found.folder, newest)
    tables = tables_in(save.data)
    log: dict[str, object] = dict(tables.get("log", {}))
    about, head, undo = save.about, save.head, tables.get("undo", {})
    readable = _readable_entries([folder / LIVE, *(copy.path for copy in found.unreadable)])
    while entry := readable.get(head.seq + 1):
        log[str(entry.seq)] = entry
        head = replace(head, seq=entry.seq, session=max(head.session, entry.session))
    # They get sittings of their own, so that a sound save of them that turns up later is offered, not passed over.
    if head.seq > save.head.seq:
        about = replace(about, descent=(*about.descent, Stamp(head.seq, new_sitting())))
    if (last := max((copy.stamp.seq for copy in found.unreadable), default=0)) > head.seq:
        if log:
            pages.write_page(folder, about, log, undo)
        about = replace(about, descent=(*about.descent, Stamp(last, new_sitting())))
        head, log, undo = replace(head, seq=last), {}, {}
    return Save(about, head, compose(about, log=log, undo=undo))


def _with_later_pages(folder: Path, newest: Save) -> Save:
    for stamp in reversed(pages.page_stamps(folder)):
        with suppress(Damage):
            page = pages.read_page(folder, stamp) if stamp.seq > newest.head.seq else None
            if page and page.about:
                head = replace(newest.head, seq=stamp.seq, session=page.entries[0].session)
                if Lineage(folder, Save(page.about, head, page.data)).includes(newest.stamp):
                    return Save(page.about, head, b"{}")
    return newest


def _readable_entries(paths: list[Path]) -> dict[int, JournalEntry]:
    entries, decoder = {}, json.JSONDecoder()
    for path in paths:
        with suppress(Damage):
            text = harmless(read_file(path)).decode(errors="replace")
            for found in _ENTRY.finditer(text):
                with suppress(ValueError, RecursionError, msgspec.MsgspecError):
                    end = decoder.raw_decode(text, found.end())[1]
                    entry = msgspec.json.decode(text[found.end() : end], type=JournalEntry)
                    entries[entry.seq] = entry
    return entries
