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
    BINDINGS = [Binding("down", "move(1)", "scroll", key_display="↑↓"), Binding("space", "turn_page(1)", show=False)]

    def redraw(self) -> None:
        """Its text does not change."""


class TextReader(Dialog):
    """It has no sides, so that a selection made with the terminal's own mouse holds only the text."""

    BINDINGS = [
        Binding("tab", "copy_message", "copy for chat"),
        Binding("tab", "copy_all", "copy all"),
        Binding("enter", "close", show=False),
    ]

    def __init__(
        self, title: str, lines: Sequence[LogLine], message: str = "", gives_way: bool = True, over_prompt: bool = False
    ) -> None:
        """A message is the same in one line, for chat. If it gives way, a letter closes it and does what it would."""
        super().__init__(f" {title} ")
        self._lines, self._message, self._gives_way, self._is_over_prompt = lines, message, gives_way, over_prompt

    def contents(self) -> ComposeResult:
        yield ReadingPanel(self._rows)

    def _rows(self, width: int) -> list[TextLine]:
        rows: list[TextLine] = []
        for line in self._lines:
            rows += [[]] if line.tone == "heading" and rows else []
            rows += (clickable(row, partial(self.copy, line.text)) for row in shown_rows(line, width))
        return rows

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "copy_message" or bool(self._message)

    def action_copy_message(self) -> None:
        self.copy(self._message)

    def action_copy_all(self) -> None:
        self.copy("\n".join(line.text for line in self._lines))

    def on_key(self, event: events.Key) -> None:
        letter = event.character if event.is_printable and event.key != "space" else None
        if letter in ("q", "?") and not self._is_over_prompt:
            event.stop()
            self.action_close()
        elif letter and (letter == ":" or self._is_over_prompt or (self._gives_way and letter not in MOVES)):
            event.stop()
            self.action_close()
            self.app.press_again(event)  # Play goes on, so that the rest of a burst is not lost.
