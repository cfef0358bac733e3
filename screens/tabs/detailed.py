"""A list over the details of its selected row, which Tasks and Contests share."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from session_tui.quoting import by_id, command
from session_tui.views.model import ContestView, ReminderView, RequestView, TaskView, TotalView

from ..drawing.columns import TextGrid
from ..drawing.lines import Span, TextLine, titled
from ..link import TableLink
from ..widgets.panel import Labels, Panel
from ..widgets.rows import RowList
from .tab import TableTab

T = TypeVar("T", bound=TaskView | ReminderView | ContestView | TotalView | RequestView)


class DetailsPanel(Panel, can_focus=True):
    note = ""

    def labels(self) -> Labels:
        hint = "→ scroll" if self.max_scroll_y and not self.has_focus else ""
        pad = [] if self.styles.border_left[0] else [Span(" ")]  # Without corners, Textual leaves no space.
        return [*pad, *titled(self.title, self.note), *pad] if self.title else [], [Span(hint)]


class DetailedTab(TableTab, Generic[T]):
    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self.main = self.rows = RowList(self.all_rows, lambda row: row.id, self.lay_out, self.advice, self.labels)
        self.aside = self.details = DetailsPanel(self._detail_lines)

    def all_rows(self) -> list[T]:
        raise NotImplementedError

    def lay_out(self, shown: Sequence[T], width: int) -> TextGrid:
        raise NotImplementedError

    def advice(self) -> list[str]:
        raise NotImplementedError

    def describe(self, row: T, width: int) -> tuple[str, str, list[TextLine]]:
        """A title, a note beside it, and the details."""
        raise NotImplementedError

    def _detail_lines(self, width: int) -> list[TextLine]:
        row = self.rows.current
        self.details.title, self.details.note, lines = self.describe(row, width) if row else ("", "", [])
        return lines

    def select_new(self, before: Sequence[T], now: Sequence[T]) -> None:
        if new := {row.id for row in now} - {row.id for row in before}:
            self.rows.select(min(new))

    def action_go_left(self) -> None:
        self.details.scroll_home(animate=False)
        super().action_go_left()

    def action_drop(self) -> None:
        if row := self.rows.current:
            self.table.send_as_shown(command("drop", by_id(row.id)))
