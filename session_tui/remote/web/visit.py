"""One browser in its seat, from its first page to being told goodbye."""

import asyncio
import logging
import time
from dataclasses import dataclass, field

import msgspec
from aiohttp import WSMsgType, web

from session_tui.game.seat import Seat
from session_tui.remote import limits
from session_tui.remote.seats import Seats
from session_tui.remote.web.acting import PageActions
from session_tui.remote.web.messages import Browse, Dismiss, Fill, Hello, Incoming, Look, Outgoing, Ping, Typing
from session_tui.remote.web.page import EndedTurn, PhonePage
from session_tui.remote.web.rendering import Renderer

CRASHED = "This page has failed, but the game is safe. Join again, and tell the GM."
NOT_UNDERSTOOD = "The table did not understand this page. Load it again."

logger = logging.getLogger(__name__)


@dataclass
class SeatRecord:
    """What a seat's pages share, and what outlasts their connections."""

    messages: limits.RateLimit = field(default_factory=lambda: limits.RateLimit(burst=60, per_second=20))
    seconds: limits.RateLimit = field(default_factory=lambda: limits.RateLimit(burst=0.5, per_second=0.25))
    last_taps: dict[str, Outgoing] = field(default_factory=dict)
    """For each page, the answer to its latest tap."""
    ended: EndedTurn = field(default_factory=EndedTurn)


async def send(stream: web.WebSocketResponse, message: Outgoing) -> None:
    await stream.send_frame(msgspec.json.encode(message), WSMsgType.TEXT)


class Visit:
    """A page that sits in a seat. A slow link is sent nothing more until it has taken the last, and then the latest."""

    def __init__(
        self, seat: Seat, hello: Hello, stream: web.WebSocketResponse, seats: Seats, record: SeatRecord
    ) -> None:
        self.seat, self.page_id = seat, hello.page
        self._stream, self._seats, self._record = stream, seats, record
        self._has_news = asyncio.Event()
        self._goodbye: asyncio.Future[Outgoing] = asyncio.get_running_loop().create_future()
        self._connection = seats.take(self, limits.MAX_PAGES_PER_SEAT)

    def dismiss(self, farewell: str, comes_back: bool = False) -> None:
        """From this moment nothing passes between the page and the table."""
        if not self._goodbye.done():
            self._goodbye.set_result({"goodbye": farewell, "comes_back": comes_back})
            self._seats.release(self)
            self._connection.cut()

    async def stay(self, renderer: Renderer, look: Look) -> Outgoing:
        """Until it leaves or is dismissed. Gives its goodbye."""
        work = asyncio.create_task(self._work(renderer, look))
        try:
            return await asyncio.shield(self._goodbye)
        finally:
            work.cancel()
            self.dismiss("", comes_back=True)

    async def _work(self, renderer: Renderer, look: Look) -> None:
        try:
            await asyncio.sleep(self._seats.wait_to_join(self.seat))
            page = PhonePage(self._connection, renderer, look, self._record.ended, self._has_news.set)
            actions = PageActions(self._connection, renderer, page, self._record.ended)
            await self._tell(page.news() | {"joined": True, "last_tap": self._record.last_taps.get(self.page_id)})
            self._remember(self._record.last_taps.get(self.page_id, {"tap": 0}))
            async with asyncio.TaskGroup() as both:
                both.create_task(self._push(page))
                both.create_task(self._listen(page, actions))
        except* ConnectionError:
            self.dismiss("", comes_back=True)
        except* msgspec.DecodeError:
            self.dismiss(NOT_UNDERSTOOD)
        except* Exception:
            logger.exception("A phone page failed")
            self.dismiss(CRASHED)

    async def _tell(self, message: Outgoing) -> None:
        if message and not self._goodbye.done():
            await send(self._stream, message)

    async def _push(self, page: PhonePage) -> None:
        while await self._has_news.wait():
            self._has_news.clear()
            await self._tell(page.news())

    async def _listen(self, page: PhonePage, actions: PageActions) -> None:
        decoder: msgspec.json.Decoder[Incoming] = msgspec.json.Decoder(Incoming)
        async for frame in self._stream:
            if frame.type is not WSMsgType.TEXT:
                break
            began = time.thread_time()
            answer = await self._answer(page, actions, decoder.decode(frame.data))
            cost = time.thread_time() - began
            await self._tell(answer)
            await asyncio.sleep(max(self._record.messages.spend(), self._record.seconds.spend(min(cost, 1))))
        self.dismiss("", comes_back=True)

    async def _answer(self, page: PhonePage, actions: PageActions, message: Incoming) -> Outgoing:
        match message:
            case Ping():
                # The GM can give back an ended turn in a way that changes no view.
                return page.news() | {"pong": True}
            case Look():
                return page.look_at(message)
            case Dismiss():
                return page.dismiss(message)
            case Browse():
                return actions.browse(message)
            case Fill():
                return actions.fill(message)
            case Typing():
                return actions.foresee(message)
            case _:
                last = self._record.last_taps.get(self.page_id, {"tap": 0})
                if message.number <= last["tap"]:
                    return last
                answer = await actions.run(message)
                self._remember(answer)
                if answer.get("leave"):
                    self.dismiss("You have left the table.")
                return page.news() | answer

    def _remember(self, answer: Outgoing) -> None:
        taps = self._record.last_taps
        taps.pop(self.page_id, None)
        taps[self.page_id] = answer
        if len(taps) > limits.MAX_REMEMBERED_PAGES:
            del taps[next(iter(taps))]
