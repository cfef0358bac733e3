"""Changes that a GM makes to a campaign from outside the game. Each is an entry in its log."""

import os
from pathlib import Path

from session_tui.errors import Refusal
from session_tui.files import names_in, refusing, shown
from session_tui.game.deeds.model import Deed
from session_tui.game.patch import difference
from session_tui.storage.format import rotation
from session_tui.storage.format.layout import DAMAGED, LIVE, Damage, Save, read_edited, waiting_in
from session_tui.storage.lock import take_lock
from session_tui.storage.naming import campaign_name
from session_tui.storage.recovery.opening import look_over, make_way, record, settle
from session_tui.storage.recovery.survey import Survey, move_to_damaged, time_of
from session_tui.structs import replace


def adopt(folder: Path) -> str:
    """Take an edit of the live file as the game, even if an opening has mended it away since. Says what was done."""
    with take_lock(folder), refusing("The edit was not adopted.", folder):
        found = look_over(folder, [])
        newest, (path, edited) = found.only_history(), _edit(found)
        if newest is None or (found.live is None and edited.head.seq > newest.head.seq):
            newest = edited
        else:
            rotation.keep(folder, newest, "kept")
        if found.live is None:
            kept = move_to_damaged(folder, folder / LIVE)
            path = folder / kept if path == folder / LIVE else path
        elif found.live.stamp != newest.stamp:
            make_way(found, newest)
        deed = Deed("adopted", name=LIVE)
        if edited.stamp == newest.stamp:
            patch = difference(newest.head.state, edited.head.state)
            record(folder, edited, deed, patch=patch)
            said = "Adopted the edit." + (" It can be taken back with undo." if patch else "")
        else:
            head = replace(edited.head, session=newest.head.session, session_title=newest.head.session_title)
            about = replace(newest.about, name=edited.about.name)
            restores, shelved = min(edited.head.seq, newest.head.seq), list(waiting_in(edited.data).values())
            record(folder, newest, deed, head=head, about=about, restores=restores, shelved=shelved)
            said = (
                f"Adopted the edit of the save of {time_of(edited)}. What was played since is undone, and is backup 1."
            )
        path.rename(path.with_suffix(".adopted"))
        return said


def _edit(found: Survey) -> tuple[Path, Save]:
    path = found.folder / LIVE
    if found.live or not path.exists():
        # Only the last that was set aside, since an older one is more likely to be damage than the edit that is meant.
        last = max((name for name in names_in(found.folder / DAMAGED) if name[:1].isdigit()), default="")
        if not last.endswith(".json"):
            raise Refusal(f"There is no edit to adopt: {LIVE} is as session-tui wrote it.")
        path = found.folder / DAMAGED / last
    try:
        return path, read_edited(path)
    except Damage as damage:
        raise Refusal(f"{shown(path)} cannot be adopted: it {damage}. Correct it, and try again.") from None


def give_new_id(folder: Path, name: str | None = None) -> str:
    """Make a copy a campaign of its own, with its own invites, and give its name."""
    with take_lock(folder), refusing("The campaign keeps its id.", folder):
        save, _ = settle(folder)
        name = save.about.name if name is None else campaign_name(name)
        rotation.keep(folder, save, "backup")
        deed = Deed("separated", name=name)
        record(folder, save, deed, about=replace(save.about, id=os.urandom(16).hex(), name=name))
        return name
