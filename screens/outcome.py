"""How a command's result and a question with its answers read."""

from collections.abc import Callable, Sequence
from functools import partial

from session_tui.commands.reply import Reply
from session_tui.views.model import Answer

from .keys import MOST_ANSWERS
from .scene import Hint
from .widgets.lines import Line, Span, flow, joined, labelled, width_of
from .widgets.log_lines import log_rows, shown_rows

MOST_QUESTION_ROWS = 3


def result_rows(reply: Reply, width: int, most: int, most_gist: int = 0) -> tuple[list[Line], bool]:
    """What was logged and shown, and whether that is all of it. The arithmetic is the first to give way."""
    most_gist = max(most, most_gist)
    shown = [[Span("  "), *row] for line in reply.shown[: most + 1] for row in shown_rows(line, width - 2)]
    rows = [row for line in reply.logged[: most + 1] for row in log_rows(line, width)] + shown
    if len(rows) <= most:
        return rows, True
    gist = [line for line in reply.logged if line.tone != "detail"]
    rows = [row for line in gist[: most_gist + 1] for row in log_rows(line, width)] + shown
    is_whole = len(gist) == len(reply.logged) and len(rows) <= most_gist and len(reply.shown) <= most
    return rows[: most_gist if gist else most], is_whole


def by_key(answers: Sequence[Answer]) -> dict[int, Answer]:
    """By the number of the key. Dropping is always the last key, so that a habit never drops a request."""
    return {max(index, MOST_ANSWERS - 1) if each.label == "drop" else index: each for index, each in enumerate(answers)}


def question_rows(
    text: str, answers: Sequence[Answer], strokes: Sequence[str], give: Callable[[Answer], None], width: int
) -> list[Line]:
    """A question with its answers, on one row if they fit."""
    keys = [*strokes, *["·"] * len(answers)]
    options = [Hint(keys[n], each.label, partial(give, each)).line for n, each in by_key(answers).items()]
    rows = labelled(Span("    "), text, width, "bold")[:MOST_QUESTION_ROWS]
    rows[0][:1] = [Span(" ? ", "alert"), Span(" ")]
    if width_of(whole := joined([rows[-1], *options])) <= width:
        return [*rows[:-1], whole]
    return rows + [[Span("    "), *row] for row in flow(options, width - 4)]
