"""Whichever verbs are used in one scene of a split party, a player in another learns nothing of it."""

import re
from contextlib import closing

import pytest

from session_tui.commands.registry import VERBS
from session_tui.commands.world import Manuscript
from session_tui.connection import Connection
from session_tui.game.seat import GM, Seat
from support.verb_scenes import FOR_A_PLAYER, FOR_THE_GM, PASTED
from support.worlds import EVERY_VERB, NEED_A_SERVER, RULESET_FOR, World

IN_THE_VAULT = {"Mira": "Oda", "Brann": "Pell", "Ogre": "Troll", "party": "Oda,Pell"}
SHARED_BY_ALL_SCENES = {
    *("advance", "travel", "watches", "rest", "end", "calendar", "session", "reload"),
    *("loot", "split", "price", "recipe", "say", "show"),
    *("add", "rename", "remove", "import"),
}
"""They are for the clock, the stash, the rules, the party's list of names, or the whole table."""


class SplitWorld(World):
    """Mira, Brann and the Ogre are in the Yard, and Oda, Pell and a Troll in the Vault."""

    def __init__(self, folder, ruleset, seed):
        super().__init__(folder, ruleset, seed)
        (self.folder / "party.csv").write_text("Name,Level\nUlla,2\n", encoding="utf-8")
        self.game.do("scene Yard\nset Ogre in=here\nadd Oda level=4 hp=20\nadd Pell level=4 hp=20")
        self.game.do("pay Oda,Pell +90gp\nitem Oda,Pell Ration x5\nitem Oda,Pell Herb x9")
        self.game.do("npc Troll +2 hp=12 in=Vault\nset Oda,Pell in=Vault")
        self.show_face(9)
        self.heard.clear()
        self.rows.clear()
        self.screen = Connection(self.game.table, Seat("watcher", remote=True))

    def script(self, name, from_player):
        usual = VERBS[name].example_in(self.game.table.rules) or name
        return (FOR_A_PLAYER if from_player else FOR_THE_GM).get(name, usual).split("; ")

    def play_in_the_vault(self, name, from_player):
        """Gives whether the verb's last line was accepted."""
        self.game.do("scene Vault")
        *before, last = (
            re.sub(r"\w+", lambda word: IN_THE_VAULT.get(word[0], word[0]), line)
            for line in self.script(name, from_player)
        )
        before = [re.sub("^show .*", r"\g<0> party", line) for line in before if not line.startswith("advance")]
        self.game.do("\n".join([*before, "scene Yard" if from_player else ""]))
        seat, pasted = self.game.seat("Oda") if from_player else GM, Manuscript(PASTED) if last == "paste" else None
        return self.game.send(self.with_paths(last), seat, pasted)["ok"]

    def undo_to(self, steps):
        while len(self.game.table.campaign.head.undo) > steps:
            self.game.do("undo")

    def record(self):
        """All that Mira and a watcher can read of the past."""
        lines = ("log", "recap", "recap full", "agenda", "find troll", "find oda", "status")
        return self.plain(
            [
                [self.game.send(line, self.seat)["text"] for line in lines],
                [row.text for seat in (self.player, self.screen) for row in seat.rows()],
                self.screen.view(),
                self.recap(),
            ]
        )


def split_verbs(ruleset, from_player):
    seat = Seat("player", "anyone") if from_player else GM
    names = (name for name in EVERY_VERB if VERBS[name].allows(seat) and name not in NEED_A_SERVER)
    return [name for name in names if RULESET_FOR.get(name, "5e") == ruleset]


@pytest.mark.parametrize("from_player", [False, True])
@pytest.mark.parametrize("ruleset", ["5e", "worldgate"])
def test_no_verb_in_another_scene_reaches_a_player_then_or_after_joining_up(tmp_path, ruleset, from_player):
    busy, idle = worlds = [SplitWorld(tmp_path / each, ruleset, 0) for each in ("busy", "idle")]
    with closing(busy.game), closing(idle.game):
        steps, refused, noticed = len(busy.game.table.campaign.head.undo), [], []
        for name in split_verbs(ruleset, from_player):
            if name in SHARED_BY_ALL_SCENES and not (from_player and name == "say"):
                continue
            refused += [] if busy.play_in_the_vault(name, from_player) else [name]
            is_alike = busy.plain(busy.books()) == idle.plain(idle.books())
            busy.undo_to(steps)
            noticed += [name] if busy.heard or not is_alike else []
            busy.heard.clear()
        assert (refused, noticed) == ([], [])
        busy.game.do("scene Vault\nfight\nattack Oda Troll\nend\ncontest Oda str vs Pell\npay Oda -1gp for a bribe")
        busy.game.do("pay Oda +1gp\ntask Lock Oda str 5 time=1d successes=2\neffect Pell shaken 1h")
        idle.game.do("scene Vault\nfight Troll\nend")  # It takes as long.
        for world in worlds:
            world.game.do("scene Yard\nadvance 2d\nset Oda,Pell in=here")
        assert busy.record() == idle.record()


@pytest.mark.parametrize("from_player", [False, True])
def test_every_verb_in_a_players_scene_looks_the_same_whatever_goes_on_in_another(tmp_path, from_player):
    busy, idle = worlds = [SplitWorld(tmp_path / each, "5e", 0) for each in ("busy", "idle")]
    with closing(busy.game), closing(idle.game):
        busy.game.do("contest Oda str vs Troll wins=9 title=Wrestling\ntask Lock Oda str 5 time=9d\nask Pell str 9")
        busy.game.do("as Oda pay me +1gp\nitem Pell Longsword\neffect Troll,Oda shaken 9d")
        for name in split_verbs("5e", from_player):
            script = busy.script(name, from_player)
            if name in ("accept", "answer") and not from_player:
                continue  # With no name, the GM's means a request from either scene.
            steps = len(busy.game.table.campaign.head.undo)
            if from_player and not any(line.startswith(("fight", "downtime")) for line in script):
                busy.game.do("fight Oda,Troll die=20,1\nnext")
            (error, mine), (other, theirs) = (w.stage(script, w.seat if from_player else GM) for w in worlds)
            assert (error, other) == (None, None), name
            assert mine == theirs, name
            busy.undo_to(steps)
