"""What features can do, whatever carries them, and that all they give ends with its source."""

import pytest
from playing import character, last_roll

PARTY = "add Ann hp=20 ac=10\nnpc Orc +0 hp=50 ac=10\nnpc Crab +0 hp=9 ac=10\n"


@pytest.fixture
def own(new_game, write):
    return lambda text, script="", base="5e": new_game(PARTY + script, str(write(f"extends: {base}\n{text}")))


RULE = "{modifiers: [{to: [athletics], add: 3}], resists: [fire], pools: {sparks: {size: 2}}}"


@pytest.mark.parametrize(
    ("section", "giving", "taking"),
    [
        ("races", "set Ann race=gift", "set Ann race=none"),
        ("traits", "set Ann traits=gift", "set Ann traits="),
        ("conditions", "ann gift", "clear Ann gift"),
        ("effects", "effect Ann gift 1h", "advance 1h"),
        ("goods", "item Ann gift", "give Ann Orc gift"),
    ],
)
def test_every_source_carries_the_same_parts(own, section, giving, taking):
    game = own(f"{section}: {{gift: {RULE}}}", f"{giving}\ndamage Ann 4 fire")
    ann = character(game, "Ann")
    assert (last_roll(game, "ann athletics 10")["modifier"], ann["hp"], ann["pools"]["Sparks"]) == (3, 18, 2)
    game.do(f"{taking}\ndamage Ann 4 fire")
    ann = character(game, "Ann")
    assert (last_roll(game, "ann athletics 10")["modifier"], ann["hp"], "Sparks" in ann["pools"]) == (0, 14, False)


def test_one_save_ends_all_of_one_spell(own):
    game = own("", "spell Ann Daze save=wis-save dc=15 inflicts=blinded,deafened lasts=save\nfight die=20,10,1")
    game.do("cast Ann Daze Orc die=1\nnext")
    assert len(game.do("next die=20")["rolls"]) == 1
    assert character(game, "Orc")["effects"] == []


def test_one_who_is_spared_the_first_condition_still_takes_the_rest_but_not_of_a_hold(own):
    game = own("", "set Orc immune=blinded,grappled\nweapon Ann Net +30 1 inflicts=restrained,grappled")
    game.do("attack Ann Orc net die=9\nweapon Ann Dust +30 1 inflicts=blinded,deafened\nattack Ann Orc dust die=9")
    assert character(game, "Orc")["effects"] == ["deafened"]


def test_a_second_hold_outlasts_the_first(own):
    game = own(
        "", "weapon Orc,Crab Grab +30 1 inflicts=grappled,restrained\nattack Orc Ann die=9\nattack Crab Ann die=9"
    )
    game.do("crab -9")
    assert character(game, "Ann")["effects"] == ["grappled", "restrained"]


@pytest.mark.parametrize("giving", ["effect Ann helped adv on=attack once", "effect Orc open adv on=attackers once"])
def test_advantage_for_one_roll(own, giving):
    game = own("", f"{giving}\nann athletics 10")
    assert last_roll(game, "attack Ann Orc damage=1 die=3,17")["die"] == 17
    assert character(game, "Ann")["effects"] == character(game, "Orc")["effects"] == []


def test_a_typed_effect_resists(own):
    game = own("", "effect Ann warded 1h resists=fire,cold\ndamage Ann 9 cold\ndamage Ann 2 acid")
    assert character(game, "Ann")["hp"] == 14


def test_a_maximum_that_falls_takes_only_what_is_above_it(own):
    game = own("", "item Ann Amulet +5 on=max-hp\nann -3\ngive Ann Orc amulet")
    assert [(each["hp"], each["max_hp"]) for each in (character(game, "Ann"), character(game, "Orc"))] == [
        (20, 20),
        (55, 55),
    ]
    game.do("effect Ann aided +5 on=max-hp\nann -12\nclear Ann aided")
    assert (character(game, "Ann")["hp"], character(game, "Ann")["max_hp"]) == (13, 20)
    assert "cannot be secret" in game.refusal("effect Ann aided +5 on=max-hp secret")


def test_a_weapons_bonus_and_damage_count_only_with_it(own):
    game = own("", "item Ann Longsword +2 on=attack,damage\nitem Ann Club\nitem Ann Luckstone +1 on=attack")
    modifiers = [last_roll(game, f"attack Ann Orc {name} die=15,1")["modifier"] for name in ("longsword", "club")]
    assert (modifiers, character(game, "Orc")["hp"]) == ([5, 3], 46)


def test_a_mark_helps_only_whoever_set_it(own):
    marked = "effects: {marked: {personal: true, modifiers: [{to: [damage-taken], add: 5, when: other.source}]}}"
    game = own(marked, "spell Ann Mark inflicts=marked\ncast Ann Mark Orc")
    game.do("attack Ann Orc damage=1 die=15\nattack Crab Orc damage=1 die=15")
    assert character(game, "Orc")["hp"] == 43


def test_a_formula_reads_the_date_a_pool_and_a_condition(own):
    rule = "{to: [stealth], add: pool.hit_dice + 10 * value.exhaustion, when: date.hour < 6}"
    game = own(f"everyone: {{modifiers: [{rule}]}}", "ann exhaustion 2")
    assert last_roll(game, "ann stealth 10")["modifier"] == 1 + 20 - 4
    assert last_roll(game, "advance 7h\nann stealth 10")["modifier"] == -4


def test_a_base_replaces_the_default_until_a_total_is_typed(own):
    game = own("traits: {hide: {modifiers: [{to: [ac], base: 13 + con}]}}", "set Ann ac= con=14 traits=hide")
    assert last_roll(game, "attack Orc Ann die=2")["target"] == 15
    assert last_roll(game, "set Ann ac=11\nattack Orc Ann die=2")["target"] == 11


def test_moments_of_an_attack_reach_the_other_side(own):
    game = own("traits: {thorny: {at: {is-hit: [{do: hp, who: opponent, amount: '-3'}]}}}", "set Orc traits=thorny")
    game.do("attack Ann Orc damage=1 die=2\nattack Ann Orc damage=1 die=15")
    assert character(game, "Ann")["hp"] == 17


def test_an_effect_that_runs_its_course_can_call_for_a_save(own):
    ends = "[{do: check, when: expired, check: con-save, target: 10}, {do: hp, when: not passed, amount: '-4'}]"
    game = own(f"effects: {{venom: {{at: {{ends: {ends}}}}}}}", "effect Ann,Orc,Crab venom 1m\nclear Crab venom")
    game.do("advance 1m die=1,20")
    assert [character(game, name)["hp"] for name in ("Ann", "Orc", "Crab")] == [16, 50, 9]


def test_a_power_is_refused_without_its_things_or_coins(own):
    then = "[{do: item, name: Candle, amount: -1}, {do: earn, coin: gp, dice: '-2'}, {do: temp-hp, amount: '5'}]"
    game = own(f"everyone: {{powers: {{vigil: {{then: {then}}}}}}}")
    assert "lacks Candle" in game.refusal("cast Ann vigil")
    game.do("item Ann Candle")
    assert "cannot pay 2 gp" in game.refusal("cast Ann vigil")
    game.do("pay Ann 3gp\ncast Ann vigil")
    ann = character(game, "Ann")
    assert (ann["items"], ann["worth"], ann["temp_hp"]) == ({}, 100, 5)


def test_a_consequence_sees_those_before_it_even_in_a_proposal(own):
    then = "[{do: hp, amount: '-15'}, {do: effect, when: hp < 10, name: dizzy}]"
    game = own(f"checks: {{strain: {{target: 0, outcomes: {{success: {{then: {then}}}}}}}}}", "as Ann strain")
    assert character(game, "Ann")["hp"] == 20
    game.do("accept")
    assert (character(game, "Ann")["hp"], character(game, "Ann")["effects"]) == (5, ["dizzy"])


def test_a_secret_condition_forbids_nothing_that_a_player_could_notice(own):
    game = own("conditions: {cursed: {modifiers: [{to: [arcana], forbids: It is cursed.}]}}", "ann cursed secret")
    game.do("as Ann arcana\nann cursed openly")
    assert "It is cursed" in game.refusal("as Ann arcana")


def test_a_hit_can_do_damage_by_its_degree(own):
    game = own("checks: {melee-attack: {outcomes: {success: {damage: 1 / 2}, solid: {beat-by: 5}}}}")
    game.do("attack Ann Orc damage=10 die=9\nattack Ann Orc damage=10 die=14")
    assert character(game, "Orc")["hp"] == 35


UNDER = """
name: Percent
abilities: {names: {pow: Power}, lowest: 0, highest: 99}
actions: {kinds: {act: {seconds: 6}}, turns: [[act]]}
circumstances: {hard: {target-times: 1 / 2}, dark: {target: 10}}
skills:
  spot: {abilities: [], dice: d100, under: true, target: 25, naturals: true, outcomes: {keen: {beat-by: 30}}}
"""


@pytest.mark.parametrize(
    ("words", "target", "outcome"),
    [
        ("die=45", 45, "success"),
        ("die=46", 45, "failure"),
        ("die=15", 45, "keen"),
        ("hard die=23", 22, "failure"),
        ("dark +5 die=40", 40, "success"),
        ("adv die=90,30", 45, "success"),
        ("200 die=100", 220, "failure"),
    ],
)
def test_a_roll_under_a_number(new_game, write, words, target, outcome):
    roll = last_roll(new_game("add Ann spot=20", str(write(UNDER))), f"ann spot {words}")
    assert (roll["target"], roll["outcome"], roll["margin"]) == (target, outcome, target - roll["die"])


def test_rolling_under_has_exact_odds_contests_and_secrets(new_game, write):
    game = new_game("add Ann spot=20\nadd Bo spot=60\neffect Ann jinx -5 secret", str(write(UNDER)))
    assert "85%" in game.text("odds Bo spot")
    assert game.do("contest Ann spot vs Bo spot die=30,60")["winner"] == "Bo"
    assert "Ann · Spot 43 vs 45 or under: fails" in game.text("as Ann spot die=43")


@pytest.mark.parametrize(
    ("modifier", "line"),
    [
        ("{to: [dex-save], evades: true}", "damage Ann 8 save=dex dc=15 half die=20"),
        ("{to: [damage-face], base: 3}", "weapon Ann Axe +9 1d8\nattack Ann Orc axe die=15,1"),
    ],
)
def test_a_secret_feature_that_changes_damage_is_not_named_to_its_player(own, modifier, line):
    game = own(f"effects: {{boon: {{modifiers: [{modifier}]}}}}", "effect Ann boon secret")
    assert "boon" in game.text(line).lower()
    assert "boon" not in game.text("as Ann log").lower()
