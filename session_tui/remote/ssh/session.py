"""One guest's terminal, from asking for a screen to being told goodbye."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, cast

import asyncssh
from textual.app import App
from textual.driver import Driver

from session_tui.connection import Connection
from session_tui.errors import Refusal
from session_tui.game.seat import Seat
from session_tui.remote import limits
from session_tui.remote.ssh import colours
from session_tui.remote.ssh.driver import SeatDriver
from session_tui.remote.ssh.keyboard import Keyboard
from session_tui.remote.ssh.terminal import Terminal
from session_tui.textual_internals.confinement import confine, failure_of

if TYPE_CHECKING:
    from session_tui.remote.seats import Seats

CRASHED = "Your screen has failed, but the game is safe. Join again, and tell the GM."
FLOODED = "That was more input than a seat can take, so it was thrown away. Join again."

logger = logging.getLogger(__name__)


class Session(asyncssh.SSHServerSession[str]):
    """One guest's SSH channel.

    It grants a shell request and nothing else: asyncssh refuses commands and subsystems unless told otherwise.
    """

    def __init__(self, seats: "Seats", seat: Seat, is_still_invited: Callable[[], bool]) -> None:
        self.seat = seat
        self._seats, self._is_still_invited = seats, is_still_invited
        self._keyboard = Keyboard(metered=not seat.is_gm)
        self._terminal: Terminal | None = None
        self._connection: Connection | None = None
        self._ended = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def connection_made(self, chan: asyncssh.SSHServerChannel[str]) -> None:
        self._channel, self._link = chan, chan.get_connection()
        chan.set_encoding("utf-8", "ignore")  # A byte that is not UTF-8 is no key.

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        channel = self._channel
        try:
            if not self._is_still_invited():
                raise Refusal("Your invite has ended.")
            if channel.get_terminal_type() is None:
                raise Refusal("The game needs a terminal. Join from one, or add -t to the ssh command.")
            self._connection = self._seats.take(self)
        except Refusal as refusal:
            self.dismiss(str(refusal), status=1)
            return
        depth = colours.depth_of(channel.get_terminal_type() or "", channel.get_environment())
        self._terminal = Terminal(channel, depth)
        self._seats.run(self._show_screen(self._connection, self._terminal))

    def data_received(self, data: str, datatype: asyncssh.DataType) -> None:
        if not self._keyboard.receive(data):
            self.dismiss(FLOODED, status=1)

    def eof_received(self) -> bool:
        # A watcher's screen, started with nothing on its input, still has a use.
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal:
            self._terminal.resized.set()

    def pause_writing(self) -> None:
        if self._terminal:
            self._terminal.stall()

    def resume_writing(self) -> None:
        if self._terminal:
            self._terminal.resume()

    def connection_lost(self, exc: Exception | None) -> None:
        self.dismiss("")

    def dismiss(self, farewell: str, status: int = 0) -> None:
        """From this moment nothing passes between the guest and the table. The screen is cleared away afterwards."""
        if self._ended.is_set():
            return
        self._ended.set()
        self._seats.release(self)
        if self._terminal:
            self._terminal.restore()
        if not self._channel.is_closing():
            self._channel.write(f"{farewell}\r\n" if farewell else "")
            self._channel.exit(status)
        self._loop.call_later(limits.GOODBYE_SECONDS, self._link.abort)
        if self._connection:
            self._connection.cut()

    async def _show_screen(self, connection: Connection, terminal: Terminal) -> None:
        try:
            if not await self._ends_within(self._seats.wait_to_join(self.seat)):
                driver = cast(type[Driver], partial(SeatDriver, terminal=terminal, keyboard=self._keyboard))
                await self._run(self._seats.make_app(connection, driver), terminal)
        except Exception:
            logger.exception("A seat's screen failed")
            self.dismiss(CRASHED, status=1)
        finally:
            self.dismiss("You have left the table.")

    async def _ends_within(self, seconds: float) -> bool:
        try:
            await asyncio.wait_for(self._ended.wait(), seconds)
        except TimeoutError:
            return self._ended.is_set()
        return True

    async def _run(self, app: App[Any], terminal: Terminal) -> None:
        confine(app, no_colour=terminal.depth == "none")
        closer = asyncio.create_task(self._close_when_ended(app))
        try:
            await app.run_async(size=terminal.size)
        finally:
            closer.cancel()
        if failure := failure_of(app):
            raise failure
        if app.return_code:
            self.dismiss(CRASHED, status=app.return_code)

    async def _close_when_ended(self, app: App[Any]) -> None:
        await self._ended.wait()
        app.exit()
