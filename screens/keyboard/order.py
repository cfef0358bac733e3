"""Keeping a burst of keys in order.

Textual hands a letter to the focused widget at once, while a bound key bubbles up to the app first. So the letters
that follow a key which opens a prompt would overtake it. Here each key waits until the one before has had its effect.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from time import monotonic
from typing import Any, NamedTuple

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from session_tui.textual_internals.input import WORD_MOVES

MAX_HELD = 10_000
MAX_ROUNDS = 20
PAINT_SECONDS = 0.01
"""While no key waits, markers hold back this long, so that the screen is painted first."""
SPELLING_SECONDS = 1
"""A letter that comes later than this after the one before is no longer part of its word."""
_STOPPERS = ("escape", "ctrl+c", "ctrl+q")
_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta")
_NOT_KEYS = (
    *(f"{side}_{name}" for side in ("left", "right") for name in _MODIFIERS),
    *("caps_lock", "num_lock", "scroll_lock", "iso_level3_shift", "iso_level5_shift", "<ignore>"),
)
"""Terminals with the kitty protocol report these by themselves."""


class Marker(Message):
    """A message that bubbles up behind a key. When it reaches the app, all on its way have dealt with that key."""

    def __init__(self) -> None:
        super().__init__()
        self.arrived: asyncio.Future[None] = asyncio.get_running_loop().create_future()


class Held(NamedTuple):
    """An event that waits its turn."""

    event: events.Event
    arrived_at: float


def _named(event: events.Key) -> events.Key:
    """A letter by the name that bindings have for it, whichever way the terminal spelt it."""
    character = event.character
    if not (character and event.is_printable) or event.key.startswith(("alt+", "ctrl+", "super+")):
        return events.Key(event.key, None) if event.is_printable else event
    (binding,) = Binding.make_bindings([({",": "comma", " ": "space"}.get(character, character), "")])
    return events.Key(binding.key, character)


class OrderedApp(App[None]):
    """An app that passes input on one event at a time, and holds it back while a command is at work."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.pressed_at = 0.0
        """When the key that is being dealt with arrived."""
        self._held: deque[Held] = deque()
        self._stirred, self._is_settled = asyncio.Event(), False
        self._work: asyncio.Task[None] | None = None
        self._stoppable_since = float("inf")
        self._has_worked = False
        self._rest = "", 0.0, False

    @property
    def is_caught_up(self) -> bool:
        return self._is_settled and not (self._held or self._work or self._stirred.is_set())

    def on_ready(self) -> None:
        self._stirred.set()
        work: Callable[[], Any] = self._pass_input_on  # Not yet called: a seat may drop before the worker starts.
        self.run_worker(work)

    def press_again(self, key: events.Key) -> None:
        """Ahead of those that wait, for whatever has the keyboard next."""
        self._held.appendleft(Held(events.Key(key.key, key.character), self.pressed_at))

    def ignore_rest(self, letters: str) -> None:
        """A word's first letters have done its work. If the rest follow, they do nothing, nor an Enter after them."""
        self._rest = letters, self.pressed_at, False

    def _is_rest(self, key: events.Key) -> bool:
        (letters, since, is_begun), self._rest = self._rest, ("", 0, False)
        if self.pressed_at > since + SPELLING_SECONDS:
            return False
        if key.is_printable and letters[:1] == (key.character or "").lower():
            self._rest = letters[1:], self.pressed_at, True
            return True
        return is_begun and key.key == "enter"

    async def intercepts(self, key: events.Key) -> bool:
        """Whether a key has been dealt with, before any widget or binding has seen it."""
        return False

    def work_on(self, work: Coroutine[Any, Any, None]) -> None:
        """Input waits for this."""
        self._work = asyncio.create_task(work)
        self._work.add_done_callback(self._finish)

    def let_esc_stop_work(self) -> None:
        """From now on. An Esc that was typed ahead is meant for the prompt, and waits its turn."""
        self._stoppable_since = min(self._stoppable_since, monotonic())

    def only_looks_about(self, key: events.Key) -> bool:
        """Whether a key may pass while a long command is at work."""
        return False

    def _finish(self, work: asyncio.Task[None]) -> None:
        if work is self._work:
            self._work, self._stoppable_since, self._is_settled = None, float("inf"), False
        self._has_worked = True
        if not work.cancelled() and work.exception():
            self.call_later(work.result)  # It raises the fault where the app hears of it.
        self._stirred.set()

    def on_unmount(self) -> None:
        if self._work:
            self._work.cancel()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.AppBlur):
            return  # A look at another window must not take the keyboard from a half-typed line.
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        key = event.key if isinstance(event, events.Key) else ""
        if self._work and key in _STOPPERS and monotonic() > self._stoppable_since:
            self._work.cancel()
            self._held.clear()  # What was typed ahead counted on the work.
            if key != "ctrl+q":
                return
        is_stale = self._stoppable_since < monotonic() and isinstance(event, events.MouseEvent)
        if not (is_stale or key.rpartition("+")[2] in _NOT_KEYS) and len(self._held) < MAX_HELD:
            self._held.append(Held(event, monotonic()))
            self._stirred.set()

    def _may_pass(self, held: Held) -> bool:
        is_fresh = held.arrived_at > self._stoppable_since
        return not self._work or (is_fresh and isinstance(held.event, events.Key) and self.only_looks_about(held.event))

    async def _pass_input_on(self) -> None:
        while await self._stirred.wait():
            self._stirred.clear()
            if not (self._is_settled or self._held):
                await asyncio.sleep(PAINT_SECONDS)
            if not self._is_settled:
                await self._settle()
            if self._held and self.is_running and self.return_code is None and self._may_pass(self._held[0]):
                event, self.pressed_at = self._held.popleft()
                self._is_settled = isinstance(event, events.MouseMove)
                if isinstance(event, events.Key):
                    event = await self._prepared(event)
                if not (isinstance(event, events.Key) and (self._is_rest(event) or await self.intercepts(event))):
                    await super().on_event(event)
                self._stirred.set()

    async def _prepared(self, event: events.Key) -> events.Key:
        if event.key in WORD_MOVES:
            if isinstance(self.focused, Input) and (self.focused.value or self.screen.is_modal):
                return events.Key(WORD_MOVES[event.key], None)
            self.press_again(events.Key(event.key[-1], None))
            return events.Key("escape", None)
        return _named(event)

    def _targets(self) -> list[Widget]:
        """A screen under a dialog is left alone unless it has news, since any message to it repaints everything."""
        screens = self.screen_stack[1:]
        busy = (each for each in screens if each is self.screen or each.message_queue_size or self._has_worked)
        return [screen.focused or screen for screen in busy]

    async def _settle(self) -> None:
        """A key's action may post a message whose handler moves the focus, so markers go round until all is still."""
        before: list[Widget] = []
        for _ in range(MAX_ROUNDS):
            work, targets = self._work, self._targets()
            arrivals = [await self._send_marker(target) for target in targets]
            nodes = (node for target in targets for node in target.ancestors_with_self)
            is_still = all(arrivals) and work is self._work and not any(node.message_queue_size for node in nodes)
            if is_still and before == targets == self._targets():
                break
            before = targets
        self._is_settled, self._has_worked = True, False

    async def _send_marker(self, target: Widget) -> bool:
        """It is lost if a widget on its way is removed meanwhile, and then that widget's end is waited for instead."""
        marker = Marker()
        ends = [node.task for node in target.ancestors_with_self if isinstance(node, Widget) and node.is_running]
        if target.post_message(marker):
            await asyncio.wait([marker.arrived, *ends], return_when=asyncio.FIRST_COMPLETED)
        else:
            await asyncio.sleep(0)
        return marker.arrived.done()

    def on_marker(self, marker: Marker) -> None:
        marker.arrived.set_result(None)
