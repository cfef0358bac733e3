"""Lines of styled text. No text is ever read as markup."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rich.cells import chop_cells, set_cell_size

from session_tui.text import width as text_width

_BREAK = re.compile("(?<! =) (?!= )")
"""A space at which a line may end. A sum keeps its result beside it."""
HERO, HIDDEN = "▎", "◌"
"""The marks before a hero, and before what players do not know of."""

Callback = Callable[[], object]


class Span(NamedTuple):
    """A piece of text in one style, and what a click on it does."""

    text: str
    style: str = ""
    """Names from `styles`, with spaces between them."""
    click: Callback | None = None


TextLine = list[Span]


def width_of(line: TextLine) -> int:
    return sum([text_width(span.text) for span in line])


class Hint(NamedTuple):
    """A key and what it does."""

    stroke: str
    label: str
    click: Callback | None = None

    @property
    def line(self) -> TextLine:
        return [Span(self.stroke, "bold", self.click), Span(f" {self.label}", "dim", self.click)]


def head(line: TextLine, width: int) -> TextLine:
    """The first cells of a line."""
    kept = []
    for span in line:
        if width <= 0:
            break
        size = text_width(span.text)
        kept.append(span if size <= width else span._replace(text=set_cell_size(span.text, width)))
        width -= size
    return kept


def tail(line: TextLine, start: int) -> TextLine:
    """What is left of a line from a cell onwards. Half of a wide letter becomes a space."""
    for index, span in enumerate(line):
        size = text_width(span.text)
        if size > start:
            rest = set_cell_size(span.text[::-1], size - start)[::-1] if start > 0 else span.text
            return [span._replace(text=rest), *line[index + 1 :]]
        start -= size
    return []


def clip(line: TextLine, width: int) -> TextLine:
    """The line cut to this width, with an ellipsis for what is lost."""
    if width_of(line) <= width:
        return line
    kept = head(line, width - 1)
    return [*kept, Span("…", kept[-1].style if kept else "")] if width > 0 else []


def fit(line: TextLine, width: int) -> TextLine:
    """The line cut or padded to exactly this width."""
    spare = width - width_of(line)
    return [*line, Span(" " * spare)] if spare > 0 else clip(line, width) if spare else line


def spread(left: TextLine, right: TextLine, width: int) -> TextLine:
    """A line with one part at each end. The left gives way."""
    right = clip(right, width)
    room = width - width_of(right)
    return [*fit(clip(left, room - 1), room), *right] if right else fit(left, width)


def styled(line: TextLine, style: str) -> TextLine:
    """The line with a further style. What is marked as an alert keeps its own ground."""
    return [Span(text, own if own == "alert" else f"{own} {style}", click) for text, own, click in line]


def clickable(line: TextLine, action: Callback) -> TextLine:
    return [Span(text, style, click or action) for text, style, click in line]


def joined(parts: Iterable[TextLine], gap: str = "  ") -> TextLine:
    line: TextLine = []
    for part in parts:
        if any(span.text for span in part):
            line += [Span(gap, "dim"), *part] if line else part
    return line


def titled(title: str, note: str = "") -> TextLine:
    """A title and a dim note, for the top of a border."""
    return joined([[Span(title)], [Span(note, "dim")]])


def rule(title: str | TextLine, width: int, note: str = "", is_focused: bool = False) -> TextLine:
    """A line across, with a title near its left end and a note near its right. It is heavy while it has the keys."""
    dash, named = "━" if is_focused else "─", [Span(title, "bold")] if isinstance(title, str) else title
    left = [Span(f"{dash} ", "frame"), *clip(named, width - 4), Span(" ")] if width_of(named) else []
    noted = clip([Span(note, "dim")], width - width_of(left) - 4) if note else []
    right = [Span(" "), *noted, Span(f" {dash}", "frame")] if noted else []
    return [*left, Span(dash * (width - width_of(left) - width_of(right)), "frame"), *right]


def flow(parts: Iterable[TextLine], width: int, gap: str = "  ") -> list[TextLine]:
    """As many whole parts on each line as fit. One that is too wide by itself is clipped."""
    lines: list[TextLine] = []
    for part in filter(width_of, parts):
        if lines and width_of(lines[-1]) + len(gap) + width_of(part) <= width:
            lines[-1] = [*lines[-1], Span(gap, "dim"), *part]
        else:
            lines.append(clip(part, width))
    return lines


def wrap(text: str, width: int, indent: int = 0) -> list[str]:
    """Break at spaces where there are any. Lines after the first are indented."""
    if text_width(text) <= width:
        return [text]
    indent = min(indent, width // 2)
    rows: list[str] = []
    row = None
    for word in _BREAK.split(text):
        if row is not None and text_width(row) + 1 + text_width(word) <= width:
            row += " " + word
        elif word or row is None:
            rows += [row] if row else []
            for piece in chop_cells(word, max(2, width - indent)) or [""]:
                rows.append(" " * (indent if rows else 0) + piece)
            row = rows.pop()
    return [*rows, row or ""]


def paragraph(text: str, width: int, style: str = "", indent: int = 0) -> list[TextLine]:
    return [[Span(row, style)] for part in text.splitlines() for row in wrap(part, width, indent)]


def labelled(label: Span, text: str, width: int, style: str = "") -> list[TextLine]:
    """Text that wraps beside its label."""
    size = text_width(label.text)
    rows = paragraph(text, max(4, width - size), style) or [[]]
    return [[Span(" " * size) if index else label, *row] for index, row in enumerate(rows)]
