"""A long answer, to scroll through and to copy from."""

from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from session_tui.views.model import LogLine

from ..drawing.lines import TextLine, clickable
from ..drawing.log_lines import shown_rows
from ..widgets.panel import MOVES, Panel
from .dialog import Dialog


class ReadingPanel(Panel, can_focus=True):
    """The scrolling text of a reader."""

    BINDINGS = [Binding("down", "move(1)", "scroll", key_display="↑↓"), Binding("space", "turn_page(1)", show=False)]

    def redraw(self) -> None:
        """Its text does not change."""


class Notice(Dialog):
    """Something to read. It has no sides, so a selection made with the terminal's own mouse holds only the text."""

    def __init__(self, title: str, gives_way: bool, over_prompt: bool) -> None:
        """If it gives way, a letter closes it and does what it would. Over the prompt, any letter begins a line."""
        super().__init__(f" {title} ")
        self._gives_way, self._is_over_prompt = gives_way, over_prompt

    def on_key(self, event: events.Key) -> None:
        letter = event.character if event.is_printable and event.key != "space" else None
        if letter in ("q", "?") and not self._is_over_prompt:
            event.stop()
            self.action_close()
        elif letter and (letter == ":" or self._is_over_prompt or (self._gives_way and letter not in MOVES)):
            event.stop()
            self.action_close()
            self.app.press_again(event)  # Play goes on, so that the rest of a burst is not lost.


class TextReader(Notice):
    """A long answer to read, in which a click copies a line."""

    BINDINGS = [Binding("tab", "copy_all", "copy all"), Binding("enter", "close", show=False)]

    def __init__(self, title: str, lines: Sequence[LogLine], gives_way: bool = True, over_prompt: bool = False) -> None:
        super().__init__(title, gives_way, over_prompt)
        self._lines = lines

    def contents(self) -> ComposeResult:
        yield ReadingPanel(self._rows)

    def _rows(self, width: int) -> list[TextLine]:
        rows: list[TextLine] = []
        for line in self._lines:
            rows += [[]] if line.tone == "heading" and rows else []
            rows += (clickable(row, partial(self.copy, line.text)) for row in shown_rows(line, width))
        return rows

    def action_copy_all(self) -> None:
        self.copy("\n".join(line.text for line in self._lines))
