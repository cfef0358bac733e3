"""A list that changes in play, with one row selected."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar

from textual import events
from textual.message import Message

from ..drawing.columns import TextGrid
from ..drawing.lines import Span, TextLine, clickable, styled
from .panel import Panel

T = TypeVar("T")
MAX_KEPT_ROWS = 64
MARGIN = 2
"""The cells that the mark of the selected row takes."""


class RowActivated(Message):
    """The selected row was double-clicked."""


class RowList(Panel, Generic[T], can_focus=True):
    """A list that asks for its rows, and keeps only which is selected. That is by identity, so rows may come and go."""

    has_headings = True

    def __init__(
        self,
        items: Callable[[], Sequence[T]],
        identity: Callable[[T], Hashable],
        lay_out: Callable[[Sequence[T], int], TextGrid],
        **options: Any,
    ) -> None:
        """`lay_out` gets the items that are in sight, and a width."""
        super().__init__(**options)
        self.items, self._identity, self._lay_out = items, identity, lay_out
        self._selected: Hashable = None
        self._index, self._followed = 0, (0, 0)
        self._dressed = lru_cache(MAX_KEPT_ROWS)(self._dress)
        self._in_sight = 0
        """The row that a change of height must not hide."""

    def _settled(self) -> Sequence[T]:
        items = self.items()
        if items and not (self._index < len(items) and self._identity(items[self._index]) == self._selected):
            found = (index for index, item in enumerate(items) if self._identity(item) == self._selected)
            self._index = next(found, min(self._index, len(items) - 1))
            self._selected = self._identity(items[self._index])
        return items

    @property
    def current(self) -> T | None:
        items = self._settled()
        return items[self._index] if items else None

    def select(self, identity: Hashable) -> None:
        self._selected = identity

    def reset(self) -> None:
        self._selected, self._index = None, 0

    def action_move(self, step: int) -> None:
        if items := self._settled():
            self._choose(self._identity(items[max(0, min(len(items) - 1, self._index + step))]))

    def _choose(self, identity: Hashable) -> None:
        self._selected, self._followed = identity, (-1, 0)
        self.app.redraw()

    def count(self, width: int) -> int:
        return len(items) + self.has_headings if (items := self.items()) else 0

    def top_wanted(self, top: int, height: int) -> int:
        """It follows the selection when that moves, and otherwise stays where it was scrolled to."""
        self._settled()
        rows, followed = max(1, height - self.has_headings), self._followed
        self._followed = self._index, height
        if followed[0] != self._index:
            self._in_sight = self._index
        return top if followed == self._followed else max(min(top, self._in_sight), self._in_sight - rows + 1)

    def window(self, top: int, width: int, height: int) -> Sequence[TextLine]:
        if not (items := self._settled()):
            return []
        is_headed = self.has_headings and height > 1
        shown = self.in_window(items, top, height - is_headed)
        headings, lines = self._lay_out(shown, width - MARGIN)
        rows = [self.row(item, line, width) for item, line in zip(shown, lines, strict=True)]
        return [[Span(" " * MARGIN), *headings], *rows] if is_headed else rows

    def in_window(self, items: Sequence[T], top: int, count: int) -> Sequence[T]:
        return items[top : top + count]

    def row(self, item: T, line: TextLine, width: int) -> TextLine:
        """It runs to the edge, and a click selects it. A selection is fainter while another list has the keys."""
        identity, focused = self._identity(item), self.screen.focused
        is_selected = identity == self._selected
        ground = "marked" if focused is not self and isinstance(focused, Panel) else "selected"
        return self._dressed(identity, tuple(line), width, ground if is_selected else "", self.is_marked(item))

    def is_marked(self, item: T) -> bool:
        return False

    @property
    def selected_y(self) -> int:
        """The row of the screen that the selection is on."""
        self._settled()
        within = self._index + self.has_headings - self.scroll_offset.y
        return self.content_region.y + max(0, min(within, self.room.height - 1))

    def _dress(self, identity: Hashable, line: tuple[Span, ...], width: int, ground: str, is_marked: bool) -> TextLine:
        row = [Span(("›" if ground else " ") + ("✓" if is_marked else " "), "bold"), *line, Span(" " * width)]
        return clickable(styled(row, ground) if ground else row, partial(self._choose, identity))

    async def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if event.chain == 2 and self._click_at(event.get_content_offset(self)):
            self.post_message(RowActivated())
        else:
            await super().on_click(event)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default()
        self.action_move(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default()
        self.action_move(-1)
