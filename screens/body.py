"""What lies between the header and the prompt, and how it shares the room."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.geometry import Size
from textual.widget import Widget

from session_tui.views.model import TableView

from .drawing.agenda import agenda
from .drawing.lines import TextLine
from .drawing.people import roster_grid
from .link import TableLink
from .shell import Redrawn
from .tabs.catalog import tabs_for
from .tabs.tab import TableTab
from .widgets.outcome import OutcomeRows, Surrounds
from .widgets.panel import Panel
from .widgets.prompt import Prompt
from .widgets.recent import RecentLog
from .widgets.stack import Stack, wanted_height

if TYPE_CHECKING:
    from .widgets.odds import OddsPanel

WIDE_FROM = 120
"""From this width on, the log is at the side."""
SMALL_BELOW = 24
"""On a shorter screen a player's own numbers give way to the order."""
BARS_HEIGHT = 4


class TableBody(Redrawn):
    """One of a seat's tabs, with the log and the last outcome. A large screen also has things to look up."""

    BLANK = True

    def __init__(self, table: TableLink, prompt: Prompt) -> None:
        super().__init__()
        self._table, self.entries = table, tabs_for(table.seat)
        self.index = int(table.seat.is_gm and table.view.fight is not None)
        self._tabs = {self.index: self.entries[self.index].load()(table)}
        self._under, self._side = (
            RecentLog(table.recent, id="under", classes="spare"),
            RecentLog(table.recent, id="side"),
        )
        self.outcome = OutcomeRows(table, prompt, self._under, self._surrounds)
        self._reference = Panel(lambda width: self.tab.reference(width), id="reference", classes="spare")
        self._aids = (
            self._reference,
            Panel(lambda width: agenda(table.view, width), "Coming up", id="agenda", classes="spare"),
            Panel(self._party, "The party", id="company", classes="spare"),
        )
        self._main = Stack(self.tab, self._under, self.outcome, id="main")
        self._odds: OddsPanel | None = None
        self.above: list[Widget] = []
        """Whatever takes rows from above the tab while it is shown."""

    def compose(self) -> ComposeResult:
        yield self._main

    @property
    def tab(self) -> TableTab:
        return self._tabs[self.index]

    def number_of(self, title: str) -> int:
        """A tab's, as its key counts."""
        return [entry.title for entry in self.entries].index(title) + 1

    async def show(self, index: int) -> None:
        """A tab is mounted when it is first shown."""
        if index not in self._tabs:
            new = self.entries[index].load()(self._table)
            await self._main.mount(new, before=0)
            self._tabs[index] = new
        self.tab.display, self.index = False, index
        self.tab.display = True
        self.arrange_for(self.app.size)

    def follow(self, before: TableView) -> None:
        """This seat's own command has changed the view."""
        for tab in self._tabs.values():
            tab.follow(before)
        self._under.back = self._side.back = 0

    def arrange_for(self, size: Size) -> None:
        """The log is under the tab, or on a wide screen beside it, and then what the tab can spare has other uses."""
        is_wide, side = size.width >= WIDE_FROM, self._side
        self._under.display, side.display = self.tab.WANTS_LOG and not is_wide, self.tab.WANTS_LOG and is_wide
        side.styles.width = max(0, min(70, size.width - 80, size.width * 36 // 100))
        for aid in self._aids:
            aid.display = side.display
        self._reference.title = self.tab.REFERENCE_TITLE
        self.screen.set_class(is_wide, "wide")
        self.screen.set_class(size.height < SMALL_BELOW, "small")
        if is_wide and side.parent is None:  # A narrow screen launches sooner without them.
            self._main.mount_all(self._aids)
            self.mount(side)

    def _surrounds(self) -> Surrounds:
        size, under = self.app.size - (0, BARS_HEIGHT), self._under
        size -= 0, sum(wanted_height(each, size) for each in self.above if each.display)
        log_rows = size.height - wanted_height(self.tab, size) - under.styles.gutter.height if under.display else 0
        # A digest for the whole party may take half the screen, but never from the order of a fight.
        is_fighting = self._table.view.fight and "fight" in self.tab.PLACES
        return Surrounds(size.height, log_rows, self._side.display, 0 if is_fighting else size.height // 2)

    def _party(self, width: int) -> list[TextLine]:
        """For the tabs that do not list them."""
        view = self._table.view
        party = [who for who in view.characters.values() if not (who.npc or who.benched)]
        return [] if "character" in self.tab.PLACES else roster_grid(view, party, width)[1]

    async def show_odds(self, encounter: str) -> None:
        from .widgets.odds import OddsPanel

        if self._odds is None:
            self._odds = OddsPanel(self._table)
            await self._main.mount(self._odds, before=self._under)
            self.above.append(self._odds)
        self._odds.start(encounter)

    def close_odds(self) -> None:
        if self._odds:
            self._odds.close()
