"""A real campaign on disk, driven by command lines."""

import json

from session_tui import lobby
from session_tui.commands.offers.model import Thing
from session_tui.connection import Connection
from session_tui.game.seat import GM, Seat
from session_tui.storage import catalog
from session_tui.table import INTERNAL_FAULT, Table
from session_tui.views.narrator.telling import in_full

PARTY = """
add Mira level=4 race=elf dex=3 wis=1 cha=2 expert=sneak,perceive sneak=5 perceive=4 persuade=2
add Brann level=4 race=dwarf str=2 con=2 int=2 armor=2 master=craft expert=close-combat craft=9 close-combat=5 sabotage=3
add Teth level=4 race=human int=3 wis=2 expert=weave weave=6 profession=2 medicine=3 animal-lore=2
npc Guard +4
"""  # noqa: E501


def told(entry, seat=GM):
    """An entry's lines in full."""
    return in_full(entry.told, seat)


class Game:
    def __init__(self, folder, seed=1):
        self.folder, self.seed = folder, seed
        self.table = Table.open(folder, seed)

    @classmethod
    def new(cls, script="", ruleset="worldgate", seed=1):
        game = cls(lobby.create(catalog.free_name("Test"), ruleset), seed)
        game.do(script)
        return game

    @property
    def state(self):
        return self.table.campaign.head.state

    def send(self, line, seat=GM, manuscript=None):
        """The reply as `run --json` prints it. A fault inside the program fails the test."""
        reply = self.table.send(seat, line, manuscript)
        assert INTERNAL_FAULT not in (reply.error or ""), line
        return json.loads(reply.to_json())

    def do(self, script):
        """Run lines that must all be accepted, and give the last reply."""
        reply = None
        for line in filter(None, map(str.strip, script.splitlines())):
            reply = self.send(line)
            assert reply["ok"], f"{line}: {reply['error']}"
        return reply

    def text(self, script):
        return "\n".join(self.do(script)["text"])

    def refusal(self, line):
        """The error for a line that must be refused and change nothing."""
        before = self.table.campaign.head
        reply = self.send(line)
        assert not reply["ok"], reply["text"]
        assert self.table.campaign.head == before
        return reply["error"]

    def status(self, player=None):
        return self.do(f"as {player} status" if player else "status")["state"]

    def id_of(self, name):
        return next(who.id for who in self.state.characters.values() if who.name == name)

    def character(self, name):
        return self.state.characters[self.id_of(name)]

    def seat(self, name):
        return Seat("player", self.id_of(name), remote=True)

    def connect(self, name=None):
        return Connection(self.table, self.seat(name) if name else GM)

    def answers_to(self, request, player=None):
        return self.connect(player).menu([Thing("request", request.id)])

    def reopen(self):
        self.table.close()
        self.table = Table.open(self.folder, self.seed)

    def close(self):
        self.table.close()
