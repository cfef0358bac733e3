"""Taking connections on a socket, whatever becomes of any one of them.

asyncio's own servers will not do. On Windows, one connection that resets before it is accepted makes them close the
port for good (https://github.com/python/cpython/issues/93821).
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context

RETRY_SECONDS = 0.01
"""So that a failure which lasts, such as having too many files open, leaves the game its time."""


class Acceptor:
    """Gives each connection to a new protocol, from its making until `close`. It owns the listening socket."""

    def __init__(self, listening: socket.socket, make_protocol: Callable[[], asyncio.BaseProtocol]) -> None:
        listening.setblocking(False)
        self._socket, self._make_protocol, self._loop = listening, make_protocol, asyncio.get_running_loop()
        # A fresh context, or every guest would inherit the GM's app as the active one.
        self._task = asyncio.create_task(self._accept_all(), context=Context())

    async def _accept_all(self) -> None:
        while True:
            try:
                connection, _ = await self._loop.sock_accept(self._socket)
            except OSError:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            try:
                connection.getpeername()  # On Linux a connection that has reset is accepted, and fails only here.
                await self._loop.connect_accepted_socket(self._make_protocol, connection)
            except OSError:
                connection.close()

    def close(self) -> None:
        """Stop listening. The port is free at once, so that the next command can have it."""
        if self._socket.fileno() != -1:
            self._task.cancel()
            with suppress(NotImplementedError):  # Windows' loop has no readers.
                self._loop.remove_reader(self._socket.fileno())
            self._socket.close()
