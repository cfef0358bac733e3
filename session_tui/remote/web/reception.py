"""Checking the link that a browser shows, and giving it that link's seat."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import WSMsgType, web

from session_tui.errors import Refusal
from session_tui.game.seat import Seat
from session_tui.remote import limits
from session_tui.remote.invites import InviteFile
from session_tui.remote.seats import Seats
from session_tui.remote.web.messages import Hello, Look, Outgoing
from session_tui.remote.web.rendering import shared_renderer
from session_tui.remote.web.visit import NOT_UNDERSTOOD, SeatRecord, Visit, send
from session_tui.structs import replace
from session_tui.table import Table

NO_INVITE = "This link does not open anything. It may have been replaced: ask your GM for a new one."
NO_LINK = "Scan the code that your GM shows you, or open the link that they sent."
STOPPED = "The GM has stopped hosting. This page will come back by itself."

logger = logging.getLogger(__name__)


class Reception:
    """Seats the browsers that show a link, and nobody else. A right link is never delayed by wrong ones."""

    def __init__(self, table: Table, seats: Seats, invites: InviteFile) -> None:
        self._table, self._seats, self._invites = table, seats, invites
        self._renderer = shared_renderer()
        self._wrong_links = limits.RateLimit(burst=10, per_second=0.5)
        self._records: defaultdict[Seat, SeatRecord] = defaultdict(SeatRecord)
        self._visits: list[Visit] = []
        self._guests: set[asyncio.Task[Any]] = set()
        self._is_closed = False

    def close(self) -> None:
        self._is_closed = True
        for visit in self._visits:
            visit.dismiss(STOPPED, comes_back=True)

    async def wait_empty(self) -> None:
        if self._guests:
            await asyncio.wait(self._guests)

    async def receive(
        self,
        stream: web.WebSocketResponse,
        transport: asyncio.Transport | None,
        kept: str,
        on_seated: Callable[[], None],
    ) -> None:
        """`kept` is the secret in the browser's cookie."""
        guest = asyncio.create_task(self._see_in_and_out(stream, kept, on_seated))
        self._guests.add(guest)
        try:
            await asyncio.wait([guest])
        finally:
            guest.add_done_callback(self._guests.discard)
            if transport:  # One that reads nothing would never take its goodbye.
                asyncio.get_running_loop().call_later(limits.GOODBYE_SECONDS, transport.abort)

    async def _see_in_and_out(self, stream: web.WebSocketResponse, kept: str, on_seated: Callable[[], None]) -> None:
        goodbye: Outgoing
        try:
            frame = await stream.receive()
            hello = msgspec.json.decode(frame.data if frame.type is WSMsgType.TEXT else "", type=Hello)
            goodbye = await self._seat(stream, replace(hello, secret=hello.secret or kept), on_seated)
        except msgspec.DecodeError:
            goodbye = {"goodbye": NOT_UNDERSTOOD}
        except Refusal as refusal:
            goodbye = {"goodbye": str(refusal)}
        with suppress(ConnectionError, TimeoutError):
            async with asyncio.timeout(limits.GOODBYE_SECONDS):
                if goodbye["goodbye"]:
                    await send(stream, goodbye)
                await stream.close()

    async def seat_for(self, secret: str) -> Seat | None:
        """The answer to a wrong link may wait."""
        if (seat := self._invited_by(secret)) is None:
            await asyncio.sleep(self._wrong_links.spend())
        return seat

    def _invited_by(self, secret: str) -> Seat | None:
        try:
            invites = self._invites.read()
        except Refusal as refusal:
            logger.error("Nobody can open the page. %s", refusal)
            return None
        return next(
            (each.seat for each in invites if each.takes_link(secret) and self._table.has_seat(each.seat)), None
        )

    async def _seat(self, stream: web.WebSocketResponse, hello: Hello, on_seated: Callable[[], None]) -> Outgoing:
        if self._is_closed:
            return {"goodbye": STOPPED, "comes_back": True}
        if not hello.secret:
            return {"goodbye": NO_LINK}
        if (seat := await self.seat_for(hello.secret)) is None:
            return {"goodbye": NO_INVITE, "is_broken": True}
        # Its earlier connection may still look alive, and must not run a tap after this one is told that none came.
        for earlier in self._visits:
            if (earlier.seat, earlier.page_id) == (seat, hello.page):
                earlier.dismiss("", comes_back=True)
        visit = Visit(seat, hello, stream, self._seats, self._records[seat])
        self._visits.append(visit)
        on_seated()
        try:
            return await visit.stay(self._renderer, Look(tab=hello.tab, title=hello.title))
        finally:
            self._visits.remove(visit)
