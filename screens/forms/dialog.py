"""A box of fields to fill in: where it lies, its keys, and what it says under the fields."""

from collections.abc import Callable, Mapping
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.screen import ModalScreen

from session_tui.commands.dialogs.model import DialogView
from session_tui.commands.reply import Reply

from ..drawing.boxes import SIDES, boxed
from ..drawing.lines import Callback, Hint, Span, TextLine, paragraph, spread, width_of
from ..drawing.notices import trouble_rows
from ..entries import as_a_hint
from ..shell import BaseScreen
from ..widgets.footer import KeyFooter, hints_line
from ..widgets.panel import FAR, Panel
from .drawing import FieldDrawing
from .filling import Filling

MAX_FOOT_ROWS = 3
LEAST_HEIGHT = 7
"""With less room than this under its target, it opens above."""
PAGE = 8
_KEYS: dict[str, Callable[[Filling], None]] = {
    "up": lambda filling: filling.move(-1),
    "down": lambda filling: filling.move(1),
    "pageup": lambda filling: filling.move(-PAGE),
    "pagedown": lambda filling: filling.move(PAGE),
    "tab": lambda filling: filling.tab(1),
    "shift+tab": lambda filling: filling.tab(-1),
    "left": lambda filling: filling.turn(-1),
    "right": lambda filling: filling.turn(1),
    "home": lambda filling: filling.put_caret(0),
    "end": lambda filling: filling.put_caret(FAR),
    "backspace": lambda filling: filling.erase("."),
    "ctrl+w": lambda filling: filling.erase(r"(?<!\S)\S+ *"),
    "ctrl+u": lambda filling: filling.erase(".*"),
    "delete": Filling.delete,
}
_TICK = Hint("space", "tick")
_HINTS = {
    "choice": [Hint("←→", "choose"), Hint("a…z", "narrow")],
    "several": [Hint("←→", "choose"), _TICK, Hint("a…z", "narrow")],
    "switch": [Hint("←→", "choose"), _TICK],
    "die": [Hint("←→", "next die"), Hint("", "An empty box is rolled for you.")],
    "more": [Hint("a…z", "narrow")],
}


class FieldsDialog(ModalScreen[None], BaseScreen[None], inherit_bindings=False):
    """A dialog of fields, which lies where the question does. A subclass says what Enter does."""

    DEFAULT_CSS = """
    FieldsDialog, FieldsDialog:ansi { background: transparent; }
    FieldsDialog > Panel { overflow-y: hidden; }
    """
    SHOWS_LINE = True

    def __init__(self, ask: Callable[[Mapping[str, str]], DialogView], row: int = 0) -> None:
        """`ask` gives the fields for some answers. `row` is the row of the screen to keep in sight."""
        super().__init__()
        self.filling, self._row = Filling(ask), row
        self._panel = Panel(lambda _: self._lines)
        self._lines: list[TextLine] = []
        self._trouble = Reply()
        """What came of the last Enter. It goes with the next key."""
        self._top = self._height = 0

    def compose(self) -> ComposeResult:
        self._lay_out()
        yield from (self._panel, KeyFooter(self._keys_line))

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._lay_out()
        super().redraw()

    def _keys_line(self, width: int) -> TextLine:
        filling = self.filling
        fields = [Hint("↑↓", "field")] if filling.rows[1:] else []
        own = _HINTS.get(filling.row.sort, []) if filling.rows else []
        if filling.rows and filling.row.sort == "text" and filling.row.options:
            own = [Hint("←→", "a known one"), *[Hint("backspace", "only what I typed")] * bool(filling.typed)]
        elif filling.typed:
            own = [hint for hint in own if hint != _TICK]  # A space is then part of the name that is being typed.
        enter = Hint("enter", filling.enter_does, partial(self._act, self._enter))
        return hints_line([enter, *fields, *own], [Hint("esc", "close", self._close)], width)

    def _trouble_rows(self, width: int) -> list[TextLine]:
        view, trouble = self.filling.view, self._trouble
        both = Reply(error=trouble.error or view.error, warnings=[*trouble.warnings, *view.warnings])
        return trouble_rows(both, width)[:MAX_FOOT_ROWS]

    def _foot(self, width: int) -> list[TextLine]:
        """What is under the fields: what is wrong, and last the odds."""
        view = self.filling.view
        told = () if self._trouble.error or view.error or self.filling.is_astray else view.outlook
        outlook = " ".join(text if text.endswith((".", "…")) else f"{text}." for text in told)
        lacking = [Span(f"It still needs: {', '.join(self.filling.lacking)}", "dim")] * bool(self.filling.lacking)
        *first, last = paragraph(outlook, width)[:MAX_FOOT_ROWS] or [lacking]
        return [*self._trouble_rows(width), *first, last]

    def _lay_out(self) -> None:
        """It grows but never shrinks, so that its rows stay where they are."""
        filling, (width, screen_height) = self.filling, self.app.size
        drawing, index = FieldDrawing(filling, width - SIDES, self._act), filling.index
        groups = [drawing.lines(row, n == index) for n, row in enumerate(filling.rows)]
        rows, foot = [line for group in groups for line in group], self._foot(width - SIDES)
        hint = as_a_hint(filling.view.line) if self.SHOWS_LINE else ""
        same = [Span(hint, "dim")] if hint else []
        if foot and width_of(foot[-1]) + width_of(same) + 2 <= width - SIDES:  # Otherwise it goes on the edge.
            foot[-1], same = spread(foot[-1], same, width - SIDES), []
        below, above = screen_height - 2 - self._row, self._row - 1
        is_below = below >= min(LEAST_HEIGHT, above)
        height = self._height = min(max(self._height, len(rows) + len(foot) + 2), max(4, below if is_below else above))
        foot = foot[: max(1, height - 2 - min(2, len(rows)))]
        room, start = height - 2 - len(foot), sum(map(len, groups[:index]))
        end = start + (len(groups[index]) if groups else 0)
        top = self._top = max(0, min(max(self._top, end - room), start, len(rows) - room))
        shown, hidden = rows[top : top + room], (("↑", top), ("↓", len(rows) - top - room))
        note = "  ".join(f"{arrow} {count} more" for arrow, count in hidden if count > 0)
        inside = [*shown, *[[]] * (room - len(shown)), *foot]
        title, counts = [Span(filling.view.title, "bold")], [Span(note, "dim")] if note else []
        self._lines = boxed(title, inside, width, note=counts, foot=same)
        styles = self._panel.styles
        styles.height, styles.offset = height, (0, (screen_height - 1 if is_below else self._row) - height)

    def _act(self, action: Callback) -> None:
        self._trouble = Reply()
        action()
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if event.key in ("escape", "ctrl+c"):
            self._close()
        elif event.key == "enter":
            self._act(self._enter)
        elif event.key in _KEYS:
            self._act(partial(_KEYS[event.key], self.filling))
        elif event.is_printable and event.character:
            self._act(partial(self.filling.write, event.character))
        else:
            return
        event.stop()

    def on_paste(self, event: events.Paste) -> None:
        self._act(partial(self.filling.write, " ".join(event.text.split())))

    def on_mouse_scroll_down(self) -> None:
        self._act(partial(self.filling.move, 1))

    def on_mouse_scroll_up(self) -> None:
        self._act(partial(self.filling.move, -1))

    def _enter(self) -> None:
        raise NotImplementedError

    def _close(self) -> None:
        if self.is_active:
            self.dismiss()
