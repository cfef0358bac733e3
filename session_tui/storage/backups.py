"""Going back to a backup. Like an undo, it adds to the log and removes nothing, so it can be taken back in turn."""

import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from session_tui.errors import Refusal
from session_tui.files import shown, trouble
from session_tui.game.journal import Entry, Head, Line
from session_tui.storage import rotation
from session_tui.storage.layout import DAMAGED, LIVE, Damage, Newer, Save, read_save
from session_tui.storage.live import LiveFile
from session_tui.storage.lock import take_lock
from session_tui.storage.pages import page_ends
from session_tui.structs import replace
from session_tui.text import counted


class Backup(Struct, frozen=True):
    number: int
    taken: float
    """When its last change was made, in epoch seconds."""
    head: Head


def backups(folder: Path) -> list[Backup]:
    """The sound backups that differ from the live file, newest first."""
    saves = _choices(folder, _sound(folder / LIVE))
    return [Backup(number, save.about.saved, save.head) for number, save in enumerate(saves, 1)]


def restore(folder: Path, number: int = 1) -> Backup:
    with take_lock(folder):
        live = _sound(folder / LIVE)
        saves = _choices(folder, live)
        if not saves:
            raise Refusal(f"The campaign in {shown(folder)} has no backup to go back to.")
        if not 1 <= number <= len(saves):
            raise Refusal(f"There is no backup {number}. This campaign has {counted(len(saves), 'backup')}, from 1.")
        chosen = saves[number - 1]
        try:
            if live:
                rotation.back_up(folder, live)
            else:
                rotation.back_up(folder, saves[0])  # It may be the mirror, which is about to be replaced.
                _set_aside(folder)
            _go_back(folder, chosen, live or _newest_log(folder, saves[0]))
        except OSError as error:
            raise Refusal(f"The backup was not restored. {trouble(error, folder)}") from None
        return Backup(number, chosen.about.saved, chosen.head)


def _sound(path: Path) -> Save | None:
    with suppress(Damage):
        return read_save(path)
    return None


def _choices(folder: Path, live: Save | None) -> list[Save]:
    distinct: dict[bytes, Save] = {}
    for path in rotation.backup_files(folder):
        try:
            save = _sound(path)
        except Newer:
            if not live and not distinct:
                raise  # The lost live file was a newer version's too.
            continue
        if save and save != live:
            distinct.setdefault(save.data, save)
    return list(distinct.values())


def _newest_log(folder: Path, newest: Save) -> Save:
    """Pages may have been sealed since the newest backup. They stay in the log, which goes on after them."""
    sealed = max(page_ends(folder), default=0)
    return newest if sealed <= newest.head.seq else Save(newest.about, replace(newest.head, seq=sealed), b"{}")


def _set_aside(folder: Path) -> None:
    if (folder / LIVE).exists():
        (folder / DAMAGED).mkdir(exist_ok=True)
        (folder / LIVE).rename(folder / DAMAGED / f"{time.strftime('%Y-%m-%d')}-{time.time_ns()}.json")


def _go_back(folder: Path, chosen: Save, log: Save) -> None:
    # The evening stays the log's, because evenings in the log only ever count up.
    head = replace(
        log.head, seq=log.head.seq + 1, state=chosen.head.state, undo=chosen.head.undo, redo=chosen.head.redo
    )
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(chosen.about.saved))
    told = "The game goes back to an earlier save" if chosen.head.seq < log.head.seq else None
    line = Line(text=f"Restored the backup of {when}", shared=told, tone="note")
    live = LiveFile(folder, log)
    entry = Entry(seq=head.seq, clock=head.state.clock, session=head.session, lines=(line,), restores=chosen.head.seq)
    live.write(head, entry)
    rotation.mirror(folder, live.save)
