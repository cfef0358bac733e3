"""A table that serves its page on loopback, and a bare client of its socket."""

import asyncio
import html
import json
import re
from itertools import count

import aiohttp

from remote.openssh import PATIENCE
from session_tui.cli import playing
from session_tui.remote.host import Host

_PAGE_IDS = count()


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


class Client:
    """It keeps every frame, and the parts of the page as a browser would have them."""

    def __init__(self, stream):
        self.stream, self.frames, self.parts, self.taps = stream, [], {}, 0
        self.log = self.turn = ""

    async def send(self, kind, **fields):
        await self.stream.send_json({"kind": kind, **fields})

    async def until(self, key):
        """The next message that has this key."""
        while True:
            frame = await self.stream.receive(PATIENCE)
            assert frame.type is aiohttp.WSMsgType.TEXT, f"It closed with no {key}, after {self.frames[-1:]}"
            self.frames.append(frame.data)
            message = json.loads(frame.data)
            self.parts |= message.get("parts", {})
            self.log = message["log"] if "log" in message else self.log + message.get("lines", "")
            self.turn = message.get("turn", self.turn)
            if key in message:
                return message

    async def is_closed(self):
        return (await self.stream.receive(PATIENCE)).type is not aiohttp.WSMsgType.TEXT

    async def tap(self, start, **fields):
        self.taps += 1
        await self.send("tap", number=self.taps, start=start, **fields)
        return await self.until("tap")

    async def type(self, start="", words="", **fields):
        await self.send("typing", number=1, start=start, words=words, **fields)
        return await self.until("typing")

    async def catch_up(self, tab="play", title=""):
        """Look at a tab, and take all that the host has for it."""
        await self.send("look", tab=tab, title=title)
        for _ in range(2):
            await asyncio.sleep(0)
            await self.send("ping")
            await self.until("pong")

    def shows(self, part):
        return text_of(self.parts[part])

    def line_of(self, part, label):
        """What the button with this label sends."""
        buttons = re.findall(r'<button data-send="([^"]*)"[^>]*>(.*?)</button>', self.parts[part], re.DOTALL)
        return html.unescape(next(line for line, inside in buttons if label in text_of(inside)))


class Served:
    def __init__(self, game, words=""):
        self.game, self.table = game, game.table
        self.table.hosting = Host(self.table, playing._remote_app)
        game.do(f"host bind=127.0.0.1 port=0 web=0 {words}")
        self.port = self.table.hosting.entrances.web
        self.origin = f"http://127.0.0.1:{self.port}"
        self.http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    @property
    def connected(self):
        return [seat.name for seat in self.table.surroundings.seats if seat.connected]

    def link(self, who):
        return self.game.do(f"invite {who}")["invite"]["link"]

    async def open(self, **headers):
        return Client(await self.http.ws_connect(f"{self.origin}/table", headers={"Origin": self.origin} | headers))

    async def knock(self, link, page=None, **headers):
        client = await self.open(**headers)
        await client.send("hello", secret=link.rpartition("#")[2], page=page or str(next(_PAGE_IDS)))
        return client

    async def join(self, who, page=None, **headers):
        """With a link, or the name of someone to invite."""
        client = await self.knock(who if "#" in who else self.link(who), page, **headers)
        client.welcome = await client.until("joined")
        return client

    async def close(self):
        await self.http.close()
        await self.table.wind_down()
