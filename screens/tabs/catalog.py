"""The five tabs, in order. Every seat has the same."""

from importlib import import_module
from typing import NamedTuple

from .tab import TableTab


class TabEntry(NamedTuple):
    """A tab's title, and where its class is."""

    title: str
    home: str
    """Its module and class. It is imported when first shown, since launch is mostly imports. A test loads each."""

    def load(self) -> type[TableTab]:
        module, _, name = self.home.rpartition(".")
        found: type[TableTab] = getattr(import_module(module, __package__), name)
        return found


TABS = (
    TabEntry("Party", ".party.PartyTab"),
    TabEntry("Fight", ".fight.FightTab"),
    TabEntry("Tasks", ".tasks.TasksTab"),
    TabEntry("Contests", ".contests.ContestsTab"),
    TabEntry("Library", "..library.tab.LibraryTab"),
)
PARTY, FIGHT, TASKS, CONTESTS, LIBRARY = range(len(TABS))
