"""Creatures and weapons that release 0.2.0 saved come to follow the rules that it had only as notes."""

import shutil
from pathlib import Path

import pytest

from support.game import Game


@pytest.fixture
def opened(tmp_path):
    games = []

    def open_save(name):
        games.append(Game(shutil.copytree(Path(__file__).parent / f"{name}-of-0.2.0", tmp_path / name)))
        return games[-1]

    yield open_save
    for game in games:
        game.close()


def people(game):
    return game.do("status")["state"]["characters"]


def test_in_the_fifth_edition(opened):
    game = opened("5e")
    assert game.do("attack Kira Ogre javelin ranged die=1")["rolls"][0]["modifier"] == 7
    game.do("attack wolf1 Ogre die=19,1\nattack wolf2 Goat die=19,1\nattack croc Kira die=19,1\ndamage Troll 200 cold")
    now = people(game)
    assert (now["Ogre"]["effects"], now["Goat"]["effects"], now["Troll"]["health"]) == ([], ["prone"], "down")
    assert game.do("use Kira escape die=1")["rolls"][0]["target"] == 12


def test_in_the_third_edition(opened):
    game = opened("3.5")
    game.do("attack Oda Ogre sap die=19,2\ndamage Troll 4 fire\ndamage Troll 6 cold")
    now = people(game)
    assert [(now[name]["max_hp"] - now[name]["hp"], now[name]["nonlethal"]) for name in ("Ogre", "Troll")] == [
        (0, 5),
        (4, 6),
    ]
    (roll,) = game.do("attack Oda Ogre longsword die=1")["rolls"]
    assert (roll["modifier"], roll["target"]) == (4, 16)
