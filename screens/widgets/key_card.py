"""Keys and what they do, in columns."""

from collections.abc import Sequence

from ..scene import Hint
from .boxes import FRAME_HEIGHT, FRAME_WIDTH, box
from .lines import Line, Span, cells, fit

COLUMN_WIDTH = 46


def key_card(hints: Sequence[Hint], width: int, height: int) -> list[Line]:
    """The first ones, as many as fit."""
    inner = width - FRAME_WIDTH
    across = max(1, inner // COLUMN_WIDTH)
    down = min(height - FRAME_HEIGHT, -(-len(hints) // across))
    rows: list[Line] = [[] for _ in range(down)]
    for start in range(0, down * across, down):
        column = hints[start : start + down]
        margin = max((cells(hint.stroke) for hint in column), default=0)
        for row, (stroke, label, click) in zip(rows, column, strict=False):
            line = [Span(f"{stroke:>{margin}} ", "accent bold", click), Span(label, "dim", click)]
            row += [*fit(line, inner // across - 1), Span(" ")]
    return box("Keys", rows, width, height)
