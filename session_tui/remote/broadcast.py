"""The GM's screen is painted first. The other seats then get the news one at a time, so the GM's keys fit between."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextvars import Context

HEAD_START = 0.02
"""In seconds: enough for the GM's screen to wait for its next frame."""
GAP = 0.001
"""The next seat is told once the host has had nothing to do for this long."""
MAX_PATIENCE = 0.05
"""A host that is never idle tells a seat this often."""

logger = logging.getLogger(__name__)


class Broadcast:
    """The queue of remote seats that have news waiting."""

    def __init__(self) -> None:
        self._waiting: dict[Callable[[], None], None] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._last_told = 0.0

    def add(self, tell: Callable[[], None]) -> None:
        """A seat that is already waiting keeps its place, and hears of everything at once."""
        self._waiting[tell] = None
        if self._timer is None:
            self._last_told = time.monotonic()
        elif self._is_overdue():
            return
        else:
            self._timer.cancel()
        self._wait(HEAD_START)

    def _is_overdue(self) -> bool:
        return time.monotonic() - self._last_told > MAX_PATIENCE

    def _wait(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._next, time.thread_time(), context=Context())

    def _next(self, worked_before: float) -> None:
        if time.thread_time() - worked_before < GAP / 2 or self._is_overdue():
            tell = next(iter(self._waiting))
            del self._waiting[tell]
            try:
                tell()
            except Exception:
                logger.exception("A seat failed to take an update")
            self._last_told = time.monotonic()
        self._timer = None
        if self._waiting:
            self._wait(GAP)
