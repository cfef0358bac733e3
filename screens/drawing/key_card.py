"""Keys and what they do, in columns."""

from collections.abc import Sequence
from math import ceil

from session_tui.text import width as text_width

from .lines import Hint, Span, TextLine, fit

COLUMN_WIDTH = 46


def key_card(hints: Sequence[Hint], width: int) -> list[TextLine]:
    """They read across, so that a card which is cut short keeps the first ones."""
    across = max(1, width // COLUMN_WIDTH)
    rows: list[TextLine] = [[] for _ in range(ceil(len(hints) / across))]
    for column in (hints[start::across] for start in range(across)):
        margin = max((text_width(hint.stroke) for hint in column), default=0)
        for row, (stroke, label, click) in zip(rows, column, strict=False):
            line = [Span(f"{stroke:>{margin}} ", "accent bold", click), Span(label, "dim", click)]
            row += [*fit(line, width // across - 1), Span(" ")]
    return rows
