"""Damage and what follows from it: resistance, conditions, concentration, dying, rests and experience."""

import pytest

FIFTH = """
add Kira level=5 dex=18 con=14 hp=38 ac=15
add Dorn level=5 con=16 hp=44 ac=18
npc Ogre x2 +0 ac=11 hp=60 xp=450
"""


@pytest.fixture
def game(new_game):
    return new_game(FIFTH, "5e")


def of(game, name):
    return game.status()["characters"][name]


@pytest.mark.parametrize(
    ("ruleset", "defence", "line", "taken"),
    [
        ("5e", "resists=fire", "damage X 9 fire + 4 cold", 8),
        ("5e", "resists=fire vulnerable=fire", "damage X 23 fire", 22),
        ("5e", "resists=fire", "damage X 27 fire save=dex dc=1 half die=10", 6),
        ("5e", "immune=force", "damage X 9 force", 0),
        ("5e", "immune=fire", "hp X -9", 9),
        ("d20-3.5", "resists=fire:10", "damage X 12 fire", 2),
        ("d20-3.5", "vulnerable=fire", "damage X 9 fire", 13),
        ("d20-3.5", "reduction=5/silver", "damage X 8 slashing + 3 fire", 6),
        ("d20-3.5", "reduction=5/silver", "damage X 8 slashing silver", 8),
        ("d20-3.5", "reduction=5/silver+good", "attack A X damage=8 silver die=19", 3),
        ("d20-3.5", "reduction=5/silver/bludgeoning", "attack A X damage=8 bludgeoning die=19", 8),
        ("d20-3.5", "reduction=5", "damage X 8", 8),
    ],
)
def test_what_gets_through(new_game, ruleset, defence, line, taken):
    game = new_game(f"add A\nnpc X +0 ac=5 hp=50 {defence}\n{line}", ruleset)
    assert of(game, "X")["hp"] == 50 - taken


def test_temporary_hit_points_keep_the_higher_number_and_go_first(game):
    game.do("hp Kira temp=6\nhp Kira temp=4\nhp Kira -4")
    assert (of(game, "Kira")["hp"], of(game, "Kira")["temp_hp"]) == (38, 2)


def test_a_blast_can_ask_players_and_is_one_undo(game):
    before = game.state
    game.do("damage party,ogre1 20 fire save=dex dc=15 half ask")
    assert [each["who"] for each in game.status()["requests"]] == ["Kira", "Dorn"]
    assert "15" not in str(game.status("Kira")["requests"])
    assert game.send("answer die=11", game.seat("Kira"))["ok"]
    assert of(game, "Kira")["hp"] == 28
    game.do("undo\nundo")
    assert game.state == before


def test_legendary_resistance_is_the_gms_choice(game):
    game.do('pool ogre1 "Legendary Resistance" 1\ndamage ogre1 20 fire save=dex dc=30 half')
    assert of(game, "Ogre 1")["hp"] == 60
    assert game.status("Kira")["requests"] == []
    game.do("drop request ogre1\ndamage ogre1 20 fire save=dex dc=30 half\nanswer\ndamage ogre1 2 fire save=dex dc=30")
    assert (of(game, "Ogre 1")["hp"], of(game, "Ogre 1")["pools"]) == (60 - 20 - 10 - 2, {"Legendary Resistance": 0})


def test_the_paralyzed_fail_a_dex_save_whatever_they_roll(game):
    assert not game.do("kira paralyzed\ncheck Kira dex-save 2 die=20")["rolls"][0]["success"]
    assert game.do("odds Kira dex-save 2")["odds"]["success"] == 0


def test_a_typed_modifier_replaces_a_conditions_own(new_game):
    game = new_game("add A\nadd B\neffect A shaken -1\nb shaken\nb frightened", "d20-3.5")
    assert [roll["modifier"] for roll in game.do("check party will 10")["rolls"]] == [-1, -2]


def test_a_save_ends_an_effect_as_the_turn_ends(game):
    game.do("fight die=1,2,20\neffect ogre1 stunned save=con dc=12\nnext die=11")
    assert of(game, "Ogre 1")["effects"] == ["stunned"]
    game.do("next\nnext\nnext\nnext die=12")
    assert of(game, "Ogre 1")["effects"] == []


def test_what_a_turn_brings_comes_once_though_it_is_delayed(game):
    game.do("effect ogre1 acid damage=5 acid\nfight die=1,2,20\ndelay\ngo ogre1")
    assert of(game, "Ogre 1")["hp"] == 55


def test_the_gm_is_briefed_as_a_turn_begins(game):
    game.do('set ogre1 tactics="flees at half" traits="Pack Tactics"\nweapon ogre1 Roar 5 save=con dc=9 recharge=5')
    game.do("ogre1 prone\nfight die=1,2,20\nattack Kira roar\nnext\nnext\nnext")
    assert "Roar recharges" in game.text("next die=5")
    briefing = "\n".join(game.connect().view().backstage.briefing)
    assert all(each in briefing for each in ("flees at half", "prone: ", "Pack Tactics: ", "Roar is ready"))
    assert "flees" not in str(game.connect("Kira").view())


def test_concentrating_on_something_new_ends_the_old(game):
    game.do("effect party bless +1d4 by=Kira concentration\neffect ogre1 slowed by=Kira concentration")
    assert (of(game, "Dorn")["effects"], of(game, "Ogre 1")["effects"]) == ([], ["slowed"])


def test_what_is_sustained_ends_with_whoever_sustains_it(game):
    game.do("effect Kira grappled by=ogre1\neffect Dorn grappled by=ogre2\nhp ogre1 -60\nremove ogre2")
    assert of(game, "Kira")["effects"] == of(game, "Dorn")["effects"] == []


@pytest.mark.parametrize(
    ("lines", "health", "hp"),
    [
        ("hp Kira -76", "dead", 0),
        ("hp Kira -75", "dying", 0),
        ("hp Kira -38\nhp Kira -1\nhp Kira -1\nhp Kira -1", "dead", 0),
        ("hp Kira -38\nhp Kira -1\nattack ogre1 Kira damage=1 die=19,19", "dead", 0),
        ("hp Kira -38\nkira death-save die=20", "near death", 1),
        ("hp Kira -38\nkira death-save die=10\nkira death-save die=10\nkira death-save die=10", "stable", 0),
        ("hp Kira -38\ndorn medicine stabilize patient=Kira die=15\nhp Kira -1", "dying", 0),
        ("hp Kira -38\ndorn medicine stabilize patient=Kira die=15\nadvance 4h", "near death", 1),
        ("hp Kira -38\nkira death-save die=1\nheal Kira 2\nhp Kira -2\nkira death-save die=1", "dying", 0),
        ("hp Kira -76\nheal Kira 5", "dead", 0),
        ("hp Kira -76\nhp Kira 5", "near death", 5),
        ("effect Kira exhaustion 5\nkira exhaustion", "dead", 0),
    ],
)
def test_dying_in_5e(game, lines, health, hp):
    game.do(lines)
    assert (of(game, "Kira")["health"], of(game, "Kira")["hp"]) == (health, hp)


def test_a_death_save_is_asked_for_as_the_turn_begins(game):
    game.do("hp Kira -38\nfight die=20,20,1,1")
    game.do("go Kira" if game.status()["fight"]["turn"] != "Kira" else "status")
    assert [each["text"] for each in game.status()["requests"]] == ["Kira: roll Death save"]


def test_a_short_rest_refills_less_than_a_long_one(game):
    game.do("pool Kira Ki 2 per=short\npool Kira Rage 2 per=day\npool Kira Wand 2\neffect Kira exhaustion 2")
    game.do("use Kira Ki\nuse Kira Rage\nuse Kira Wand\nhp Kira -20\nuse Kira hit-dice die=5\nrest party short")
    assert (of(game, "Kira")["hp"], of(game, "Kira")["pools"]) == (25, {"Hit Dice": 4, "Ki": 2, "Rage": 1, "Wand": 1})
    game.do("rest party long")
    assert (of(game, "Kira")["hp"], of(game, "Kira")["pools"]) == (38, {"Hit Dice": 5, "Ki": 2, "Rage": 2, "Wand": 1})
    assert of(game, "Kira")["effects"] == ["exhaustion 1"]


def test_a_rest_that_is_cut_short_gives_nothing(game):
    reply = game.do("hp Kira -20\nremind 2h Wolves\nrest party long")
    assert "cut short" in reply["warnings"][-1]
    assert (of(game, "Kira")["hp"], game.status()["clock"]) == (18, 7200)


def test_experience_is_counted_and_says_who_can_level_up(game):
    assert "xp party 450" in game.text("fight\nhp ogre* -60\nend")
    assert "can rise" not in game.text("xp party 450")
    assert "Kira can rise to level 6" in game.text("xp party 14,100 shared")


def test_copies_share_their_initiative_in_5e_and_the_surprised_have_disadvantage(game):
    game.do("fight surprised=Kira die=20,1,9,12")
    assert list(game.connect().view().backstage.initiative.values()) == [5, 9, 12, 12]


def test_the_surprised_lose_their_first_turn(new_game):
    game = new_game("add A\nnpc B +0\nfight surprised=B die=1,20")
    assert [game.status()["fight"]["turn"], game.do("next") and game.status()["fight"]["turn"]] == ["A", "B"]


def own_rules(tmp_path, text):
    (tmp_path / "own.yaml").write_text(text, encoding="utf-8")
    return str(tmp_path / "own.yaml")


def test_initiative_can_be_rolled_each_round(new_game, tmp_path):
    game = new_game("add A\nadd B", own_rules(tmp_path, "extends: oncewas\ninitiative: {each-round: true}"))
    game.do("fight die=20,1")
    orders = {tuple(game.status()["fight"]["order"]) for _ in range(12) if game.do("next\nnext")}
    assert orders == {("A", "B"), ("B", "A")}
    assert game.status()["fight"]["round"] == 13


def test_rules_that_set_each_other_off_come_to_an_end(new_game, tmp_path):
    rules = """
extends: 5e
conditions:
  tick: {at: {gained: [{do: effect, name: tock}], harmed: [{do: hp, amount: "-1"}, {do: effect, name: tock}]}}
  tock: {at: {gained: [{do: effect, name: tick}, {do: hp, amount: "-1"}]}}
"""
    game = new_game("add A hp=50\na tick", own_rules(tmp_path, rules))
    assert of(game, "A")["hp"] == 48


def test_a_players_hit_die_is_a_proposal_and_the_dying_have_none(game):
    kira = game.seat("Kira")
    game.do("hp Kira -30")
    assert game.send("use hit-dice 2", kira)["ok"]
    assert (of(game, "Kira")["hp"], len(game.status()["requests"])) == (8, 1)
    game.do("hp Kira -8\nkira death-save die=1")
    assert "cannot act" in game.send("use hit-dice", kira)["error"]
    assert of(game, "Kira")["pools"]["Death Failures"] == 2


def test_hit_points_with_their_maximum_are_not_a_division(game):
    assert "set WHO hp=12/20" in game.refusal("hp Kira 12/20")


@pytest.mark.parametrize("save", [1, 20])
def test_casting_ends_the_spell_that_was_concentrated_on_however_the_save_goes(game, save):
    game.do(f"set Kira wis=18\ncast Kira bless Dorn\ncast Kira hold person ogre1 die={save}")
    assert not game.state.characters[game.id_of("Dorn")].effects


def test_a_spell_that_is_cast_anew_lets_its_first_target_go(game):
    game.do("cast Kira hold person ogre1 die=1\ncast Kira hold person ogre2 die=1")
    assert [who.name for who in game.state.characters.values() if who.effects] == ["Ogre 2"]


def test_a_typed_armor_class_is_marked_for_the_gm_alone(game):
    assert "vs AC 18 (typed in place of Ogre 1's 11)" in game.text("attack Kira ogre1 18 die=9")
    seen = game.text("as Kira log")
    assert "Kira misses Ogre 1" in seen and "in place of" not in seen


def test_one_typed_die_of_two_is_pointed_out(game):
    assert "To give both, write die=20,N" in game.do("check Kira stealth dis die=20")["warnings"][0]
    assert not game.do("check Kira stealth dis die=20,3")["warnings"]


def test_the_dying_get_no_rest(new_game):
    reply = new_game("add Pim hp=5\nadd Oda hp=5\nhp Pim -7", "d20-3.5").do("rest party")
    assert "Pim rests" not in reply["text"] and "Oda rests" in reply["text"]
    assert any("Pim is dying" in warning for warning in reply["warnings"])


def test_experience_is_counted_without_a_table_of_levels(new_game):
    reply = new_game("add Oda level=2", "d20-3.5").do("xp party 150\nxp party 9000")
    assert (reply["text"], reply["warnings"]) == (["Oda gains 9,000 XP (150 → 9,150)"], [])


def test_a_fights_outcome_names_each_once_and_remembers_who_was_raised(game):
    game.do("npc Miller +0 hp=4\nfight\nhp Kira -38\nhp Kira +5\nhp ogre* -60")
    assert "A fight of 1 round: Kira and Ogre ×2 fell. Left standing: Miller" in game.text("end")


def test_a_fall_that_was_retracted_is_not_in_the_outcome(game):
    game.do("fight\nhp Kira -38\nhp Dorn -1\nretract 38 damage")
    assert "nobody fell" in game.text("end")


def test_retracting_a_plain_action_points_to_undo(game):
    game.do("fight\nact bonus hides")
    assert "only undo gives back" in game.refusal("retract hides")


def test_healing_does_not_raise_someone_whose_hit_points_have_killed_them(new_game):
    game = new_game("add A hp=12\nadd B hp=12\nhp A -5\nhp B -25", "d20-3.5")
    assert "B is dead" in game.do("heal A,B 8")["warnings"][0]
    assert (of(game, "A")["hp"], of(game, "B")["hp"]) == (12, -13)


def test_a_bonus_to_damage_can_wait_for_a_melee_attack(new_game, tmp_path):
    rules = "extends: 5e\nconditions: {raging: {modifiers: [{to: [damage], add: 2, word: melee}]}}"
    game = new_game("add A\nnpc Ogre +0 ac=1 hp=50\na raging", own_rules(tmp_path, rules))
    game.do("weapon A Axe +0 5 slashing\nweapon A Bow +0 5 piercing ranged")
    game.do("attack A Ogre axe die=10\nattack A Ogre bow die=10")
    assert of(game, "Ogre")["hp"] == 50 - 7 - 5


def test_pay_that_comes_of_no_roll_names_no_skill(new_game, tmp_path):
    rules = 'extends: 5e\nrests: {short: {then: [{do: earn, coin: gp, dice: "3"}]}}'
    assert "A gets 3 gp (0 → 3 gp)" in new_game("add A", own_rules(tmp_path, rules)).text("rest A short")


def test_the_gm_is_reminded_to_reveal_a_hidden_attacker(new_game):
    game = new_game("add A ac=10 hp=9\nnpc Lurker +0 hidden", "d20-3.5")
    assert any("reveal" in each for each in game.do("attack Lurker A die=2")["warnings"])


def test_a_death_save_that_waits_goes_when_they_are_healed(new_game):
    game = new_game("add Ada hp=9\nadd Wren hp=9\nfight die=20,1\nwren -9\nnext", "5e")
    assert game.status()["requests"]
    game.do("wren +3")
    assert game.status()["requests"] == []


@pytest.mark.parametrize(("ruleset", "is_stable"), [("d20-3.5", True), ("oncewas", False)])
def test_healing_stabilizes_where_the_rules_say_so(new_game, ruleset, is_stable):
    game = new_game("add Oda hp=9\noda -12\noda +1", ruleset)
    assert game.state.characters[game.id_of("Oda")].stable == is_stable


@pytest.mark.parametrize(
    ("ruleset", "sheet", "raising"),
    [
        ("worldgate", "", "up Isa"),
        ("5e", "hp=18", "hp Isa 1"),
        ("d20-3.5", "hp=18", "hp Isa 1"),
        ("oncewas", "hp=9", "hp Isa 1"),
    ],
)
def test_a_hero_can_be_marked_as_dead_and_brought_back(new_game, ruleset, sheet, raising):
    game = new_game(f"add Isa {sheet}\nadd Bo", ruleset=ruleset)
    assert "down Isa dead" in game.refusal("Isa dies")
    game.do("down Isa dead\nxp party 10")
    people = game.status()["characters"]
    assert (people["Isa"]["health"], people["Isa"]["xp"], people["Bo"]["xp"]) == ("dead", 0, 10)
    game.do(f"{raising}\nxp party 10")
    assert game.status()["characters"]["Isa"]["xp"] == 10
