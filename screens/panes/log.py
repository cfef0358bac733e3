"""The whole log, read from disk only as far as it is scrolled or searched."""

from collections.abc import Iterator
from time import monotonic
from typing import TYPE_CHECKING

from session_tui.errors import Refusal
from session_tui.text import counted
from session_tui.views.model import LogLine

from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, box
from ..widgets.editor import Editor
from ..widgets.lines import Line, Span, cells, fit
from ..widgets.listing import FAR, step_of
from ..widgets.log_lines import LEGEND, log_rows
from .pane import Pane

if TYPE_CHECKING:
    from ..table_scene import TableScene

GM_PACE, GUEST_PACE = (0.012, 0.002), (0.003, 0.02)
"""The seconds for which it reads, and then rests for keys and other seats. Guests share the GM's event loop."""
HOME_LINES = 2000


class LogPane(Pane):
    wants_log = False

    def __init__(self, table: "TableScene") -> None:
        super().__init__(table)
        self.search: Editor = Editor()
        self._page = 10
        self.searched()

    def searched(self) -> None:
        self._source: Iterator[list[LogLine]] | None = None
        self._found: list[LogLine] = []
        """Newest first."""
        self._back, self._is_read, self._is_behind, self._is_searching = 0, False, False, False

    def hear_lines(self) -> None:
        """A search under way, or a reader who has scrolled back, is not thrown back to the start."""
        if self._back or self._is_searching:
            self._is_behind = True
        else:
            self.searched()

    def move(self, key: str) -> bool:
        step = step_of(key, self._page)
        self._back = max(0, self._back + (HOME_LINES if step == -FAR else -step))
        if self._is_behind and not self._back:
            self.searched()
        return bool(step)

    def _read(self, count: int) -> None:
        self._source = self._source or self.table.connection.history(self.search.text)
        reading, resting = GM_PACE if self.table.seat.is_gm else GUEST_PACE
        deadline = monotonic() + reading
        try:
            while len(self._found) < count and not self._is_read:
                if monotonic() > deadline:
                    self.table.shell.paint_again(resting)
                    return
                lines = next(self._source, None)
                self._is_read = lines is None
                self._found += reversed(lines or [])
        except Refusal as refusal:
            self._found.append(LogLine(text=str(refusal), tone="bad"))
            self._is_read = True

    def _rows(self, lines: list[LogLine], width: int) -> list[Line]:
        """With the time beside the first line of each moment."""
        margin = max((cells(line.when) for line in lines), default=0) + 1 if width >= 70 else 0
        rows, last = [], ""
        for line in reversed(lines):
            for row in log_rows(line, width - margin):
                rows.append([*fit([Span(line.when if line.when != last else "", "dim")], margin), *row])
                last = line.when
        return rows

    def draw(self, width: int, height: int) -> list[Line]:
        inner, room = width - FRAME_WIDTH, max(1, height - FRAME_HEIGHT - 1)
        self._page = max(1, room // 2)
        self._read(self._back + room)
        is_reading = self._is_searching = not self._is_read and len(self._found) < self._back + room
        if self._is_read:
            self._back = min(self._back, max(0, len(self._found) - self._page))
        start = min(self._back, max(0, len(self._found) - self._page))
        lines = self._found[start : start + room]
        while len(rows := self._rows(lines, inner)) > room and len(lines) > 1:
            lines.pop()
        empty = "Nothing in the log has all those words." if self.search.text else "Nothing has happened yet."
        rows = rows[:room] or [[Span("" if is_reading else empty, "dim")]]
        count = counted(len(self._found), "line") if self._is_read and self.search.text else ""
        return box(
            "Log",
            [self.search_row(inner, "Search for words, names or numbers"), *rows],
            width,
            height,
            corner=[Span("searching…" if is_reading else count, "dim")],
            foot=[Span(LEGEND * self.table.seat.is_gm, "dim")],
            more=f"↓{start:,} newer" * bool(start),
            active=True,
        )
