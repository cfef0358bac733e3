"""A wand's spell beside the same one learnt, coins in a haul, and what follows a hero's death."""

import pytest

from session_tui.commands.offers.model import Thing
from session_tui.game.characters import levels
from support.dialogs import Filling

TABLE = """
add Mira class=wizard level=5
add Tess class=cleric level=5 hp=3/30
item Mira Wand of Magic Missiles
spawn Ogre
"""


@pytest.fixture
def game(new_game):
    return new_game(TABLE, "5e")


def opened(game, key):
    menu = game.connect(None).menu([Thing("character", game.id_of("Mira"))])
    return Filling(game, next(each for each in menu if each.name == key).draft)


def mira(game):
    return game.state.characters[game.id_of("Mira")]


def test_a_wands_spell_can_still_be_learnt(game):
    assert "Magic Missile" in levels.spells_for(game.table.rules, mira(game), "wizard")
    opened(game, "character.spells").put("Spells", "Magic Missile").send()
    assert [each.name for each in mira(game).powers] == ["Magic Missile"]
    assert "Magic Missile" not in opened(game, "character.spells").options("Spells")


def test_a_wand_asks_for_charges_and_says_what_it_takes(game):
    dialog = opened(game, "character.cast").put("Spell", "Magic Missile").put("On", "Ogre")
    assert dialog.options("Charges") == ["1", "2", "3"] and "Slot" not in dialog.labels()
    assert "costs 3 Wand" in str(dialog.put("Charges", "3").view.outlook)
    dialog.send()
    assert (mira(game).items[0].spent, mira(game).spent) == (3, {})


@pytest.mark.parametrize(
    ("haul", "things", "each"),
    [
        ("120 gp and potion of healing", [("Potion of Healing", 1)], {"gp": 60}),
        ("20gp and rope", [("Rope", 1)], {"gp": 10}),
        ("20 gold and rope", [("Rope", 1)], {"gp": 10}),
        ("2 gold and silver rings", [("gold and silver rings", 2)], {}),
    ],
)
def test_coins_are_not_a_count_of_things(game, haul, things, each):
    game.do(f"loot {haul}")
    assert [(item.name, item.count) for item in game.state.stash.items] == things
    assert dict(mira(game).purse) == each


@pytest.mark.parametrize("line", ["loot 50 gp gem", "item Mira 50 gp gem", "loot pouch with 20 gp and gems"])
def test_coins_run_into_a_name_are_refused(game, line):
    assert game.refusal(line)


def test_the_living_share_all_that_a_fight_was_worth(game):
    game.do("fight\ndamage Tess 99\ndamage Ogre 200")
    assert "xp party 450" in game.text("end")


def test_down_says_that_it_is_not_death(game):
    game.do("damage Tess 3")
    assert "is not dead" in str(game.do("down Tess"))


@pytest.mark.parametrize(
    ("before", "line", "suggested"),
    [
        ("npc Goblin x3 +2", "goblins all attack Tess", ["goblin* attack Tess"]),
        ("npc Goblin x2 +2", "both of the goblins attack Tess", ["goblin* attack Tess"]),
        ("spell Mira Web\ncast Mira Web Ogre die=1", "ogre tries to break free", ["use ogre escape"]),
        ("npc Wolf x3 +2", "all the wolves attack Tess", ["wolf* attack Tess"]),
        ("fight", "ogre breaks free", []),
        ("status", "Tess casts cure light wounds on Mira", []),
        ("add Jozan\nitem Tess potion of cure light wounds", "Jozan casts cure light wounds on Tess", []),
    ],
)
def test_a_suggestion_is_for_the_same_deed(game, before, line, suggested):
    game.do(before)
    assert game.send(line)["suggestions"] == suggested
