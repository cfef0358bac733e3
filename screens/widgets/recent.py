"""The log's newest lines, beside or under a tab."""

from collections import deque
from contextlib import suppress
from itertools import islice
from typing import Any

from textual import events

from session_tui.connection import Connection
from session_tui.errors import Refusal
from session_tui.views.model import LogLine

from ..drawing.lines import Span, TextLine
from ..drawing.log_lines import LEGEND, UNSEEN, newest_rows
from .panel import Labels, Panel

MAX_LINES = 300
LINES_AT_OPENING = 80
WHEEL_LINES = 2


class RecentLines:
    """It keeps a fixed number, so memory stays flat."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.lines: deque[LogLine] = deque(maxlen=MAX_LINES)
        self.added = 0
        """It rises with each line, and whenever old ones change."""
        self.reread()

    def reread(self) -> None:
        self.lines.clear()
        self.added += 1
        with suppress(Refusal):  # The Log tab says what is wrong with a damaged page.
            for lines in filter(None, self._connection.history()):
                self.lines.extendleft(reversed(lines[-LINES_AT_OPENING:]))
                if len(self.lines) >= LINES_AT_OPENING:
                    break

    def add(self, lines: list[LogLine]) -> None:
        self.lines += lines
        self.added += len(lines)


class RecentLog(Panel, can_focus=True):
    """For a remote seat it scrolls half its height at a time, since each scroll sends every row over the link."""

    def __init__(self, recent: RecentLines, **options: Any) -> None:
        super().__init__(**options)
        self._recent, self._seen = recent, recent.added
        self.back = 0
        """How many lines it is scrolled back."""
        self._newest_rows = self._blank_rows = self._withheld = 0
        self._kept: tuple[tuple[int, ...], list[TextLine]] = (), []

    def withhold(self, count: int) -> None:
        """Leave out the newest lines while they are shown below, where their start would follow their end."""
        if count != self._withheld:
            self._withheld = count
            self.redraw()

    def _rows_to_fill(self, width: int, room: int) -> int:
        lines, new, self._seen = self._recent.lines, self._recent.added - self._seen, self._recent.added
        if self.app.is_remote and new:
            self._newest_rows = len(newest_rows(islice(reversed(lines), new), width, room))
            growth = self._newest_rows - (len(lines) > new and lines[-new - 1].tone == "turn")
            is_full = self._blank_rows < growth and len(lines) > room // 2
            self._blank_rows = room // 2 if is_full else self._blank_rows - growth
        self._blank_rows = max(0, min(self._blank_rows, room // 2, room - self._newest_rows))
        return room - self._blank_rows

    def window(self, top: int, width: int, height: int) -> list[TextLine]:
        if self._kept[0] != (state := (width, height, self.back, self._withheld, self._recent.added)):
            lines = islice(reversed(self._recent.lines), self.back or self._withheld, None)
            self._kept = state, newest_rows(lines, width, self._rows_to_fill(width, height))
        return self._kept[1] or [[Span("Each roll will be here, with its arithmetic.", "dim")]]

    def labels(self) -> Labels:
        has_secret = any(row[0].text.startswith(UNSEEN) for row in self._kept[1])
        newer = f"  ↓{self.back} newer" if self.back else ""
        return [Span("Log"), Span(newer, "dim not bold")], [Span(LEGEND if has_secret else "")]

    def action_move(self, step: int) -> None:
        self.back = max(0, min(len(self._recent.lines) - 1, self.back - step))
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_move(-WHEEL_LINES)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_move(WHEEL_LINES)
