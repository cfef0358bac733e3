"""What 5e's heroes use in a fight, where it depends on the weapon, the target or a second roll."""

from fractions import Fraction

import pytest
from playing import character, last_roll

from session_tui.game.plans import odds
from session_tui.game.plans.plan import plan_check
from session_tui.game.sheets.skills import named_check
from session_tui.structs import replace

OGRE = "npc Ogre +0 hp=200 ac=10"
WREN = "add Wren class=wizard level=9 int=10 hp=50"


def lost(game, name="Ogre"):
    return character(game, name)["max_hp"] - character(game, name)["hp"]


def chance(game, name, check, target, advantage=0):
    state, rules = game.state, game.table.rules
    asked = replace(named_check(rules, check), target=target, advantage=advantage)
    return odds.success_chance(plan_check(state, rules, state.characters[game.id_of(name)], asked))


@pytest.mark.parametrize("how", ["club", "javelin ranged", "unarmed", "fire bolt", "dagger dis"])
def test_sneak_attack_is_refused_in_the_attack_and_after_it(new_game, how):
    kira = 'add Kira class=rogue level=3 spells="Fire Bolt"\nitem Kira Dagger, Club, Javelin'
    game = new_game(f"{kira}\n{OGRE}\nfight total=Kira:20,Ogre:1", "5e")
    assert "Sneak Attack needs" in game.refusal(f"attack Kira Ogre {how} sneak")
    game.do(f"attack Kira Ogre {how} die={'15,15' if 'dis' in how else 15}")
    assert "Sneak Attack needs" in game.refusal("Kira sneak attack")


@pytest.mark.parametrize("weapon", ["item Kira Shortbow", "weapon Kira Sting +5 1d6"])
def test_sneak_attack_goes_with_a_bow_or_a_weapon_of_no_known_kind(new_game, weapon):
    game = new_game(f"add Kira class=rogue level=3\n{weapon}\n{OGRE}\nattack Kira Ogre sneak die=15,1,2,3", "5e")
    assert lost(game) == 6


@pytest.mark.parametrize(("kind", "damage"), [("fiend", 7), ("undead", 7), ("giant", 5)])
@pytest.mark.parametrize(
    "lines", ["attack Ogre mace smite die=15,1,2,2{}", "attack Ogre mace die=15,1\ncast divine smite die=2,2{}"]
)
def test_a_smite_does_more_to_fiends_and_undead(new_game, kind, damage, lines):
    pax = "add Pax class=paladin level=2\nitem Pax Mace, Longbow"
    game = new_game(f"{pax}\n{OGRE} kind={kind}\nfight total=Pax:20,Ogre:1", "5e")
    assert "melee weapon" in game.refusal("attack Ogre longbow smite")
    game.do(lines.format(",2" * (damage == 7)))
    assert lost(game) == damage


def test_a_plant_fails_against_blight_and_a_construct_saves_badly_against_shatter(new_game):
    game = new_game(f"{WREN}\nnpc Oak +50 hp=200 kind=plant\n{OGRE} kind=construct", "5e")
    game.do("cast Wren blight Oak die=1,1,1,1,1,1,1,1\ncast Wren shatter Ogre die=2,2,2,20,1")
    assert (lost(game, "Oak"), lost(game)) == (8, 6)


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("acid arrow Ogre die=1,2,2,2,3", 4),
        ("fire bolt Ogre die=1,4,5", 4),
        ("acid splash Ogre die=4,5,20", 4),
        ("guiding bolt Ogre die=1", 0),
    ],
)
def test_half_damage_on_a_miss_or_an_evokers_saved_cantrip(new_game, line, damage):
    game = new_game(f"{WREN}\n{OGRE}\ncast Wren {line}", "5e")
    assert (lost(game), character(game, "Ogre")["effects"]) == (damage, [])


def test_vampiric_touch_heals_half_of_what_gets_through(new_game):
    game = new_game(f"{WREN}\n{OGRE} resists=necrotic\nhp Wren 10\ncast Wren vampiric touch Ogre die=15,6,6,6", "5e")
    assert (lost(game), character(game, "Wren")["hp"]) == (9, 14)


def test_chill_touch_stops_healing_but_not_temporary_hit_points(new_game):
    game = new_game(
        f"{WREN}\n{OGRE}\ncast Wren chill touch Ogre die=15,5,5\nhp Ogre +5\nhp Ogre temp=3\nhp Ogre -3", "5e"
    )
    assert lost(game) == 10
    game.do("advance 2r\nhp Ogre +5")
    assert lost(game) == 5


def test_a_rage_ends_concentration_and_keeps_from_casting(new_game):
    game = new_game(f"add Grog class=barbarian/3,wizard/3 spells=Blur,Shield\n{OGRE}\ncast Grog blur\nGrog rage", "5e")
    assert [each.name for each in game.state.characters[game.id_of("Grog")].effects] == ["Raging"]
    assert "cannot cast" in game.refusal("cast Grog blur")
    assert "cannot cast" in game.refusal("cast Grog detect magic ritual")
    game.do("fight total=Ogre:20,Grog:1\nattack Ogre Grog damage=4 die=12")
    assert lost(game, "Grog") == 4


def test_luck_rolls_one_1_again(new_game):
    game = new_game("add Kira class=rogue level=1 race=halfling", "5e")
    assert last_roll(game, "check Kira wis-save 10 die=1,17")["total"] == 17
    assert last_roll(game, "check Kira wis-save 10 dis die=1,1,17")["total"] == 1
    assert chance(game, "Kira", "wis-save", 11) == Fraction(21, 40)
    assert chance(game, "Kira", "wis-save", 2, advantage=-1) == 1 - Fraction(1, 400) - Fraction(38, 8000)


def test_reliable_talent_counts_only_with_proficiency(new_game):
    game = new_game("add Kira class=rogue level=7 proficient=stealth", "5e")
    assert [last_roll(game, f"check Kira {skill} 10 die=2")["total"] for skill in ("stealth", "arcana")] == [13, 2]
    assert (chance(game, "Kira", "stealth", 13), chance(game, "Kira", "stealth", 14)) == (1, Fraction(1, 2))


def test_savage_attacker_improves_only_the_first_hit_of_a_turn(new_game):
    dorn = "add Dorn class=fighter level=5 feats=savage-attacker\nweapon Dorn Pike +5 1d1000"
    game = new_game(f"{dorn}\nnpc Ogre +0 hp=99999 ac=10\nfight total=Dorn:20,Ogre:1", "5e")
    turns = []
    for _ in range(8):
        turns.append(["Savage Attacker" in str(game.do("attack Ogre die=15")["text"]) for _ in range(2)])
        game.do("next\nnext")
    assert [any(each) for each in zip(*turns, strict=True)] == [True, False]


@pytest.mark.parametrize(("die", "damage"), [(6, 0), (5, 20)])
def test_indomitable_rolls_a_failed_save_again_once(new_game, die, damage):
    game = new_game(
        "add Dorn class=fighter level=9\npool Dorn Indomitable 2\ndamage Dorn 20 save=wis dc=15 die=2", "5e"
    )
    game.do(f"answer Dorn die={die}")
    assert (lost(game, "Dorn"), game.state.requests) == (damage, {})


def test_a_shield_against_a_legendary_action_just_before_ones_turn_ends_with_that_start(new_game):
    people = f'add Dorn\n{WREN} spells=Shield\nspawn "Adult Green Dragon"\nfight total=Dorn:20,Wren:15,dragon:12'
    game = new_game(f"{people}\nnext\nanswer dragon pounce Wren die=2\nanswer Wren shield", "5e")
    assert (lost(game, "Wren"), character(game, "Wren")["effects"]) == (0, [])
    assert game.state.combatants[game.id_of("Wren")].spent == ()


def test_a_hero_is_entered_in_the_books_words(new_game):
    game = new_game('add Pax class=paladin level=5 species=dwarf spells="Bless, Cure Wounds"', "5e")
    game.do("item Pax Plate\nwear Pax plate\nnpc Ogre +0\nattack Ogre Pax damage=5 die=17\ncast Pax bless")
    assert (character(game, "Pax")["max_hp"], lost(game, "Pax")) == (39, 0)
    game.do(f'set Pax spells="{"Protection from Evil and Good, " * 3}Bless"')
    assert "quotes" in game.refusal("set Pax spells=Cure Wounds,Bless")
    assert "Cure Wounds" in game.refusal('set Pax spells="Bless, Cure Wunds"')
