"""Lining cells up in columns, and bars."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .lines import Span, TextLine, clip, fit, width_of

GAP = 2
TextGrid = tuple[TextLine, list[TextLine]]
"""The headings and the rows."""


def bar(share: float, width: int, style: str = "") -> TextLine:
    """A bar that is filled to a share. It is never full before the end, and never empty after the start."""
    full = width if share >= 1 else min(width - 1, max(int(share > 0), round(share * width)))
    return [Span("■" * full, style), Span("□" * (width - full), "frame")]


class GridColumn(NamedTuple):
    """One column of a grid: its heading, and how it gives way."""

    title: str = ""
    least: int = 0
    """How narrow it may be squeezed. With 0 it never is."""
    right: bool = False
    optional: bool = False
    """It is left out when squeezing is not enough."""
    keeps_end: bool = False
    """A cell's last span outlasts the rest, as the number of Goblin 12 must."""


def _widths(columns: Sequence[GridColumn], sizes: Sequence[Sequence[int]], width: int) -> dict[int, int]:
    filled = dict(enumerate(map(max, zip(*sizes, strict=True))))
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


@lru_cache
def _blank(width: int) -> Span:
    return Span(" " * width)


def grid(columns: Sequence[GridColumn], rows: Sequence[Sequence[TextLine]], width: int) -> TextGrid:
    """The headings and the rows, lined up. A column with nothing in it takes no room."""
    sizes = [[*map(width_of, row)] for row in rows]
    widths = _widths(columns, sizes, width)

    def lay(row: Sequence[TextLine], own_sizes: Sequence[int]) -> TextLine:
        line: TextLine = []
        for index, size in widths.items():
            cell, column, spare = row[index], columns[index], size - own_sizes[index]
            if spare < 0:
                line += fit(clip(cell[:-1], size - width_of(cell[-1:])) + cell[-1:] if column.keeps_end else cell, size)
            else:
                line += [_blank(spare), *cell] if column.right else [*cell, _blank(spare)]
            line.append(_blank(GAP))
        return line[:-1]

    headings = [[Span(column.title, "dim")] for column in columns]
    return lay(headings, [*map(width_of, headings)]), [*map(lay, rows, sizes)]
