"""Sitting at a real screen, under Textual's pilot."""

import asyncio
from contextlib import asynccontextmanager

from session_tui.screens.app import LocalApp, RemoteApp
from textual import events

from session_tui.connection import Connection


class Sitter:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        done = asyncio.Event()
        if self.app.call_later(done.set):
            await done.wait()
            while self.app.is_running and (self.app.backlog.is_working or self.app.backlog.held):
                await asyncio.sleep(0.01)
            await self.pilot.pause(0)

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

    async def click(self, text):
        y, row = next((y, row) for y, row in enumerate(self.rows) if text in row)
        x = row.index(text)
        self.app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
        await self.settle()

    async def appears(self, text):
        async with asyncio.timeout(20):
            while text not in self.text:
                await asyncio.sleep(0)

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.rows)

    def row(self, text):
        return next(row for row in self.rows if text in row)

    @property
    def selected(self):
        return self.row("› ")

    @property
    def prompt(self):
        return self.rows[-2].removeprefix(" ❯ ").strip()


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
