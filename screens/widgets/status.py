"""The rows above the bottom line: the one place for errors and warnings, a line's preview, and a short answer."""

from session_tui.commands.reply import Reply
from session_tui.text import counted, listed, percent

from ..drawing.columns import bar
from ..drawing.lines import Span, TextLine, labelled, paragraph
from ..drawing.notices import trouble_rows
from ..link import TableLink
from .panel import Panel
from .prompt import Prompt

MAX_ALERTS = 4
MAX_WHISPER_ROWS = 3
PROMPT_ROWS = 2
"""Kept while a line is typed, or as many as it has needed, so that the log does not jump with each letter."""


class StatusRows(Panel):
    """The rows for errors, warnings, whispers and previews.

    It takes no room while it has nothing to say. What a command did is in the log, and not here.
    """

    def __init__(self, table: TableLink, prompt: Prompt) -> None:
        super().__init__()
        self._table, self._prompt, self._typing_rows = table, prompt, PROMPT_ROWS

    def draw(self, width: int) -> list[TextLine]:
        table, prompt, most = self._table, self._prompt, max(3, self.app.size.height // 4)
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
            rows = self._answer(width)[: most + 2]
        return self._whispers(width) + self._alerts(width) + rows

    def _answer(self, width: int) -> list[TextLine]:
        reply, alerts = self._table.reply, {line.text for _, line in self._table.alerts}
        trouble = Reply(error=reply.error, warnings=[text for text in reply.warnings if text not in alerts])
        return trouble_rows(trouble, width) + [row for line in reply.shown for row in paragraph(line.text, width)]

    def _whispers(self, width: int) -> list[TextLine]:
        table, flag = self._table, Span("» ", "waiting bold")
        texts = [letter.text for letter in table.mail.in_sight]
        if sealed := table.mail.sealed:
            pages = [f"the handout {letter.page}" for letter in sealed if letter.page]
            whispers = [counted(count, "whisper")] if (count := len(sealed) - len(pages)) else []
            texts.append(f"Waiting for you, in the menu on enter: {listed([*whispers, *pages], most=3)}")
        return [row for text in texts for row in labelled(flag, text, width, "waiting")[:MAX_WHISPER_ROWS]]

    def _alerts(self, width: int) -> list[TextLine]:
        texts = [line.text for _, line in self._table.alerts]
        if len(texts) > MAX_ALERTS:
            texts[MAX_ALERTS - 1 :] = [f"{len(texts) - MAX_ALERTS + 1} more alerts are in the log."]
        return [row for text in texts for row in labelled(Span("! ", "waiting bold"), text, width, "waiting")]
