"""The Textual driver that joins one app to one guest's terminal, and to nothing on the host."""

import asyncio
from typing import Any, BinaryIO, TextIO

from textual import events
from textual.app import App
from textual.driver import Driver

from session_tui.remote.ssh.keyboard import Keyboard
from session_tui.remote.ssh.terminal import Terminal

RESIZE_SECONDS = 0.2
"""Between two layouts, however fast a window is dragged."""


class SeatDriver(Driver):
    """Sends an app's frames to its guest's terminal, and gives it that guest's keys and window size."""

    def __init__(self, app: App[Any], *, terminal: Terminal, keyboard: Keyboard, **options: Any) -> None:
        super().__init__(app, **options)
        self.app, self.terminal, self.keyboard = app, terminal, keyboard
        self._tasks: list[asyncio.Task[None]] = []

    def write(self, data: str) -> None:
        self.terminal.write(data)

    def flush(self) -> None:
        self.terminal.flush()

    def start_application_mode(self) -> None:
        self.terminal.take_over(self.app.refresh)
        self._tasks = [
            asyncio.create_task(self._follow_size()),
            asyncio.create_task(self.keyboard.type_into(self.process_message)),
        ]

    async def _follow_size(self) -> None:
        while True:
            self.terminal.resized.clear()
            self.process_message(events.Resize.from_dimensions(self.terminal.size, None))
            await self.terminal.resized.wait()
            await asyncio.sleep(RESIZE_SECONDS)
            # A terminal that was resized has cut or moved what it showed, even if the size in use stays the same.
            self.app.refresh()

    def disable_input(self) -> None:
        while self._tasks:
            self._tasks.pop().cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        self.terminal.restore()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Textual would open the host's browser."""

    def deliver_binary(self, binary: BinaryIO | TextIO, **_: Any) -> None:
        """Textual would write to the host's Downloads folder."""
        binary.close()
