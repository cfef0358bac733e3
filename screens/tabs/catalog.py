"""Each seat's tabs, in order."""

from importlib import import_module
from typing import NamedTuple

from session_tui.game.seat import Seat

from .tab import TableTab


class TabEntry(NamedTuple):
    title: str
    home: str
    """Its module and class. It is imported when first shown, since launch is mostly imports. A test loads each."""

    def load(self) -> type[TableTab]:
        module, _, name = self.home.rpartition(".")
        found: type[TableTab] = getattr(import_module(module, __package__), name)
        return found


PARTY = TabEntry("Party", ".party.PartyTab")
NOTEBOOK = TabEntry("Notebook", "..notebook.tab.NotebookTab")
INVENTORY = TabEntry("Inventory", ".inventory.InventoryTab")
SHARED = (
    TabEntry("Tasks", ".tasks.TasksTab"),
    TabEntry("Contests", ".contests.ContestsTab"),
    TabEntry("Rules", ".rules.RulesTab"),
    TabEntry("Log", ".log.LogTab"),
)


def tabs_for(seat: Seat) -> list[TabEntry]:
    if seat.is_gm:
        return [
            PARTY,
            TabEntry("Fight", ".fight.FightTab"),
            *SHARED,
            TabEntry("Bestiary", ".bestiary.BestiaryTab"),
            NOTEBOOK,
            INVENTORY,
        ]
    second = TabEntry("Sheet", ".sheet.SheetTab") if seat.character else PARTY
    return [TabEntry("Table", ".player.PlayerTab"), second, *SHARED, NOTEBOOK, INVENTORY]
