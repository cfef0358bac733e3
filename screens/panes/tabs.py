"""Each seat's tabs. A pane is imported and built when it is first shown."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from session_tui.game.seat import Seat

from .pane import Pane

if TYPE_CHECKING:
    from ..table_scene import TableScene


class Tab(NamedTuple):
    title: str
    module: str
    """It holds a class of the same name, ending in Pane."""

    def make(self, table: "TableScene") -> Pane:
        pane: Pane = getattr(import_module(f".{self.module}", __package__), f"{self.module.title()}Pane")(table)
        return pane


def tabs_for(seat: Seat) -> list[Tab]:
    shared = [Tab("Tasks", "tasks"), Tab("Contests", "contests"), Tab("Rules", "rules"), Tab("Log", "log")]
    if seat.is_gm:
        return [Tab("Party", "party"), Tab("Fight", "fight"), *shared, Tab("Bestiary", "bestiary")]
    return [Tab("Table", "player"), Tab("Sheet", "sheet") if seat.character else Tab("Party", "party"), *shared]
