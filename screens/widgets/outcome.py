"""The rows between the tab and the prompt: a preview, a result or progress, any alert, and any question."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from session_tui.commands.reply import Reply
from session_tui.text import percent
from session_tui.views.model import Answer

from ..drawing.columns import bar
from ..drawing.lines import Hint, Span, TextLine, flow, joined, labelled, spread, width_of
from ..drawing.log_lines import log_rows, shown_rows
from ..drawing.notices import trouble_rows
from ..keyboard.keys import MAX_ANSWERS
from ..link import TableLink
from .panel import Panel
from .prompt import Prompt
from .recent import RecentLog

MAX_QUESTION_ROWS = 3
MAX_ALERTS = 4
PROMPT_ROWS = 3
"""Kept while a line is typed, or as many as it has needed, so that the tab does not jump with each letter."""
MIN_LOG_ROWS = 2


class Surrounds(NamedTuple):
    """What the rest of the screen leaves for the outcome."""

    height: int
    """Of the tab and the outcome together."""
    log_rows: int
    """How many rows the log would have under the tab, were the outcome empty."""
    has_side_log: bool
    max_digest: int


def by_key(answers: Sequence[Answer]) -> dict[int, Answer]:
    """By the number of the key, from 1. Dropping is always the last key, so that a habit never drops a request."""
    return {max(number, MAX_ANSWERS) if each.dismisses else number: each for number, each in enumerate(answers, 1)}


def _result_rows(reply: Reply, width: int, most: int, most_gist: int = 0) -> tuple[list[TextLine], bool]:
    """What was logged and shown, and whether that is all of it. The arithmetic is the first to give way."""
    most_gist, logged = max(most, most_gist), [line for line in reply.logged if line.tone != "alert"]
    shown = [[Span("  "), *row] for line in reply.shown[: most + 1] for row in shown_rows(line, width - 2)]
    rows = [row for line in logged[: most + 1] for row in log_rows(line, width)] + shown
    if len(rows) <= most:
        return rows, True
    gist = [line for line in logged if line.tone != "detail"]
    rows = [row for line in gist[: most_gist + 1] for row in log_rows(line, width)] + shown
    is_whole = len(gist) == len(logged) and len(rows) <= most_gist and len(reply.shown) <= most
    return rows[: most_gist if gist else most], is_whole


def _flagged(flag: str, text: str, width: int, style: str) -> list[TextLine]:
    rows = labelled(Span("    "), text, width, style)
    rows[0][:1] = [Span(flag, "alert"), Span(" ")]
    return rows


class OutcomeRows(Panel):
    def __init__(self, table: TableLink, prompt: Prompt, log: RecentLog, surrounds: Callable[[], Surrounds]) -> None:
        super().__init__()
        self._table, self._prompt, self._surrounds = table, prompt, surrounds
        self._typing_rows = PROMPT_ROWS
        self._log, self._repeated = log, 0
        """The log that is above it, and how many of that log's newest lines are shown here."""

    def redraw(self) -> None:
        super().redraw()
        self._log.withhold(self._repeated)

    def draw(self, width: int) -> list[TextLine]:
        table, prompt, around = self._table, self._prompt, self._surrounds()
        waiting, most = self._whispers(width) + self._alerts(width) + self._question(width), max(3, around.height // 4)
        self._repeated = 0
        if table.progress is not None:
            figure = Span(f" {percent(table.progress)}" if table.progress else "")
            meter = bar(table.progress, min(40, width - 28))
            rows = [[Span("Working ", "bold"), *meter, figure, Span("  esc stops it", "dim")]]
        elif prompt.value:
            trouble = trouble_rows(table.reply, width) if prompt.value == prompt.refused_line else []
            rows = trouble[: most + 2] or prompt.forecast(width)[:most]
            self._typing_rows = max(self._typing_rows, len(rows) + 1)
            rows = [*rows, *[[]] * (self._typing_rows - 1 - len(rows)), prompt.suggestions(width)]
        else:
            self._typing_rows = PROMPT_ROWS
            rows = self._result(width, most, around._replace(log_rows=around.log_rows - len(waiting)))
        return (rows + waiting)[-max(1, around.height - 3) :]

    def _result(self, width: int, most: int, around: Surrounds) -> list[TextLine]:
        """It is left out where the log below shows all of it."""
        table, reply = self._table, self._table.reply
        alerts = {line.text for _, line in table.alerts}  # Those have rows of their own.
        rows = trouble_rows(Reply(error=reply.error, warnings=[w for w in reply.warnings if w not in alerts]), width)
        is_whole, rows = len(rows) <= most + 2, rows[: most + 2]
        has_log = (log_room := around.log_rows - len(rows)) >= MIN_LOG_ROWS
        if not (has_log and not reply.shown and _result_rows(reply, width - 2, log_room)[1]):
            result, fits = _result_rows(reply, width, max(1, most - 1 - len(rows)), around.max_digest - len(rows))
            rows, is_whole = result + rows, is_whole and fits
            is_newest = reply.logged and table.recent.lines and table.recent.lines[-1].text == reply.logged[-1].text
            self._repeated = len(reply.logged) if is_newest else 0
        if not is_whole:
            stroke = ("esc, then " if self._prompt.is_open else "") + table.keys.stroke("table.result")
            rows[-1] = spread(rows[-1], Hint(stroke, "for all", partial(self.run_action, "screen.result")).line, width)
        if table.news and not (table.news.whisper or has_log or around.has_side_log):
            rows += log_rows(table.news, width)[:2]
        return rows

    def _whispers(self, width: int) -> list[TextLine]:
        whispers = self._table.whispers
        rows = [row for line in whispers for row in _flagged(" » ", line.text, width, "accent")[:MAX_QUESTION_ROWS]]
        if rows and width_of(hinted := joined([rows[-1], [Span("esc", "dim")]])) <= width:
            rows[-1] = hinted
        return rows

    def _alerts(self, width: int) -> list[TextLine]:
        texts = [line.text for _, line in self._table.alerts]
        if len(texts) > MAX_ALERTS:
            texts[MAX_ALERTS - 1 :] = [f"{len(texts) - MAX_ALERTS + 1} more alerts are in the log."]
        return [row for text in texts for row in _flagged(" ! ", text, width, "accent bold")]

    def _question(self, width: int) -> list[TextLine]:
        """With its answers, on one row if they fit."""
        table, question = self._table, self._table.question
        if question is None:
            return []

        def stroke(number: int) -> str:
            """At the prompt a letter is typed, so only a key with a name can answer."""
            bound = table.keys.strokes(f"table.answer{number}" if number <= MAX_ANSWERS else "table.waiting")
            return next((each for each in bound if len(each) > 1 or not self._prompt.is_open), "·")

        answers = by_key(question.answers).items()
        options = [Hint(stroke(number), each.label, partial(table.answer, each)).line for number, each in answers]
        others = len(table.view.requests) - 1
        text = question.text + (f" (+{others} more: {table.keys.stroke('table.waiting')})" if others else "")
        rows = _flagged(" ? ", text, width, "bold")[:MAX_QUESTION_ROWS]
        if width_of(whole := joined([rows[-1], *options])) <= width:
            return [*rows[:-1], whole]
        return rows + [[Span("    "), *row] for row in flow(options, width - 4)]
