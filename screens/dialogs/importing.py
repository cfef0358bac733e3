"""Importing: choose a file, read what would happen, and only then bring it in."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from session_tui.commands.reply import Reply
from session_tui.exchange.paths import READABLE
from session_tui.views.model import LogLine

from .files import FilePicker
from .reader import Reader

if TYPE_CHECKING:
    from ..table_scene import TableScene

_TARGETS = {"p": "party", "n": "npcs", "b": "bestiary"}


def choose_import(table: "TableScene", target: str) -> None:
    table.open(FilePicker("Import", READABLE, partial(_preview, table, target or "party")))


def _preview(table: "TableScene", target: str, path: Path) -> None:
    line = f'import "{path}" {target}'
    table.send(f"{line} preview", lambda reply: table.open(ImportPreview(table, path, line, reply)))


class ImportPreview(Reader):
    def __init__(self, table: "TableScene", path: Path, line: str, reply: Reply) -> None:
        trouble = [
            LogLine(text=row, tone="bad") for text in (reply.error or "", *reply.warnings) for row in text.splitlines()
        ]
        super().__init__(f"Preview: {path.name} as {line.rpartition(' ')[2]}", [*trouble, *reply.shown])
        self._table, self._path, self._line, self._is_sound = table, path, line, reply.ok
        others = tuple((key, f"as {target}") for key, target in _TARGETS.items() if not line.endswith(target))
        self.hints = (*[("enter", "import")] * reply.ok, *others, ("e", "edit the command"), ("↑↓", "scroll"))
        table.reply = Reply()

    def press(self, key: str) -> None:
        if key in _TARGETS:
            self.close()
            _preview(self._table, _TARGETS[key], self._path)
        elif key == "e":
            self.close()
            self._table.run(f"{self._line} ")
        elif key != "enter":
            super().press(key)
        elif self._is_sound:
            self.close()
            self._table.send(self._line)
