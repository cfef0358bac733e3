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
        assert "+4 hp for Wil" in wil.text
        battle.do("next\nnext\nnext\nnext")
        await wil.press("a1", "<enter>")
        assert any("Orc 1 with Staff" in line.text for line in next(battle.connect().history()))
        assert "Flees" not in wil.text


async def test_marked_rows_take_a_blast_a_condition_and_any_command(battle):
    async with as_gm(battle) as gm:
        await gm.press("<down>", " ", "<down>", " ", "a", "die=5,5", "<enter>")
        assert hit_points(battle) == [20, 19, 25, 19]
        assert all(part in gm.text for part in ("2 marked", "Fireball 1/2"))
        await gm.press("d2 fire", "<enter>", "Gprone")
        await gm.press("<enter>", "<enter>", "Mhp")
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


BLOCK = """Bog Hag
Medium fey, neutral evil
Armor Class 15 (natural armor)
Hit Points 52 (8d8 + 16)
Speed 30 ft.
STR DEX CON INT WIS CHA
16 (+3) 12 (+1) 14 (+2) 12 (+1) 13 (+1) 10 (+0)
Challenge 2 (450 XP)
Mire Walk. She leaves no tracks in mud.
Actions
Claws. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 10 (2d6 + 3) slashing damage.
"""


async def test_the_odds_show_beside_play_until_esc(battle):
    async with as_gm(battle) as gm:
        await gm.press("O")
        await gm.appears("The party wins 0%")
        workers = gm.table.query_one("#odds")._run
        await gm.press("n")
        assert all(part in gm.text for part in ("Orc 1's turn", "from before the last change"))
        await gm.press("<escape>")
        assert "The party wins" not in gm.text
        assert all(worker.wait(10) is not None for worker in (workers.workers if workers else ()))


async def test_a_casting_of_several_turns_keeps_its_marked_targets(game):
    game.do("spell Teth Fire weave cast ranks=3 circle=2 then wound=light")
    game.do("fight teth,mira,guard\ninit teth 90\ninit mira 80\ninit guard 70")
    while game.status()["fight"]["turn"] != "Teth":
        game.do("next")
    async with as_gm(game) as gm:
        await gm.press("<down>", "  ", "adie=12", "<enter>", "nnn", "a")
        assert "Target as before" in gm.text
        await gm.press("die=12", "<enter>")
        assert [who.name for who in game.state.characters.values() if who.wounds] == ["Mira", "Guard"]


async def test_a_dying_characters_row_counts_the_death_saves(new_game):
    game = new_game("add Ida hp=20\nnpc Rat +0 hp=2\nfight die=1,20\nhp Ida 0\ncheck Ida death-save die=3", "5e")
    async with as_gm(game) as gm:
        assert "Failures 1/3" in gm.row("0/20")


async def test_the_order_says_who_is_concentrating(new_game):
    game = new_game("add Odile hp=9\npool Odile slot1 2\nspell Odile Bless\ncast Odile Bless Odile\nfight", "5e")
    async with as_gm(game, (140, 40)) as gm:
        assert "concentrating" in gm.selected
        game.do("clear Odile Bless")
        await gm.settle()
        assert "concentrating" not in gm.selected


async def test_a_spell_can_be_chosen_by_typing_its_name(battle):
    async with as_gm(battle) as gm:
        await gm.press("<down>", "a", "fireball", "<enter>")
        assert hit_points(battle) == [20, 19, 25, 25]


async def test_a_die_typed_as_the_hit_die_stays_there(new_game):
    game = new_game("", "5e")
    async with as_gm(game) as gm:
        await gm.press("iDorn")
        await gm.click("Dex")
        await gm.press("12", "hit-die", "<right>", "d10", "<enter>")
    dorn = game.state.characters[game.id_of("Dorn")]
    assert (dorn.abilities["dex"], dorn.stats["hit-die"]) == (12, 10)
