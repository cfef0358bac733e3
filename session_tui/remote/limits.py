"""How much a guest may ask of the host. docs/hosting-reference.md states each of these."""

import time
from dataclasses import dataclass

LOGIN_SECONDS = 120
"""Enough for a new player to check the host key, find the passphrase and type it."""
MAX_LOGGING_IN = 48
MAX_WRONG_PASSPHRASES = 3
"""On one connection."""
MAX_LOGIN_ATTEMPTS = 24
"""On one connection. An agent spends one on each key that it holds."""
MAX_DELAY = 8.0
"""In seconds, for the answer to a wrong passphrase, or for a seat that keeps joining."""

KEEPALIVE_SECONDS = 15
KEEPALIVES_MISSED = 3
GOODBYE_SECONDS = 2.0
"""How long a client that was told to go may take to read why."""

MAX_SCREENS = 64
MAX_PER_SEAT = {"player": 1, "gm": 2, "watcher": 32}

MAX_WINDOW = (320, 100)
SMALLEST_WINDOW = (20, 6)
USUAL_WINDOW = (80, 24)
MAX_UNREAD = 65_536
"""Characters that have arrived and have not yet become a key or a paste."""

MAX_PAGES_PER_SEAT = {"player": 3, "watcher": 32}
MAX_WITHOUT_LINK = 128
"""Browsers' connections that have shown no link yet. Each browser opens several to load the page."""
LINK_SECONDS = 15.0
"""How long such a connection may last."""
MAX_MESSAGE_BYTES = 65_536
MAX_REMEMBERED_PAGES = 8
"""For each seat: the pages whose last tap is remembered, so that they can learn what became of it."""


def window_size(width: int, height: int) -> tuple[int, int]:
    """A client that does not know its size sends zeros."""
    return (
        max(SMALLEST_WINDOW[0], min(width or USUAL_WINDOW[0], MAX_WINDOW[0])),
        max(SMALLEST_WINDOW[1], min(height or USUAL_WINDOW[1], MAX_WINDOW[1])),
    )


@dataclass
class RateLimit:
    """An allowance of so much at once, and then so much a second."""

    burst: float
    per_second: float
    _full_at: float = 0.0

    def spend(self, amount: float = 1) -> float:
        """The seconds to wait until it has been paid for."""
        now = time.monotonic()
        reserve = self.burst / self.per_second
        self._full_at = min(max(self._full_at, now) + amount / self.per_second, now + reserve + MAX_DELAY)
        return max(0.0, self._full_at - now - reserve)
