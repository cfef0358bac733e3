"""The HTTP listener. It serves a few fixed files, which say nothing of the game, and one socket that needs a link."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files

from aiohttp import web

from session_tui.commands.hosting import Entrances
from session_tui.remote import limits
from session_tui.remote.acceptor import Acceptor
from session_tui.remote.invites import InviteFile
from session_tui.remote.seats import Seats
from session_tui.remote.web import gate
from session_tui.remote.web.cookie import SOCKET_PATH, SeatCookie
from session_tui.remote.web.reception import NO_INVITE, Reception
from session_tui.table import Table

LINK_HEADER = "X-Link"
FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
    "/form.js": ("form.js", "text/javascript"),
    "/browser.js": ("browser.js", "text/javascript"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}


def _silent_logger() -> logging.Logger:
    """aiohttp would quote each malformed request, with which a stranger could fill the disk."""
    silent = logging.Logger("requests")
    silent.disabled = True
    return silent


def _peer_of(handler: web.RequestHandler) -> str:
    return str((handler.transport.get_extra_info("peername") or [""])[0]) if handler.transport else ""


class WebServer:
    """Takes browsers' connections on a socket that already listens, from its making until `stop`."""

    def __init__(
        self,
        table: Table,
        seats: Seats,
        invites: InviteFile,
        listening: socket.socket,
        entrances: Callable[[], Entrances],
    ) -> None:
        self.port: int = listening.getsockname()[1]
        self._entrances = entrances
        self._reception, self._cookie = Reception(table, seats, invites), SeatCookie(table.campaign.id)
        folder = files(__package__) / "static"
        self._files = {path: ((folder / name).read_bytes(), kind) for path, (name, kind) in FILES.items()}
        self._http = web.Server(self._answer, access_log=None, logger=_silent_logger(), auto_decompress=False)
        self._without_link: dict[web.RequestHandler, asyncio.TimerHandle] = {}
        self._stopping = asyncio.Event()
        self._acceptor = Acceptor(listening, self._accept)
        self._task = asyncio.create_task(self._see_guests_out())

    @property
    def is_stopped(self) -> bool:
        return self._stopping.is_set()

    def stop(self) -> None:
        self._stopping.set()
        self._reception.close()
        for handler in list(self._without_link):
            self._drop(handler)
        self._acceptor.close()

    async def wait_stopped(self) -> None:
        await asyncio.wait([self._task])

    async def _see_guests_out(self) -> None:
        try:
            await self._stopping.wait()
        finally:
            self.stop()
            with suppress(TimeoutError):
                async with asyncio.timeout(2 * limits.GOODBYE_SECONDS):
                    await self._reception.wait_empty()

    def _accept(self) -> web.RequestHandler:
        """When too many have shown no link, one goes: a closed one, or else the oldest from the busiest address."""
        if len(self._without_link) >= limits.MAX_WITHOUT_LINK:
            crowd = Counter(map(_peer_of, self._without_link))
            self._drop(max(self._without_link, key=lambda each: (not _peer_of(each), crowd[_peer_of(each)])))
        handler = self._http()
        self._without_link[handler] = asyncio.get_running_loop().call_later(limits.LINK_SECONDS, self._drop, handler)
        return handler

    def _excuse(self, handler: web.RequestHandler) -> None:
        if timer := self._without_link.pop(handler, None):
            timer.cancel()

    def _drop(self, handler: web.RequestHandler) -> None:
        self._excuse(handler)
        if handler.transport:
            handler.transport.abort()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        opens_socket = request.path == SOCKET_PATH
        if objection := gate.objection(request.remote or "", request.headers, self._entrances(), opens_socket):
            response = web.Response(status=403, text=objection)
        elif opens_socket and request.method in ("POST", "DELETE") and not request.body_exists:
            response = await self._keep_or_forget(request)
        elif request.method not in ("GET", "HEAD") or request.body_exists:
            response = web.Response(status=405, text="Nothing can be sent here.", headers={"Allow": "GET, HEAD"})
        elif opens_socket and (stream := self._stream()).can_prepare(request).ok:
            await stream.prepare(request)
            kept = self._cookie.read(request)
            await self._reception.receive(stream, request.transport, kept, lambda: self._excuse(request.protocol))
            return stream
        elif request.path in self._files:
            body, kind = self._files[request.path]
            response = web.Response(body=body, content_type=kind, charset="utf-8")
        else:
            response = web.Response(status=404, text="There is nothing here. Open the link that your GM gave you.")
        response.headers.update(gate.safety_headers("" if objection else request.host))
        response.force_close()
        return response

    async def _keep_or_forget(self, request: web.BaseRequest) -> web.Response:
        """Only a link that opens a seat is kept, so a broken one never takes the place of a good one."""
        response, kept = web.Response(status=204), self._cookie.read(request)
        if request.method == "POST":
            secret = request.headers.get(LINK_HEADER) or kept
            if not (secret.isascii() and await self._reception.seat_for(secret)):
                return web.Response(status=403, text=NO_INVITE)
            self._cookie.write(request, response, secret)
        elif kept:
            self._cookie.write(request, response, "")
        return response

    def _stream(self) -> web.WebSocketResponse:
        stream = web.WebSocketResponse(
            timeout=limits.GOODBYE_SECONDS,
            heartbeat=2 * limits.KEEPALIVE_SECONDS,
            compress=False,
            max_msg_size=limits.MAX_MESSAGE_BYTES,
        )
        stream.headers.update(gate.safety_headers(""))
        return stream
