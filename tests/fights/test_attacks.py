"""Saved attacks and spells, from saving them to their damage landing."""

from fractions import Fraction
from itertools import product

import pytest

from session_tui.dice.cup import Cup
from session_tui.game.attacks import attacks, criticals, strikes
from session_tui.game.characters import fields
from session_tui.game.plans.plan import plan_check
from session_tui.game.powers import arsenal
from session_tui.game.transaction import Transaction
from session_tui.structs import replace

D20 = "add Oda level=2 str=14 ac=15 hp=30 reflex=1\nnpc Orc x2 +0 ac=13 hp=20"
FIFTH = """
add Kira level=5 dex=18 int=16 hp=38 ac=15
add Dorn level=5 str=16 hp=44 ac=18
npc Ogre x2 +0 ac=11 hp=60
"""


def hp(game):
    return {name: who["hp"] for name, who in game.status()["characters"].items()}


def test_the_last_attack_is_remembered_and_otherwise_the_best_is_used(new_game):
    game = new_game(f"{D20}\nweapon Oda Stick 1d4\nweapon Oda Axe 1d12\nweapon Oda Dart 1d3 ranged", "d20-3.5")
    assert "with Axe" in game.text("attack Oda orc1 die=2")
    assert "with Stick" in game.text("attack Oda orc1 sti die=2\nattack Oda orc1 die=2")
    assert "with Dart" in game.text("attack Oda orc1 ranged die=2")
    assert "with" not in game.text("attack Oda orc1 plain die=2")


def test_a_word_that_could_be_an_attack_or_a_keyword_is_refused(new_game):
    game = new_game(f"{D20}\nweapon Oda Ranseur 2d4", "d20-3.5")
    assert 'Ranseur” or “attack Oda "Orc 1" ranged”' in game.refusal("attack Oda orc1 ran")


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("1d8 +2", "1d8+2” or “weapon Oda Thing +2 1d8”"),
        ("1d8 slasing", "Did you mean slashing"),
        ("1d8 rangd", "Did you mean ranged"),
        ("1d8 save=reflex", "both save= and dc="),
        ("1d8 half", "half needs save="),
        ("1d8 crit=big", "Write crit= like"),
        ("1d8+{strength}", "is not level, slot"),
        ("+1 +2 1d8", "twice"),
        ("1d8 reach=4", "“reach=” does not belong"),
        ("makes=Bite", "no such single attack"),
        ("1d8 inflicts=sleepy", "no condition"),
    ],
)
def test_a_slip_in_a_saved_attack_is_refused(new_game, words, error):
    assert error in new_game(D20, "d20-3.5").refusal(f"weapon Oda Thing {words}")


def test_saving_again_changes_only_what_is_given(new_game):
    game = new_game(f"{D20}\nweapon Oda Edge +5 1d8+2 slashing crit=19", "d20-3.5")
    assert "→ +5 to hit, 1d8+3 slashing, critical 19" in game.text("weapon Oda Edge 1d8+3")
    game.do("weapon Oda Edge none")
    assert "No attack" in game.text("weapon Oda")


def test_a_sheet_with_every_kind_of_attack_reads_back_the_same(new_game):
    game = new_game(
        f"""{FIFTH}
        weapon Kira "Odd: one; two" +5 1d8+{{dex}} piercing + 1d6 force ranged crit=19/x3 x2 note="Say ”hi”; go"
        weapon Kira Breath 4d6 fire save=dex dc=15 half recharge=5 inflicts=prone lasts=save action=bonus
        weapon Kira Lash makes="Breath,Breath:-5" pool="Legendary Actions" cost=2 action=none
        spell Kira Aid effect 1m +1d4 on=attack concentration then level=1
        spell Kira Mend heals={{slot}}d8 level=1 uses=2 per=long
        pool Kira "Legendary Actions" 3
        set Kira resists=cold,fire:5 immune=poison,prone vulnerable=acid traits="Regeneration 5,Tall" xp=70""",
        "5e",
    )
    rules, kira = game.table.rules, game.state.characters[game.id_of("Kira")]
    blank = type(kira)(id=kira.id, serial=kira.serial, name=kira.name)
    assert fields.with_fields(rules, blank, fields.fields_of(rules, kira).items(), lambda _: 0) == kira
    assert "1d6 force" in game.text("weapon Kira")


def test_a_held_weapon_takes_its_numbers_along(new_game):
    game = new_game(f"{D20}\nadd Bo\nitem Oda Flamer\nweapon Oda Flamer +9 2d6 fire\ngive Oda Bo Flamer", "d20-3.5")
    assert "No attack" in game.text("weapon Oda")
    game.do("attack Bo orc1 die=10,3,3")
    assert hp(game)["Orc 1"] == 14


def test_several_attacks_go_round_their_targets_for_one_action(new_game):
    game = new_game(f"{FIFTH}\nweapon ogre1 Fist +6 5\nweapon ogre1 Flurry makes=Fist,Fist,Fist:-5", "5e")
    reply = game.do("fight die=1,2,20\nattack Kira,Dorn die=15,15,15")
    assert [roll["modifier"] for roll in reply["rolls"]] == [6, 6, 1]
    assert (hp(game)["Kira"], hp(game)["Dorn"], reply["warnings"]) == (28, 39, [])
    assert game.status()["fight"]["can"] == ["bonus", "move", "free"]


def test_attacks_left_over_go_to_the_next_target_without_another_action(new_game):
    game = new_game(f"{FIFTH}\nweapon Dorn Axe +9 70 x2\nfight die=1,20,2", "5e")
    assert "1 attack left" in game.do("attack ogre1 die=10")["warnings"][0]
    reply = game.do("attack ogre2 die=10")
    assert (len(reply["rolls"]), reply["warnings"], hp(game)["Ogre 2"]) == (1, [], 0)


def test_one_attack_cannot_have_two_targets(new_game):
    assert "1 attack" in new_game(D20, "d20-3.5").refusal("attack Oda orc*")


def test_only_the_weapons_own_damage_is_multiplied_in_3_5(new_game):
    game = new_game(f"{D20}\nweapon Oda Pick +5 1d4+1 piercing + 1d6 fire crit=x3", "d20-3.5")
    game.do("attack Oda orc1 die=20,15,1,2,3,6")
    assert hp(game)["Orc 1"] == 20 - (2 + 3 + 4) - 6


def test_a_hit_on_the_paralyzed_is_critical_only_up_close(new_game):
    game = new_game(f"{FIFTH}\nogre* paralyzed", "5e")
    game.do("attack Kira ogre1 damage=1d6+1 die=15,2,3,3\nattack Kira ogre2 ranged damage=1d6+1 die=15,2,3")
    assert (hp(game)["Ogre 1"], hp(game)["Ogre 2"]) == (53, 56)


def test_a_save_after_a_hit_is_against_the_condition_alone(new_game):
    game = new_game(f"{FIFTH}\nweapon ogre1 Shove +9 4 save=str dc=13 inflicts=prone", "5e")
    game.do("attack ogre1 Kira die=15,20\nattack ogre1 Dorn die=15,2")
    state = game.status()["characters"]
    assert [(state[name]["hp"], state[name]["effects"]) for name in ("Kira", "Dorn")] == [(34, []), (40, ["prone"])]


def test_an_attack_off_turn_spends_the_one_reaction(new_game):
    game = new_game(f"{FIFTH}\nfight die=1,2,20", "5e")
    kira = game.seat("Kira")
    assert game.send("attack ogre1", kira)["ok"]
    assert "no reaction" in game.send("attack ogre1", kira)["error"]
    game.do("next\nnext\nnext\nnext")
    assert game.send("act reaction", kira)["ok"]


def test_the_helpless_cannot_attack(new_game):
    assert "is incapacitated" in new_game(f"{FIFTH}\nkira stunned", "5e").refusal("attack Kira ogre1")


def test_a_spell_takes_the_lowest_slot_that_is_left_and_grows_with_it(new_game):
    game = new_game(f"{FIFTH}\npool Kira slot1 1\npool Kira slot2 1\nspell Kira Zap {{10*slot}} level=1", "5e")
    game.do("cast Kira zap ogre1\ncast Kira zap ogre2")
    assert (hp(game)["Ogre 1"], hp(game)["Ogre 2"]) == (50, 40)
    assert "no 1st-level slots left" in game.refusal("cast Kira zap ogre1")


def test_a_players_blast_waits_for_the_gm_and_then_each_saves(new_game):
    game = new_game(f"{FIFTH}\nspell Kira Blast 2d6 fire save=dex dc=14 half", "5e")
    assert game.send("cast blast ogre* die=5,5", game.seat("Kira"))["rolls"] == []
    assert hp(game)["Ogre 1"] == 60
    game.do("accept die=20,1")
    assert (hp(game)["Ogre 1"], hp(game)["Ogre 2"]) == (55, 50)


def test_a_weave_lands_with_its_last_success_on_the_targets_first_named(new_game):
    game = new_game("add Teth level=4 int=3 expert=weave weave=6\nnpc Bandit x2 +0 hp=12")
    game.do("spell Teth Blaze weave cast ranks=3 circle=2 then 6 fire save=dex dc=15 half\nfight die=20,2,1")
    game.do("cast Blaze band* die=10\nnext\nnext\nnext")
    assert hp(game)["Bandit 1"] == 12
    game.do("cast Blaze die=10,1,20")
    assert (hp(game)["Bandit 1"], hp(game)["Bandit 2"]) == (6, 9)


def test_a_saved_effect_is_given_by_cast(new_game):
    game = new_game(f"{FIFTH}\nspell Kira Luck effect 1m +2 on=saves concentration\ncast Kira luck party", "5e")
    assert game.do("check Dorn wis-save 10")["rolls"][0]["modifier"] == 2
    game.do("kira stunned")
    assert game.status()["characters"]["Dorn"]["effects"] == []


def _critical_hits_among_all_rolls(game, check, power, sides):
    """The share of all the ways that the dice can fall in which the engine calls a critical hit."""
    who, whom, found = game.id_of("A"), game.id_of("B"), 0
    for faces in product(*(range(1, each + 1) for each in sides)):
        left = iter(faces)
        tx = Transaction(game.state.draft(), game.table.rules, Cup(lambda _, left=left: next(left, 1)))
        attacks.attack(tx, who, whom, check, strikes.blow_of(power), False, "", ask=False)
        found += any(deed.what == "critical" for deed in tx.deeds)
    return found


@pytest.mark.parametrize(
    ("ruleset", "setup", "sides"),
    [
        ("d20-3.5", "weapon A Edge +2 1 crit=15", (20, 20)),
        ("5e", "weapon A Edge +2 1 crit=19\neffect A lucky adv", (20, 20)),
        ("5e", "weapon A Edge +2 1\neffect A bless +1d4\nb paralyzed", (20, 20, 4)),
    ],
)
def test_the_chance_of_a_critical_hit_is_exact(new_game, ruleset, setup, sides):
    game = new_game(f"add A\nnpc B +0 ac=19 hp=99\n{setup}", ruleset)
    rules, (who, whom) = game.table.rules, game.state.characters.values()
    (power,) = arsenal.powers_of(rules, who)
    check = replace(strikes.attack_check(rules, power), defender=whom.id)
    plan = plan_check(game.state, rules, who, replace(check, target=19))
    ways = len(list(product(*map(range, sides))))
    assert criticals.chance(plan, whom, power) == Fraction(
        _critical_hits_among_all_rolls(game, check, power, sides), ways
    )


def test_a_sheets_list_needs_no_colons(new_game):
    game = new_game('npc Rat +0 weapons="Sharp Bite +3 1d6; Tail 1d2" pools="Luck 2"', "5e")
    assert "Sharp Bite  +3 to hit, 1d6" in game.text("weapon Rat")
    assert game.status()["characters"]["Rat"]["pools"] == {"Luck": 2}


def test_a_weave_lands_whatever_finishes_it(new_game):
    game = new_game("add Teth level=4 int=3 expert=weave weave=6\nnpc Bandit +0 hp=12")
    game.do("spell Teth Blaze weave cast ranks=3 circle=2 then 6 fire\ncast Teth Blaze band die=10\nwork Teth die=10")
    assert hp(game)["Bandit"] == 6
    game.do("advance 1h\ncast Teth Blaze band die=10\nfinish Blaze")
    assert hp(game)["Bandit"] == 0


def test_a_touch_attack_ignores_armor(new_game):
    game = new_game(
        "add Oda dex=14 ac=20 hp=9\nspawn Wraith\nweapon Wraith Grasp +5 1 against=touch\noda prone", "d20-3.5"
    )
    assert game.do("attack Wraith Oda grasp")["rolls"][0]["target"] == 8


def test_extra_damage_is_paid_for_on_a_hit_and_doubled_by_a_critical_one(new_game):
    game = new_game(f"{FIFTH}\npool Dorn slot1 1\nspell Dorn Divine Smite\nweapon Dorn Axe +5 1d6", "5e")
    game.do("attack Dorn ogre1 axe smite die=1\nattack Dorn ogre1 smite die=20,1,2,3,4,5,6")
    assert hp(game)["Ogre 1"] == 60 - 21
    assert "no 1st-level slots left" in game.refusal("attack Dorn ogre1 smite die=1")


def test_a_spell_that_is_kept_up_strikes_again_without_a_slot(new_game):
    game = new_game(f"{FIFTH}\npool Kira slot2 1\nspell Kira Beam {{10*slot}} level=1 concentration", "5e")
    game.do("cast Kira beam ogre1\ncast Kira beam ogre1")
    assert hp(game)["Ogre 1"] == 20


def test_a_condition_can_last_through_the_targets_turn(new_game):
    game = new_game(f"{FIFTH}\nweapon ogre2 Dread inflicts=frightened lasts=their-turn\nfight die=1,2,20\nnext", "5e")
    game.do("attack Dorn dread")
    seen = [game.status()["characters"]["Dorn"]["effects"] for _ in range(3) if game.do("next")]
    assert seen == [["frightened"], ["frightened"], []]


def test_ending_a_fight_warns_of_a_players_hit_that_still_waits(new_game):
    game = new_game(f"{FIFTH}\nfight die=20,1,1\nas Kira attack ogre1 damage=5 die=19", "5e")
    assert "still waits" in game.do("end")["warnings"][0]


@pytest.mark.parametrize(("ruleset", "dealt"), [("5e", 4), ("d20-3.5", 5)])
def test_a_penalty_to_a_weapons_damage_leaves_its_fire_whole(new_game, ruleset, dealt):
    game = new_game("add Ada\nnpc Ogre +0 ac=1 hp=30\nweapon Ada Knife +9 1d4-3 slashing + 1d6 fire", ruleset)
    assert f"typed 1+4 −3 = 2, raised to {dealt}" in game.text("attack Ada Ogre die=15,1,4")
    assert hp(game)["Ogre"] == 30 - dealt


@pytest.mark.parametrize(
    ("ruleset", "line", "ways_out"),
    [
        ("worldgate", "damage Guard 5", ['wound "Guard" light', 'set "Guard" hp=10']),
        ("worldgate", "hp Guard +5", ['heal "Guard"', 'set "Guard" hp=10']),
        ("5e", "damage Guard 5", ['set "Guard" hp=10']),
    ],
)
def test_one_without_hit_points_is_refused_with_lines_that_work(new_game, ruleset, line, ways_out):
    game = new_game("npc Guard +1", ruleset)
    game.send("wound Guard light")
    error = game.refusal(line)
    for way in ways_out:
        assert way in error
        game.do(way)
    game.do(line)


@pytest.mark.parametrize(("foe", "damage"), [("Ghoul", 1), ("Gnoll", 2)])
def test_the_undead_take_no_critical_hits(new_game, foe, damage):
    game = new_game(f"add Ada\nweapon Ada Pin +30 1\nspawn {foe} average", "d20-3.5")
    game.do(f"attack Ada {foe} die=20,20")
    struck = game.state.characters[game.id_of(foe)]
    assert struck.max_hp - struck.hp == damage


@pytest.mark.parametrize(("ruleset", "times", "fixed"), [("5e", "3+5", "+2 = 10"), ("d20-3.5", "3+5", "+4 = 12")])
def test_the_sum_of_a_critical_hit_shows_every_term(new_game, ruleset, times, fixed):
    game = new_game("add Ada\nweapon Ada Axe +30 1d8+2\nnpc Ogre +1 hp=50 ac=10", ruleset)
    assert f"typed {times} {fixed}" in game.text(f"attack Ada Ogre die=20,{'' if ruleset == '5e' else '20,'}3,5")


def test_a_grapple_ends_with_the_grappler_and_takes_all_but_a_fall_with_it(new_game):
    game = new_game(
        "add Ada hp=30 ac=1\nnpc Crab +1 hp=5\nweapon Crab Claw +9 1 inflicts=prone,poisoned,grappled", "5e"
    )
    game.do("fight\nattack Crab Ada die=10\ncrab -5")
    assert [each.name for each in game.state.characters[game.id_of("Ada")].effects] == ["prone"]


def test_an_attack_can_be_retracted_after_another_with_a_different_weapon(new_game):
    game = new_game("add Ada\nweapon Ada Pin +30 1\nweapon Ada Axe +30 5\nnpc Ogre +1 hp=50 ac=10", "5e")
    game.do("attack Ada Ogre Pin die=9\nattack Ada Ogre Axe die=9\nretract with Pin")
    assert game.status()["characters"]["Ogre"]["hp"] == 45


def test_the_gm_is_told_when_an_attack_out_of_turn_takes_no_action(new_game):
    game = new_game("add Elsa hp=9\nnpc Bandit +1 hp=99\nfight die=Elsa:2,Bandit:19", ruleset="oncewas")
    assert game.do("attack Bandit Elsa")["warnings"] == []
    assert ["not Elsa's turn" in each for each in game.do("attack Elsa Bandit")["warnings"]] == [True]
