"""Keys and what they do, in columns."""

from collections.abc import Sequence
from math import ceil

from ..scene import Hint
from .boxes import FRAME_HEIGHT, FRAME_WIDTH, box
from .lines import Line, Span, cells, fit

COLUMN_WIDTH = 46
LEAST_CARD_HEIGHT = 7


def _across(width: int) -> int:
    return max(1, (width - FRAME_WIDTH) // COLUMN_WIDTH)


def card_height(count: int, width: int) -> int:
    """What it takes to show so many keys."""
    return ceil(count / _across(width)) + FRAME_HEIGHT


def key_card(hints: Sequence[Hint], width: int, height: int, title: str = "Keys") -> list[Line]:
    """The first ones, as many as fit."""
    inner, across = width - FRAME_WIDTH, _across(width)
    down = min(height, card_height(len(hints), width)) - FRAME_HEIGHT
    rows: list[Line] = [[] for _ in range(down)]
    for start in range(0, down * across, down):
        column = hints[start : start + down]
        margin = max((cells(hint.stroke) for hint in column), default=0)
        for row, (stroke, label, click) in zip(rows, column, strict=False):
            line = [Span(f"{stroke:>{margin}} ", "accent bold", click), Span(label, "dim", click)]
            row += [*fit(line, inner // across - 1), Span(" ")]
    return box(title, rows, width, height)
