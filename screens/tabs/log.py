"""The whole log, read from disk only as far as it is scrolled or searched."""

from collections.abc import Iterator
from functools import partial
from time import monotonic

from textual.app import ComposeResult
from textual.timer import Timer

from session_tui.errors import Refusal
from session_tui.text import counted
from session_tui.text import width as text_width
from session_tui.views.model import LogLine

from ..drawing.lines import Span, TextLine, clickable, fit
from ..drawing.log_lines import LEGEND, log_rows
from ..keyboard.keys import bindings
from ..link import TableLink
from ..widgets.panel import FAR, Panel
from .tab import SearchBox, TableTab

HOME_ROWS = 2000
TIMES_FROM = 70
"""From this width on, the time is beside the first line of each moment."""


class WholeLog(Panel, can_focus=True):
    """It keeps its place counted from the newest row, since older ones are added above as they are read."""

    def __init__(self, tab: TableTab, search: SearchBox) -> None:
        super().__init__()
        self._tab, self._table, self._search = tab, tab.table, search
        self._next_slice: Timer | None = None
        self.start_over()

    def start_over(self) -> None:
        self._source: Iterator[list[LogLine]] | None = None
        self._found: list[LogLine] = []
        """Newest first, as the rows are."""
        self._rows: list[tuple[str, TextLine]] = []
        self._wrapped = self._width = self._margin = self._back = 0
        self._heard, self._is_read = self._table.recent.added, False

    @property
    def _wants_more(self) -> bool:
        return not self._is_read and max(len(self._found), len(self._rows)) < self._back + 2 * self.app.size.height

    def _read(self) -> None:
        self._source = self._source or self._table.connection.history(self._search.value)
        reading, resting = self._table.pace
        deadline = monotonic() + reading
        try:
            while self._wants_more and monotonic() <= deadline:
                lines = next(self._source, None)
                self._is_read = lines is None
                self._found += reversed(lines or [])
        except Refusal as refusal:
            self._found.append(LogLine(text=str(refusal), tone="bad"))
            self._is_read = True
        if self._next_slice:
            self._next_slice.stop()
        self._next_slice = self.set_timer(resting, self._read_on) if self._wants_more else None

    def _read_on(self) -> None:
        if self._tab.display:
            self.redraw()

    def redraw(self) -> None:
        """A search under way, or a reader who has scrolled back, is not thrown back to the start by a new line."""
        if self._heard != self._table.recent.added and not (self._back or self._wants_more):
            self.start_over()
        self._read()
        count = counted(len(self._found), "line") if self._is_read and self._search.value else ""
        self._tab.entitle("searching…" if self._wants_more else count)
        super().redraw()
        if self.show_vertical_scrollbar != (self.max_scroll_y > 0):
            self.refresh(layout=True)
        elif self.show_vertical_scrollbar:
            self.vertical_scrollbar.window_virtual_size = self.virtual_size.height

    def _is_idle_turn(self, index: int) -> bool:
        """Whether the line only says whose turn it was, and nothing happened in that turn."""
        is_followed = index and not self._search.value and self._found[index - 1].tone in ("turn", "heading")
        return self._found[index].tone == "turn" and bool(is_followed)

    def count(self, width: int) -> int:
        times = (text_width(line.when) + 1 for line in self._found[self._wrapped :])
        margin = max([self._margin, *times]) if width >= TIMES_FROM else 0
        if (width, margin) != (self._width, self._margin):
            self._rows, self._wrapped, self._width, self._margin = [], 0, width, margin
        for index, line in enumerate(self._found[self._wrapped :], self._wrapped):
            if self._is_idle_turn(index):
                continue
            rows = log_rows(line, width - margin)
            if line.seq and not line.undone and self._table.connection.present:
                rows = [clickable(row, partial(self.offer_to_retract, line.seq)) for row in rows]
            self._rows += ((line.when, row) for row in reversed(rows))
        self._wrapped = len(self._found)
        return len(self._rows)

    def offer_to_retract(self, seq: int = 0) -> None:
        from ..dialogs.retracting import RetractDialog

        self.app.push_screen(RetractDialog(self._table, self._search.value, seq))

    def top_wanted(self, top: int, height: int) -> int:
        if self._is_read:
            self._back = min(self._back, max(0, len(self._rows) - height))
        return len(self._rows) - height - self._back

    def window(self, top: int, width: int, height: int) -> list[TextLine]:
        end = self.count(width) - top
        shown = self._rows[max(0, end - height) : end][::-1]
        if not shown and self._is_read:
            empty = "Nothing in the log has all those words." if self._search.value else "Nothing has happened yet."
            return [[Span(empty, "dim")]]
        earlier = ["", *(when for when, _ in shown)]
        return [
            [*fit([Span("" if when == last else when, "dim")], self._margin), *row]
            for (when, row), last in zip(shown, earlier, strict=False)
        ]

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        if not self._is_painting:
            self._back = self.max_scroll_y - round(new_value)
            self.call_next(self.redraw)
        super().watch_scroll_y(old_value, new_value)

    def action_move(self, step: int) -> None:
        self._back = max(0, self._back + (HOME_ROWS if step == -FAR else -step))
        self.redraw()


class LogTab(TableTab):
    BLANK = False  # It has a border.
    TITLE = "Log"
    PLACES = ("log",)
    BINDINGS = bindings(*PLACES)
    WANTS_LOG = False

    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self.search: SearchBox = self.search_box("Search for words, names or numbers")
        self.main = self._log = WholeLog(self, self.search)
        self.border_subtitle = LEGEND if table.seat.is_gm else None

    def compose(self) -> ComposeResult:
        yield from (self.search, self._log)

    def action_retract(self) -> None:
        self._log.offer_to_retract()

    def searched(self) -> None:
        self._log.start_over()
