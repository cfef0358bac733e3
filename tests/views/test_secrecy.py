"""Two games that differ only in secrets look the same from a player's seat, whichever verbs are used.

The lines come from the registry, so a new verb joins by default. The secrets are all of a kind that decides no roll:
what leaks by nature is listed in docs/hosting-reference.md.
"""

import os
import random
import re
from contextlib import closing
from functools import cache
from types import SimpleNamespace

import msgspec
import pytest

from session_tui import lobby
from session_tui.commands.call import Call
from session_tui.commands.forms import takes_a_subject
from session_tui.commands.registry import VERBS, all_commands
from session_tui.commands.world import Manuscript
from session_tui.connection import Connection
from session_tui.game.seat import GM, Seat
from session_tui.game.state import State
from session_tui.rules.load import load_shipped
from session_tui.structs import replace
from session_tui.views.known import known_state
from support.game import Game
from support.improviser import THINGS, Improviser
from support.verb_scenes import FOR_A_PLAYER, FOR_THE_GM, PASTED

SEEDS = range(int(os.environ.get("FUZZ_SEEDS", "1")))
RULESETS = ("worldgate", "d20-3.5", "5e")
IS_QUICK = "FUZZ_SEEDS" not in os.environ
"""Then the rulesets share out one story between them."""
EVERY_VERB = sorted({verb.name for verb in VERBS.values()})
NOT_PUBLIC = {
    "as": "every line is also tried from the player's own seat",
    "undo": "it follows other lines at random, since by itself it could take back a secret in one game only",
    "redo": "as undo",
    "export": "the recap is compared at the end",
    "hide": "what was once seen is no secret",
    "reveal": "it shows the very creatures in which the games differ",
}
NOT_SECRET = {"reveal", "go", "next", "delay", "ask", "make", "fill", "give", "rest"}
"""Aimed at a hidden creature, these show it or its gift, move the turn or the clock, or redirect `answer`."""
PASS_THE_TURN = {"next", "delay", "ready", "go", "leave", "down", "remove", "bench"}
"""An undo straight after one of these would come before a hidden creature's turn was over."""
NEED_A_SERVER = {"host", "invite", "revoke", "kick"}
"""They change nothing in the game, and tests/remote uses them on a real one."""
RULESET_FOR = {"wound": "worldgate", "fill": "worldgate"}
"""For the verbs that 5e has no use for."""
IN_THE_VAULT = {"Mira": "Oda", "Brann": "Pell", "Ogre": "Troll", "party": "Oda,Pell"}
SHARED_BY_ALL_SCENES = {
    *("advance", "travel", "watches", "rest", "end", "calendar", "session", "reload"),
    *("loot", "split", "price", "recipe", "say", "show"),
    *("add", "rename", "remove", "import"),
}
"""They are for the clock, the stash, the rules, the party's list of names, or the whole table."""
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


def story(seed, ruleset):
    """Each verb from the GM and from the player, outside a fight and then in one."""
    chance = random.Random(seed)
    for opening in ("end", "fight"):
        steps = [(name, False) for name in EVERY_VERB if name not in NOT_PUBLIC and name not in ("fight", "end")]
        steps += [(name, True) for name in EVERY_VERB]
        steps += [(name, True) for name in ("check", "contest", "attack", "answer", "task", "next") * 3]
        chance.shuffle(steps)
        steps = steps[RULESETS.index(ruleset) :: len(RULESETS)] if IS_QUICK else steps
        for index, step in enumerate(steps):
            yield from [(opening, False)] if index % 25 == 0 else []
            yield step


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_games_that_differ_only_in_secrets_look_the_same(tmp_path, ruleset, seed):
    worlds, chance = [World(tmp_path, ruleset, 2 * seed + each) for each in (0, 1)], random.Random(seed)
    one, other = worlds
    try:
        for step, (name, from_player) in enumerate(story(seed, ruleset)):
            for world in worlds:
                world.show_face(step * 7)
                world.keep_mira_standing()
                world.do_secrets()
            cast = Cast(one.game, one.known, step + 1000 * seed, groups=True)
            line = name if name in ("fight", "end") else cast.line_for(name, '"Mira"' if from_player else "")
            if from_player:
                line += cast.maybe(f" die={cast.number(1, 20)},{cast.number(1, 30)}")
            elif one.would_step(line) != other.would_step(line) or (
                name in ("remove", "rename", "bench", "leave", "down") and re.search("Mira|party", line)
            ):
                continue
            undo = not from_player and one.would_step(line) == "steps" and chance.random() < 0.15
            undo &= name not in PASS_THE_TURN
            mine, theirs = (world.play(line, world.seat if from_player else GM, undo) for world in worlds)
            assert mine == theirs, (step, line)
        assert one.recap() == other.recap()
        assert one.game.text("log") != other.game.text("log")
    finally:
        for world in worlds:
            world.game.close()


@pytest.mark.parametrize("from_player", [False, True])
@pytest.mark.parametrize("ruleset", ["5e", "worldgate"])
def test_every_verb_succeeds_in_both_games_and_looks_the_same(tmp_path, ruleset, from_player):
    """A made-up line may be refused in both games, which shows nothing of what the verb tells when it works."""
    worlds = [World(tmp_path, ruleset, each) for each in (0, 1)]
    seats = [world.seat if from_player else GM for world in worlds]
    names = [name for name in EVERY_VERB if VERBS[name].allows(seats[0]) and name not in NEED_A_SERVER]
    refused = {}
    with closing(worlds[0].game), closing(worlds[1].game):
        for world in worlds:
            (world.folder / "party.csv").write_text("Name,Level\nOda,2\n", encoding="utf-8")
            world.show_face(9)
            for _ in range(30):
                world.do_secrets()
        for name in (each for each in names if RULESET_FOR.get(each, "5e") == ruleset):
            usual = VERBS[name].example_in(worlds[0].game.table.rules) or name
            script = (FOR_A_PLAYER if from_player else FOR_THE_GM).get(name, usual).split("; ")
            assert script[-1].split()[0] == name
            (error, mine), (other, theirs) = (w.stage(script, seat) for w, seat in zip(worlds, seats, strict=True))
            refused |= {name: error or other} if error or other else {}
            assert mine == theirs, name
    assert refused == {}, "Give each a scene in support/verb_scenes.py"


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


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", [*RULESETS, "oncewas"])
def test_a_player_is_refused_only_for_what_they_know(new_game, ruleset, seed):
    """Here the secrets do decide rolls. A preview runs on what the player knows, and must foresee every refusal."""
    game = new_game("add Ada level=3 hp=10\nadd Björn hp=10\nnpc Goblin x2 +1 hp=7 ac=12", ruleset, seed)
    improviser, refused = Improviser(game, seed), 0
    for step in range(250):
        game.send(improviser.gms_line())
        party = [who.name for who in game.state.characters.values() if not who.npc]
        if not party:
            game.do("undo")
            continue
        name = improviser.any(*party)
        if step % 20 == 0:
            game.send(f'effect "{name}" doom{step} {improviser.number(-9, 9):+} 1d secret')
        dice = improviser.maybe(f" die={improviser.number(1, 20)},{improviser.number(1, 30)}", 0.5)
        line = improviser.players_line(f'"{name}"') + dice
        foreseen, turn = game.connect(name).preview(line).error, game.state.turn
        error = (game.send(line, game.seat(name))["error"] or "").partition(" You could type ")[0]
        refused += bool(error)
        assert error == foreseen or (turn and game.state.shown_turn and "turn" in error), line
    assert 30 < refused < 220


HARM = (
    "damage Troll 2d6+9 fire",
    "damage Troll 3d6 fire save=dex dc=11 half",
    "attack Mira Troll Brand",
    "as Mira attack Troll Brand",
    "as Mira cast Sparks Troll",
    "accept all",
    "effect Troll burning damage=2d4 fire 2r",
    *["next"] * 3,
    "end",
    "as Mira find troll",
    "as Mira recap",
)


@pytest.mark.parametrize("ruleset", ["d20-3.5", "5e"])
@pytest.mark.parametrize(
    "defence", ["resists=fire,slashing", "immune=slashing", "vulnerable=fire", "reduction=5/piercing"]
)
def test_what_an_npc_resists_shows_only_in_its_health_in_words(tmp_path, ruleset, defence):
    """This troll has too many hit points for those words to change. A blow that does nothing at all is seen to."""
    seen, left = [], []
    for number, secret in enumerate(("", f"set Troll {defence}")):
        world = World(tmp_path, ruleset, number)
        with closing(world.game):
            world.show_face(17)
            world.game.do("npc Troll +0 hp=900 ac=5\nhp Troll 800\nweapon Mira Brand +9 1d8+6 slashing + 1d6 fire")
            world.game.do("spell Mira Sparks 4d6 fire save=dex dc=30 half\nfight Mira,Troll die=20,1")
            world.heard.clear()
            world.game.do(secret)
            assert world.heard == []
            own = [(line.removeprefix("as Mira "), world.seat if line.startswith("as ") else GM) for line in HARM]
            seen.append([world.play(line, seat, undo=False) for line, seat in own] + [world.recap()])
            left.append(world.game.status()["characters"]["Troll"]["hp"])
    assert left[0] != left[1]
    assert seen[0] == seen[1]


IN_ZONES = (
    "move Ogre,Brann to Gate",
    "as Mira cast Sparks @attic",
    "as Mira damage @reeds 1",
    "as Mira move to attic",
    "zone Gate half-cover",
    "zone Reeds half-cover",
    "as Mira cast Sparks @gate",
    "drop Mira",
    "as Mira cast Sparks @gate damage=3 die=4",
    "accept all",
    "as Mira cast Sparks @attic",
    "accept all",
    "cast Mira Sparks @gate",
    "damage @gate 1",
    "fight die=Mira:20,Brann:19,Ogre:18",
    "as Mira attack Ogre",
    "as Mira move to gate",
    "trust Mira",
    "end",
    "as Mira cast Sparks @gate",
    "remove zone Reeds",
    "as Mira status",
    "as Mira find lurker",
)


def test_zones_and_blasts_tell_nothing_of_who_is_hidden_there(tmp_path):
    hiding = "npc Lurker x3 +0 hp=50 hidden\nweapon lurker* Claw +0 1\n"
    hiding += "move lurker?1 to ATTIC\nmove lurker?2 to Reeds\nmove lurker?3 to Gate"
    seen = []
    for number, secrets in enumerate(("", hiding)):
        world = World(tmp_path, "5e", number)
        with closing(world.game):
            world.show_face(9)
            world.game.do("set Mira,Brann,Ogre hp=900 ac=10\nspell Mira Sparks 1d6 fire save=dex dc=30 half")
            world.heard.clear()
            world.game.do(secrets)
            assert world.heard == []
            watcher, steps = Connection(world.game.table, Seat("watcher")), []
            for line in IN_ZONES:
                own = line.removeprefix("as Mira ")
                foreseen = world.plain([world.player.preview(own), world.player.complete("cast Sparks @")])
                steps += [foreseen, world.play(own, GM if own == line else world.seat, undo=False)]
                steps += [world.plain(watcher.view())]
            seen.append([*steps, world.recap()])
            lurkers = [who.hp for who in world.game.state.characters.values() if who.hidden]
    assert lurkers == [46, 50, 38]
    assert seen[0] == seen[1]


def test_the_next_turn_is_announced_when_someone_leaves_just_before_a_hidden_creature(new_game):
    game = new_game("npc Ogre +0\nnpc Lurker +0 hidden\nadd Mira\nfight die=Ogre:20,Lurker:10,Mira:1")
    game.do("leave Ogre\nnext")
    assert game.text("as Mira log").count("Mira's turn") == 1
