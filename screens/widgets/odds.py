"""The odds of a whole fight, growing surer beside play."""

from typing import TYPE_CHECKING

from session_tui.errors import Refusal
from session_tui.views.fight_odds import odds_lines
from session_tui.views.model import LogLine

from ..drawing.lines import Span, TextLine, titled
from ..drawing.log_lines import shown_rows
from ..link import TableLink
from .panel import Labels, Panel

if TYPE_CHECKING:
    from session_tui.game.simulation.running import OddsRun

POLL_SECONDS = 0.25


class OddsPanel(Panel):
    """It takes no room while there is no figure. The work is done in other processes, which end with it."""

    def __init__(self, table: TableLink) -> None:
        super().__init__(id="odds")
        self._table = table
        self._run: OddsRun | None = None
        self._lines: list[LogLine] = []
        self._begun_in = table.view

    def on_mount(self) -> None:
        self._timer = self.set_interval(POLL_SECONDS, self._poll, pause=True)

    def start(self, encounter: str) -> None:
        self.close()
        self._begun_in, self.display = self._table.view, True
        try:
            self._run = self._table.connection.fight_odds(encounter)
            self._lines = [LogLine(text="Playing it out…", tone="detail")]
            self._timer.resume()
        except Refusal as refusal:
            self._lines = [LogLine(text=str(refusal), tone="bad")]

    def _poll(self) -> None:
        try:
            if self._run and (figure := self._run.latest()):
                self._lines = odds_lines(figure)
                if figure.is_final:
                    self._stop()
        except Refusal as refusal:
            self._lines = [LogLine(text=str(refusal), tone="bad")]
            self._stop()
        self.redraw()

    def _stop(self) -> None:
        if self._run:
            self._run.stop()
        self._run = None
        self._timer.pause()

    def close(self) -> None:
        self._stop()
        self._lines, self.display = [], False

    def on_unmount(self) -> None:
        self._stop()

    def draw(self, width: int) -> list[TextLine]:
        """Once play has moved on, it keeps one line."""
        return [row for line in self._lines[: 1 if self._is_stale else None] for row in shown_rows(line, width)]

    @property
    def _is_stale(self) -> bool:
        return self._table.view != self._begun_in

    def labels(self) -> Labels:
        note = "from before the last change" if self._is_stale else ""
        return titled("Odds", note), [Span("esc stops" if self._run else "esc closes")]
