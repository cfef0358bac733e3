"""Saving a player's own notes, which they may have open on two devices."""

from session_tui.commands.reply import Reply
from session_tui.commands.world import Manuscript
from session_tui.connection import Connection
from session_tui.quoting import command
from session_tui.remote.web.messages import SaveNotes

MEANWHILE = "Written meanwhile on another device:"
BOTH_KEPT = "These notes were also changed on another device. Both texts are kept."


def _new_lines(stored: str, began_with: str, edited: str) -> str:
    known = {*began_with.splitlines(), *edited.splitlines()} - {""}
    return "\n".join(line for line in stored.splitlines() if line not in known).strip("\n")


async def save(connection: Connection, notes: SaveNotes) -> Reply:
    """Whatever was written elsewhere since the editing began is kept below the new text."""
    reader = connection.notebook()
    title = reader.title_of(notes.title)
    stored = page.own if title and (page := reader.page(title)) else ""
    theirs = _new_lines(stored, notes.replaces, notes.text)
    text = "\n\n".join([notes.text.rstrip(), MEANWHILE, theirs]).lstrip() if theirs else notes.text
    reply = await connection.submit(command("rewrite", notes.title), manuscript=Manuscript(text, stored))
    reply.warnings += [BOTH_KEPT] if reply.ok and theirs else []
    return reply
