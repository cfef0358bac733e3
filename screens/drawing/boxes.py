"""The box in which a question or a dialog is drawn."""

from collections.abc import Iterable

from .lines import Span, TextLine, clip, fit, width_of

SIDES = 4
"""The cells that the border and its padding take."""


def _edge(corners: str, label: TextLine, width: int, style: str, note: TextLine | None = None) -> TextLine:
    """The top or the bottom of a box, with a label at the left and a note at the right."""
    end = [Span(" "), *clip(note, width // 2), Span(" ")] if note else []
    start = [Span(" "), *clip(label, width - 6 - width_of(end)), Span(" ")] if label else []
    between = Span("─" * (width - 4 - width_of(start) - width_of(end)), style)
    return [Span(f"{corners[0]}─", style), *start, between, *end, Span(f"─{corners[1]}", style)]


def boxed(
    title: TextLine,
    rows: Iterable[TextLine],
    width: int,
    style: str = "frame",
    note: TextLine | None = None,
    foot: TextLine | None = None,
) -> list[TextLine]:
    """The rows in a box, with a title and a note on its top edge and a `foot` on its bottom one."""
    sided = ([Span("│ ", style), *fit(row, width - SIDES), Span(" │", style)] for row in rows)
    return [_edge("╭╮", title, width, style, note), *sided, _edge("╰╯", foot or [], width, style)]
