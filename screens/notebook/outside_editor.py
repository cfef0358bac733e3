"""Editing a page in the GM's own editor, at the host's keyboard only."""

import asyncio
import os
import shlex
import subprocess
from collections.abc import Callable

from textual.app import SuspendNotSupported

from session_tui.errors import Refusal

from ..link import TableLink
from .editor import draft_of, save


def _run(editor: str, path: str) -> str:
    """What went wrong, if anything. No shell reads the line, and the file's name has nothing of the title."""
    try:
        code = subprocess.run([*shlex.split(editor, posix=os.name != "nt"), path], check=False).returncode
    except (OSError, ValueError) as error:
        return f"Your editor, {editor}, could not be started: {getattr(error, 'strerror', error)}."
    return "Your editor ended with an error, so nothing is saved. What it wrote is kept as a draft." if code else ""


async def edit_outside(table: TableLink, title: str, done: Callable[[], object]) -> None:
    editor, desk = os.environ.get("VISUAL") or os.environ.get("EDITOR"), table.connection.desk
    if table.seat.remote or not table.seat.is_gm:
        return
    try:
        if not editor:
            raise Refusal("Set EDITOR to your editor's command before you start session-tui.")
        saved, draft = draft_of(table, title)
        path = desk.lend(draft)
        # It runs in a thread, so that the other seats go on playing meanwhile.
        with table.app.batch_update(), table.app.suspend():
            trouble = await asyncio.to_thread(_run, editor, str(path))
        draft = draft_of(table, title)[1]
        if (draft.text, draft.notes) == (saved.text, saved.notes):
            desk.discard(draft.title)
        elif not trouble and (error := (await save(table, draft, saved)).error):
            trouble = f"{error} Your text is kept as a draft: press {table.keys.stroke('notebook.edit')}."
        if trouble:
            raise Refusal(trouble)
    except SuspendNotSupported:
        if draft == saved:
            desk.discard(title)
        table.warn("This terminal cannot be lent to another editor.")
    except Refusal as refusal:
        table.warn(str(refusal))
    table.app.call_later(done)
