"""Lines of inked text, which is all that panes and dialogs draw. No text is ever read as markup."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

Action = Callable[[], object]


class Span(NamedTuple):
    text: str
    ink: str = ""
    """Names from `inks`, with spaces between them."""
    click: Action | None = None


Line = list[Span]


def cells(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def width_of(line: Line) -> int:
    return sum([cells(span.text) for span in line])


def head(line: Line, width: int) -> Line:
    """The first cells of a line."""
    kept = []
    for span in line:
        if width <= 0:
            break
        size = cells(span.text)
        kept.append(span if size <= width else span._replace(text=set_cell_size(span.text, width)))
        width -= size
    return kept


def tail(line: Line, start: int) -> Line:
    """What is left of a line from a cell onwards. Half of a wide letter becomes a space."""
    for index, span in enumerate(line):
        size = cells(span.text)
        if size > start:
            rest = set_cell_size(span.text[::-1], size - start)[::-1] if start > 0 else span.text
            return [span._replace(text=rest), *line[index + 1 :]]
        start -= size
    return []


def clip(line: Line, width: int) -> Line:
    """No wider than this, with an ellipsis for what is lost."""
    if width_of(line) <= width:
        return line
    kept = head(line, width - 1)
    return [*kept, Span("…", kept[-1].ink if kept else "")] if width > 0 else []


def fit(line: Line, width: int) -> Line:
    """Exactly this wide."""
    spare = width - width_of(line)
    return [*line, Span(" " * spare)] if spare > 0 else clip(line, width) if spare else line


def spread(left: Line, right: Line, width: int) -> Line:
    """One part at each end. The left gives way."""
    right = clip(right, width)
    room = width - width_of(right)
    return [*fit(clip(left, room - 1), room), *right] if right else fit(left, width)


def inked(line: Line, ink: str) -> Line:
    return [Span(text, f"{own} {ink}", click) for text, own, click in line]


def clickable(line: Line, action: Action) -> Line:
    return [Span(text, ink, click or action) for text, ink, click in line]


def joined(parts: Iterable[Line], gap: str = "  ") -> Line:
    line: Line = []
    for part in parts:
        if any(span.text for span in part):
            line += [Span(gap, "dim"), *part] if line else part
    return line


def flow(parts: Iterable[Line], width: int, gap: str = "  ") -> list[Line]:
    """As many whole parts on each line as fit. One that is too wide by itself is clipped."""
    lines: list[Line] = []
    for part in filter(width_of, parts):
        if lines and width_of(lines[-1]) + len(gap) + width_of(part) <= width:
            lines[-1] = [*lines[-1], Span(gap, "dim"), *part]
        else:
            lines.append(clip(part, width))
    return lines


def wrap(text: str, width: int, indent: int = 0) -> list[str]:
    """Break at spaces where there are any. Lines after the first are indented."""
    if cells(text) <= width:
        return [text]
    indent = min(indent, width // 2)
    rows: list[str] = []
    row = None
    for word in text.split(" "):
        if row is not None and cells(row) + 1 + cells(word) <= width:
            row += " " + word
        elif word or row is None:
            rows += [row] if row else []
            for piece in chop_cells(word, max(2, width - indent)) or [""]:
                rows.append(" " * indent * bool(rows) + piece)
            row = rows.pop()
    return [*rows, row or ""]


def paragraph(text: str, width: int, ink: str = "", indent: int = 0) -> list[Line]:
    return [[Span(row, ink)] for part in text.splitlines() for row in wrap(part, width, indent)]


def labelled(label: Span, text: str, width: int, ink: str = "") -> list[Line]:
    """Text that wraps beside its label."""
    size = cells(label.text)
    rows = paragraph(text, max(4, width - size), ink) or [[]]
    return [[Span(" " * size) if index else label, *row] for index, row in enumerate(rows)]
