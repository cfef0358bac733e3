"""Sitting at a real screen, under Textual's pilot."""

import asyncio
import time
from contextlib import asynccontextmanager

from session_tui.screens.app import LocalApp, RemoteApp
from session_tui.screens.dialogs.menu import Menu
from session_tui.screens.table import TableScreen
from textual import events
from textual._context import visible_screen_stack
from textual.geometry import Size
from textual.widgets import OptionList

from session_tui.connection import Connection
from session_tui.text import width


class Sitter:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        """Until every key has had its effect, and that has been painted."""
        async with asyncio.timeout(30):
            calm = 0
            while self.app.is_running and calm < 4:
                await asyncio.sleep(0 if calm else 0.005)
                calm = calm + 1 if self._is_calm() else 0

    def _is_calm(self):
        app, screen = self.app, self.app.screen
        if not app.is_caught_up:
            return False
        if screen._layout_required or screen._repaint_required or screen._dirty_widgets or screen._callbacks:
            return False
        nodes = (app, *(node for each in app.screen_stack for node in each.walk_children(with_self=True)))
        is_busy = (
            app._batch_count
            or app._resize_event
            or any(node.message_queue_size or node._next_callbacks for node in nodes)
        )
        return not is_busy

    async def resize(self, width, height):
        self.app.post_message(events.Resize(Size(width, height), Size(width, height)))
        await self.settle()

    @property
    def table(self):
        return next(screen for screen in self.app.screen_stack if isinstance(screen, TableScreen))

    def post(self, *keys):
        """All at once, as from one read. `<enter>` names a key, and anything else is typed."""
        for text in keys:
            for key in [text[1:-1]] if len(text) > 2 and text[0] + text[-1] == "<>" else text:
                self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def press(self, *keys):
        self.post(*keys)
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    def point(self, kind, x, y):
        self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))

    def place_of(self, text):
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in row)
        return width(row[: row.index(text)]), y

    async def click(self, text, times=1):
        place = self.place_of(text)
        for kind in (events.MouseDown, events.MouseUp) * times:
            self.point(kind, *place)
        await self.settle()

    async def appears(self, text):
        deadline = time.monotonic() + 20
        while text not in self.text:
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.01)

    @property
    def rows(self):
        return [strip.text for strip in self.strips]

    @property
    def strips(self):
        with self.app._context():
            visible_screen_stack.set(self.app._background_screens)
            return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(self.rows)

    def row(self, text):
        return next(row for row in self.rows if text in row)

    @property
    def selected(self):
        if isinstance(options := self.app.focused, OptionList):
            return self.rows[options.content_region.y + options.highlighted - options.scroll_offset.y]
        if isinstance(self.app.screen, Menu):
            return self.row("│ › ").partition("│ › ")[2]
        return self.row("›")

    async def choose_row(self, title):
        """Of this tab, by the search."""
        await self.press("/", title, "<enter>")
        assert self.table.tab.current.title == title, self.text

    @property
    def prompt(self):
        return self.rows[-2][3:].strip() if self.rows[-2].startswith(" ❯ ") else ""


@asynccontextmanager
async def sitting(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        sitter = Sitter(pilot)
        await sitter.settle()
        yield sitter


def as_gm(game, size=(80, 24)):
    return sitting(LocalApp(game.table), size)


def as_guest(game, seat, size=(80, 24)):
    return sitting(RemoteApp(Connection(game.table, seat)), size)
