"""The SSH listener. It offers one thing: a terminal that shows a seat's screen."""

import asyncio
import logging
import socket
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import TYPE_CHECKING

import asyncssh

from session_tui.remote import limits
from session_tui.remote.invites import InviteFile
from session_tui.remote.seats import Seats
from session_tui.remote.ssh.login import Door, Login
from session_tui.table import Table

if TYPE_CHECKING:
    from session_tui.remote.host import MakeApp

# Not the large Diffie-Hellman groups, with which a stranger could keep the game waiting on arithmetic.
KEY_EXCHANGES = "mlkem*,curve25519-*,ecdh-sha2-nistp*"

logger = logging.getLogger(__name__)


class Server:
    def __init__(
        self, table: Table, make_app: "MakeApp", invites: InviteFile, listening: socket.socket, key: asyncssh.SSHKey
    ) -> None:
        self.seats = Seats(table, make_app)
        self._door = Door(table, invites, self.seats)
        self._socket, self._key = listening, key
        self._acceptor: asyncssh.SSHAcceptor | None = None
        self._stopping = asyncio.Event()
        # A fresh context, or every guest would inherit the GM's app as the active one.
        self._task = asyncio.create_task(self._run(), context=Context())

    @property
    def is_stopped(self) -> bool:
        return self._stopping.is_set()

    def stop(self) -> None:
        if self.is_stopped:
            return
        self._stopping.set()
        self.seats.close()
        self._door.close()
        if self._acceptor:
            self._acceptor.close()

    async def wait_stopped(self) -> None:
        await asyncio.wait([self._task])

    async def _run(self) -> None:
        try:
            self._acceptor = await self._listen()
            if self.is_stopped:
                self._acceptor.close()
            await self._stopping.wait()
        except Exception:
            logger.exception("Hosting failed")
        finally:
            self.stop()
            self._socket.close()
            with suppress(TimeoutError):
                async with asyncio.timeout(2 * limits.GOODBYE_SECONDS):
                    await self.seats.wait_empty()
                    await self._door.wait_empty()

    async def _listen(self) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            sock=self._socket,
            config=None,
            server_factory=partial(Login, self._door),
            server_host_keys=[self._key],
            server_version="session-tui",
            kex_algs=KEY_EXCHANGES,
            compression_algs=["none"],
            gss_host=None,
            host_based_auth=False,
            kbdint_auth=False,
            x509_trusted_certs=None,
            login_timeout=limits.LOGIN_SECONDS,
            max_auth_tries=limits.LOGIN_ATTEMPTS,
            max_startups=None,  # It turns away the newest, who may be a player. The door makes room instead.
            max_sessions=1,
            keepalive_interval=limits.KEEPALIVE_SECONDS,
            keepalive_count_max=limits.KEEPALIVES_MISSED,
            agent_forwarding=False,
            x11_forwarding=False,
            accept_env=["COLORTERM", "NO_COLOR"],
            line_editor=False,
            encoding="utf-8",
            errors="replace",
            window=limits.MAX_UNREAD,
        )
