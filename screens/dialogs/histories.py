"""Choosing how a campaign goes on, when it was played in two places."""

from collections.abc import Callable
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList, Static

from session_tui.lobby import History, Summary
from session_tui.text import local_time

from ..drawing.lines import Span, TextLine, joined
from ..drawing.log_lines import where_it_left_off
from ..styles import content
from ..widgets.inputs import Options
from ..widgets.panel import Panel
from .dialog import Dialog

RECAP_ROWS = 11
_KEPT = "The one that you do not choose is kept, and “session-tui histories NAME” goes back to it."


def _entry(history: History) -> TextLine:
    played = f"Last played {local_time(history.summary.modified)}"
    return joined([[Span(played, "bold")], [Span(history.since)], [Span(history.status)]], " · ")


class HistoryChooser(Dialog):
    """A dialog that lists a campaign's histories, each with where it left off."""

    BINDINGS = [Binding("enter", "choose", "go on with this one", priority=True)]

    def __init__(self, campaign: Summary, take: Callable[[History], object]) -> None:
        super().__init__(f"{campaign.name} was played in two places")
        self._histories, self._take = campaign.histories, take
        self._list = Options(*(content(_entry(history)) for history in self._histories))

    @property
    def _chosen(self) -> History:
        return self._histories[self._list.highlighted or 0]

    def contents(self) -> ComposeResult:
        yield from (Static(_KEPT), self._list)
        yield Panel(lambda width: where_it_left_off(self._chosen.summary, width, RECAP_ROWS))

    @on(OptionList.OptionHighlighted)
    def _follow_selection(self) -> None:
        self.redraw()

    def action_choose(self) -> None:
        self.close_and(partial(self._take, self._chosen))
