"""A list that narrows as one types."""

from collections.abc import Sequence
from typing import NamedTuple

from ..scene import Dialog, Hints
from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, Column, box, grid
from ..widgets.editor import Editor
from ..widgets.lines import Action, Line, Span, paragraph
from ..widgets.listing import MARGIN, Listing

MOST_ROWS = 18


class Item(NamedTuple):
    label: str
    about: str
    action: Action
    key: str = ""


class Picker(Dialog):
    hints: Hints = (("enter", "choose"), ("↑↓", "move"))
    placeholder = "Type to narrow the list"

    def __init__(self, title: str, items: Sequence[Item], empty: str = "Nothing matches.") -> None:
        self.title, self.all, self.empty = title, items, empty
        self.editor = Editor()
        self.found = Listing(self.matches, lambda item: item[:2])

    def matches(self) -> Sequence[Item]:
        """Those that begin with the text come first, and those that only mention it last."""
        text = self.editor.text.casefold().strip()
        found = [i for i in self.all if all(word in f"{i.label} {i.about}".casefold() for word in text.split())]
        return sorted(found, key=lambda i: (not i.label.casefold().startswith(text), text not in i.label.casefold()))

    def press(self, key: str) -> None:
        before = self.editor.text
        if key == "enter":
            self.choose()
        elif not self.editor.press(key):
            self.found.press({"tab": "down", "shift+tab": "up"}.get(key, key))
        elif self.editor.text != before:
            self.found.reset()

    def paste(self, text: str) -> None:
        self.editor.insert(text.strip())
        self.found.reset()

    def choose(self) -> None:
        if item := self.found.current:
            self.close()
            item.action()

    def rows_wanted(self) -> int:
        return min(MOST_ROWS, max(3, len(self.all)))

    def draw(self, width: int, height: int) -> list[Line]:
        width = min(width, 96 if any(len(item.about) > 20 for item in self.all) else 60)
        inner, count = width - FRAME_WIDTH, min(self.rows_wanted(), height - FRAME_HEIGHT - 2)
        shown = self.found.window(count)
        cells = [[[Span(i.key, "accent bold")], [Span(i.label)], [Span(i.about, "dim")]] for i in shown]
        texts = grid((Column(), Column(least=28), Column(least=8)), cells, inner - MARGIN)[1]
        rows = self.found.rows(shown, texts, inner, clicked=self.choose) or paragraph(self.empty, inner, "dim")
        lines = [[Span("❯ ", "accent bold"), *self.editor.draw(inner - 2, self.placeholder)], [], *rows]
        return box(self.title, lines, width, count + FRAME_HEIGHT + 2, more=self.found.scroll.more, active=True)
