"""The GM's screen is painted first. The other seats then get the news one at a time, so the GM's keys fit between."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context

HEAD_START = 0.04
"""In seconds: enough for the GM's screen to wait for its next frame and paint it."""
GAP = 0.008

logger = logging.getLogger(__name__)


class Broadcast:
    def __init__(self) -> None:
        self._waiting: dict[Callable[[], None], None] = {}
        self._timer: asyncio.TimerHandle | None = None

    def add(self, tell: Callable[[], None]) -> None:
        """A seat that is already waiting keeps its place, and hears of everything at once."""
        self._waiting[tell] = None
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(HEAD_START, self._next, context=Context())

    def _next(self) -> None:
        tell = next(iter(self._waiting))
        del self._waiting[tell]
        try:
            tell()
        except Exception:
            logger.exception("A seat failed to take an update")
        self._timer = asyncio.get_running_loop().call_later(GAP, self._next) if self._waiting else None
