"""A list over the details of its selected row, which Tasks and Contests share."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from session_tui.views.model import ContestView, ReminderView, TaskView, TotalView

from ..widgets.boxes import FRAME_HEIGHT, box
from ..widgets.lines import Line, Span
from ..widgets.listing import Listing, Scroll, under_headings
from .pane import Pane

if TYPE_CHECKING:
    from ..table_scene import TableScene

Row = TypeVar("Row", bound=TaskView | ReminderView | ContestView | TotalView)


class DetailedPane(Pane, Generic[Row]):
    def __init__(self, table: "TableScene") -> None:
        super().__init__(table)
        self.rows = Listing(self.all_rows, lambda row: row.id)
        self.is_reading = False
        """The keys scroll the details."""
        self._scroll = Scroll()

    def all_rows(self) -> list[Row]:
        raise NotImplementedError

    def move(self, key: str) -> bool:
        if key == "right" or (key in ("left", "escape") and self.is_reading):
            self.is_reading, self._scroll.top = key == "right", 0
            return True
        return (self._scroll if self.is_reading else self.rows).press(key)

    def select_new(self, before: Sequence[Row], now: Sequence[Row]) -> None:
        if new := {row.id for row in now} - {row.id for row in before}:
            self.rows.select(min(new))

    def list_height(self, top: int, height: int) -> int:
        """All of the height, where the rest could not show one line of the details."""
        return top if height - top > FRAME_HEIGHT else height

    def list_lines(self, shown: Sequence[Row], headings: Line, texts: list[Line], width: int) -> list[Line]:
        rows = self.rows.rows(shown, texts, width, not self.is_reading, partial(self.move, "left"))
        return under_headings(headings, rows)

    def details_box(self, title: str, lines: list[Line], note: str, width: int, height: int) -> list[Line]:
        shown = self._scroll.window(lines, height - FRAME_HEIGHT)
        more = self._scroll.more + "  → scroll" * bool(self._scroll.more and not self.is_reading)
        return box(title, shown, width, height, corner=[Span(note, "dim")], more=more, active=self.is_reading)

    def do_drop(self) -> None:
        if row := self.rows.current:
            self.table.send(f"drop @{row.id}")
