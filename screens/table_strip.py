"""The rows between the pane and the prompt: a preview, a result or progress, and any question."""

from functools import partial
from typing import TYPE_CHECKING

from session_tui.text import percent

from .keys import MOST_ANSWERS
from .outcome import question_rows, result_rows
from .scene import Hint
from .widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, bar
from .widgets.lines import Line, Span, fit, spread
from .widgets.log_lines import log_rows
from .widgets.notices import trouble_rows
from .widgets.recent import LEAST_LOG_HEIGHT

if TYPE_CHECKING:
    from .table_scene import TableScene

PROMPT_ROWS = 3
"""Kept above the prompt while a line is typed, so that the pane does not jump with each letter."""


def strip_rows(table: "TableScene", width: int, height: int, has_side: bool, log_room: int) -> list[Line]:
    """`log_room` is how many rows the log would have under the pane, were this empty."""
    prompt, reply, inner, most = table.prompt, table.reply, width - 2, max(3, height // 4)
    question = _question(table, inner)
    if table.progress is not None:
        rows = [progress_row(table.progress, inner)]
    elif prompt.active and prompt.text:
        is_refused = prompt.text == table.refused_line and (reply.error or reply.warnings)
        rows = (trouble_rows(reply, inner) if is_refused else prompt.forecast(inner))[: most + 2 * bool(is_refused)]
        rows = [*rows, *[[]] * (PROMPT_ROWS - 1 - len(rows)), prompt.suggestions(inner)]
    else:
        rows = trouble_rows(reply, inner)
        is_whole, rows = len(rows) <= most + 2, rows[: most + 2]
        log_room -= len(rows) + len(question)
        has_log = table.pane.wants_log and log_room >= LEAST_LOG_HEIGHT - FRAME_HEIGHT
        is_in_log = has_log and not reply.shown and result_rows(reply, width - FRAME_WIDTH, log_room)[1]
        if not is_in_log:
            result, fits = result_rows(
                reply, inner, max(1, most - 1 - len(rows)), _most_gist(table, height) - len(rows)
            )
            rows, is_whole = result + rows, is_whole and fits
        if not is_whole:
            opener = next(key for key in table.keys if key.id == "table.result")
            stroke = "esc " * prompt.active + table.keymap.stroke(opener.id)
            rows[-1] = spread(rows[-1], Hint(stroke, "all", partial(table.use, opener)).line, inner)
        if table.news and not (has_log or has_side):
            rows += log_rows(table.news, inner)[:2]
    return [fit([Span(" "), *row], width) for row in (rows + question)[: height - 3]]


def _most_gist(table: "TableScene", height: int) -> int:
    """A digest for the whole party may take half the screen, but never from the order of a fight."""
    return 0 if table.view.fight and "fight" in table.pane.places else height // 2


def progress_row(share: float | None, width: int) -> Line:
    if share is None:
        return []
    figure = f" {percent(share)}" * bool(share)
    return [Span("Working ", "bold"), *bar(share, min(40, width - 28)), Span(figure), Span("  esc stops it", "dim")]


def _question(table: "TableScene", width: int) -> list[Line]:
    if table.question is None:
        return []
    bound = [table.keymap.strokes(f"table.answer{n}") for n in range(1, MOST_ANSWERS + 1)]
    # At the prompt a letter is typed, so only a key with a name can answer.
    strokes = [next((s for s in each if len(s) > 1 or not table.prompt.active), "·") for each in bound]
    return question_rows(*table.question, strokes, table.give, width)
