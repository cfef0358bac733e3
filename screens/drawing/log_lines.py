"""How the log reads."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from session_tui.text import width as text_width
from session_tui.views.model import LogLine

from .lines import HIDDEN, Span, TextLine, paragraph, wrap

if TYPE_CHECKING:
    from session_tui.lobby import Summary

_STYLES = {
    "plain": "",
    "good": "bold",
    "bad": "bold",
    "detail": "dim",
    "chat": "",
    "note": "italic",
    "alert": "alert",
    "turn": "dim",
}


def _inscribed(text: str, style: str, line: LogLine) -> TextLine:
    """What was undone is struck out, but not its indent."""
    words = text.lstrip()
    return [Span(text.removesuffix(words)), Span(words, "dim strike" if line.undone else style)]


def log_rows(line: LogLine, width: int) -> list[TextLine]:
    mark = Span(f"{HIDDEN} " if line.gm_only else "  ", "dim")
    if line.tone == "heading":
        *first, last = wrap(f"── {line.text} ", width - 2, 3)
        texts, style = [*first, last + "─" * min(2, width - 2 - text_width(last))], "bold"
    elif line.tone == "detail":
        texts, style = ["  " + row for row in wrap(line.text, width - 4, 2)], "dim"
    else:
        texts, style = wrap(line.text, width - 2, 1), _STYLES[line.tone]
    return [[Span("  ") if index else mark, *_inscribed(text, style, line)] for index, text in enumerate(texts)]


def newest_rows(newest_first: Iterable[LogLine], width: int, count: int) -> list[TextLine]:
    """The last rows of the log, in reading order. Whose turn it is shows only until something else happens."""
    rows: list[TextLine] = []
    for line in newest_first:
        if len(rows) >= count:
            break
        if line.tone != "turn" or not rows:
            rows += reversed(log_rows(line, width))
    return rows[: max(0, count)][::-1]


def where_it_left_off(campaign: "Summary", width: int, height: int) -> list[TextLine]:
    lines = [*paragraph(campaign.standing, width), *paragraph(campaign.party, width)[:2], []]
    recent = campaign.recent or (LogLine(text="Nothing has happened yet.", tone="detail"),)
    return (lines + newest_rows(reversed(recent), width, height - len(lines)))[:height]


def shown_rows(line: LogLine, width: int) -> list[TextLine]:
    """A line of an answer, such as help. One that is laid out in columns wraps under its second."""
    style = "bold" if line.tone == "heading" else _STYLES[line.tone]
    text = f"  {line.text}" if line.tone == "detail" else line.text
    _, gap, rest = text.lstrip().partition("  ")
    indent = text_width(text) - text_width((rest if gap else text).lstrip())
    return [_inscribed(row, style, line) for row in wrap(text, width, indent)]
