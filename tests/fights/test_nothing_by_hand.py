"""What a 5e fight keeps track of: a rage, rerolls, both hands, auras, allies and arrows."""

import pytest

CAST = """
add Grog class=barbarian level=5 str=18
add Vex class=rogue level=5 dex=18 race=human
add Pax class=paladin level=6 str=16 cha=16
add Pike class=cleric level=5 wis=18 spells="Spirit Guardians"
item Vex Shortbow
item Pax Longsword, Spear, Shield
npc Orc x2 +0 hp=500 ac=15
fight total=Grog:20,Vex:18,Pax:15,Pike:10,orc1:2,orc2:2
"""
ROUND = "next\n" * 6
ZONES = "move party to Hall force\nmove orc* to Door force\n"


@pytest.fixture
def game(new_game):
    return new_game(CAST, "5e")


def has(game, name, effect):
    return any(each.name.lower() == effect for each in game.character(name).effects)


def harms(game, script, name="Orc 1"):
    before = game.character(name).hp
    game.do(script)
    return before - game.character(name).hp


@pytest.mark.parametrize(
    ("turn", "goes_on"),
    [("attack orc1 die=1", True), ("attack orc1 grapple", True), ("rage", True), ("dash", False), ("act bonus", False)],
)
def test_a_rage_goes_on_only_if_it_is_kept_up(game, turn, goes_on):
    game.do(f"rage\n{ROUND}{turn}\nnext")
    assert has(game, "Grog", "raging") == goes_on
    assert game.character("Grog").spent["rage"] == 1


def test_a_rage_outside_a_fight_lasts_its_time(game):
    game.do("end\nGrog rage\nadvance 5m")
    assert has(game, "Grog", "raging")


def test_inspiration_rolls_a_miss_again_for_no_action_and_no_arrow(game):
    game.do("next\nitem Vex Arrow x2\nattack orc1 shortbow die=2")
    game.reopen()
    assert harms(game, "use heroic inspiration die=15,3") == 7
    assert game.state.combatants[game.id_of("Vex")].spent == ("action",)
    assert [each.count for each in game.character("Vex").items if each.name == "Arrow"] == [1]


@pytest.mark.parametrize(("first", "hits"), [("dis die=2,3", False), ("dis die=2,15", True), ("adv die=2,3", True)])
def test_inspiration_rolls_only_one_of_two_dice_again(game, first, hits):
    assert bool(harms(game, f"next\nattack orc1 shortbow {first}\nuse heroic inspiration die=19")) == hits


def test_inspiration_does_not_reach_back_to_an_earlier_turn_or_repeat_a_hit(game):
    assert not harms(game, "next\nattack orc1 shortbow die=2\nnext\nuse Vex heroic inspiration die=19")
    game.do("undo\nattack Vex orc1 shortbow die=19")
    assert not harms(game, "use Vex heroic inspiration die=19")


def test_inspiration_rolls_a_check_again(game):
    assert "succeeds" in game.text("Vex stealth 20 die=2\nuse Vex heroic inspiration die=19")


@pytest.mark.parametrize(("answer", "lost"), [("use Vex heroic inspiration die=20", 0), ("next", 9)])
def test_a_failed_save_is_rolled_again_or_lands_with_the_turn(game, answer, lost):
    assert harms(game, f"damage Vex 9 fire save=wis-save dc=15 die=1\n{answer}", "Vex") == lost
    assert not game.state.requests


def test_indomitable_is_offered_on_a_save_that_ends_a_turn(game):
    game.do("set Grog class=fighter level=9\neffect Grog poisoned save=wis-save dc=25\nnext\nanswer die=20")
    assert not has(game, "Grog", "poisoned")


@pytest.mark.parametrize(("words", "dice"), [("longsword", "1d10+3"), ("spear", "1d8+3"), ("spear ranged", "1d6+3")])
def test_a_versatile_weapon_has_its_larger_die_in_both_hands(game, words, dice):
    assert f"damage {dice}" in game.text(f"attack Pax orc1 {words} two-handed die=19")


def test_a_shield_leaves_one_hand(game):
    game.do("wear Pax Shield")
    assert "one hand" in game.refusal("attack Pax orc1 longsword two-handed")


def test_shots_end_with_the_last_arrow_but_only_for_one_who_counts_them(game):
    shot = "attack Vex orc1 shortbow"
    game.do(f"{shot}\nitem Vex Arrow\n{shot}")
    assert "no Arrow" in game.refusal(shot)
    game.do(f"{shot} force\nitem Vex Arrow\n{shot}")


def test_an_empty_bow_is_not_the_usual_attack(game):
    game.do("item Vex Dagger, Arrow\nattack Vex orc1 shortbow")
    assert "Dagger" in game.text("attack Vex orc1")


def test_zones_tell_whether_an_ally_is_beside_the_target(game):
    sneak = "attack Vex orc1 shortbow sneak die=19"
    assert "yours to judge" in game.text(sneak)
    game.do(f"undo\n{ZONES}")
    assert "ally beside" in game.refusal(sneak)
    game.do("move Grog to Door force")
    assert "yours to judge" not in game.text(sneak)
    game.do("undo\nGrog stunned")
    assert "ally beside" in game.refusal(sneak)


def test_a_paladins_aura_reaches_friends_in_the_zone_once(game):
    game.do(f"{ZONES}move Pike to Door force\nmove orc1 to Hall force\nuse Pax aura of protection on Vex")
    told = {who: game.text(f"{who} cha-save die=10") for who in ("Grog", "Vex", "Pax", "Pike", "orc1")}
    assert "= 13" in told["Grog"] and "= 13" in told["Vex"]
    assert "Aura" not in told["Pike"] + told["orc1"] and told["Pax"].count("Aura") == 1


def test_guardians_strike_newcomers_and_those_who_stay_once_a_turn(game):
    game.do(f"{ZONES}move orc2 to Hall force\nnext\nnext\nnext")
    assert harms(game, "spirit guardians", "Orc 2")
    assert not harms(game, "next")
    assert harms(game, "move orc1 to Hall")
    assert not harms(game, "next")
    assert harms(game, "next", "Orc 2")
    assert game.character("Pike").spent["slot3"] == 1


def test_without_zones_the_gm_is_reminded_of_guardians(game):
    game.do("next\nnext\nnext\nspirit guardians\nnext")
    assert "within Spirit Guardians" in game.text("next")


def test_any_word_of_a_saved_name_will_do(game):
    assert "adds to a hit" in game.refusal("Pax smite")
    game.do("next\nnext\nattack orc1 longsword die=19")
    assert harms(game, "smite")
