"""Two games that differ only in secrets send a player's phone and a watcher's display the same bytes.

The games and their story are those of tests/views/test_secrecy.py, so a new verb or secret joins here too.
"""

import asyncio
import random
import re
from itertools import cycle

from phones import Served

from session_tui.remote import broadcast, limits
from session_tui.remote.web.server import FILES
from views.test_secrecy import Cast, World, story

DISCONNECTING = ("host", "invite", "revoke", "kick", "exit")


class ServedWorld(World):
    async def open(self):
        self.player.close()
        self.heard.clear()
        self.served = Served(self.game)
        self.links = self.served.link("Mira"), self.served.link("watch")
        await self.join()

    async def join(self):
        self.clients = [await self.served.join(link, page="the same") for link in self.links]

    async def settle(self):
        while self.game.table.hosting._server.seats._broadcast._timer:
            await asyncio.sleep(0)
        for client in self.clients:
            await client.send("ping")
            await client.until("pong")

    def pass_hidden_turns(self):
        passed = False
        while (turn := self.game.state.turn) and self.game.state.characters[turn.who].hidden:
            passed = True
            if not self.game.send("next")["ok"] or all(who.down or who.hidden for who in self.fighters()):
                self.game.do("end")
        return passed

    async def play(self, line, from_player, undo, tab):
        """Whether a hidden creature had a turn, of which players may notice the pause."""
        phone = self.clients[0]
        if from_player:
            await phone.type("", line)
            await phone.tap(line)
        else:
            self.game.send(line)
        if undo:
            self.game.do("undo")
        paused = self.pass_hidden_turns()
        await self.settle()
        for client in self.clients:
            await client.catch_up(tab)
            await client.send("look", tab="play")
        await self.settle()
        return paused

    def without_ids(self, texts):
        """In lines, so that a difference is easy to read."""
        text = re.sub("[0-9a-f]{12}", lambda id_: self.ids.setdefault(id_[0], f"id{len(self.ids)}"), "\n".join(texts))
        return text.replace("\\n", "\\n\n").split("\n")

    def take_frames(self):
        frames = [frame for client in self.clients for frame in client.frames]
        for client in self.clients:
            client.frames.clear()
        return frames

    def pages(self):
        return [text for client in self.clients for text in (*client.parts.values(), client.log)]

    async def files(self):
        found = []
        for path in FILES:
            async with self.served.http.get(self.served.origin + path) as response:
                headers = {name: value for name, value in response.headers.items() if name != "Date"}
                found.append(f"{headers}{await response.text()}".replace(str(self.served.port), "PORT"))
        return found


async def test_every_byte_sent_to_a_phone_and_a_display_is_the_same(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(broadcast, "HEAD_START", 0)
    monkeypatch.setattr(broadcast, "MAX_PATIENCE", 0)
    monkeypatch.setattr(limits.RateLimit, "spend", lambda *_: 0)
    one, other = worlds = [ServedWorld(tmp_path, "worldgate", seed) for seed in (0, 1)]
    tabs, chance, compared = cycle(("sheet", "goods", "tasks", "notes")), random.Random(0), 0
    try:
        for world in worlds:
            await world.open()
        for step, (name, from_player) in enumerate(story(0)):
            for world in worlds:
                world.show_face(step * 7)
                world.do_secrets()
                await world.settle()
            cast = Cast(one.game, one.known, step, groups=True)
            line = name if name in ("fight", "end") else cast.line_for(name, '"Mira"' if from_player else "")
            is_upheaval = name in ("remove", "rename", "bench") and re.search("Mira|party", line)
            if from_player:
                line += cast.maybe(f" die={cast.number(1, 20)},{cast.number(1, 30)}")
            elif is_upheaval or one.would_step(line) != other.would_step(line):
                continue
            undo = not from_player and one.would_step(line) == "steps" and chance.random() < 0.15
            if name in DISCONNECTING:
                continue
            tab = next(tabs)
            paused = [await world.play(line, from_player, undo, tab) for world in worlds]
            mine, theirs = (world.take_frames() for world in worlds)
            if any(paused):
                mine, theirs = one.pages(), other.pages()
            assert one.without_ids(mine) == other.without_ids(theirs), (step, line)
            compared += not any(paused)
        for secret, world in enumerate(worlds):
            world.game.do(f"page Poster Wanted %%by number {secret}%%\nshow Poster")
            await world.settle()
            await world.clients[0].catch_up("notes", "Poster")
            assert "Wanted" in world.clients[0].shows("notebook")
        assert one.without_ids(one.take_frames()) == other.without_ids(other.take_frames())
        for world in worlds:
            await world.join()
        assert one.without_ids(one.take_frames()) == other.without_ids(other.take_frames())
        assert await one.files() == await other.files()
        assert compared > 200 and one.game.text("log") != other.game.text("log")
        assert not caplog.records
    finally:
        for world in worlds:
            await world.served.close()
            world.game.close()
