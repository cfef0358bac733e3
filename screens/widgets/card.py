"""A panel under a single rule, such as the selected row's card."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..drawing.lines import Span, TextLine, clip, rule
from .panel import Panel


class Card(NamedTuple):
    """What a CardPanel shows. The note is at the right end of the rule."""

    title: str | TextLine
    lines: Sequence[TextLine] = ()
    note: str = ""


class CardPanel(Panel, can_focus=True):
    """The panel that shows a Card.

    It takes no room while its function gives None. Tab comes to it when it has more than fits, to scroll it.
    """

    def __init__(self, card: Callable[[int], Card | None], indent: int = 4, edge: str = "", **options: Any) -> None:
        """`card` gets the width that its lines may have. An `edge` is drawn down the left side."""
        super().__init__(**options)
        self._card, self._indent, self._edge = card, indent, edge
        self._shows: Card | None = None
        self.first_line = 0
        """How far it is scrolled."""

    def draw(self, width: int) -> list[TextLine]:
        before, self._shows = self._shows, self._card(max(1, width - self._indent - 1))
        if before and self._shows and before.title != self._shows.title:
            self.first_line = 0
        return [[], *self._shows.lines] if self._shows else []

    @property
    def has_more(self) -> bool:
        return self.count(self.room.width) > self.room.height > 0

    def top_wanted(self, top: int, height: int) -> int:
        return 0

    def window(self, top: int, width: int, height: int) -> list[TextLine]:
        self.count(width)
        lines, card = self._drawn[width][1:], self._shows
        if card is None and not self._edge:
            return []
        title, _, note = card or Card("")
        self.first_line = first = max(0, min(self.first_line, len(lines) - height + 1))
        if (below := len(lines) - first - height + 1) > 0:
            note = f"{'↓' if self.has_focus else 'tab for'} {below} more"
        heading = rule(title, width - len(self._edge), note, self.has_focus)
        margin = Span(self._edge.ljust(self._indent), "frame")
        shown = [[margin, *clip(line, width - self._indent)] for line in lines[first : first + height - 1]]
        return [[Span("┬" * len(self._edge), "frame"), *heading], *shown, *[[margin]] * (height - 1 - len(shown))]

    def allow_focus(self) -> bool:
        return self.has_more

    def action_move(self, step: int) -> None:
        self.first_line = max(0, self.first_line + step)
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)
