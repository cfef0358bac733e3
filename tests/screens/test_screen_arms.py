"""Saved attacks, marked rows, the briefing and stat blocks."""

import pytest
from sitting import as_gm, as_guest

BATTLE = """
add Wil level=5 ac=13 hp=20
weapon Wil Staff +40 3
weapon Wil Sling +40 2 ranged
spell Wil Fireball 6 fire save=reflex dc=99 half uses=2 per=day
spell Wil Cure heals=4
npc Orc x3 +1 ac=13 hp=25 immune=cold spot=9 tactics="Flees at half"
weapon orc* Falchion +40 5 slashing
fight die=20,15,10,5
"""


@pytest.fixture
def battle(new_game):
    return new_game(BATTLE, "d20-3.5")


def hit_points(game):
    return [who.hp for who in game.state.characters.values()]


async def test_an_attack_is_three_keys_and_the_next_is_two(battle):
    async with as_gm(battle) as gm:
        await gm.press("<down>", "<down>", "a2", "die=10", "<enter>")
        assert hit_points(battle) == [20, 25, 23, 25]
        await gm.press("nnnn", "a")
        assert "› 2  Sling" in gm.text
        assert "Orc 2" in gm.row("Target")
        await gm.press("<right>", "die=10", "<enter>")
        assert hit_points(battle) == [20, 25, 23, 23]


async def test_a_target_can_still_be_typed(battle):
    async with as_gm(battle) as gm:
        await gm.press("a1", "orc3 die=10", "<enter>")
        assert hit_points(battle) == [20, 25, 25, 22]


async def test_a_player_attacks_with_two_keys_and_heals_no_foe(battle):
    battle.do("hp Wil -5\nhp orc1 -5")
    async with as_guest(battle, battle.seat("Wil")) as wil:
        await wil.press("a4", "<enter>")
        assert hit_points(battle) == [19, 20, 25, 25]
        battle.do("next\nnext\nnext\nnext")
        await wil.press("a1", "<enter>")
        assert any("Orc 1 with Staff" in line.text for line in next(battle.connect().history()))
        assert "Flees" not in wil.text


async def test_marked_rows_take_a_blast_a_condition_and_any_command(battle):
    async with as_gm(battle) as gm:
        await gm.press("<down>", " ", "<down>", " ", "a", "die=5,5", "<enter>")
        assert hit_points(battle) == [20, 19, 25, 19]
        assert all(part in gm.text for part in ("2 marked", "Fireball 1/2"))
        await gm.press("d2 fire", "<enter>", "Sprone")
        await gm.press("<enter>", "<enter>", "@hp")
        await gm.press("<enter>", "temp=3", "<enter>")
        assert all(part in gm.row("Orc 3  ") for part in ("17/25 +3", "prone"))
        await gm.press("n")
        assert "marked" not in gm.text
        assert all(part in gm.text for part in ("For Orc 1", "Flees at half", "prone: "))


async def test_an_npcs_sheet_is_a_stat_block(battle):
    async with as_gm(battle) as gm:
        await gm.press("1", "<end>")
        assert all(part in gm.text for part in ("Falchion. +40 to hit, 5 slashing", "Immune cold", "Skills Spot +9"))
        assert "Climb" not in gm.text
        await gm.press("<right>", "<enter>")
        assert gm.prompt == 'check "Orc 3"'
