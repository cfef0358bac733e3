"""One of two games that differ only in secrets, with all that a player gets of it."""

import random
import re
from functools import cache
from types import SimpleNamespace

import msgspec

from session_tui import lobby
from session_tui.commands.call import Call
from session_tui.commands.forms import takes_a_subject
from session_tui.commands.registry import VERBS, all_commands
from session_tui.commands.world import Manuscript
from session_tui.game.seat import GM
from session_tui.game.state import State
from session_tui.rules.load import load_shipped
from session_tui.structs import replace
from session_tui.views.known import known_state
from support.game import Game
from support.improviser import THINGS, Improviser
from support.verb_scenes import PASTED

EVERY_VERB = sorted({verb.name for verb in VERBS.values()})
NOT_SECRET = {"reveal", "go", "next", "delay", "ask", "make", "fill", "give", "rest"}
"""Aimed at a hidden creature, these show it or its gift, move the turn or the clock, or redirect `answer`."""
NEED_A_SERVER = {"host", "invite", "revoke", "kick"}
"""They change nothing in the game, and tests/remote uses them on a real one."""
RULESET_FOR = {"wound": "worldgate", "fill": "worldgate"}
"""For the verbs that 5e has no use for."""
NEVER_DEALT = ("acid", "cold")
"""The types of damage to which a visible NPC's defences differ. Dealing one would change its health in words."""


@cache
def improvised_verbs(from_player):
    """Those for which it is worth waiting for the improviser to make up a line."""
    table = SimpleNamespace(rules=load_shipped("5e"))
    improviser = Improviser(SimpleNamespace(state=State(ruleset="5e"), table=table), 0)
    return {(improviser.players_line("me") if from_player else improviser.gms_line()).split()[0] for _ in range(3000)}


class Cast(Improviser):
    """Makes up lines about some of the characters only."""

    def __init__(self, game, state, seed, groups):
        super().__init__(SimpleNamespace(state=state, table=game.table), seed)
        self.groups = groups

    def group(self):
        return super().group() if self.groups else self.who()

    def line_for(self, name, own=""):
        verb = VERBS[name]
        tries = 200 if name in improvised_verbs(bool(own)) else 0
        made = (self.players_line(own) if own else self.gms_line() for _ in range(tries))
        line = next((line for line in made if line.split()[0] == name), verb.example_in(self.game.table.rules) or name)
        line = line.replace("advance next", "advance 1h")  # Where that stops depends on secrets, for all to see.
        line = re.sub(rf"\b({'|'.join(NEVER_DEALT)})\b", "fire", line)
        return re.sub(r" (secret|hidden|die=3,1)\b", "", line)


class World:
    """One of the two games. `secrets` decides all that the players must not learn."""

    def __init__(self, folder, ruleset, seed):
        self.secrets, self.folder = random.Random(seed), folder / str(seed)
        self.game = Game(lobby.create(str(self.folder / "Table"), ruleset))
        self.game.do("add Mira level=4 hp=20\nadd Brann level=4 hp=20\nnpc Ogre +2 hp=12\nnpc Goblin x2 +0 hp=7")
        self.game.do(
            "pay party +90gp\nitem party,stash Ration x5\nitem party Herb x9\nrecipe Ring dex 8 time=5h needs=Herb"
        )
        self.game.do(f"set Ogre resists={NEVER_DEALT[seed % 2]}")
        self.game.do("trust Mira" if seed // 2 % 2 else "")  # In every other pair of games.
        self.player, self.seat = self.game.connect("Mira"), self.game.seat("Mira")
        self.heard, self.ids, self.steps = [], {}, 0
        self.rows = []
        self.player.listen(lambda view, lines: self.heard.append((view, lines)), on_rows=lambda e: self.rows.extend(e))
        self.heard.clear()

    @property
    def known(self):
        return known_state(self.game.state, self.game.table.rules, self.seat)

    def secret_lines(self):
        pick, number, state = self.secrets.choice, self.secrets.randint, self.game.state
        lines = [
            f"note The traitor is number {number(1, 99)}",
            f"whisper Brann The word is {number(1, 99)}",
            f"remind {number(60, 90)}y Doom",
            f"npc {pick(['Lurker', 'Goblin', 'Ogre'])} x{number(1, 2)} +{number(0, 9)} hp=5 hidden",
            f"check party dex {number(1, 30)} secret",
            f"check Ogre cha keep=Pass{number(1, 9)} secret",
            f"roll {number(1, 4)}d6 secret",
            f"effect {pick(['Mira', 'Ogre'])} {pick(['cursed', 'shy'])} {number(1, 3)}r secret",
            f"effect Mira jinxed -{number(1, 5)} on=ac secret" if self.game.table.rules.attack.defences else "note",
            f"set Brann,Ogre notes={number(1, 99)}",
            f"task Scheme{number(1, 99)} {pick(['Ogre', 'Mira', 'Brann'])} wis 99 time={number(60, 90)}y secret",
            f"task Plan{number(1, 99)} Ogre wis 99 time={number(60, 90)}y aid=Brann force",
            f"contest Mira con vs Ogre wins={number(1, 3)} secret",
            f"keep Ogre Kept{number(1, 9)}",
            f"item {pick(['Mira', 'Brann', 'stash'])} {pick(THINGS)} x{number(1, 9)} notes={number(1, 9)} secret",
            f"weapon Ogre Sting{number(1, 9)} +0 1",
            f"spell Ogre Hex{number(1, 9)} {number(1, 9)}d6",
            f"pool Ogre Rage{number(1, 9)} {number(1, 9)}",
            f'set Ogre traits=Sly{number(1, 9)} tactics="Flees at {number(1, 9)}"',
            f"item Ogre {pick(THINGS)} x{number(1, 9)}",
            f"pay Ogre +{number(1, 99)}gp",
            f"every {number(1, 9)}d pay Ogre -{number(1, 9)}gp for spies",
            f"every {number(1, 9)}d item Mira Curse secret",
            f"recipe Poison{number(1, 9)} dex 9 time=1h secret",
            f'page "Plot{number(1, 9)}" The traitor is {number(1, 99)}',
            f"note @Ogre is {number(1, 99)}",
            f'npc Goblin x{number(1, 2)} +1 in="Cave{number(1, 9)}"',
            f"zone Crypt{number(1, 9)}",
        ]
        lines += [self.secret_defence(who) for who in state.characters.values() if who.npc][:4]
        if hidden := {key: who for key, who in state.characters.items() if who.hidden}:
            cast = Cast(self.game, replace(state, characters=hidden, tasks={}, contests={}), number(0, 10**6), False)
            aimed = list(dict.fromkeys(each.opening for each in all_commands() if takes_a_subject(each)))
            line = cast.line_for(pick([name for name in aimed if name not in NOT_SECRET]))
            is_about_them = any(line.startswith(f'{line.split()[0]} "{who.name}"') for who in hidden.values())
            lines += [line] * 8 if is_about_them and "time=" not in line else []
            lines += [f"move {cast.who()} to {pick(['Bridge', 'Attic', 'Reeds'])}"] * 3
            lines += [f"contest {cast.who()} dex vs party", f"contest Mira dex vs {cast.who()},{cast.who()}"]
        return lines

    def secret_defence(self, who):
        field = self.secrets.choice(["resists", "immune", "vulnerable"])
        kept = [kind for kind in getattr(who, field) if kind not in NEVER_DEALT]
        added = self.secrets.choice(self.game.table.rules.damage.types if who.hidden else NEVER_DEALT)
        return f'set "{who.name}" {field}={",".join(dict.fromkeys([*kept, added]))}'

    def keep_mira_standing(self):
        """A fight in which only hidden creatures stand has rounds that no player's game has."""
        if (hp := self.game.state.characters[self.seat.character].hp) is not None and hp < 20:
            self.game.send("set Mira hp=40")
            self.heard.clear()

    def do_secrets(self):
        for _ in range(self.secrets.randint(0, 2)):
            steps = self.game.table.campaign.head.undo
            self.game.send(self.secrets.choice(self.secret_lines()))
            if self.game.table.campaign.head.undo != steps and self.secrets.random() < 0.2:
                self.game.do("undo")
        assert self.heard == [], "The player's screen stirred for a secret"

    def would_step(self, line):
        """The GM's own lines may fare differently, as when a name is taken by a hidden creature."""
        call = self.game.table.work_out(GM, line)
        if not isinstance(call, Call):
            return False
        before, after = self.game.state, call.tx.state
        if after.heading is not None and after.clock != before.clock:  # An NPC's task may stall in one game only.
            return f"stops early, after {after.clock - before.clock}"
        if line.startswith(("effect", "item")) and any(deed.secret for deed in call.tx.deeds):
            return "stays secret, as what they already have of that name is"
        return "steps" if after != before else "tells"

    def show_face(self, face):
        """Every die of one step shows the same, so that secret rolls among them move no other."""
        self.game.table._face = lambda sides: face % sides + 1

    def play(self, line, seat, undo):
        reply = self.reply = self.game.send(line, seat, Manuscript(PASTED) if line == "paste" else None)
        if undo:
            self.game.do("undo")
        while (turn := self.game.state.turn) and self.game.state.characters[turn.who].hidden:
            if not self.game.send("next")["ok"] or all(who.down or who.hidden for who in self.fighters()):
                self.game.do("end")
        self.steps += 1
        told, self.heard = [line for _, lines in self.heard for line in lines], []
        rows, self.rows = [(row.text, [line.text for line in row.lines]) for row in self.rows], []
        return self.plain(
            {
                "rows": rows,
                "books": self.books() if undo else None,
                # The one accepted leak: their turn has ended, and the reply names no next one.
                "reply": reply if seat != GM and line.split()[0] not in ("next", "delay", "ready") else reply["ok"],
                "told": [(line.text, line.tone) for line in told],
                "view": self.player.view(),
                "reconnected": self.game.connect("Mira").view(),
                "sheet": self.player.sheet(self.seat.character) if self.steps % 8 == 0 else None,
                "preview": self.player.preview(line),
                "completions": self.player.complete(line[: len(line) // 2]),
            }
        )

    def stage(self, script, seat):
        """Play a verb's scene and take it back. Gives the last line's error, if any, and what the player saw."""
        steps = len(self.game.table.campaign.head.undo)
        *before, line = map(self.with_paths, script)
        self.game.do("\n".join(before))
        seen = self.play(line, seat, undo=False)
        while len(self.game.table.campaign.head.undo) > steps:
            self.game.do("undo")
        return self.reply["error"], seen

    def with_paths(self, line):
        return re.sub(r"FOLDER/(\S+)", lambda m: f'"{self.folder / m[1]}"', line)

    def books(self):
        return [self.game.send(line, self.seat)["text"] for line in ("ledger", "inventory", "recipe")]

    def fighters(self):
        return [self.game.state.characters[who] for who in self.game.state.order]

    def recap(self):
        done = self.game.send(f'export recap "{self.folder / "recap.md"}"')["ok"]
        return (
            done and (self.folder / "recap.md").read_text(encoding="utf-8"),
            self.game.send("log", self.seat),
            self.books(),
        )

    def plain(self, seen):
        text = msgspec.json.format(msgspec.json.encode(seen)).decode()
        return re.sub("[0-9a-f]{12}", lambda id_: self.ids.setdefault(id_[0], f"id{len(self.ids)}"), text).splitlines()
