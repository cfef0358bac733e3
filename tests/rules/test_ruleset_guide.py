"""The guide's examples are played, and its reference is whole."""

import json
import re
from pathlib import Path

import pytest
from playing import character, last_roll
from ruleset_reference import COMMON_KEYS

from session_tui.commands.ruleset_words import faults_in
from session_tui.rules.load import build, gather
from session_tui.rules.schema import schema_text

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "rulesets.md").read_text(encoding="utf-8")
REFERENCE = (DOCS / "ruleset-reference.md").read_text(encoding="utf-8")
HOUSE_RULE, NEW_GAME, OWN_RULE, OWN_CLASS = re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)
THREE_STEPS = (DOCS / "examples" / "three-steps.yaml").read_text(encoding="utf-8")


def test_the_house_rule(new_game, write):
    game = new_game("add Mira", str(write(HOUSE_RULE)))
    assert last_roll(game, "mira sneak 15 darkness")["modifier"] == 4
    assert "lands 3 fish" in game.text("mira survival fish die=20")
    assert "fast" in game.refusal("mira sneak 15 fast")
    game.do("wound Mira serious")
    assert character(game, "Mira")["wounds"][0]["penalty"] == 3


def test_the_new_game(new_game, write):
    game = new_game("add Pip wit=1 prowl=2\nnpc Watch +1", str(write(NEW_GAME)))
    assert last_roll(game, "pip prowl die=4,5")["outcome"] == "ghost"
    game.do("pip prowl burgle die=3,3")
    assert last_roll(game, "pip prowl desperate lamps=2 die=2,2")["outcome"] == "mishap"
    assert (character(game, "Pip")["purse"], character(game, "Pip")["effects"]) == ({"bit": 10}, ["hunted"])
    assert game.do("contest Pip prowl vs Watch die=1,1,20")["winner"] == "Watch"
    game.do("fight")
    assert game.status()["fight"]["can"] == ["main", "quick"]


def test_a_class_of_ones_own(new_game, write):
    game = new_game("add Ana class=duelist level=5\nitem Ana Rapier\nnpc Ogre +0 hp=50 ac=1", str(write(OWN_CLASS)))
    game.do("fight total=Ana:20,Ogre:1\nattack Ogre flourish die=10,1,1,1,1\nas Ana attack Ogre die=1")
    ana = character(game, "Ana")
    assert (ana["max_hp"], ana["pools"]["Panache"], character(game, "Ogre")["hp"]) == (34, 2, 46)


def test_a_rule_of_ones_own(new_game, write):
    party = "add Mira str=14 hp=20 traits=giant-slayer\nitem Mira ember charm\n"
    party += "npc Ogre +0 hp=50 ac=1 size=large\nnpc Rat +0 hp=19 ac=1"
    game = new_game(party, str(write(OWN_RULE)))
    game.do(
        "attack Mira Ogre damage=1 die=10,6\nattack Mira Rat damage=1 die=10\nattack Mira Ogre ranged damage=1 die=10"
    )
    assert (character(game, "Ogre")["hp"], character(game, "Rat")["hp"]) == (42, 18)
    game.do("cast Mira kindle\ndamage Mira 4 fire")
    assert last_roll(game, "attack Mira Rat damage=1 die=3,17")["die"] == 17
    game.do("damage Mira 1 cold")
    mira = character(game, "Mira")
    assert (mira["hp"], mira["effects"], mira["pools"]["Embers"]) == (17, [], 2)


@pytest.mark.parametrize("text", [HOUSE_RULE, NEW_GAME, OWN_RULE, THREE_STEPS, OWN_CLASS], ids=lambda text: text[:18])
def test_no_example_has_a_key_that_does_nothing(write, text):
    assert build(gather(write(text)), more=faults_in).name


@pytest.fixture
def steps(new_game, write):
    return new_game("add Ana might=3 hp=20 trained=menace,trade\nnpc Ogre +0 ac=15 hp=90", str(write(THREE_STEPS)))


def test_three_actions_with_a_growing_penalty(steps):
    steps.do("weapon Ana Axe 1d8 blade\nfight die=20,1")
    assert [steps.do("attack Ogre die=2")["rolls"][0]["modifier"] for _ in range(3)] == [6, 1, -4]
    assert steps.status()["fight"]["can"] == []
    assert steps.do("next\nnext\nattack Ogre die=2")["rolls"][0]["modifier"] == 6


@pytest.mark.parametrize(
    ("target", "die", "outcome"),
    [
        (15, 19, "critical"),
        (15, 9, "success"),
        (15, 8, "failure"),
        (20, 4, "fumble"),
        (25, 20, "critical"),
        (30, 20, "success"),
        (40, 20, "failure"),
        (7, 1, "failure"),
        (8, 1, "fumble"),
    ],
)
def test_four_degrees_that_a_natural_roll_shifts(steps, target, die, outcome):
    assert last_roll(steps, f"ana menace {target} opponent=Ogre die={die}")["outcome"] == outcome


def test_a_critical_outcome_doubles_the_damage(steps):
    steps.do("attack Ana Ogre damage=1d8+1 die=19,4")
    assert character(steps, "Ogre")["hp"] == 80


def test_a_condition_ticks_down(steps):
    steps.do("fight die=20,1\nana menace 15 opponent=Ogre die=19")
    assert steps.do("attack Ogre die=2")["rolls"][0]["target"] == 13
    seen = [character(steps, "Ogre")["effects"] for _ in range(3) if steps.do("next\nnext")]
    assert seen == [["frightened 1"], [], []]


def test_agile_weapons_and_a_trip_share_the_count_of_attacks(steps):
    steps.do("weapon Ana Knife 1d4 blade agile\nfight die=20,1\nana trip 10")
    assert [steps.do("attack Ogre knife die=2")["rolls"][0]["modifier"] for _ in range(2)] == [2, -2]


def test_a_shield_helps_from_its_raising_to_the_next_turn(steps):
    steps.do("item Ana shield\nfight die=20,1\ncast Ana raise shield")
    assert steps.status()["fight"]["can"] == ["action"]
    assert steps.do("next\nattack Ana die=2")["rolls"][0]["target"] == 15
    assert steps.do("next\nnext\nattack Ana die=2")["rolls"][0]["target"] == 13


@pytest.mark.parametrize(("die", "taken"), [(19, 0), (10, 4), (5, 8), (1, 16)])
def test_a_basic_save_has_four_degrees_of_damage(steps, die, taken):
    steps.do(f"spell Ogre Blast 8 flame save=reflex dc=9 half\ncast Ogre Blast Ana die={die}")
    assert character(steps, "Ana")["hp"] == 20 - taken


def test_the_dying_roll_flat_and_come_back_wounded(steps):
    steps.do("ana frightened 3\ndamage Ana 20")
    assert last_roll(steps, "ana recovery force die=10")["total"] == 10
    assert "dying 2" in character(steps, "Ana")["effects"]
    steps.do("ana recovery force die=20")
    assert character(steps, "Ana")["effects"] == ["frightened 3", "wounded 1"]
    steps.do("heal Ana 5\ndamage Ana 5")
    assert character(steps, "Ana")["effects"] == ["frightened 3", "wounded 1", "dying 2"]
    steps.do("damage Ana 1\ndamage Ana 1")
    assert "dead" in steps.text("status")


def test_work_is_rolled_once_and_pays_by_the_day(steps):
    steps.do("task Stall Ana trade for=5d")
    assert len(steps.do("advance 5d die=12")["rolls"]) == 1
    assert character(steps, "Ana")["purse"] == {"sp": 15}


def test_removing_what_a_shipped_condition_mentions_leaves_out_only_that(new_game, write):
    own = "extends: d20-3.5\nskills: {open-lock: null}\nconditions: {helpless: null}"
    game = new_game("add Ana\nana blinded", str(write(own)))
    assert last_roll(game, "ana swim 10")["modifier"] == -4


def test_the_reference_names_every_key():
    keys = {key for part in json.loads(schema_text())["$defs"].values() for key in part["properties"]}
    assert {key for key in keys if not re.search(rf"^(- \[?(`\w+`, )*`{key}`|### {key}: )", REFERENCE, re.M)} == set()


def test_the_reference_explains_every_key_or_links_to_its_parts():
    bare = re.findall(r"^- `([\w-]+)`(?: \([^\[\n]*\))?$", REFERENCE, re.M)
    assert set(bare) - COMMON_KEYS == set()
