"""The guide's examples are played, and its reference is whole."""

import json
import re
from pathlib import Path

from playing import character, last_roll

from session_tui.rules.schema import schema_text

GUIDE = (Path(__file__).parents[2] / "docs" / "rulesets.md").read_text(encoding="utf-8")
HOUSE_RULE, NEW_GAME = re.findall(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)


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


def test_the_reference_names_every_key():
    keys = {key for part in json.loads(schema_text())["$defs"].values() for key in part["properties"]}
    assert {key for key in keys if f"`{key}`" not in GUIDE} == set()
