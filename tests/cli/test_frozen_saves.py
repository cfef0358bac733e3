"""saves/format-N was written by the first release with that format. It is never made again, and must keep opening."""

import shutil
from pathlib import Path

import pytest

from session_tui.storage.format.layout import FORMAT
from support.game import Game

SAVES = Path(__file__).parents[2] / "saves"


def test_each_format_has_a_frozen_save():
    assert {path.name for path in SAVES.glob("format-*")} == {f"format-{n}" for n in range(1, FORMAT + 1)}


@pytest.fixture(params=range(1, FORMAT + 1))
def frozen(tmp_path, request):
    """Each holds the same game."""
    game = Game(shutil.copytree(SAVES / f"format-{request.param}", tmp_path / "copy"))
    yield game
    game.close()


def test_a_frozen_save_opens_whole(frozen):
    state = frozen.status()
    assert (state["date"], state["fight"]["round"], state["fight"]["turn"]) == ("Sun 12 Frost 1042, 14:05", 2, "Mira")
    assert state["characters"]["Mira"]["purse"] == {"gp": 3, "sp": 14}
    assert (state["characters"]["Mira"]["effects"], state["characters"]["Lurker"]["hidden"]) == (["cursed"], True)
    assert state["tasks"]["Masterwork sword"]["worked"] == 281_106
    assert state["contests"]["Haggling over the fare"]["score"] == {"Mira": 2, "Ferryman": 1}
    assert (state["totals"], list(state["encounters"])) == ({"Toll pass": 18}, ["Reinforcements"])
    assert [request["kind"] for request in state["requests"]] == ["roll", "defence", "proposal"]
    assert "glancing at the reeds" in frozen.text("log ferryman")
    assert "reeds" not in frozen.text("as Mira log")


def test_a_frozen_save_plays_on(frozen):
    frozen.do("redo\nanswer Teth\nanswer Mira evade\naccept\nspawn Reinforcements\nwound Teth serious dr=3")
    state = frozen.status()
    assert state["characters"]["Teth"]["wounds"][0]["penalty"] == 3
    assert (state["characters"]["Bandit ?2"]["hp"], state["characters"]["Mira"]["purse"]["pp"]) == (12, 1)
    assert "Nails" in state["tasks"]


def test_a_frozen_save_undoes_back_to_its_beginning(frozen):
    frozen.do("undo\n" * 45)
    assert frozen.status()["characters"] == {}
