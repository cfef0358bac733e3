"""Choosing an entry of the log to take back alone."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from session_tui.quoting import by_id, command
from session_tui.views.log import searchable
from session_tui.views.model import LogRow

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Span, TextLine
from ..drawing.notices import preview_rows
from ..link import TableLink
from ..widgets.inputs import LineInput
from ..widgets.panel import Panel
from ..widgets.rows import RowList
from .list_dialog import ListDialog

MAX_ENTRIES = 2000
FOOT_ROWS = 4


def _lay_out(shown: Sequence[LogRow], width: int) -> TextGrid:
    cells = [[[Span(row.lines[0].when, "dim")], [Span(row.text)]] for row in shown]
    return grid((GridColumn(optional=True), GridColumn(least=30)), cells, width)


class RetractDialog(ListDialog):
    """The steps, newest first. Under them is what taking back the selected one would do, or what stands in the way."""

    BINDINGS = [Binding("enter", "choose", "retract", priority=True)]

    def __init__(self, table: TableLink, words: str = "", seq: int = 0) -> None:
        super().__init__("Take back one step alone")
        self._table, self._typed = table, LineInput(words, "Words from the log")
        rows = islice(table.connection.rows(), MAX_ENTRIES)
        self._steps = [row for row in rows if row.lines[0].seq and not row.lines[0].undone]
        self._matching = self._steps
        self._rows = RowList(
            lambda: self._matching, lambda row: row.lines[0].seq, _lay_out, lambda: ["No step matches."]
        )
        self._rows.has_headings = self._rows.can_focus = False
        self._narrow()
        self._rows.select(seq)

    def contents(self) -> ComposeResult:
        yield from (self._typed, self._rows, Panel(self._forecast, id="foot"))

    @on(Input.Changed)
    def _narrow(self) -> None:
        words = searchable(self._typed.value).split()
        texts = ((row, searchable(" ".join(line.text for line in row.lines))) for row in self._steps)
        self._matching = [row for row, text in texts if all(word in text for word in words)]
        self.call_later(self.redraw)

    @property
    def _line(self) -> str:
        return command("retract", by_id(str(self._rows.current.lines[0].seq))) if self._rows.current else ""

    def _forecast(self, width: int) -> list[TextLine]:
        preview = self._table.connection.preview(self._line)
        preview.lines = preview.lines[1:]  # The first only repeats the row.
        return [[], *preview_rows(preview, width)[:FOOT_ROWS]]

    def action_choose(self) -> None:
        if self._line and not self._table.connection.preview(self._line).error:
            self.close_and(partial(self._table.send, self._line))
