"""The panel in which anything of the Library is read. Whatever can be clicked in it can be reached by the arrows."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from textual.binding import Binding

from session_tui.game.notebook.markup import split_front_matter
from session_tui.views.notebook import PAGE_LINK

from ..drawing.lines import Callback, Span, TextLine
from ..widgets.panel import FAR, Panel

FIRST_REACH, GROWTH, LINE_LENGTH = 50, 4, 80
"""A long text is drawn only for so many of its lines at first, and then for so many times more as it is scrolled."""
MAX_KEPT_TEXTS = 8

ReaderPart = str | Callable[[int], Sequence[TextLine]]
"""A piece of what is read: the text of a page, or a function from a width to lines."""


class Stop(NamedTuple):
    """A link or a choice, with the first line that it is on."""

    line: int
    click: Callback


def beginning(text: str, reach: int) -> str:
    """About so many whole lines, with the front matter and with no secret left open."""
    front, rest = split_front_matter(text)
    size = min(reach * LINE_LENGTH, sum(len(line) + 1 for line in rest.split("\n", reach)[:reach]) - 1)
    if (end := text.find("\n", len(front) + size)) < 0:
        return text
    return text[:end] + ("%%" if text.count("%%", 0, end) % 2 and "%%" in text[end:] else "")


class ReadingPane(Panel, can_focus=True):
    """The Library's reader. ↓ goes to the next link if that is in sight, and otherwise scrolls."""

    BINDINGS = [Binding("home", f"leap({-FAR})", show=False), Binding("end", f"leap({FAR})", show=False)]

    def __init__(self, rendered: Callable[[str], str], open_page: Callable[[str], object] | None, **options: Any):
        """`rendered` makes plain Markdown of a page's text. Without `open_page`, links are only words."""
        super().__init__(**options)
        self._plain, self._open_page = rendered, open_page
        self._text_lines = lru_cache(MAX_KEPT_TEXTS)(self._draw_text)
        self._subject: Hashable = None
        self._parts: Sequence[ReaderPart] = ()
        self._reach, self._is_whole, self._chosen = FIRST_REACH, True, -1
        self._laid_out: tuple[int, list[TextLine], list[Stop]] | None = None

    def show(self, subject: Hashable, parts: Sequence[ReaderPart], chosen: int = -1) -> None:
        """The place is kept while the subject is the same."""
        self._parts, self._laid_out = parts, None
        if subject != self._subject:
            self._subject, self._reach, self._chosen = subject, FIRST_REACH, chosen
            self.scroll_target_y = self.scroll_y = 0

    def forget_texts(self) -> None:
        """Links may now lead elsewhere."""
        self._text_lines.cache_clear()

    def _draw_text(self, text: str, width: int) -> list[TextLine]:
        from ..drawing.markdown import markdown_lines  # Only someone who reads a page pays for importing the parser.

        return markdown_lines(self._plain(text), width, self._link)

    def _link(self, address: str) -> Callback | None:
        """An address that is no page's leads nowhere: it would be opened on the host."""
        if (open_page := self._open_page) and address.startswith(PAGE_LINK):
            return lambda: open_page(unquote(address.removeprefix(PAGE_LINK)))
        return None

    def _lay_out(self, width: int) -> tuple[int, list[TextLine], list[Stop]]:
        lines: list[TextLine] = []
        self._is_whole = True
        for part in self._parts:
            if isinstance(part, str):
                self._is_whole = (text := beginning(part, self._reach)) == part
                drawn: Sequence[TextLine] = self._text_lines(text, width)
            else:
                drawn = part(width)
            lines += [[], *drawn] if lines and drawn else drawn
            if not self._is_whole:
                break
        firsts: dict[int, Stop] = {}
        for at, click in ((at, span.click) for at, line in enumerate(lines) for span in line if span.click):
            firsts.setdefault(id(click), Stop(at, click))
        return width, lines, list(firsts.values())

    def _drawn_to(self, line: int, width: int) -> list[TextLine]:
        if not self._laid_out or self._laid_out[0] != width:
            self._laid_out = self._lay_out(width)
        while not self._is_whole and len(self._laid_out[1]) <= line:
            self._reach = FAR if line >= FAR else self._reach * GROWTH
            self._laid_out = self._lay_out(width)
        return self._laid_out[1]

    def count(self, width: int) -> int:
        return len(self._drawn_to(self.scroll_offset.y + self.room.height + 1, width))

    @property
    def _stops(self) -> list[Stop]:
        return self._laid_out[2] if self._laid_out else []

    def _is_in_sight(self, stop: int) -> bool:
        return 0 <= stop < len(self._stops) and 0 <= self._stops[stop].line - self.scroll_offset.y < self.room.height

    @property
    def chosen(self) -> Callback | None:
        """What Enter would do here."""
        self.count(self.room.width)
        return self._stops[self._chosen].click if self.has_keys and self._is_in_sight(self._chosen) else None

    @property
    def has_keys(self) -> bool:
        return self.is_attached and self.screen.focused is self

    def window(self, top: int, width: int, height: int) -> Sequence[TextLine]:
        lines, chosen = self._drawn_to(top + height, width)[top : top + height], self.chosen
        return [
            [Span(text, f"{style} selected" if click is chosen else style, click) for text, style, click in line]
            if chosen
            else line
            for line in lines
        ]

    def _scroll_by(self, step: int) -> None:
        width, height = self.room
        total = len(self._drawn_to(self.scroll_offset.y + step + height + 1, width))
        self.redraw()
        self.scroll_target_y = self.scroll_y = max(0, min(total - height, self.scroll_offset.y + step))

    def _next_stop(self, step: int) -> int:
        if self._is_in_sight(self._chosen):
            return self._chosen + step
        edge = self.scroll_offset.y + (0 if step > 0 else self.room.height)
        return bisect_left(self._stops, edge, key=lambda stop: stop.line) - (step < 0)

    def action_move(self, step: int) -> None:
        self.count(self.room.width)
        top, stop = self.scroll_offset.y, self._next_stop(step)
        if not self._is_in_sight(stop):
            self._scroll_by(step)
        if self._is_in_sight(stop):
            self._chosen = stop
        elif step < 0 and not top:
            self._chosen = -1
        self.app.redraw()

    def action_leap(self, step: int) -> None:
        self._scroll_by(step)
        self._chosen = -1
        self.app.redraw()

    def action_turn_page(self, step: int) -> None:
        self.action_leap(step * max(1, self.room.height - 1))
