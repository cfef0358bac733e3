"""Input that comes while a command is at work. It waits its turn, unless it stops the command or only looks about."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any

from textual import events

PATIENCE_SECONDS = 0.25
"""A command that takes longer shows its progress, and can be stopped."""
MOST_HELD = 10_000


class Backlog:
    def __init__(self, on_finish: Callable[[], object]) -> None:
        self.held: deque[events.Event] = deque()
        self._on_finish = on_finish
        self._work: asyncio.Task[None] | None = None
        self._shown_at = 0.0

    @property
    def is_working(self) -> bool:
        return self._work is not None

    async def wait_a_little(self, settling: Coroutine[Any, Any, None]) -> None:
        """Work that outlasts the wait goes on aside, and calls back when it ends."""
        work = self._work = asyncio.create_task(settling)
        await asyncio.wait([work], timeout=PATIENCE_SECONDS)
        if work.done():
            self.finish()
        else:
            self._shown_at = events.Event().time
            work.add_done_callback(lambda _: self._on_finish())

    def finish(self) -> None:
        """A fault in the work is raised here, where the app hears of it."""
        work, self._work = self._work, None
        if work and not work.cancelled():
            work.result()

    def came_after_the_bar(self, event: events.Event) -> bool:
        """An Esc that was typed ahead is meant for the prompt, and must not stop the work."""
        return self.is_working and event.time > self._shown_at

    def hold(self, event: events.Event) -> None:
        if len(self.held) < MOST_HELD:
            self.held.append(event)

    def stop(self) -> None:
        """What was typed ahead counted on the work, so it goes too."""
        if self._work and self._work.cancel():
            self.held.clear()
