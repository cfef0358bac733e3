"""The SSH listener. It offers one thing: a terminal that shows a seat's screen."""

import asyncio
import socket
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import partial

import asyncssh
from asyncssh.kex import get_kex_algs

from session_tui.remote import limits
from session_tui.remote.acceptor import Acceptor
from session_tui.remote.invites import InviteFile
from session_tui.remote.seats import MakeApp, Seats
from session_tui.remote.ssh.login import Door, Login
from session_tui.table import Table

# Not the large Diffie-Hellman groups, with which a stranger could keep the game waiting on arithmetic.
KEY_EXCHANGES = ("mlkem*", "curve25519-*", "ecdh-sha2-nistp*")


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
        self._stopping = asyncio.Event()
        connect = partial(asyncssh.SSHServerConnection, asyncio.get_running_loop(), self._checked_options(key))
        self._acceptor = Acceptor(listening, connect)
        self._task = asyncio.create_task(self._see_guests_out())

    @property
    def is_stopped(self) -> bool:
        return self._stopping.is_set()

    def stop(self) -> None:
        if self.is_stopped:
            return
        self._stopping.set()
        self.seats.close()
        self._door.close()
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
