"""Editing a page in the GM's own editor, at the host's keyboard only.

An editor with a window of its own may return at once and write the file later. So the file is watched afterwards.
"""

import asyncio
import os
import re
import shlex
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from textual.app import SuspendNotSupported

from session_tui.commands.world import Manuscript
from session_tui.errors import Refusal
from session_tui.quoting import command
from session_tui.storage.desk import UnsavedPage
from session_tui.structs import replace

from ..link import TableLink
from .editor import draft_of

WATCH_SECONDS = 0.4
_PROGRAM_AND_REST = re.compile(r"""("[^"]*"|'[^']*'|\S*)(.*)""")


def windows_line(editor: str, path: str) -> str:
    """The command line that opens the file. Windows itself would find no `code`, which is really code.cmd."""
    first, rest = (editor, "") if shutil.which(editor) else _PROGRAM_AND_REST.findall(editor)[0]
    program = first.strip("\"'")
    return f'"{shutil.which(program) or program}"{rest} "{path}"'


def _run(editor: str, path: str) -> int:
    """The editor's exit code. The file's name has nothing of the title, so no page can add to the command."""
    if os.name == "nt":
        return subprocess.run(windows_line(editor, path), check=False).returncode
    return subprocess.run([*([editor] if shutil.which(editor) else shlex.split(editor)), path], check=False).returncode


@contextmanager
def _leaving_interrupts_to_the_editor() -> Iterator[None]:
    """The terminal sends Ctrl-C to both programs. The editor would inherit SIG_IGN, but it inherits no handler."""
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGQUIT", "SIGBREAK") if hasattr(signal, name)]
    before = {number: signal.signal(number, lambda *_: None) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


async def _wait_for(table: TableLink, editor: str, path: str) -> str:
    """What went wrong, if anything. The editor runs in a thread, so that the other seats go on playing meanwhile."""
    with _leaving_interrupts_to_the_editor(), table.app.batch_update(), table.app.suspend():
        try:
            code = await asyncio.to_thread(_run, editor, path)
        except (OSError, ValueError) as error:
            return f"Your editor, {editor}, could not be started: {getattr(error, 'strerror', error)}."
    return "Your editor was stopped or failed, so nothing is saved. What it wrote is kept as a draft." if code else ""


async def _save(table: TableLink, draft: UnsavedPage) -> UnsavedPage:
    """Gives what the editor's next text will replace. Its file stays, since it may still be open."""
    manuscript, desk = Manuscript(draft.text, draft.replaces, draft.notes), table.connection.desk
    reply = await table.connection.submit(command("rewrite", draft.title), None, manuscript)
    if reply.ok:
        table.reply = reply
        draft = replace(draft, replaces=draft_of(table, draft.title)[0].text, notes=None)
    else:
        table.warn(f"{reply.error} Your text is kept as a draft. Edit the page to take it up.")
    desk.lend(draft, is_open=True)
    return draft


async def _watch(table: TableLink, draft: UnsavedPage) -> None:
    """Save each text that the editor writes. One that it writes after the program has ended waits as a draft."""
    desk, last_seen = table.connection.desk, None
    while True:
        await asyncio.sleep(WATCH_SECONDS)
        if not table.connection.present:
            return
        text, was = desk.lent_text(draft.title), last_seen
        last_seen = text
        if text is not None and text == was != draft.text:  # Seen twice, so not caught half written.
            try:
                draft = await _save(table, replace(draft, text=text))
            except Refusal as refusal:
                draft = replace(draft, text=text)
                table.warn(str(refusal))
            table.app.redraw()


async def edit_outside(table: TableLink, title: str, done: Callable[[], object]) -> None:
    editor, desk = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip(), table.connection.desk
    if table.seat.remote or not table.seat.is_gm:
        return
    watchers = f"outside editor: {title}"
    try:
        if not editor:
            raise Refusal("Set EDITOR to your editor's command before you start session-tui.")
        table.app.workers.cancel_group(table.app, watchers)
        saved, draft = draft_of(table, title)
        lent = replace(draft, notes=None if draft.notes == saved.notes else draft.notes)
        trouble = await _wait_for(table, editor, str(desk.lend(lent)))
        draft = lent if (text := desk.lent_text(lent.title)) is None else replace(lent, text=text)
        if trouble:
            table.warn(trouble)
        elif draft.text != saved.text or draft.notes is not None:
            draft = await _save(table, draft)
        else:
            table.warn("Nothing has changed yet. If your editor is still open, what you save there is saved here.")
        if not trouble and lent.text != draft.text == draft.replaces:
            desk.discard(draft.title)  # It wrote and then returned, so it has finished.
        else:
            table.app.run_worker(_watch(table, draft), group=watchers)
    except SuspendNotSupported:
        table.warn("This terminal cannot be lent to another editor.")
    except Refusal as refusal:
        table.warn(str(refusal))
    table.app.call_later(done)
