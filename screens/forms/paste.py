"""Pasting stat blocks, over a preview of what is read as a rule and what is kept as text."""

from collections.abc import Callable

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import TextArea

from session_tui.commands.reply import Reply
from session_tui.commands.world import Manuscript
from session_tui.errors import Refusal
from session_tui.exchange.statblocks import reading
from session_tui.game.notebook.markup import without_controls
from session_tui.views.model import LogLine

from ..dialogs.dialog import Dialog
from ..drawing.lines import TextLine
from ..drawing.log_lines import shown_rows
from ..link import TableLink
from ..widgets.panel import Panel

PAUSE_SECONDS = 0.2
_ADVICE = "Paste one stat block or many, as text or Markdown. What is read shows here before anything is kept."


class PasteForm(Dialog):
    """A dialog with a box for the text of stat blocks, over a preview of how it is read."""

    BINDINGS = [
        Binding("ctrl+s", "submit", "keep", priority=True),
        Binding("pagedown", "turn_page(1)", "scroll the preview", key_display="pgup pgdn", priority=True),
        Binding("pageup", "turn_page(-1)", show=False, priority=True),
    ]

    def __init__(self, table: TableLink, text: str, show: Callable[[str], object]) -> None:
        """`show` gets the name of the first entry that was kept."""
        super().__init__("Paste a stat block")
        self._table, self._show = table, show
        self._area = TextArea(without_controls(text.replace("\r\n", "\n").replace("\r", "\n")), compact=True)
        self._area.cursor_blink = False
        self._preview = Panel(self._rows, " As it is read ")
        self._lines: list[LogLine] = []
        self._read: str | None = None

    def contents(self) -> ComposeResult:
        self._reread()
        yield from (self._area, self._preview)

    def _rows(self, width: int) -> list[TextLine]:
        return [row for line in self._lines for row in shown_rows(line, width)]

    @on(TextArea.Changed)
    def _changed(self) -> None:
        self.set_timer(PAUSE_SECONDS, self._reread)

    def _reread(self) -> None:
        if (text := self._area.text) == self._read:
            return
        self._read = text
        try:
            told = reading.preview(reading.read(self._table.connection.rules, text))
            self._lines = [LogLine(text=line, tone=tone) for line, tone in told] if text else [LogLine(text=_ADVICE)]
        except Refusal as refusal:
            self._lines = [LogLine(text=str(refusal), tone="bad")]
        self._preview.redraw()
        self._preview.refresh(layout=True)  # Its height is fixed, so nothing else would give it a scrollbar.

    def action_turn_page(self, step: int) -> None:
        self._preview.action_turn_page(step)

    def action_submit(self) -> None:
        self._table.send("paste", self._sent, Manuscript(self._area.text))

    def _sent(self, reply: Reply) -> None:
        self._table.reply = Reply(logged=reply.logged, warnings=reply.warnings)
        if reply.ok:
            self.action_close()
            self._show(reply.extra["pasted"][0])
        else:
            self._lines = [LogLine(text=reply.error or "", tone="bad")]
