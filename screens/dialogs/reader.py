"""A long answer, to scroll through and to copy from."""

from collections.abc import Sequence

from session_tui.views.model import LogLine

from ..scene import Dialog, Hints
from ..widgets.boxes import FRAME_HEIGHT, box
from ..widgets.lines import Line, Span, clickable, fit
from ..widgets.listing import Scroll, step_of
from ..widgets.log_lines import shown_rows


class Reader(Dialog):
    """It has no sides, so that a selection made with the terminal's own mouse holds only the text."""

    hints: Hints = (("↑↓", "scroll"), ("tab", "copy all"), ("click", "copy a line"), ("shift+drag", "select"))
    fills = True
    gives_way = True
    """A letter closes it, and does what it would have done."""

    def __init__(self, title: str, lines: Sequence[LogLine], message: str = "") -> None:
        """A message is the same in one line, for chat."""
        self.title, self.lines, self._message = title, lines, message
        if message:
            self.hints, self.gives_way = (("tab", "copy for chat"), *self.hints[2:]), False
        self._scroll, self._note = Scroll(), ""
        self._wrapped: tuple[int, list[Line]] = (0, [])

    def press(self, key: str) -> None:
        self._note, is_letter = "", len(key) == 1 and key != " "
        if key == "tab":
            self._copy(self._message or "\n".join(line.text for line in self.lines))
        elif key == "enter" or (key in ("q", "?") and not self.scene.has_prompt):
            self.close()
        elif key == ":" or (is_letter and (self.scene.has_prompt or (self.gives_way and not step_of(key, 1)))):
            self.close()  # Play goes on, so that the rest of a burst is not lost.
            self.scene.press(key)
        else:
            self._scroll.press("pagedown" if key == " " else key)

    def _copy(self, text: str) -> None:
        self.scene.shell.copy_to_clipboard(text)
        self._note = "Sent to the terminal's clipboard"

    def _rows(self, line: LogLine, width: int) -> list[Line]:
        rows = [clickable([Span(" "), *row], lambda: self._copy(line.text)) for row in shown_rows(line, width - 2)]
        return [[], *rows] if line.tone == "heading" and line is not self.lines[0] else rows

    def draw(self, width: int, height: int) -> list[Line]:
        if self._wrapped[0] != width:
            self._wrapped = width, [row for line in self.lines for row in self._rows(line, width)]
        rows = self._scroll.window(self._wrapped[1], height - FRAME_HEIGHT)
        note = [Span(self._note, "good")]
        top, bottom = box(self.title, [], width, FRAME_HEIGHT, foot=note, more=self._scroll.more, active=True)
        return [top, *(fit(row, width) for row in rows), bottom]
