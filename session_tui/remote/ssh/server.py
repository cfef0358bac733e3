"""The SSH listener. It offers one thing: a terminal that shows a seat's screen."""

import asyncio
import logging
import socket
from contextlib import suppress
from contextvars import Context
from fnmatch import fnmatchcase
from functools import partial

import asyncssh
from asyncssh.kex import get_kex_algs

from session_tui.remote import limits
from session_tui.remote.invites import InviteFile
from session_tui.remote.seats import MakeApp, Seats
from session_tui.remote.ssh.login import Door, Login
from session_tui.table import Table

# Not the large Diffie-Hellman groups, with which a stranger could keep the game waiting on arithmetic.
KEY_EXCHANGES = ("mlkem*", "curve25519-*", "ecdh-sha2-nistp*")

logger = logging.getLogger(__name__)


def _key_exchanges() -> list[str]:
    """Those that this machine has: some builds of cryptography lack ML-KEM, and asyncssh refuses to skip it."""
    available = [name.decode() for name in get_kex_algs()]
    return [name for pattern in KEY_EXCHANGES for name in available if fnmatchcase(name, pattern)]


class Server:
    """Takes SSH connections on a socket that already listens, from its making until `stop`."""

    def __init__(
        self, table: Table, make_app: MakeApp, invites: InviteFile, listening: socket.socket, key: asyncssh.SSHKey
    ) -> None:
        self.seats = Seats(table, make_app)
        self._door = Door(table, invites, self.seats)
        self._table, self._socket = table, listening
        # Here and not in the task, so that whatever asyncssh objects to is the answer to the command.
        self._options = self._checked_options(key)
        self._failure: Exception | None = None
        self._has_tried = asyncio.Event()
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

    async def wait_started(self) -> Exception | None:
        """What kept it from starting, if anything did."""
        await self._has_tried.wait()
        return self._failure

    async def wait_stopped(self) -> None:
        await asyncio.wait([self._task])

    async def _run(self) -> None:
        try:
            self._acceptor = await asyncssh.listen(sock=self._socket, config=None, options=self._options)
            self._has_tried.set()
            if self.is_stopped:
                self._acceptor.close()
            await self._stopping.wait()
        except Exception as error:
            logger.exception("The server did not start")
            self._failure = error
            self.stop()
            self._table.publish()
        finally:
            self._has_tried.set()
            self.stop()
            self._socket.close()
            with suppress(TimeoutError):
                async with asyncio.timeout(2 * limits.GOODBYE_SECONDS):
                    await self.seats.wait_empty()
                    await self._door.wait_empty()

    def _checked_options(self, key: asyncssh.SSHKey) -> asyncssh.SSHServerConnectionOptions:
        return asyncssh.SSHServerConnectionOptions(
            config=None,
            server_factory=partial(Login, self._door),
            server_host_keys=[key],
            server_version="session-tui",
            kex_algs=_key_exchanges(),
            compression_algs=["none"],
            gss_host=None,
            host_based_auth=False,
            kbdint_auth=False,
            x509_trusted_certs=None,
            login_timeout=limits.LOGIN_SECONDS,
            max_auth_tries=limits.MAX_LOGIN_ATTEMPTS,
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
