"""Arranging lines: frames, columns, overlays and bars."""

from collections.abc import Sequence
from typing import NamedTuple

from .lines import Line, Span, clip, fit, head, joined, paragraph, tail, width_of

FRAME_WIDTH, FRAME_HEIGHT = 4, 2
GAP = 2
SHORT_NOTE = 12
"""A note this short, such as how many rows are out of sight, outlasts a long title."""


def _edge(corners: str, left: Line, right: Line, width: int, ink: str) -> Line:
    kept = width_of(right) + 2 if 0 < width_of(right) <= SHORT_NOTE else 0
    left = [Span(" "), *clip(left, width - 6 - kept), Span(" ")] if width_of(left) else []
    room = width - 6 - width_of(left)
    right = [Span(" "), *clip(right, room), Span(" ")] if width_of(right) and room >= min(5, width_of(right)) else []
    rule = "─" * (width - 4 - width_of(left) - width_of(right))
    return [Span(corners[0] + "─", ink), *left, Span(rule, ink), *right, Span("─" + corners[1], ink)]


def box(
    title: str | Line,
    lines: Sequence[Line],
    width: int,
    height: int,
    *,
    corner: Line | None = None,
    foot: Line | None = None,
    more: str = "",
    active: bool = False,
) -> list[Line]:
    """`corner` goes at the top right, `foot` at the bottom left, and `more` says what is scrolled out of sight."""
    ink, inside = "primary" if active else "frame", max(0, height - FRAME_HEIGHT)
    heading = [Span(title, "primary bold" if active else "bold")] if isinstance(title, str) else title
    left, right = Span("│ ", ink), Span(" │", ink)
    rows = [*lines[:inside], *[[]] * (inside - len(lines))]
    return [
        _edge("╭╮", heading, corner or [], width, ink),
        *([left, *fit(row, width - FRAME_WIDTH), right] for row in rows),
        _edge("╰╯", foot or [], [Span(more, "dim")], width, ink),
    ][: max(0, height)]


def advice(title: str, texts: Sequence[str], width: int, height: int) -> list[Line]:
    """An empty pane, which says what to do first."""
    lines = [line for n, text in enumerate(texts) for line in paragraph(text, width - FRAME_WIDTH, "dim" * bool(n))]
    return box(title, [[], *lines] if height - FRAME_HEIGHT > len(lines) else lines, width, height, active=True)


def beside(left: Sequence[Line], right: Sequence[Line]) -> list[Line]:
    return [one + other for one, other in zip(left, right, strict=True)]


def overlay(under: Sequence[Line], over: Sequence[Line], x: int, y: int) -> list[Line]:
    lines = list(under)
    for row, line in enumerate(over, y):
        if 0 <= row < len(lines):
            lines[row] = [*fit(head(lines[row], x), x), *line, *tail(lines[row], x + width_of(line))]
    return lines


def bar(share: float, width: int, ink: str = "primary") -> Line:
    """Never full before the end, and never empty after the start."""
    full = width if share >= 1 else min(width - 1, max(int(share > 0), round(share * width)))
    return [Span("■" * full, ink), Span("□" * (width - full), "frame")]


class Column(NamedTuple):
    title: str = ""
    least: int = 0
    """How narrow it may be squeezed. With 0 it never is."""
    right: bool = False
    optional: bool = False
    """It is left out when squeezing is not enough."""
    keeps_end: bool = False
    """A cell's last span outlasts the rest, as the number of Goblin 12 must."""


def _widths(columns: Sequence[Column], rows: Sequence[Sequence[Line]], width: int) -> dict[int, int]:
    filled = {index: max((width_of(row[index]) for row in rows), default=0) for index in range(len(columns))}
    widths = {index: min(width, max(size, len(columns[index].title))) for index, size in filled.items() if size}

    def least(index: int) -> int:
        return min(widths[index], columns[index].least or widths[index])

    for index in reversed(list(widths)):
        if columns[index].optional and sum(map(least, widths)) + GAP * (len(widths) - 1) > width:
            del widths[index]
    for _ in range(sum(widths.values()) + GAP * (len(widths) - 1) - width):
        if squeezable := [index for index in widths if widths[index] > least(index)]:
            widths[max(squeezable, key=widths.__getitem__)] -= 1
    return widths


def lost(cells: Sequence[Line], row: Line) -> Line:
    """The cells that `grid` cut short in this row, in full."""
    shown = "".join(span.text for span in row)
    return joined((cell for cell in cells if "".join(span.text for span in cell) not in shown), " · ")


def grid(columns: Sequence[Column], rows: Sequence[Sequence[Line]], width: int) -> tuple[Line, list[Line]]:
    """The headings and the rows, lined up. A column with nothing in it takes no room."""
    widths, gap = _widths(columns, rows, width), Span(" " * GAP)

    def lay(row: Sequence[Line]) -> Line:
        line: Line = []
        for index, size in widths.items():
            cell = row[index]
            if columns[index].keeps_end:
                cell = clip(cell[:-1], size - width_of(cell[-1:])) + cell[-1:]
            line += [Span(" " * (size - width_of(cell))), *cell] if columns[index].right else fit(cell, size)
            line.append(gap)
        return line[:-1]

    return lay([[Span(column.title, "dim")] for column in columns]), [lay(row) for row in rows]
