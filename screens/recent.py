"""The rows of the log that a seat's screen has read so far."""

from collections import deque
from collections.abc import Iterable, Iterator

from session_tui.connection import Connection
from session_tui.errors import Refusal
from session_tui.views.model import LogLine, LogRow

MAX_ROWS = 300
"""No more are kept while nobody is reading back, so that memory stays flat."""


def note_row(line: LogLine) -> LogRow:
    """For something that the screen has to say, and that the saved log does not keep."""
    return LogRow(who="", what=line.text, text=line.text, lines=(line,))


class RecentRows:
    """The log's rows, newest first. Older ones are read from disk only when they are asked for."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._rows: deque[LogRow] = deque()
        self._older: Iterator[LogRow] | None = None
        self.added = self.edition = 0
        """How many have come since the screen opened, and a number that rises with any change."""
        self.is_being_read = False
        self.reread()

    def __len__(self) -> int:
        return len(self._rows)

    def reread(self) -> None:
        """Old rows have changed."""
        self._rows.clear()
        self._older, self.edition = self._connection.rows(), self.edition + 1
        self.get(0)  # It settles where the reading begins, before anything newer is saved.

    def add(self, oldest_first: Iterable[LogRow]) -> None:
        rows = list(oldest_first)
        for row in rows:
            self._rows.appendleft(row)
            self.added, self.edition = self.added + 1, self.edition + 1
        # A contest's new row takes in its earlier one.
        if (len(self._rows) > MAX_ROWS or any(row.contest for row in rows)) and not self.is_being_read:
            self.reread()

    def get(self, index: int) -> LogRow | None:
        """None is beyond the beginning of the log."""
        try:
            while self._older and len(self._rows) <= index:
                self._rows.append(next(self._older))
        except StopIteration:
            self._older = None
        except Refusal as refusal:
            self._older = None
            self._rows.append(note_row(LogLine(text=str(refusal), tone="alert")))
        return self._rows[index] if index < len(self._rows) else None
