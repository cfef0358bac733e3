"""A question that one key answers."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase, digits
from typing import NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList, Static

from session_tui.text import width as text_width

from ..drawing.lines import Callback, Span
from ..keyboard import sentences
from ..styles import content
from ..widgets.inputs import Options
from .dialog import Dialog

MIN_WIDTH, MAX_WIDTH = 30, 64


class MenuItem(NamedTuple):
    key: str
    label: str
    action: Callback


def _number_of(label: str) -> str:
    """Of Goblin 2."""
    last = label.rpartition(" ")[2]
    return last if last.isdigit() else ""


def lettered(options: Iterable[tuple[str, Callback]]) -> list[MenuItem]:
    """Each gets the number that ends its label, or else the first letter of it that is still free."""
    items: list[MenuItem] = []
    for label, action in options:
        taken = {item.key for item in items}
        letters = (
            c for c in _number_of(label) + label.lower() + digits + ascii_lowercase if c.isascii() and c.isalnum()
        )
        items.append(MenuItem(next((c for c in letters if c not in taken), " "), label, action))
    return items


class Menu(Dialog):
    BINDINGS = [Binding("enter", "choose", "choose", priority=True)]

    def __init__(self, title: str, items: Sequence[MenuItem], text: str = "") -> None:
        super().__init__(title)
        self._items, self._text, self._spelt = items, text, ""
        longest = max(map(text_width, (title, text, *(item.label for item in items))))
        self.box.styles.width = min(MAX_WIDTH, max(MIN_WIDTH, longest + 10))

    def contents(self) -> ComposeResult:
        if self._text:
            yield Static(content([Span(self._text)]))
        yield Options(*(content([Span(f"{item.key}  ", "accent bold"), Span(item.label)]) for item in self._items))

    async def intercepts(self, key: events.Key) -> bool:
        """An item's key chooses it, and so does its word, for one who types that out."""
        keyed = None if self._spelt else next((item for item in self._items if item.key == key.character), None)
        if not (key.is_printable and key.character and (keyed or self._spelt)):
            return False
        spelt = self._spelt + key.character.lower()
        alike = self._beginning(spelt)
        if keyed:
            following = await self.app.next_key(sentences.PAUSE_SECONDS) if set(alike) - {keyed} else None
            if not (following and following.character and self._beginning(spelt + following.character.lower())):
                alike = [keyed]
        self._spelt = spelt if alike else ""
        if alike:
            self.query_one(Options).highlighted = self._items.index(alike[0])
        if len(alike) == 1:
            words = (alike[0].label.lower(), "yes", "no")
            self.app.ignore_rest(next((word.removeprefix(spelt) for word in words if word.startswith(spelt)), ""))
            self.action_choose()
        return True

    def _beginning(self, start: str) -> list[MenuItem]:
        return [item for item in self._items if item.label.lower().startswith(start)]

    @on(OptionList.OptionSelected)
    def action_choose(self) -> None:
        self.close_and(self._items[self.query_one(Options).highlighted or 0].action)


def confirmation(question: str, yes: str, no: str, action: Callback, text: str = "") -> Menu:
    return Menu(question, [MenuItem("y", yes, action), MenuItem("n", no, lambda: None)], text)
