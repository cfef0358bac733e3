"""The weapons, spells and recipes that come with 5e and d20 3.5."""

import pytest

from session_tui.game.powers import arsenal
from session_tui.game.seat import GM
from session_tui.quoting import quoted
from session_tui.rules import library
from session_tui.rules.load import SHIPPED, load_shipped

TABLE = """
add Ada level=5 str=16 dex=14 int=18 hp=9000
npc Dummy +0 hp=90000 ac=1
"""


def weapons(ruleset):
    return [ware.name for ware in library.goods(ruleset).values() if ware.attack and not ware.of]


def harm_done(game, line):
    before = game.state.characters[game.id_of("Dummy")].hp
    game.do(line)
    return before - game.state.characters[game.id_of("Dummy")].hp


def test_every_spell_can_be_cast_at_its_level_and_above(new_game):
    game = new_game(TABLE, "5e")
    for name in library.spells("5e"):
        power = arsenal.from_lists(game.table.rules, name, is_spell=True)
        target = "" if power.aim == "self" and not power.again else "Dummy"
        more = "slot=9" if power.level and len(name) % 2 else ""
        if power.extra:
            continue
        line = f"cast Ada {quoted(name)} {target} {more} {''.join(power.choose[-1:])}"
        deeds = game.table.work_out(GM, line).tx.deeds
        assert name in [each.name for each in deeds] and "rule-failed" not in [each.what for each in deeds], name


@pytest.mark.parametrize("ruleset", ["5e", "d20-3.5"])
def test_every_weapon_attacks(new_game, ruleset):
    game = new_game(TABLE, ruleset)
    for name in weapons(ruleset):
        game.do(f"weapon Ada {quoted(name)}")
        assert name in game.text(f"attack Ada Dummy {quoted(name)}")
        game.do(f"weapon Ada {quoted(name)} none")


@pytest.mark.parametrize(
    ("ruleset", "sheet", "weapon", "dice", "harm"),
    [
        ("5e", "str=16", "Longsword", "10,5", 8),
        ("5e", "str=8 dex=18", "Rapier", "10,5", 9),
        ("5e", "str=18 dex=12", "Longbow", "10,5", 6),
        ("5e", "dex=18", "Blowgun", "10", 1),
        ("d20-3.5", "str=16", "Greatsword", "10,3,3", 10),
        ("d20-3.5", "str=8", "Greatsword", "10,3,3", 5),
        ("d20-3.5", "str=16", "Longbow", "10,5", 5),
        ("d20-3.5", "str=6", "Longbow", "10,5", 3),
        ("d20-3.5", "str=6", "Light crossbow", "10,5", 5),
        ("d20-3.5", "str=16", "Sling", "10,2", 5),
        ("d20-3.5", "str=12", "Scythe", "20,10,1,1,1,1,1,1,1,1", 12),
        ("d20-3.5", "str=10", "Rapier", "18,10,2,3", 5),
    ],
)
def test_a_weapon_adds_the_ability_that_the_rules_give_it(new_game, ruleset, sheet, weapon, dice, harm):
    game = new_game(f"{TABLE}set Ada {sheet}\nweapon Ada {quoted(weapon)}", ruleset)
    assert harm_done(game, f"attack Ada Dummy die={dice}") == harm


@pytest.mark.parametrize(
    ("line", "harm"),
    [
        ("Fireball Dummy die=1,1,1,1,1,1,1,1,1", 8),
        ("Fireball Dummy slot=5 die=1,1,1,1,1,1,1,1,1,1,20", 5),
        ('"Fire Bolt" Dummy die=10,4,4', 8),
        ('"Magic Missile" Dummy slot=2 die=1,1,1,1', 8),
        ('"Eldritch Blast" Dummy die=10,3,10,4', 7),
        ('"Ice Storm" Dummy die=1,1,2,2,2,2,1', 10),
    ],
)
def test_a_spell_grows_with_its_slot_or_its_caster(new_game, line, harm):
    assert harm_done(new_game(TABLE, "5e"), f"cast Ada {line}") == harm


def test_a_5e_recipe_takes_its_tool_and_the_listed_price(new_game):
    game = new_game("add Ada proficient=smiths-tools purse=20gp\nmake Ada Longsword\nadvance 3d", "5e")
    assert game.status()["characters"]["Ada"]["items"] == {"Longsword": 1}
    assert "proficiency" in game.refusal("make Ada Rope")


@pytest.mark.parametrize("name", SHIPPED)
def test_every_condition_says_what_it_is(name):
    assert [key for key, condition in load_shipped(name).conditions.items() if not condition.about] == []


def test_a_plain_orc_has_a_plain_name_and_can_be_flanked(new_game):
    game = new_game("add Oda str=10\nspawn orc x2", "d20-3.5")
    assert [who.name for who in game.state.characters.values()] == ["Oda", "Orc 1", "Orc 2"]
    assert game.do("attack Oda orc1 flanking die=5")["rolls"][0]["total"] == 7
