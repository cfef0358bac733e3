"""The guide's examples are played, and its reference is whole."""

import json
import re
from pathlib import Path

import pytest
from playing import character, last_roll

from session_tui.rules.schema import schema_text

GUIDE = (Path(__file__).parents[2] / "docs" / "rulesets.md").read_text(encoding="utf-8")
REFERENCE = (Path(__file__).parents[2] / "docs" / "ruleset-reference.md").read_text(encoding="utf-8")
HOUSE_RULE, NEW_GAME, THREE_STEPS = re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)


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
    assert {key for key in keys if f"`{key}`" not in REFERENCE} == set()
