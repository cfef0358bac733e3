"""Making the live file the newest save that the folder holds, and keeping whatever it replaces."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from session_tui.files import names_in, refusing
from session_tui.game.deeds.model import Deed
from session_tui.game.journal import Head, JournalEntry
from session_tui.game.patch import Patch
from session_tui.storage.format import rotation
from session_tui.storage.format.database import write_file
from session_tui.storage.format.layout import LIVE, PAGES, About, Damage, Save, read_file
from session_tui.storage.format.lineage import Lineage
from session_tui.storage.format.live import LiveFile
from session_tui.storage.format.pages import page_stamps
from session_tui.storage.recovery.survey import Survey, edit_advice, move_to_damaged, time_of
from session_tui.structs import replace
from session_tui.text import shell_command


def look_over(folder: Path, notices: list[str]) -> Survey:
    """For the holder of the lock. Files of an older format are upgraded first."""
    found = Survey(folder)
    if not found.old:
        return found
    from session_tui.storage.migration.rewriting import upgrade

    with refusing("This campaign's save could not be upgraded, and nothing in it is lost.", folder):
        notices += upgrade(found)
    return Survey(folder)


def settle(folder: Path) -> tuple[Save, list[str]]:
    """The save to go on from, which is then the live file and has its second copy; and what to tell the GM."""
    notices: list[str] = []
    found = look_over(folder, notices)
    save = found.newest()
    if not found.live or found.live.stamp != save.stamp:
        with refusing("The campaign cannot be opened.", folder):
            notices.append(make_way(found, save))
            write_file(folder, LIVE, save.data)
    if not has_content(folder / rotation.copy_name(save, "latest"), save.data):
        rotation.mirror(folder, save)
    if _has_signs_of_later_play(found, save):
        notices.append(
            f"The folder shows play after this save of {time_of(save)}, in files that are damaged or not all here. "
            "If it is still syncing, close the campaign and wait. Should you play on, both histories will be kept."
        )
    return save, notices


def has_content(path: Path, data: bytes) -> bool:
    with suppress(Damage):
        return read_file(path) == data
    return False


def make_way(found: Survey, save: Save) -> str:
    """Keep what is in the live file, which that save is about to replace, and say what it was."""
    folder, live = found.folder, found.live
    if live is None:
        place = move_to_damaged(folder, folder / LIVE)
        return (
            f"{LIVE} {found.damage}, so it has been mended from its second copy, saved {time_of(save)}."
            + (f" The file as it was found is {place}." if place else "")
            + edit_advice(folder, found.damage)
        )
    lineage = Lineage(folder, save)
    if lineage.includes(live.stamp) or lineage.overtakes(live):
        rotation.keep(folder, live, "backup")
        return (
            f"{LIVE} was an older save, of {time_of(live)}, so the newest has been opened, of {time_of(save)}. "
            f"To go back on purpose, see: {shell_command('restore', folder)} --list"
        )
    rotation.keep(folder, live, "set-aside")
    return (
        f"{LIVE} held a history that has been set aside, last played {time_of(live)}, "
        f"so the chosen one has been opened. To see both, run: {shell_command('histories', folder)}"
    )


def record(
    folder: Path,
    base: Save,
    deed: Deed,
    *,
    head: Head | None = None,
    about: About | None = None,
    restores: int | None = None,
    patch: Patch | None = None,
    shelved: Sequence[bytes] = (),
) -> None:
    """Go on from `base` with one entry of the program's own. The caller has kept whatever the live file holds."""
    head = replace(head or base.head, seq=base.head.seq + 1)
    if patch:
        head = replace(head, undo=(*head.undo, head.seq), redo=())
    entry = JournalEntry(seq=head.seq, clock=head.state.clock, session=head.session, deeds=(deed,))
    live = LiveFile(folder, base)
    live.write(head, replace(entry, restores=restores, patch=patch, command="adopt" if patch else ""), about, shelved)
    rotation.mirror(folder, live.save)


def _has_signs_of_later_play(found: Survey, save: Save) -> bool:
    if any(copy.stamp.seq >= save.head.seq for copy in found.unreadable):
        return True
    # Names sort by their entry, so the usual answer needs none of them parsed.
    if max(names_in(found.folder / PAGES), default="")[:9] <= f"{save.head.seq:09}":
        return False
    lineage = Lineage(found.folder, save)
    return any(each.seq > save.head.seq and not lineage.accounts_for(each) for each in page_stamps(found.folder))
