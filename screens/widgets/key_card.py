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
    margin = max((cells(hint.stroke) for hint in hints[: down * across]), default=0)
    parts = [
        fit([Span(f"{stroke:<{margin}} ", "accent", click), Span(label, "dim", click)], inner // across - 1)
        for stroke, label, click in hints[: down * across]
    ]
    rows = [[span for part in parts[row::down] for span in (*part, Span(" "))] for row in range(down)]
    return box("Keys", rows, width, height)
