"""A question that one key answers."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase, digits
from typing import NamedTuple

from ..scene import Dialog
from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, box
from ..widgets.lines import Action, Line, Span, cells, paragraph
from ..widgets.listing import Listing


class Choice(NamedTuple):
    key: str
    label: str
    action: Action


def lettered(options: Iterable[tuple[str, Action]]) -> list[Choice]:
    """Each gets the first letter of its label that is still free."""
    choices: list[Choice] = []
    for label, action in options:
        taken = {choice.key for choice in choices}
        letters = (c for c in label.lower() + digits + ascii_lowercase if c.isascii() and c.isalnum())
        choices.append(Choice(next((c for c in letters if c not in taken), " "), label, action))
    return choices


class Menu(Dialog):
    hints = (("enter", "choose"),)

    def __init__(self, title: str, choices: Sequence[Choice], text: str = "") -> None:
        self._title, self._text = title, text
        self._choices = Listing(lambda: choices, lambda choice: choice.label)

    def press(self, key: str) -> None:
        keyed = next((choice for choice in self._choices.items() if choice.key == key), None)
        if keyed:
            self._choices.select(keyed.label)
        if keyed or key == "enter":
            self._choose()
        else:
            self._choices.press(key)

    def _choose(self) -> None:
        self.close()
        if choice := self._choices.current:
            choice.action()

    def draw(self, width: int, height: int) -> list[Line]:
        longest = max(cells(text) for text in (self._title, self._text, *(c.label for c in self._choices.items())))
        width = min(width, 64, max(30, longest + 10))
        text = [*paragraph(self._text, width - FRAME_WIDTH)[: height // 2], []] if self._text else []
        shown = self._choices.window(height - FRAME_HEIGHT - len(text))
        texts = [[Span(f"{choice.key}  ", "accent bold"), Span(choice.label)] for choice in shown]
        lines = text + self._choices.rows(shown, texts, width - FRAME_WIDTH, clicked=self._choose)
        return box(self._title, lines, width, len(lines) + FRAME_HEIGHT, more=self._choices.scroll.more, active=True)


def confirmation(question: str, yes: str, no: str, action: Action, text: str = "") -> Menu:
    return Menu(question, [Choice("y", yes, action), Choice("n", no, lambda: None)], text)
