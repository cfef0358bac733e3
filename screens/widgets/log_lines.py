"""How the log reads."""

from collections.abc import Iterable

from session_tui.views.model import LogLine

from .lines import Line, Span, cells, wrap

UNSEEN = "◌"
LEGEND = f"{UNSEEN} not shown to players"
_INKS = {"plain": "", "good": "good", "bad": "bad", "detail": "dim", "chat": "accent", "note": "italic warn"}


def log_rows(line: LogLine, width: int) -> list[Line]:
    mark = Span(f"{UNSEEN} " if line.gm_only else "  ", "warn")
    if line.tone == "heading":
        *first, last = wrap(f"── {line.text} ", width - 2, 3)
        texts, ink = [*first, last + "─" * min(2, width - 2 - cells(last))], "primary bold"
    elif line.tone == "detail":
        texts, ink = ["  " + row for row in wrap(line.text, width - 4, 2)], "dim"
    else:
        texts, ink = wrap(line.text, width - 2, 1), _INKS[line.tone]
    return [[Span("  ") if index else mark, Span(text, ink)] for index, text in enumerate(texts)]


def newest_rows(newest_first: Iterable[LogLine], width: int, count: int) -> list[Line]:
    """The last rows of the log, in reading order."""
    rows: list[Line] = []
    for line in newest_first:
        if len(rows) >= count:
            break
        rows += reversed(log_rows(line, width))
    return rows[: max(0, count)][::-1]


def shown_rows(line: LogLine, width: int) -> list[Line]:
    """A line of an answer, such as help. One that is laid out in columns wraps under its second."""
    ink = "primary bold" if line.tone == "heading" else _INKS[line.tone]
    text = "  " * (line.tone == "detail") + line.text
    _, gap, rest = text.lstrip().partition("  ")
    return [[Span(row, ink)] for row in wrap(text, width, cells(text) - cells(rest.lstrip()) if gap else 0)]
