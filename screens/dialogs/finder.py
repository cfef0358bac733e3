"""The one search, over any tab, with results as they are found."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from time import monotonic

from textual.app import ComposeResult
from textual.timer import Timer

from session_tui.errors import Refusal
from session_tui.views.search import Found

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Span
from ..link import TableLink
from ..widgets.inputs import LineInput
from ..widgets.rows import RowList
from .list_dialog import ListDialog


def _lay_out(shown: Sequence[tuple[int, Found]], width: int) -> TextGrid:
    cells = [[[Span(e.kind, "accent")], [Span(e.title, "bold"), Span(f"  {e.excerpt}", "dim")]] for _, e in shown]
    return grid((GridColumn(least=9), GridColumn(least=10)), cells, width)


class Finder(ListDialog):
    def __init__(self, table: TableLink, open_page: Callable[[str], object]) -> None:
        super().__init__("Find")
        self._table, self._open_page = table, open_page
        among = "people, items, tasks, creatures" if table.seat.is_gm else "items, tasks"
        self._typed = LineInput(placeholder=f"Words from pages, {among}, rules or the log")
        self._found: list[tuple[int, Found]] = []
        self._source: Iterator[list[Found]] | None = None
        self._next_slice: Timer | None = None
        self._rows = RowList(lambda: self._found, lambda each: each[0], _lay_out, self._advice)
        self._rows.has_headings = self._rows.can_focus = False

    def contents(self) -> ComposeResult:
        yield from (self._typed, self._rows)

    def on_mount(self) -> None:
        self.call_after_refresh(self._open_index)
        # Unlike a message, this is heard in time for the letter and its results to be painted in one frame.
        self.watch(self._typed, "value", self._start_over, init=False)

    def _open_index(self) -> None:
        """Before the first letter is typed."""
        next(self._table.connection.search("a"))

    def _advice(self) -> list[str]:
        return ["Searching…" if self._source else "Nothing matches."] if self._typed.value.strip() else []

    def _start_over(self) -> None:
        self._found, self._source = [], self._table.connection.search(self._typed.value)
        self._rows.reset()
        if self._next_slice:
            self._next_slice.stop()
        self._read_on()

    def _read_on(self) -> None:
        """The first results are painted before any more are looked for."""
        reading, resting = self._table.pace
        deadline, before = monotonic() + reading, len(self._found)
        while self._source and monotonic() <= deadline and (before or not self._found):
            self._take_batch()
        self._rows.redraw()
        self.call_after_refresh(self._rest, resting)

    def _rest(self, seconds: float) -> None:
        if self._next_slice:
            self._next_slice.stop()
        self._next_slice = self.set_timer(seconds, self._read_on) if self._source else None

    def _take_batch(self) -> None:
        try:
            batch = next(self._source, None) if self._source else None
        except Refusal:
            batch = None
        self._source = None if batch is None else self._source
        self._found += enumerate(batch or [], len(self._found))

    def action_choose(self) -> None:
        """Enter may come before anything has been found, and then means the first."""
        deadline = monotonic() + (1 if self._table.seat.is_gm else 0.05)
        while self._source and not self._found and monotonic() < deadline:
            self._take_batch()
        if current := self._rows.current:
            found = current[1]
            self.close_and(
                partial(self._open_page, found.page) if found.page else partial(self._table.send, found.line)
            )
