"""The log's newest lines, beside or under a pane. It keeps a fixed number, so memory stays flat."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from session_tui.errors import Refusal
from session_tui.views.model import LogLine

from .boxes import FRAME_HEIGHT, FRAME_WIDTH, box
from .lines import Line, Span
from .log_lines import LEGEND, UNSEEN, newest_rows

MOST_LINES = 300
LINES_AT_OPENING = 80
LEAST_LOG_HEIGHT = 4


class RecentLog:
    def __init__(self, history: Iterator[list[LogLine]], leaps: bool) -> None:
        """One that leaps scrolls half its height at a time, since each scroll sends every row over the link."""
        self.lines: deque[LogLine] = deque(maxlen=MOST_LINES)
        self.back = 0
        """How many lines it is scrolled back."""
        self._leaps = leaps
        self._drawn: dict[tuple[int, int, int], list[Line]] = {}
        """The last drawing, by its width, height and scroll. Most keys leave the log as it is."""
        self._undrawn = self._newest_rows = self._blank_rows = 0
        with suppress(Refusal):  # The Log tab says what is wrong with a damaged page.
            for lines in filter(None, history):
                self.lines.extendleft(reversed(lines[-LINES_AT_OPENING:]))
                if len(self.lines) >= LINES_AT_OPENING:
                    break

    def add(self, lines: list[LogLine]) -> None:
        self.lines += lines
        self._undrawn += len(lines)
        self._drawn = {}

    def scroll(self, step: int) -> None:
        self.back = max(0, min(len(self.lines) - 1, self.back + step))

    def _rows_to_fill(self, width: int, room: int) -> int:
        if self._leaps and self._undrawn:
            self._newest_rows = len(newest_rows(islice(reversed(self.lines), self._undrawn), width, room))
            is_full = self._blank_rows < self._newest_rows and len(self.lines) > room // 2
            self._blank_rows = room // 2 if is_full else self._blank_rows - self._newest_rows
        self._undrawn, self._blank_rows = 0, max(0, min(self._blank_rows, room // 2, room - self._newest_rows))
        return room - self._blank_rows

    def draw(self, width: int, height: int) -> list[Line]:
        if (key := (width, height, self.back)) not in self._drawn:
            self._drawn = {key: self._box(width, height)}
        return self._drawn[key]

    def _box(self, width: int, height: int) -> list[Line]:
        inner = width - FRAME_WIDTH
        count = self._rows_to_fill(inner, height - FRAME_HEIGHT)
        rows = newest_rows(islice(reversed(self.lines), self.back, None), inner, count)
        legend = [Span(LEGEND, "dim")] if any(row[0].text.startswith(UNSEEN) for row in rows) else []
        rows = rows or [[Span("Each roll will be here, with its arithmetic.", "dim")]]
        return box("Log", rows, width, height, foot=legend, more=f"↓{self.back}" * bool(self.back))
