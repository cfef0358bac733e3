"""A guest's input, handed to their screen no faster than the host can spare."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from textual import events
from textual.message import Message

from session_tui.grammar.words import MAX_LINE
from session_tui.remote import limits
from session_tui.text import clean
from session_tui.textual_internals.input import InputParser

ESCAPE_SECONDS = 0.1
"""After this much silence, an Esc was a key and not the start of a sequence."""
SHARE = 0.25
"""Of the host's time, for one seat's keys, once they have used up half a second."""
LEAST_COST = 0.004
"""In seconds, for a key. At the seat's share that makes about 60 a second, twice as fast as a held key repeats."""
_BREATH = 0.002
_PASTED_AT_ONCE = 256
_SILENCE = ""
_DROPPABLE = (events.MouseMove, events.MouseScrollDown, events.MouseScrollUp)


class Keyboard:
    """What one guest has typed and their screen has yet to take."""

    def __init__(self, metered: bool) -> None:
        """A `metered` seat is charged the time that its keys take. Any other pays only LEAST_COST for each."""
        self._metered = metered
        self._unread: deque[str] = deque()
        self._unfinished = 0
        self._arrived = asyncio.Event()
        self._silence: asyncio.TimerHandle | None = None
        self._time = limits.RateLimit(burst=0.5, per_second=SHARE)
        self._is_behind = False

    def receive(self, text: str) -> bool:
        """False if it is more than can wait."""
        if len(self._unread) + self._unfinished + len(text) > limits.MAX_UNREAD:
            return False
        self._add(*text)
        if self._silence:
            self._silence.cancel()
        self._silence = asyncio.get_running_loop().call_later(ESCAPE_SECONDS, self._add, _SILENCE)
        return True

    def _add(self, *characters: str) -> None:
        self._unread.extend(characters)
        self._arrived.set()

    async def type_into(self, deliver: Callable[[Message], None]) -> None:
        parser = InputParser()
        while True:
            if not self._unread:
                self._arrived.clear()
                self._is_behind = False
                await self._arrived.wait()
                continue
            character = self._unread.popleft()
            found = parser.feed(character) if character != _SILENCE else parser.give_up_waiting()
            self._unfinished = 0 if found else self._unfinished + len(character)
            if character and self._unfinished % _PASTED_AT_ONCE == _PASTED_AT_ONCE - 1:
                await self._rest()
            for event in found:
                if isinstance(event, events.Paste):
                    deliver(events.Paste(clean(event.text[:MAX_LINE])))
                elif self._is_wanted(event):
                    deliver(event)
                else:
                    await asyncio.sleep(0)
                    continue
                await self._rest()

    def _is_wanted(self, event: Message) -> bool:
        """Keys and the mouse, but no scrolling while the seat is behind. A reported size would get past the limit."""
        return isinstance(event, events.Key | events.MouseEvent) and not (
            self._is_behind and isinstance(event, _DROPPABLE)
        )

    async def _rest(self) -> None:
        """Let the screen take the key, and charge the seat for the time that it took."""
        before = time.thread_time()
        await asyncio.sleep(_BREATH)
        wait = self._time.spend(max(LEAST_COST, time.thread_time() - before if self._metered else 0))
        self._is_behind = wait > 0
        await asyncio.sleep(wait)
