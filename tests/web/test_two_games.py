"""Two games that differ only in secrets send a player's phone and a watcher's display the same bytes.

It runs the test in tests/views/test_secrecy.py over real sockets, so a new verb or secret joins here too.
"""

import asyncio
import re
from contextlib import closing
from itertools import cycle

from phones import Served, buttons_in

from session_tui.game.seat import GM
from session_tui.remote import broadcast, limits
from session_tui.remote.web.server import FILES
from support.worlds import World
from views import test_secrecy
from views.test_secrecy_across_scenes import SplitWorld

DISCONNECTING = ("host", "invite", "revoke", "kick", "exit")
PASSING_THE_TURN = ("next", "delay", "ready")


class ServedWorld(World):
    """What a player gets of each step is every frame that the two browsers were sent."""

    def __init__(self, *given):
        super().__init__(*given)
        self.runner, self.tabs, self.frames_seen = asyncio.Runner(), cycle(("sheet", "goods", "tasks", "notes")), 0
        self.opened = 0
        self.runner.run(self._open())
        self.game.close = self._close

    async def _open(self):
        self.served = Served(self.game)
        self.links = self.served.link("Mira"), self.served.link("watch")
        await self._join()

    def _close(self):
        self.runner.run(self.served.close())
        self.runner.close()
        self.game.table.close()

    async def _join(self):
        self.clients = [await self.served.join(link, page="the same") for link in self.links]
        await self._settle()

    async def _settle(self):
        while self.game.table.hosting._server.seats._broadcast._timer:
            await asyncio.sleep(0)
        for client in self.clients:
            await client.send("ping")
            await client.until("pong")
        self.heard.clear()

    def _take_frames(self):
        frames = [frame for client in self.clients for frame in client.frames]
        for client in self.clients:
            client.frames.clear()
        self.frames_seen += len(frames)
        return frames

    def _without_ids(self, texts):
        """In lines, so that a difference is easy to read."""
        text = re.sub("[0-9a-f]{12}", lambda id_: self.ids.setdefault(id_[0], f"id{len(self.ids)}"), "\n".join(texts))
        return text.replace("\\n", "\\n\n").split("\n")

    def _in_the_loop(self, act):
        async def do():
            act()
            await self._settle()

        self.runner.run(do())

    def keep_mira_standing(self):
        self._in_the_loop(super().keep_mira_standing)

    def do_secrets(self):
        self._in_the_loop(super().do_secrets)

    def play(self, line, seat, undo):
        if line.split()[0] in DISCONNECTING:
            return []
        self.runner.run(self._play(line, seat, undo))
        frames = self._take_frames()
        if seat != GM and line.split()[0] in PASSING_THE_TURN:
            # The one accepted leak is the pause for a hidden creature's turn, so only the pages after it must agree.
            frames = [text for client in self.clients for text in (*client.parts.values(), client.log)]
        return self._without_ids(frames)

    async def _play(self, line, seat, undo):
        if seat == GM:
            self.game.send(line)
        else:
            await self.clients[0].ask("typing", line=line)
            await self.clients[0].run(line)
            await self._open_a_menu_and_a_dialog(self.clients[0])
        if undo:
            self.game.do("undo")
        while (turn := self.game.state.turn) and self.game.state.characters[turn.who].hidden:
            if not self.game.send("next")["ok"] or all(who.down or who.hidden for who in self.fighters()):
                self.game.do("end")
        await self._settle()
        tab = next(self.tabs)
        for client in self.clients:
            await client.catch_up(tab)
            await client.send("look", tab="play")
        await self._settle()

    async def _open_a_menu_and_a_dialog(self, client):
        self.opened += 1
        for kind, message, key in (("row", "browse", "thing"), ("fill", "fill", "wish")):
            found = [meaning for each, meaning, _ in buttons_in("".join(client.parts.values())) if each == kind]
            await client.ask(message, **{key: found[self.opened % len(found)]})

    def recap(self):
        sent = self.runner.run(self._read_a_handout_and_load_the_page_again())
        self.runner.run(self.served.close())  # The test sends its last lines outside the loop.
        return self._without_ids(sent)

    async def _read_a_handout_and_load_the_page_again(self):
        self.game.do(f"page Poster Wanted %%by number {self.secrets.random()}%%\nshow Poster")
        await self._settle()
        await self.clients[0].catch_up("notes", "Poster")
        assert "Wanted" in self.clients[0].shows("notebook") and self.frames_seen > 1000
        sent = self._take_frames()
        await self._join()
        for path in FILES:
            async with self.served.http.get(self.served.origin + path) as response:
                headers = {name: value for name, value in response.headers.items() if name != "Date"}
                sent.append(f"{headers}{await response.text()}".replace(f":{self.served.port}", ":PORT"))
        return sent + self._take_frames()


class ServedSplitWorld(ServedWorld, SplitWorld):
    pass


def test_a_phone_and_a_display_are_sent_nothing_of_another_scene(tmp_path, monkeypatch):
    monkeypatch.setattr(broadcast, "HEAD_START", 0)
    world = ServedSplitWorld(tmp_path, "5e", 0)

    async def frames_for(script):
        world._take_frames()
        world.game.do(script)
        await world._settle()
        return "".join(frame for frame in world._take_frames() if "pong" not in frame)

    with closing(world.game):
        assert "Oda, Pell elsewhere" in world.clients[0].shows("banner")
        assert world.runner.run(frames_for("scene Vault\nfight\nattack Troll Oda\nnext\nas Oda say Help")) == ""
        assert "Troll" in world.runner.run(frames_for("set Mira in=here"))


def test_every_byte_sent_to_a_phone_and_a_display_is_the_same(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(broadcast, "HEAD_START", 0)
    monkeypatch.setattr(broadcast, "MAX_PATIENCE", 0)
    monkeypatch.setattr(limits.RateLimit, "spend", lambda *_: 0)
    monkeypatch.setattr(test_secrecy, "World", ServedWorld)
    test_secrecy.test_games_that_differ_only_in_secrets_look_the_same(tmp_path, "worldgate", seed=0)
    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []
