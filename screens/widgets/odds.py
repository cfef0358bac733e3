"""The odds of a whole fight, or the forecast, growing surer beside play."""

from time import monotonic

from session_tui.errors import Refusal
from session_tui.game.simulation.forecast import Forecast
from session_tui.game.simulation.model import FightOdds
from session_tui.game.simulation.running import OddsRun
from session_tui.views.fight_odds import odds_lines
from session_tui.views.forecast import forecast_lines
from session_tui.views.model import LogLine

from ..drawing.lines import Span, TextLine, titled
from ..drawing.log_lines import shown_rows
from ..link import TableLink
from .panel import Labels, Panel

POLL_SECONDS = 0.04
SECONDS_BETWEEN_FIGURES = 0.25


class OddsPanel(Panel):
    """The panel that shows odds or a forecast.

    It takes no room while there is no figure. The work is done in other processes, which end with it.
    """

    def __init__(self, table: TableLink) -> None:
        super().__init__(id="odds")
        self._table = table
        self._run: OddsRun[FightOdds] | OddsRun[Forecast] | None = None
        self._shown_at = 0.0
        self._lines: list[LogLine] = []
        self._begun_in = table.view

    def on_mount(self) -> None:
        self._timer = self.set_interval(POLL_SECONDS, self._poll, pause=True)

    def start(self, subject: str | int) -> None:
        self.close()
        self._begun_in, self.display = self._table.view, True
        try:
            self._run = self._table.connection.odds(subject)
            self._lines = [LogLine(text="Playing it out…", tone="detail")]
            self._timer.resume()
        except Refusal as refusal:
            self._lines = [LogLine(text=str(refusal), tone="bad")]

    def _poll(self) -> None:
        if self._run is None or monotonic() - self._shown_at < SECONDS_BETWEEN_FIGURES:
            return
        try:
            if (figure := self._run.latest()) is None:
                return
            self._shown_at, view = monotonic(), self._begun_in
            if isinstance(figure, Forecast):
                self._lines = list(forecast_lines(figure, view.calendar, view.clock))
            else:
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
