"""saves/format-N was written by the first release with that format. It is never made again, and must keep opening."""

import shutil
from pathlib import Path

import pytest

from session_tui.storage.format.layout import FORMAT
from support.game import Game

SAVES = Path(__file__).parents[2] / "saves"


def test_each_released_format_has_a_frozen_save():
    frozen = {int(path.name.removeprefix("format-")) for path in SAVES.glob("format-*")}
    unreleased = {FORMAT} if "\n## Unreleased\n" in (SAVES.parent / "CHANGELOG.md").read_text("utf-8") else set()
    assert frozen | unreleased == set(range(1, FORMAT + 1))


def opened(tmp_path, number):
    game = Game(shutil.copytree(SAVES / f"format-{number}", tmp_path / "copy"))
    yield game
    game.close()


@pytest.fixture
def first(tmp_path):
    yield from opened(tmp_path, 1)


@pytest.fixture
def second(tmp_path):
    yield from opened(tmp_path, 2)


def test_format_1_opens_whole(first):
    state = first.status()
    assert (state["date"], state["fight"]["round"], state["fight"]["turn"]) == ("Sun 12 Frost 1042, 14:05", 2, "Mira")
    assert state["characters"]["Mira"]["purse"] == {"gp": 3, "sp": 14}
    assert (state["characters"]["Mira"]["effects"], state["characters"]["Lurker"]["hidden"]) == (["cursed"], True)
    assert state["tasks"]["Masterwork sword"]["worked"] == 281_106
    assert state["contests"]["Haggling over the fare"]["score"] == {"Mira": 2, "Ferryman": 1}
    assert (state["totals"], list(state["encounters"])) == ({"Toll pass": 18}, ["Reinforcements"])
    assert [request["kind"] for request in state["requests"]] == ["roll", "defence", "proposal"]
    assert "typed price=5cp" in state["requests"][2]["text"]
    assert "glancing at the reeds" in first.text("log ferryman")
    assert "reeds" not in first.text("as Mira log")


def test_format_1_plays_on(first):
    first.do("redo\nanswer Teth\nanswer Mira evade\naccept\nspawn Reinforcements\nwound Teth serious dr=3")
    state = first.status()
    assert state["characters"]["Teth"]["wounds"][0]["penalty"] == 3
    assert (state["characters"]["Bandit ?2"]["hp"], state["characters"]["Mira"]["purse"]["pp"]) == (12, 1)
    assert "Nails" in state["tasks"]


def test_format_1_undoes_back_to_its_beginning(first):
    first.do("undo\n" * 45)
    assert first.status()["characters"] == {}


def test_format_2_opens_whole(second):
    state = second.status()
    people = state["characters"]
    assert (state["scene"], state["fight"]["turn"], state["stash"]["items"]) == ("The Mill", "Teth", {"Ration": 37})
    assert (people["Mira"]["items"], people["Mira"]["xp"]) == ({"Longbow": 1, "Rope": 2}, 1300)
    assert (people["Teth"]["owes"], people["Teth"]["pools"], people["Brann"]["temp_hp"]) == (50, {"Charges": 2}, 4)
    assert (people["Hobb"]["off_stage"], people["Bogling 2"]["effects"]) == (True, ["prone"])
    assert {each["kind"] for each in state["requests"]} == {"resist", "roll", "defence", "hit", "proposal"}
    assert len(state["routines"]) == 2
    assert "idol is below" in second.text('page "The Mill"')
    handout = second.text('as Mira page "The Mill"')
    assert "turns backwards" in handout
    assert "idol" not in handout
    assert "Claw" in second.text("bestiary Bogling")
    assert "books" in second.text("ledger Teth")
    assert "1 gp" in second.text("price Rope")


def test_format_2_plays_on(second):
    second.do("redo\nanswer bog1\nanswer Brann die=1\ncast Teth Fireweave die=15,20,1\naccept all\nend")
    assert second.status()["characters"]["Bogling 2"]["hp"] < 7
    second.do("rest party long")
    people = second.status()["characters"]
    assert (people["Mira"]["level"], people["Mira"]["purse"]["pp"], people["Teth"]["pools"]) == (5, 1, {"Charges": 3})
    assert people["Bogling 2"]["hp"] == 7  # It regenerates.


def test_format_2_undoes_back_to_its_beginning(second):
    while second.send("undo")["ok"]:
        pass
    assert second.status()["characters"] == {}
