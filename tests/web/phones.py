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


def buttons_in(markup):
    """For each: whether it acts, opens a dialog or opens a row's menu, what it stands for, and its label."""
    found = re.findall(r"<button data-(do|fill|row)='([^']*)'[^>]*>(.*?)</button>", markup, re.DOTALL)
    return [(kind, json.loads(html.unescape(meaning)), text_of(inside)) for kind, meaning, inside in found]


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

    async def tap(self, kind, **fields):
        self.taps += 1
        await self.send(kind, number=self.taps, **fields)
        return await self.until("tap")

    async def run(self, line):
        return await self.tap("line", line=line)

    async def press(self, part, label):
        return await self.tap("do", wish=self.button(part, label))

    async def ask(self, kind, **fields):
        await self.send(kind, number=1, **fields)
        return await self.until("asked")

    async def catch_up(self, tab="play", title=""):
        """Look at a tab, and take all that the host has for it."""
        await self.send("look", tab=tab, title=title)
        for _ in range(2):
            await asyncio.sleep(0)
            await self.send("ping")
            await self.until("pong")

    def shows(self, part):
        return text_of(self.parts[part])

    def button(self, part, label):
        """What the button with this label stands for."""
        return next(meaning for _, meaning, text in buttons_in(self.parts[part]) if label in text)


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
