"""Who is sitting where."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from contextvars import Context
from typing import TYPE_CHECKING, Any, Protocol

from session_tui.connection import Connection
from session_tui.errors import Refusal
from session_tui.game.journal import JournalEntry
from session_tui.game.seat import GM, Seat
from session_tui.remote import limits
from session_tui.remote.broadcast import Broadcast
from session_tui.table import Table

if TYPE_CHECKING:
    from textual.app import App
    from textual.driver import Driver

MakeApp = Callable[[Connection, type["Driver"]], "App[Any]"]
"""How a server gets a screen for a seat, without importing the screens."""


class Occupant(Protocol):
    """One connection that sits in a seat."""

    seat: Seat

    def dismiss(self, farewell: str) -> None:
        """Disconnect it, and say why."""


class Seats:
    """The occupants of a table's remote seats, and their screens."""

    # It listens to the table, without being at it, to learn of characters that have gone.
    seat, present = GM, False

    def __init__(self, table: Table, make_app: MakeApp) -> None:
        self.make_app = make_app
        self._table, self._broadcast = table, Broadcast()
        self._occupants: list[Occupant] = []
        self._screens: set[asyncio.Task[None]] = set()
        self._joins: dict[Seat, limits.RateLimit] = {}
        table.add_listener(self)

    def __contains__(self, occupant: Occupant) -> bool:
        return occupant in self._occupants

    @property
    def taken(self) -> frozenset[Seat]:
        return frozenset(occupant.seat for occupant in self._occupants)

    def take(self, occupant: Occupant, most: Mapping[str, int] = limits.MAX_PER_SEAT) -> Connection:
        """The newest connection wins its seat, since a dropped one can look alive for a minute.

        Each kind is counted by itself, so a phone that wakes in a pocket never takes the place of a terminal.
        """
        seat = occupant.seat
        same = [each for each in self._occupants if each.seat == seat and type(each) is type(occupant)]
        if len(same) >= most[seat.role]:
            same[0].dismiss("This seat has been joined from somewhere else.")
        elif len(self._occupants) >= limits.MAX_SCREENS and not seat.is_gm:
            raise Refusal(f"The table is full: {limits.MAX_SCREENS} screens are connected.")
        self._occupants.append(occupant)
        return Connection(self._table, seat, later=None if seat.is_gm else self._broadcast.add)

    def release(self, occupant: Occupant) -> None:
        if occupant in self._occupants:
            self._occupants.remove(occupant)

    def wait_to_join(self, seat: Seat) -> float:
        """In seconds. Building a screen is the costliest thing that a guest can ask for."""
        burst = limits.MAX_PER_SEAT[seat.role] + 5
        return self._joins.setdefault(seat, limits.RateLimit(burst, per_second=0.5)).spend()

    def run(self, screen: Coroutine[Any, Any, None]) -> None:
        """Textual finds the active app in the context, so each screen gets an empty one."""
        task = asyncio.create_task(screen, context=Context())
        self._screens.add(task)
        task.add_done_callback(self._screens.discard)

    def dismiss(self, seat: Seat, farewell: str) -> None:
        for occupant in [each for each in self._occupants if each.seat == seat]:
            occupant.dismiss(farewell)

    def hear(self, entry: JournalEntry | None) -> None:
        for seat in self.taken:
            if not self._table.has_seat(seat):
                self.dismiss(seat, "Your character is no longer in this game.")

    def close(self) -> None:
        for seat in self.taken:
            self.dismiss(seat, "The GM has stopped hosting.")
        self._table.remove_listener(self)

    async def wait_empty(self) -> None:
        if self._screens:
            await asyncio.wait(self._screens)
