"""What 0.2.0's manual showed, or said could be done, still works."""

import re
from pathlib import Path

import pytest
from test_manual import examples, play

from session_tui.commands.ruleset_words import faults_in
from session_tui.rules.load import build, gather

PAGE = Path(__file__).with_name("examples-of-0.2.0.md")
OURS, LANTERN, THREE_STEPS = re.findall(r"```yaml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)
BORROWS_THE_LISTS = """
extends: 5e
sizes: null
kinds: null
usual-size: null
usual-kind: null
spells: {task: null, ritual: null}
"""


@pytest.fixture
def file_of(tmp_path):
    def write(text):
        (path := tmp_path / "own.yaml").write_text(text, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize("block", examples(PAGE))
def test_example_runs(new_game, tmp_path, monkeypatch, block):
    monkeypatch.chdir(tmp_path)
    assert play(new_game, block)["ok"]


@pytest.mark.parametrize(
    ("text", "script", "roll"),
    [
        (OURS, "add Mira\nwound Mira serious\nmira sneak 15 darkness die=14,14", (1, 15, "success")),
        (LANTERN, "add Ash wit=2 prowl=1\nash prowl lamps=2 die=6,5", (1, 8, "ghost")),
        (
            THREE_STEPS,
            "add Ash might=3 trained=menace\nnpc Rat +0\nash menace 16 opponent=Rat die=20",
            (6, 16, "critical"),
        ),
    ],
    ids=["ours", "lantern", "three-steps"],
)
def test_ruleset_is_sound_and_rolls_as_it_did(new_game, file_of, text, script, roll):
    build(gather(file_of(text)), more=faults_in)
    last = new_game(ruleset=str(file_of(text))).do(script)["rolls"][-1]
    assert (last["modifier"], last["target"], last["outcome"]) == roll


def test_a_ruleset_with_no_sizes_or_rituals_can_use_the_library(new_game, file_of):
    game = new_game("add Ann hp=30\nspawn Wolf\nspawn Dryad\nspawn Ghoul", str(file_of(BORROWS_THE_LISTS)))
    game.do('attack Wolf Ann die=15\ncast Ann "Hold Person" Wolf die=1\ncast Ann "Prayer of Healing" Ann')
    people = game.status()["characters"]
    assert (people["Ann"]["effects"], people["Wolf"]["effects"]) == (["prone"], ["paralyzed"])


def test_a_plain_attack_leaves_the_attackers_task_alone(new_game):
    game = new_game("add Oda\nnpc Guard +4\ntask Digging Oda str 10 time=1h\nfight")
    assert [roll["who"] for roll in game.do("attack Oda Guard")["rolls"]] == ["Oda", "Guard"]
    assert game.status()["tasks"]["Digging"]["worked"] == 0


@pytest.mark.parametrize("words", ["save=dex dc=17 half", "roll=none"])
def test_a_listed_weapon_can_do_without_its_attack_roll(new_game, words):
    game = new_game(f"add Ann\nnpc Orc +0 hp=30 ac=30\nweapon Ann Pike {words}", "5e")
    game.do("attack Ann Orc pike die=6")
    assert game.status()["characters"]["Orc"]["hp"] < 30


def test_a_damaged_thing_lowers_whatever_it_helps(new_game):
    game = new_game("add Ann ac=12\nnpc Orc +0 hp=30 ac=10\nweapon Ann Club 1d6", "d20-3.5")
    game.do("item Ann Charm +6 on=ac,dex,damage,attack damaged")
    assert game.do("ann dex 10")["rolls"][0]["modifier"] == 2
    assert game.do("attack Orc Ann die=2")["rolls"][0]["target"] == 18
    assert game.do("attack Ann Orc die=15,1")["rolls"][0]["modifier"] == 4
    assert game.status()["characters"]["Orc"]["hp"] == 25


def test_answering_all_says_when_nothing_waits(new_game):
    assert new_game("add Ann").refusal("answer all") == "There is no request to answer."
