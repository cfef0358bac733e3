"""Each seat's tabs, in order. A tab's module is imported when it is first shown, since launch is mostly imports."""

from collections.abc import Callable
from typing import NamedTuple

from session_tui.game.seat import Seat

from .tab import TableTab


class TabEntry(NamedTuple):
    title: str
    load: Callable[[], type[TableTab]]


def _party() -> type[TableTab]:
    from .party import PartyTab

    return PartyTab


def _fight() -> type[TableTab]:
    from .fight import FightTab

    return FightTab


def _player() -> type[TableTab]:
    from .player import PlayerTab

    return PlayerTab


def _sheet() -> type[TableTab]:
    from .sheet import SheetTab

    return SheetTab


def _tasks() -> type[TableTab]:
    from .tasks import TasksTab

    return TasksTab


def _contests() -> type[TableTab]:
    from .contests import ContestsTab

    return ContestsTab


def _rules() -> type[TableTab]:
    from .rules import RulesTab

    return RulesTab


def _log() -> type[TableTab]:
    from .log import LogTab

    return LogTab


def _bestiary() -> type[TableTab]:
    from .bestiary import BestiaryTab

    return BestiaryTab


def tabs_for(seat: Seat) -> list[TabEntry]:
    party = TabEntry("Party", _party)
    shared = [
        TabEntry("Tasks", _tasks),
        TabEntry("Contests", _contests),
        TabEntry("Rules", _rules),
        TabEntry("Log", _log),
    ]
    if seat.is_gm:
        return [party, TabEntry("Fight", _fight), *shared, TabEntry("Bestiary", _bestiary)]
    return [TabEntry("Table", _player), TabEntry("Sheet", _sheet) if seat.character else party, *shared]
