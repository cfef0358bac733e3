"""Importing: choose a file, read what would happen, and only then bring it in."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from session_tui.commands.reply import Reply
from session_tui.exchange.paths import READABLE
from session_tui.quoting import quoted
from session_tui.views.model import LogLine

from .files import FilePicker
from .reader import Reader

if TYPE_CHECKING:
    from ..table_scene import TableScene

_TARGETS = {"p": "party", "n": "npcs", "b": "bestiary"}
_WORDS = {"f": "force", "s": "scores", "m": "modifiers", "r": "ranks"}
"""Each gets a key when the preview names it as a way on."""


def choose_import(table: "TableScene", target: str) -> None:
    table.open(FilePicker("Import", READABLE, partial(_preview, table, target or "party")))


def _preview(table: "TableScene", target: str, path: Path, words: tuple[str, ...] = ()) -> None:
    line = " ".join([f"import {quoted(str(path))} {target}", *words])
    table.send(f"{line} preview", lambda reply: table.open(ImportPreview(table, path, target, words, line, reply)))


class ImportPreview(Reader):
    gives_way = False

    def __init__(
        self, table: "TableScene", path: Path, target: str, words: tuple[str, ...], line: str, reply: Reply
    ) -> None:
        trouble = [
            LogLine(text=row, tone="bad") for text in (reply.error or "", *reply.warnings) for row in text.splitlines()
        ]
        super().__init__(f"Preview: {path.name} as {', '.join((target, *words))}", [*trouble, *reply.shown])
        self._table, self._path, self._line, self._is_sound = table, path, line, reply.ok
        self._target, self._words = target, words
        advice = " ".join(
            re.findall(r"[Aa]dd (?:the word )?\w+(?:[^.]*, or \w+)?", " ".join(n.text for n in self.lines))
        )
        self._offered = {key: word for key, word in _WORDS.items() if word in advice and word not in words}
        others = tuple((key, f"as {other}") for key, other in _TARGETS.items() if other != target)
        self.hints = (
            *[("enter", "import")] * reply.ok,
            *self._offered.items(),
            *others,
            ("e", "edit the command"),
            ("↑↓", "scroll"),
        )
        table.reply = Reply()

    def press(self, key: str) -> None:
        if key in _TARGETS:
            self.close()
            _preview(self._table, _TARGETS[key], self._path, self._words)
        elif key in self._offered:
            self.close()
            _preview(self._table, self._target, self._path, (*self._words, self._offered[key]))
        elif key == "e":
            self.close()
            self._table.run(f"{self._line} ")
        elif key != "enter":
            super().press(key)
        elif self._is_sound:
            self.close()
            self._table.send(self._line)
