"""Two games that differ only in secrets look the same from a player's seat."""

import os
import random
import re

import msgspec
import pytest

from session_tui import lobby
from support.game import Game

PROBES = [
    "attack ",
    "attack Mira lur",
    "attack Ogre",
    "contest Mira sneak vs Ogre",
    "contest Mira sneak vs gob*",
    "odds Mira acrobatics tumble past=Ogre",
    "odds Mira medicine treat patient=Ogre",
    "check Mira perceive 10",
    "check Mira perceive against=",
    "task Plot Mira athletics 10 time=1d",
    "sheet Ogre",
    "sheet Brann",
    "whisper ",
    "work ",
    "answer",
    "next",
    "Lurkr -1",
]


class World:
    """One of the two games. `secrets` decides all that the players must not learn."""

    def __init__(self, folder, seed):
        self.secrets = random.Random(seed)
        self.scale, self.edge = self.secrets.randint(1, 50), self.secrets.randint(0, 3)
        self.game = Game(lobby.create(str(folder / str(seed) / "Table")))
        self.game.do(
            "add Mira level=4 dex=3 acrobatics=1 hp=20\nadd Brann level=4 craft=3 hp=20\n"
            f"npc Ogre +2 hp={12 * self.scale} sabotage={self.edge} ac={self.scale} initiative={self.edge}"
        )
        self.player = self.game.connect("Mira")
        self.heard = []
        self.player.listen(lambda view, lines: self.heard.append((view, lines)))
        self.heard.clear()
        self.ids = {}

    def do_secrets(self):
        pick, number = self.secrets.choice, self.secrets.randint
        lines = [
            [f"note The traitor is number {number(1, 99)}"],
            [f"whisper Brann The word is {number(1, 99)}"],
            [f"remind {number(20, 30)}y Doom"],
            [f"npc {pick(['Lurker', 'Goblin', 'Ogre'])} x{number(1, 2)} +{number(0, 9)} hp=5 hidden"],
            [f"check party perceive {number(1, 30)} secret"],
            [f"check Ogre deceive forge keep=Pass{number(1, 9)} secret"],
            [f"roll {number(1, 4)}d6 secret"],
            [f"effect {pick(['Mira', 'Ogre'])} {pick(['cursed', 'shaken'])} {number(1, 3)}r secret"],
            [f"effect Mira jinxed -{number(1, 5)} on=perform secret"],
            [f"set Brann notes={number(1, 99)}"],
            [f"set Ogre level={number(1, 9)} weave={number(1, 9)} purse={number(1, 9)}gp"],
            [f"task Scheme{number(1, 99)} Ogre sabotage 0 time={number(1, 9)}y"],
            [f"task Plot{number(1, 99)} Mira perceive 99 take10 time={number(1, 9)}h secret"],
            [f"contest Mira resist vs Ogre wins={number(1, 3)} secret"],
            [f"plan Brann craft item price={number(1, 9)}sp"],
            ["keep Ogre", f"encounter Den{number(1, 9)} Ogre x2"],
        ]
        if hidden := [f'"{who.name}"' for who in self.game.state.characters.values() if who.hidden]:
            who = pick(hidden)
            lines += [[f"hp {who} -1"], [f"effect {who} hasted 2r"], [f"contest {who} sneak vs party"]]
            lines += [[f"attack {who} Brann evade +99 -99 secret"]] * (self.game.state.turn is None) + [
                [f"remove {who}"]
            ]
        for _ in range(number(0, 2)):
            steps = self.game.table.campaign.head.undo
            for line in pick(lines):
                self.game.send(line)
            if self.game.table.campaign.head.undo != steps and self.secrets.random() < 0.3:
                self.game.do("undo")

    def pass_hidden_turns(self):
        while (turn := self.game.state.turn) and self.game.state.characters[turn.who].hidden:
            self.game.do("next")

    def public_line(self, kind, value):
        """The same event in both games, though the numbers behind it differ."""
        visible = [who for who in self.game.state.characters.values() if not who.hidden]
        initiative = ",".join(f'"{who.name}":{max(1, 20 - 4 * index)}' for index, who in enumerate(visible[:2]))
        goblins = "".join(f',"{who.name}":1' for who in visible[3:])
        easy_or_hard = self.secrets.randint(0, 1) if value % 2 else self.secrets.randint(60, 99)
        return [
            f"fight die={initiative},Ogre:{8 - self.edge}{goblins}",
            "end",
            "next",
            "next",
            "npc Goblin +0 die=1",
            f"hp Ogre {'-' if value % 3 else '+'}{value % 4 * self.scale}",
            f"wound Ogre light penalty={self.secrets.randint(1, 4)}\nheal Ogre light",
            f"effect Ogre slowed 2r -{self.secrets.randint(1, 4)} on=weave",
            f"effect Mira shaken {value % 3 + 1}r",
            f"check Mira perceive {easy_or_hard}",
            f"check Ogre sabotage {10 + self.edge}",
            f"ask Mira perceive {easy_or_hard}",
            f"task Climb{value} Mira perceive {easy_or_hard} time=1d",
            f"advance {value}h",
            "contest Mira sneak vs Ogre wins=2",
            "attack Ogre Mira",
            "as Mira attack Ogre wound=light",
            "as Mira check perform",
            "as Mira check sneak 15",
            "as Mira answer",
            "as Mira act half",
            "as Mira next",
            "as Mira status",
            "as Mira log",
            "as Mira odds perform 10",
        ][kind]

    def play(self, kind, value, dice_seed):
        self.do_secrets()
        assert self.heard == [], "The player's screen stirred for a secret"
        self.game.table._random.seed(dice_seed)
        lines = self.public_line(kind, value).splitlines()
        replies = [self.game.send(line) for line in lines]
        self.pass_hidden_turns()
        told, self.heard = [line for _, lines in self.heard for line in lines], []
        probe = PROBES[value % len(PROBES)]
        seen = {
            # The one accepted leak: their turn has ended, and the reply names no next one.
            "reply": replies if lines[0].startswith("as ") and lines != ["as Mira next"] else None,
            "told": [(line.text, line.tone) for line in told],
            "view": self.player.view(),
            "reconnected": self.game.connect("Mira").view(),
            "sheets": [self.player.sheet(who) for who in self.player.view().characters],
            "preview": self.player.preview(probe),
            "completions": self.player.complete(probe),
        }
        text = msgspec.json.format(msgspec.json.encode(seen)).decode()
        return re.sub("[0-9a-f]{12}", lambda id_: self.ids.setdefault(id_[0], f"id{len(self.ids)}"), text).splitlines()


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_SEEDS", "6"))))
def test_games_that_differ_only_in_secrets_look_the_same(tmp_path, seed):
    one, other, story = World(tmp_path, 2 * seed), World(tmp_path, 2 * seed + 1), random.Random(seed)
    try:
        for step in range(120):
            event = story.randrange(25), story.randint(1, 60), step
            assert one.play(*event) == other.play(*event), (step, one.public_line(*event[:2]))
        assert one.game.text("log") != other.game.text("log")
    finally:
        one.game.close()
        other.game.close()
