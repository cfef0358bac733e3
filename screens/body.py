"""What lies between the top line and the bottom one, and how it shares the room."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.widget import Widget

from session_tui.views.model import TableView

from .link import TableLink
from .tabs.catalog import FIGHT, PARTY, TABS
from .tabs.tab import TableTab
from .widgets.arranged import Arranged, stacked, wanted_height
from .widgets.log import LogPanel
from .widgets.prompt import Prompt
from .widgets.question import QuestionBox
from .widgets.status import StatusRows

if TYPE_CHECKING:
    from .widgets.odds import OddsPanel

MIN_LOG_ROWS = 3
"""With its rule."""
MIN_TAB_ROWS = 3


class TableBody(Arranged):
    """The tab, the log, the question and the status rows. The log has what the others leave, and all when entered."""

    def __init__(self, table: TableLink, prompt: Prompt) -> None:
        super().__init__()
        self._table = table
        self.index = FIGHT if table.view.fight else PARTY
        self._tabs = {self.index: TABS[self.index].load()(table)}
        table.keys.go_to(TABS[self.index].title)
        self.log_panel = LogPanel(table)
        self.question = QuestionBox(table)
        self.status = StatusRows(table, prompt)
        self.is_in_log = False
        self._odds: OddsPanel | None = None

    def compose(self) -> ComposeResult:
        yield from (self.tab, self.log_panel, self.question, self.status)

    @property
    def tab(self) -> TableTab:
        return self._tabs[self.index]

    def has_shown(self, index: int) -> bool:
        return index in self._tabs

    async def show(self, index: int) -> None:
        """Show the tab with this index. It is mounted when it is first shown."""
        if index not in self._tabs:
            new = TABS[index].load()(self._table)
            await self.mount(new, before=0)
            self._tabs[index] = new
        self.tab.display, self.index = False, index
        self.tab.display = True
        self._table.keys.go_to(TABS[index].title)
        self.tab.fit_width()

    def follow(self, before: TableView) -> None:
        """Let each tab follow what this seat's own command has changed."""
        for tab in self._tabs.values():
            tab.follow(before)

    def enter_log(self, is_in_log: bool) -> None:
        if is_in_log != self.is_in_log:
            self.is_in_log = is_in_log
            self.log_panel.enter(is_in_log)
            self.log_panel.refresh(layout=True)  # Only a child's call makes its parent arrange anew.

    def regions(self, size: Size) -> dict[Widget, Region]:
        """The small panels have what they want, from the bottom up. Then comes the tab, and the log has the rest."""
        tab, log, children = self.tab, self.log_panel, self.displayed_children
        heights = dict.fromkeys(children, 0)
        for child in (each for each in reversed(children) if each not in (tab, log)):
            heights[child] = max(0, min(wanted_height(child, size), size.height - sum(heights.values()) - MIN_TAB_ROWS))
        room = size.height - sum(heights.values())
        if not self.is_in_log:
            most = room - MIN_LOG_ROWS if room >= MIN_LOG_ROWS + MIN_TAB_ROWS else room
            heights[tab] = min(wanted_height(tab, size), most)
        heights[log] = room - heights.get(tab, 0)
        return stacked(heights, size.width)

    async def show_odds(self, subject: str | int) -> None:
        from .widgets.odds import OddsPanel

        if self._odds is None:
            self._odds = OddsPanel(self._table)
            await self.mount(self._odds, before=self.log_panel)
        self._odds.start(subject)

    def close_odds(self) -> bool:
        """Close the panel of odds, and say whether it was open."""
        if self._odds is None or not self._odds.display:
            return False
        self._odds.close()
        return True
