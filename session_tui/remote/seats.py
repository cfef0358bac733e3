"""Who is sitting where."""

import asyncio
from collections.abc import Coroutine, Mapping
from contextvars import Context
from typing import Any, Protocol

from session_tui.connection import Connection
from session_tui.errors import Refusal
from session_tui.game.journal import Entry
from session_tui.game.seat import GM, Seat
from session_tui.remote import limits
from session_tui.remote.apps import MakeApp
from session_tui.remote.broadcast import Broadcast
from session_tui.table import Table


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
        self._sessions: list[Occupant] = []
        self._screens: set[asyncio.Task[None]] = set()
        self._joins: dict[Seat, limits.RateLimit] = {}
        table.add_listener(self)

    def __contains__(self, session: Occupant) -> bool:
        return session in self._sessions

    @property
    def taken(self) -> frozenset[Seat]:
        return frozenset(session.seat for session in self._sessions)

    def take(self, session: Occupant, most: Mapping[str, int] = limits.MAX_PER_SEAT) -> Connection:
        """The newest connection wins its seat, since a dropped one can look alive for a minute.

        Each kind is counted by itself, so a phone that wakes in a pocket never takes the place of a terminal.
        """
        seat = session.seat
        same = [each for each in self._sessions if each.seat == seat and type(each) is type(session)]
        if len(same) >= most[seat.role]:
            same[0].dismiss("This seat has been joined from somewhere else.")
        elif len(self._sessions) >= limits.MAX_SCREENS and not seat.is_gm:
            raise Refusal(f"The table is full: {limits.MAX_SCREENS} screens are connected.")
        self._sessions.append(session)
        return Connection(self._table, seat, later=None if seat.is_gm else self._broadcast.add)

    def release(self, session: Occupant) -> None:
        if session in self._sessions:
            self._sessions.remove(session)

    def wait_to_join(self, seat: Seat) -> float:
        """In seconds. Building a screen is the dearest thing that a guest can ask for."""
        burst = limits.MAX_PER_SEAT[seat.role] + 5
        return self._joins.setdefault(seat, limits.RateLimit(burst, per_second=0.5)).spend()

    def run(self, screen: Coroutine[Any, Any, None]) -> None:
        """Textual finds the active app in the context, so each screen gets an empty one."""
        task = asyncio.create_task(screen, context=Context())
        self._screens.add(task)
        task.add_done_callback(self._screens.discard)

    def dismiss(self, seat: Seat, farewell: str) -> None:
        for session in [each for each in self._sessions if each.seat == seat]:
            session.dismiss(farewell)

    def hear(self, entry: Entry | None) -> None:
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
