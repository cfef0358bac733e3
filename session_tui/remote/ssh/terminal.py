"""What is sent to a guest's terminal."""

import asyncio
from collections.abc import Callable

import asyncssh

from session_tui.remote import limits
from session_tui.remote.ssh import colours

# Other screen, no cursor, no wrapping, bracketed paste, and the mouse: clicks and drags, but not its every move.
_MODES = (("1049", True), ("25", False), ("7", False), ("2004", True), ("1000", True), ("1002", True), ("1006", True))
TAKE_OVER = "".join(f"\x1b[?{mode}{'h' if on else 'l'}" for mode, on in _MODES)
HAND_BACK = "\x1b[0m" + "".join(f"\x1b[?{mode}{'l' if on else 'h'}" for mode, on in reversed(_MODES))


class Terminal:
    """A guest's terminal, which is taken over for the game and handed back as it was."""

    def __init__(self, channel: asyncssh.SSHServerChannel[str], depth: colours.Depth) -> None:
        self.depth = depth
        self.resized = asyncio.Event()
        self._channel = channel
        self._frame: list[str] = []
        self._repaint: Callable[[], object] | None = None
        self._is_stalled = self._is_restored = False

    @property
    def size(self) -> tuple[int, int]:
        return limits.window_size(*self._channel.get_terminal_size()[:2])

    def take_over(self, repaint: Callable[[], object]) -> None:
        if not self._is_restored:
            self._repaint = repaint
            self._send(TAKE_OVER)

    def restore(self) -> None:
        if self._repaint:
            self._send(HAND_BACK)
        self._repaint, self._is_restored = None, True

    def write(self, text: str) -> None:
        """A frame can come in pieces that split a colour code, so they are sent together."""
        if not self._frame:
            asyncio.get_running_loop().call_soon(self.flush)
        self._frame.append(text)

    def flush(self) -> None:
        frame, self._frame = "".join(self._frame), []
        if frame and self._repaint and not self._is_stalled:
            self._send(colours.fit(frame, self.depth))

    def stall(self) -> None:
        """The client has stopped reading. Frames are dropped until it catches up, and then it gets a whole new one."""
        self._is_stalled = True

    def resume(self) -> None:
        self._is_stalled = False
        if self._repaint:
            self._repaint()

    def _send(self, text: str) -> None:
        if not self._channel.is_closing():
            self._channel.write(text)
