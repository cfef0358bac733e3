"""The bottom line, which names keys."""

from collections.abc import Callable, Sequence
from functools import partial

from ..drawing.lines import Hint, Span, TextLine, joined, spread, width_of
from .panel import Panel


def hints_line(left: Sequence[Hint], right: Sequence[Hint], width: int) -> TextLine:
    """A line that names keys. Those at the right stay, and of those at the left the last give way."""
    end = [*joined(hint.line for hint in right), Span(" ")]
    starts = ([Span(" "), *joined(hint.line for hint in left[:count])] for count in range(len(left), -1, -1))
    return spread(next((each for each in starts if width_of(each) + width_of(end) + 2 <= width), []), end, width)


class KeyFooter(Panel):
    """The line of keys. Textual's own would make a widget for every binding each time, and keep some."""

    ALLOW_SELECT = False

    def __init__(self, line: Callable[[int], TextLine | None] = lambda _: None) -> None:
        """Where `line` gives None, it shows the bindings that are active."""
        super().__init__()
        self._line = line
        self._bound: list[Hint] | None = None

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._bindings_changed)

    def _bindings_changed(self, _: object) -> None:
        self._bound = None
        self.redraw()

    def _bound_hints(self) -> list[Hint]:
        if self._bound is None:
            active = {
                each.binding.action: each
                for each in reversed([*self.screen.active_bindings.values()])
                if each.binding.show
            }
            hints = [
                Hint(b.key_display or b.key, b.description, partial(self.app.run_action, b.action, node))
                for node, b, *_ in reversed(active.values())
            ]
            self._bound = sorted(hints, key=lambda hint: (hint.stroke != "enter", not hint.stroke.isascii()))
        return self._bound

    def draw(self, width: int) -> list[TextLine]:
        if (line := self._line(width)) is not None:
            return [line]
        hints = self._bound_hints()
        closing = [hint for hint in hints if hint.stroke == "esc"]
        return [hints_line([hint for hint in hints if hint not in closing], closing, width)]
