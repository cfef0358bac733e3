"""Textual's Input and OptionList, each changed a little."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import reactive
from textual.strip import Strip
from textual.widgets import Input, OptionList

from session_tui.text import clean

MAX_UNDOS = 100


class LineInput(Input):
    """One row of text, with undo. Its cursor does not blink, since each blink would be sent to a remote seat."""

    BINDINGS = [
        Binding("ctrl+z", "undo", show=False),
        Binding("ctrl+y", "redo", show=False),
        Binding("ctrl+backspace,alt+backspace", "delete_left_word", show=False),
        Binding("shift+backspace", "delete_left", show=False),
    ]
    virtual_size = reactive(Size(0, 0))
    """Textual's own would lay the whole screen out again for each letter."""

    def __init__(self, value: str = "", placeholder: str = "", **options: Any) -> None:
        super().__init__(value, placeholder, compact=True, select_on_focus=False, **options)
        self.cursor_blink = False
        self.validate_on = set()  # Marking it as valid would restyle it, and repaint the screen.
        self._undos: deque[tuple[str, int]] = deque(maxlen=MAX_UNDOS)
        self._redos: list[tuple[str, int]] = []
        self._typed_to: int | None = None

    def put(self, text: str, cursor: int | None = None) -> None:
        """In place of all that it holds."""
        self.replace(text, 0, len(self.value))
        self.cursor_position = len(text) if cursor is None else cursor

    def replace(self, text: str, start: int, end: int) -> None:
        """Every edit comes through here. The letters of one word are one step to undo."""
        from session_tui.grammar.words import MAX_LINE

        if (text or start != end) and not (len(text) == 1 and text != " " and start == end == self._typed_to):
            self._undos.append((self.value, self.cursor_position))
        self._redos, self._typed_to = [], min(start, end) + 1 if len(text) == 1 else None
        room = MAX_LINE + 1 - len(self.value) + abs(end - start)  # One too many, so that the line is refused.
        super().replace(clean(text)[: max(0, room)], start, end)

    def action_undo(self) -> None:
        if self._undos:
            self._redos.append((self.value, self.cursor_position))
            (self.value, self.cursor_position), self._typed_to = self._undos.pop(), None

    def action_redo(self) -> None:
        if self._redos:
            self._undos.append((self.value, self.cursor_position))
            self.value, self.cursor_position = self._redos.pop()

    def action_delete_left_word(self) -> None:
        """Back to a space, as in a shell."""
        self.delete(self.value[: self.cursor_position].rstrip().rfind(" ") + 1, self.cursor_position)

    def paste(self, text: str) -> None:
        self.replace(" ".join(text.split()), *self.selection)

    def on_paste(self, event: events.Paste) -> None:
        event.stop().prevent_default()
        self.paste(event.text)


class Options(OptionList):
    """A list of options that moves as the other lists do: with j and k too, and no further than its ends."""

    BINDINGS = [Binding("up,k", "move(-1)", show=False), Binding("down,j", "move(1)", show=False)]

    def __init__(self, *prompts: Any, **options: Any) -> None:
        super().__init__(*prompts, markup=False, **options)

    def show(self, prompts: Sequence[Any], highlighted: int = 0) -> None:
        self.set_options(prompts)
        self.highlighted = highlighted if prompts else None

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        is_chosen = y + self.scroll_offset.y == self.highlighted
        return strip.apply_style(Style(reverse=True)) if is_chosen and self.app.native_ansi_color else strip

    def action_move(self, step: int) -> None:
        if self.option_count:
            self.highlighted = max(0, min(self.option_count - 1, (self.highlighted or 0) + step))
