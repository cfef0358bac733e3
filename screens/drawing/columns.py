"""Lining cells up in columns, and bars."""

from collections.abc import Sequence
from typing import NamedTuple

from .lines import Span, TextLine, clip, fit, joined, width_of

GAP = 2
TextGrid = tuple[TextLine, list[TextLine]]
"""The headings and the rows."""


def bar(share: float, width: int, style: str = "primary") -> TextLine:
    """Never full before the end, and never empty after the start."""
    full = width if share >= 1 else min(width - 1, max(int(share > 0), round(share * width)))
    return [Span("■" * full, style), Span("□" * (width - full), "frame")]


class GridColumn(NamedTuple):
    title: str = ""
    least: int = 0
    """How narrow it may be squeezed. With 0 it never is."""
    right: bool = False
    optional: bool = False
    """It is left out when squeezing is not enough."""
    keeps_end: bool = False
    """A cell's last span outlasts the rest, as the number of Goblin 12 must."""


def _widths(columns: Sequence[GridColumn], rows: Sequence[Sequence[TextLine]], width: int) -> dict[int, int]:
    filled = dict(enumerate(max(map(width_of, cells)) for cells in zip(*rows, strict=True)))
    widths = {index: min(width, max(size, len(columns[index].title))) for index, size in filled.items() if size}

    def least(index: int) -> int:
        return min(widths[index], columns[index].least or widths[index])

    for index in reversed(list(widths)):
        if columns[index].optional and sum(map(least, widths)) + GAP * (len(widths) - 1) > width:
            del widths[index]
    for _ in range(sum(widths.values()) + GAP * (len(widths) - 1) - width if widths else 0):
        if squeezable := [index for index in widths if widths[index] > least(index)]:
            widths[max(squeezable, key=widths.__getitem__)] -= 1
        else:
            widths[max(widths)] = max(0, widths[max(widths)] - 1)
    return widths


def lost(cells: Sequence[TextLine], row: TextLine) -> TextLine:
    """The cells that `grid` cut short in this row, in full."""
    shown = "".join(span.text for span in row)
    return joined((cell for cell in cells if "".join(span.text for span in cell) not in shown), " · ")


def grid(columns: Sequence[GridColumn], rows: Sequence[Sequence[TextLine]], width: int) -> TextGrid:
    """The headings and the rows, lined up. A column with nothing in it takes no room."""
    widths, gap = _widths(columns, rows, width), Span(" " * GAP)

    def lay(row: Sequence[TextLine]) -> TextLine:
        line: TextLine = []
        for index, size in widths.items():
            cell = row[index]
            if columns[index].keeps_end:
                cell = clip(cell[:-1], size - width_of(cell[-1:])) + cell[-1:]
            line += [Span(" " * (size - width_of(cell))), *cell] if columns[index].right else fit(cell, size)
            line.append(gap)
        return line[:-1]

    return lay([[Span(column.title, "dim")] for column in columns]), [lay(row) for row in rows]
