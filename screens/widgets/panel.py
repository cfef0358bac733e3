"""The line-API widget under everything that changes in play. It repaints only the rows that changed."""

from collections.abc import Callable, Sequence
from inspect import isawaitable
from typing import Any, Self

from rich.segment import Segment
from textual import events, on
from textual.binding import Binding
from textual.filter import LineFilter
from textual.geometry import Offset, Region, Size
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from session_tui.text import clean
from session_tui.text import width as text_width

from ..drawing.lines import Callback, Span, TextLine, tail
from ..shell import Redrawn
from ..styles import content

Labels = tuple[TextLine, TextLine]
"""For the top and the bottom of a border."""
FAR = 10**9
MOVES = ("up", "k", "down", "j", "pageup", "pagedown", "home", "end", "left", "right")


def _differs(one: TextLine, other: TextLine) -> bool:
    """To the eye: what a click does is no matter."""
    return one != other and [span[:2] for span in one] != [span[:2] for span in other]


class Panel(ScrollView, Redrawn, can_focus=False, inherit_bindings=False):
    """Lines of text that scroll, and can be clicked and selected. Give it a function of the width, or subclass it."""

    BINDINGS = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "turn_page(-1)", show=False),
        Binding("pagedown", "turn_page(1)", show=False),
        Binding("home", f"move({-FAR})", show=False),
        Binding("end", f"move({FAR})", show=False),
    ]
    virtual_size = reactive(Size(0, 0), repaint=False)

    _is_labelling = _is_painting = _is_rendering = False
    _rendered: tuple[Region, list[Strip]] | None = None

    def __init__(
        self,
        draw: Callable[[int], Sequence[TextLine]] | None = None,
        title: str = "",
        labels: Callable[[], Labels] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self._draw, self.title, self._own_labels = draw, title, labels
        self.auto_links = False
        self._drawn: dict[int, Sequence[TextLine]] = {}
        self._measured: tuple[int, int] | None = None
        """The width that the layout last asked about, and the height that it was told."""
        self._painted_for = Size(0, 0)
        self._shown: Sequence[TextLine] = []
        self._looks: list[TextLine] = []
        """A line for each row, as it is painted."""
        self._labels: Labels = [], []
        self._mouse: Offset | None = None

    def draw(self, width: int) -> Sequence[TextLine]:
        """All of its lines."""
        return self._draw(width) if self._draw else []

    def count(self, width: int) -> int:
        if width not in self._drawn:
            self._drawn[width] = self.draw(width)
        return len(self._drawn[width])

    def window(self, top: int, width: int, height: int) -> Sequence[TextLine]:
        """The lines that are in sight. A long list overrides this and `count`, and never draws the rest."""
        return self._drawn[width][top : top + height] if self.count(width) else []

    def top_wanted(self, top: int, height: int) -> int:
        """Where to scroll before it is painted."""
        return top

    def labels(self) -> Labels:
        return self._own_labels() if self._own_labels else ([Span(self.title)], [])

    @property
    def room(self) -> Size:
        width, height = self.outer_size - self.styles.gutter.totals
        return Size(max(0, width - self.scrollbar_size_vertical), max(0, height))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._measured = width, self.count(width)
        self.virtual_size = Size(0, self._measured[1])
        return self._measured[1]

    def redraw(self) -> None:
        self._drawn = {}
        if self._measured and self.count(self._measured[0]) != self._measured[1]:
            self.clear_cached_dimensions()
            self.refresh(layout=True, repaint=False)
        self._repaint()

    def _repaint(self) -> None:
        if self._is_painting or not self._painted_for:
            return
        old, (width, height) = self._looks, self._painted_for
        self._paint()
        regions = [
            Region(0, y, width, 1) for y, look in enumerate(self._looks) if y >= len(old) or _differs(look, old[y])
        ]
        if regions := regions + self._label(width, height):
            self.refresh(*regions)

    def _paint(self) -> None:
        self._is_painting, (width, height) = True, self._painted_for
        self.virtual_size = Size(0, self.count(width))
        top = min(self.top_wanted(self.scroll_offset.y, height), self.virtual_size.height - height)
        if max(0, top) != self.scroll_offset.y:
            self.scroll_target_y = self.scroll_y = top
        self._shown = self.window(self.scroll_offset.y, width, height)
        self._looks = [*self._shown, *[[]] * (height - len(self._shown))]
        if self._mouse and (hovered := self._click_at(self._mouse)):
            self._looks = [
                [span._replace(style=f"marked {span.style}") if span.click is hovered else span for span in line]
                for line in self._looks
            ]
        self._is_painting = False

    def _label(self, width: int, height: int) -> list[Region]:
        """It gives the edges that changed. Textual would repaint the whole widget for a new title."""
        old, self._labels, self._is_labelling = self._labels, self.labels(), True
        if old != self._labels:
            self.border_title, self.border_subtitle = (content(label) or None for label in self._labels)
        self._is_labelling = False
        edges = zip((-1, height), old, self._labels, strict=True)
        return [Region(0, y, width + 2, 1) for y, before, after in edges if before != after]

    def refresh(self, *regions: Region, **options: bool) -> Self:
        self._rendered = None
        return self if self._is_labelling else super().refresh(*regions, **options)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks each widget for its lines whenever a neighbour has changed."""
        if self._painted_for != (room := self.room):
            self._painted_for, self._rendered = room, None
            self._paint()
            self._label(*room)
        if not (self._rendered and self._rendered[0] == crop):
            self._is_rendering = True
            self._rendered, self._is_rendering = (crop, super().render_lines(crop)), False
        return self._rendered[1]

    def get_line_filters(self) -> Sequence[LineFilter]:
        """A blended palette has only true colours, so there is nothing to convert."""
        return super().get_line_filters() if self.app.palette.is_plain else ()

    def render_line(self, y: int) -> Strip:
        palette, look = self.app.palette, self._looks[y] if y < len(self._looks) else []
        strip = Strip([Segment(text if text.isprintable() else clean(text), palette[style]) for text, style, _ in look])
        y += self.scroll_offset.y
        if self.text_selection and (span := self.text_selection.get_span(y)):
            start, end = (text_width(strip.text[: None if at < 0 else at]) for at in span)
            chosen = Strip([Segment(strip.crop(start, end).text, palette["chip"])])
            strip = Strip.join([strip.crop(0, start), chosen, strip.crop(end)])
        strip = strip.adjust_cell_length(self._painted_for.width, palette[""]).simplify()
        return strip if self._is_rendering else strip.apply_offsets(0, y)  # Only the mouse asks where a letter is.

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        width, height = self.room
        lines = self.window(0, width, max(height, self.count(width)))
        return selection.extract("\n".join("".join(span.text for span in line).rstrip() for line in lines)), "\n"

    def watch_show_vertical_scrollbar(self, is_shown: bool) -> None:
        if is_shown:
            self.vertical_scrollbar.position = self.scroll_y

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        if self.show_vertical_scrollbar:
            self.vertical_scrollbar.position = new_value
        self._repaint()

    def action_move(self, step: int) -> None:
        self.scroll_to(y=max(0, min(self.max_scroll_y, self.scroll_y + step)), animate=False)

    def action_turn_page(self, step: int) -> None:
        self.action_move(step * max(1, self.room.height - 1))

    def focus_on_click(self) -> bool:
        """A line that is being typed keeps the keyboard."""
        return not (self.screen.focused and self.screen.focused.has_class("keeps-focus"))

    def _click_at(self, at: Offset | None) -> Callback | None:
        if at is None or at.y >= len(self._shown):
            return None
        return next((span.click for span in tail(self._shown[at.y], at.x)), None)

    async def on_click(self, event: events.Click) -> None:
        if not self.text_selection and (click := self._click_at(event.get_content_offset(self))):
            event.prevent_default()
            if isawaitable(result := click()):
                await result

    @on(events.MouseMove)
    @on(events.Leave)
    def _hover(self, event: events.Event) -> None:
        """Whatever can be clicked lights up under the mouse."""
        before = self._click_at(self._mouse)
        self._mouse = event.get_content_offset(self) if isinstance(event, events.MouseMove) else None
        if self._click_at(self._mouse) is not before:
            self._repaint()
