"""Importing: choose a file, read what would happen, and only then bring it in."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from textual.binding import Binding

from session_tui.commands.reply import Reply
from session_tui.exchange.paths import READABLE
from session_tui.quoting import Syntax, command
from session_tui.views.model import LogLine

from ..entries import MenuItem
from ..link import TableLink
from .files import FileChooser
from .reader import TextReader

_TARGETS = {"p": "party", "n": "npcs", "b": "bestiary", "g": "prices"}
_WORDS = {"f": "force", "s": "scores", "m": "modifiers", "r": "ranks", "h": "sheet=", "c": "encoding="}
"""Each has a key while the preview suggests it."""


def choose_import(table: TableLink, target: str) -> None:
    """Choose a file and preview its import. Without a target, it goes where the command would put it."""
    table.app.push_screen(FileChooser("Import", READABLE, partial(_preview, table, target, ())))


def _line(path: Path, *words: str) -> str:
    return command("import", str(path), *map(Syntax, words))


def _preview(table: TableLink, target: str, words: tuple[str, ...], path: Path) -> None:
    def show(reply: Reply) -> None:
        table.reply = Reply()
        table.app.push_screen(ImportPreview(table, path, target, words, reply))

    table.send(_line(path, target, *words, "preview"), show)


class ImportPreview(TextReader):
    """What an import would do, with keys that go ahead, or try it with other words."""

    BINDINGS = [
        Binding("enter", "import", "import"),
        *(Binding(key, f"add({word!r})", word) for key, word in _WORDS.items()),
        *(Binding(key, f"retarget({target!r})", f"as {target}") for key, target in _TARGETS.items()),
        Binding("e", "edit", "edit the command"),
        Binding("tab", "copy_all", show=False),
    ]

    def __init__(self, table: TableLink, path: Path, target: str, words: tuple[str, ...], reply: Reply) -> None:
        texts = (row for text in (reply.error or "", *reply.warnings) for row in text.splitlines())
        lines = [*(LogLine(text=text, tone="bad") for text in texts), *reply.shown]
        super().__init__(f"Preview: {path.name} as {', '.join((target or 'party', *words))}", lines, gives_way=False)
        self._table, self._path, self._target, self._words, self._reply = table, path, target, words, reply

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "add":
            return parameters[0] in self._reply.additions and parameters[0] not in self._words
        if action == "retarget":
            return parameters[0] != (self._target or "party")
        return self._reply.ok or action != "import"

    def action_import(self) -> None:
        self.close_and(partial(self._table.send, _line(self._path, self._target, *self._words)))

    def action_add(self, word: str) -> None:
        if word.endswith("="):
            self.action_edit(word)
        else:
            self.close_and(partial(_preview, self._table, self._target, (*self._words, word), self._path))

    def action_retarget(self, target: str) -> None:
        self.close_and(partial(_preview, self._table, target, self._words, self._path))

    def action_edit(self, word: str = "") -> None:
        self.close_and(partial(self._table.draft, _line(self._path, self._target, *self._words, word)))


def with_file_chooser(table: TableLink, entries: Iterable[MenuItem]) -> list[MenuItem]:
    """These entries, but those that import characters choose a file and show a preview, in place of their dialog."""
    choose = partial(choose_import, table, "")
    return [each._replace(action=choose) if each.name in ("party.import", "table.import") else each for each in entries]
