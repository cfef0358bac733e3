"""saves/format-N was written by the first release with that format. It is never made again, and must keep opening."""

import shutil
from pathlib import Path

import pytest

from session_tui.storage.format.layout import FORMAT
from support.game import Game

SAVES = Path(__file__).parents[2] / "saves"


def test_each_released_format_has_a_frozen_save():
    frozen = {int(path.name.removeprefix("format-")) for path in SAVES.glob("format-?")}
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


@pytest.fixture
def third(tmp_path):
    """5e with a house rule."""
    yield from opened(tmp_path, 3)


@pytest.fixture
def third_worldgate(tmp_path):
    """What 5e lacks: wounds, defences and work that takes a turn's action."""
    yield from opened(tmp_path, "3-worldgate")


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


def test_format_3_opens_whole(third):
    state = third.status()
    people = state["characters"]
    assert (state["date"], state["scene"], state["fight"]["turn"]) == ("Oak 7 Thaw 1042, 08:00", "The Bridge", "Wren")
    assert (people["Dorn"]["level"], people["Dorn"]["max_hp"], people["Dorn"]["temp_hp"]) == (5, 55, 4)
    assert (people["Dorn"]["effects"], people["Dorn"]["pools"]["Second Wind"]) == (["parched", "Bless"], 3)
    assert (people["Wren"]["pools"]["slot1"], people["Wren"]["pools"]["Wand of Magic Missiles"]) == (2, 6)
    assert (people["Kira"]["items"]["Arrow"], people["Kira"]["zone"], people["Troll"]["hidden"]) == (19, "Span", True)
    assert {each["kind"] for each in state["requests"]} == {"die", "proposal", "reaction", "resist", "roll", "joint"}
    assert (state["tasks"]["Cord"]["made"], state["tasks"]["Research"]["status"]) == (2, "paused")
    assert (list(state["contests"]["Footrace"]["score"]), len(state["routines"])) == (["Kira", "Dorn", "Guard"], 5)
    assert third.table.rules.name == "5e on the Salt Road"
    for line, kept in {
        "sheet Dorn": "AC 18",
        "calendar": "waning gibbous",
        "page Saltgate": "wererat",
        "as Kira page Diary": "no salt yet",
        'as Kira page "The Vault"': "very quiet",
        "as Kira log third step": "is loose",
        "rules Shield": "a pane of salt",
        "bestiary Bogling": "Claw",
        "price Salt": "2 gp",
        "ledger Kira": "a share of loot",
    }.items():
        assert kept in third.text(line)


def test_format_3_keeps_its_secrets(third):
    assert "third step" not in third.text('as Kira page "The Vault"')
    assert "is loose" not in third.text("as Dorn log third step")
    assert not third.send('as Dorn page "The Vault"')["ok"]
    assert not {"Troll", "Keeper"} & third.status("Kira")["characters"].keys()
    assert "Guild token" not in third.status("Kira")["characters"]["Kira"]["items"]


def test_format_3_plays_on(third):
    third.do("redo\naccept all\nanswer all")
    people = third.status()["characters"]
    assert (people["Dorn"]["purse"]["pp"], people["Dorn"]["items"]["Rope"], people["Wren"]["level"]) == (1, 1, 6)
    assert "Mage Armor" in people["Kira"]["effects"]
    assert people["Adult White Dragon"]["pools"]["Legendary Resistance"] == 2
    third.do("end\nheal party\nrest party long")
    assert "Bless" not in third.status()["characters"]["Kira"]["effects"]


def test_format_3_in_worldgate_opens_whole_and_plays_on(third_worldgate):
    state = third_worldgate.status()
    assert {each["kind"] for each in state["requests"]} == {"die", "proposal", "defence", "roll", "hit"}
    assert (state["fight"]["round"], state["tasks"]["Fireweave"]["needed"]) == (2, 3)
    assert [each["penalty"] for each in state["characters"]["Teth"]["wounds"]] == [2]
    third_worldgate.do("accept all\nanswer Mira evade die=1")
    people = third_worldgate.status()["characters"]
    assert [len(people[name]["wounds"]) for name in ("Ferryman", "Mira")] == [1, 1]


@pytest.mark.parametrize("save", ["first", "second", "third", "third_worldgate"])
def test_each_undoes_back_to_its_beginning(request, save):
    game = request.getfixturevalue(save)
    while game.send("undo")["ok"]:
        pass
    assert game.status()["characters"] == {}
