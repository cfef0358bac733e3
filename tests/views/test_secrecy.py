"""Two games that differ only in secrets look the same from a player's seat, whichever verbs are used.

The lines come from the registry, so a new verb joins by default. The secrets are all of a kind that decides no roll:
what leaks by nature is listed in docs/hosting-reference.md.
"""

import os
import random
import re
from contextlib import closing

import pytest

from session_tui.commands.registry import VERBS
from session_tui.connection import Connection
from session_tui.game.seat import GM, Seat
from support.improviser import Improviser
from support.verb_scenes import FOR_A_PLAYER, FOR_THE_GM
from support.worlds import EVERY_VERB, NEED_A_SERVER, RULESET_FOR, Cast, World

SEEDS = range(int(os.environ.get("FUZZ_SEEDS", "1")))
RULESETS = ("worldgate", "d20-3.5", "5e")
IS_QUICK = "FUZZ_SEEDS" not in os.environ
"""Then the rulesets share out one story between them."""
NOT_PUBLIC = {
    "as": "every line is also tried from the player's own seat",
    "undo": "it follows other lines at random, since by itself it could take back a secret in one game only",
    "redo": "as undo",
    "export": "the recap is compared at the end",
    "hide": "what was once seen is no secret",
    "reveal": "it shows the very creatures in which the games differ",
}
PASS_THE_TURN = {"next", "delay", "ready", "go", "leave", "down", "remove", "bench"}
"""An undo straight after one of these would come before a hidden creature's turn was over."""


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
