"""Classes: what they give, that it stays right, gaining a level, and what their features do in a fight."""

import json

import pytest
from playing import character, last_roll

from session_tui.commands.offers.model import Thing
from session_tui.commands.ruleset_words import faults_in
from session_tui.game.powers import arsenal
from session_tui.game.sheets import classes
from session_tui.rules import library
from session_tui.rules.load import build, gather
from support.dialogs import Filling

DORN = "add Dorn class=fighter level=5 str=18 dex=12 con=14"
OGRE = "npc Ogre +0 hp=200 ac=10"


def pools(game, name):
    return character(game, name)["pools"]


def hit_points(game, name):
    return character(game, name)["hp"], character(game, name)["max_hp"]


def level_dialog(game, name, seat=None):
    (offer,) = game.connect(seat).menu([Thing("character", game.id_of(name))], "character.level")
    return Filling(game, offer.draft, seat)


def test_the_library_passes_as_a_gms_own_ruleset_would(write):
    book, effects = (json.loads(library.read("5e", part)) for part in ("classes", "class-effects"))
    assert build(gather(write(json.dumps({"extends": "5e", **book, "effects": effects}))), more=faults_in).classes


@pytest.mark.parametrize(
    ("words", "most", "sizes"),
    [
        ("barbarian/17", 124, {"Rage": 6}),
        ("paladin/9", 58, {"Lay On Hands": 45, "Channel Divinity": 2, "slot1": 4, "slot2": 3, "slot3": 2}),
        ("warlock/11", 58, {"Pact slot5": 3, "slot1": None}),
        ("sorcerer/20", 102, {"Sorcery Points": 20, "slot7": 2, "slot9": 1}),
        ("ranger/4,sorcerer/3", 43, {"slot1": 4, "slot2": 3, "slot3": 2, "Hit Dice": 7}),
        ("cleric/1 race=dwarf con=1", 4, {"slot1": 2}),
    ],
)
def test_the_tables(new_game, words, most, sizes):
    game = new_game(f"add Ann class={words}", "5e")
    assert character(game, "Ann")["max_hp"] == most
    assert {name: pools(game, "Ann").get(name) for name in sizes} == sizes


def test_every_spell_and_power_of_a_class_can_be_read(new_game):
    game = new_game("add Ann", "5e")
    rules, book = game.table.rules, library.classes(game.table.rules)
    for key in book.classes:
        feats = ",".join(name for name, feat in book.feats.items() if feat.of == key or key == "fighter")
        game.do(f"set Ann class={key}/20 feats={feats} force")
        who = game.state.characters[game.id_of("Ann")]
        named = {power.name for power in arsenal.powers_of(rules, who)}
        for each in classes.grants_of(rules, who):
            assert {*each.spells, *(power.name for power in each.rule.powers.values() if power.when is True)} <= named
        assert "no longer fits" not in game.text("sheet Ann")


def test_each_class_casts_with_its_own_ability_and_only_the_first_gives_saves(new_game):
    game = new_game(f"add Zed class=wizard/3,cleric/2 int=14 wis=18 cha=20\n{OGRE}", "5e")
    assert last_roll(game, 'cast Zed "fire bolt" Ogre')["modifier"] == 5
    assert last_roll(game, 'cast Zed "sacred flame" Ogre')["target"] == 15
    assert [last_roll(game, f"check Zed {save}-save")["modifier"] for save in ("int", "cha")] == [5, 5]
    game.do("set Zed casting=cha")
    assert last_roll(game, 'cast Zed "sacred flame" Ogre')["target"] == 16


def test_pact_slots_go_first_and_come_back_with_a_short_rest(new_game):
    game = new_game(f"add Zed class=warlock/1,bard/1\n{OGRE}\ncast Zed thunderwave Ogre", "5e")
    assert (pools(game, "Zed")["Pact slot1"], pools(game, "Zed")["slot1"]) == (0, 2)
    game.do("cast Zed thunderwave Ogre\nrest Zed short")
    assert (pools(game, "Zed")["Pact slot1"], pools(game, "Zed")["slot1"]) == (1, 1)


def test_hit_dice_are_spent_from_the_largest(new_game):
    game = new_game("add Ann class=wizard/1,fighter/1\ndamage Ann 11", "5e")
    text = game.text("use Ann hit dice x2")
    assert text.index("1d10") < text.index("1d6")


def test_a_typed_maximum_wins_until_it_is_cleared(new_game):
    game = new_game(f"{DORN} hp=50\ndamage Dorn 5", "5e")
    assert "max-hp" in game.do("set Dorn con=16")["warnings"][0]
    assert hit_points(game, "Dorn") == (45, 50)
    game.do("level Dorn")
    assert hit_points(game, "Dorn") == (54, 59)
    game.do("set Dorn max-hp=\nset Dorn con=14")
    assert hit_points(game, "Dorn") == (47, 52)


def test_rolled_hit_points_follow_constitution_and_survive_a_restart(new_game):
    game = new_game(f"{DORN}\nlevel Dorn die=10", "5e")
    game.reopen()
    game.do("set Dorn con=16")
    assert hit_points(game, "Dorn") == (62, 62)


def test_retracting_a_score_takes_its_hit_points_from_later_levels_too(new_game):
    game = new_game(f"{DORN}\nset Dorn con=16\ndamage Dorn 4\nlevel Dorn\nretract con=16", "5e")
    assert hit_points(game, "Dorn") == (48, 52)


def test_a_sheet_that_was_typed_gains_nothing_twice(new_game):
    sheet = "add Dorn level=5 str=18 con=14 hp=47 ac=19 race=dwarf proficient=str-save\nweapon Dorn Axe +7 1d8+4 x2"
    game = new_game(f'{sheet}\npool Dorn "Second Wind" 2\n{OGRE}\ndamage Dorn 10 poison', "5e")
    assert hit_points(game, "Dorn") == (37, 47)
    game.do("set Dorn class=fighter feats=defense\nitem Dorn Chain Mail\nwear Dorn chain\nfight total=Dorn:20,Ogre:1")
    assert (hit_points(game, "Dorn"), pools(game, "Dorn")["Second Wind"]) == ((37, 47), 2)
    assert last_roll(game, "check Dorn str-save")["modifier"] == 7
    assert last_roll(game, "attack Ogre Dorn die=2")["target"] == 19
    assert len(game.do("as Dorn attack Ogre axe")["rolls"]) == 2
    assert "no action" in game.refusal("as Dorn attack Ogre axe")


@pytest.mark.parametrize("kind", ["csv", "yaml"])
def test_a_sheet_comes_back_from_a_file_and_still_follows_its_class(new_game, tmp_path, kind):
    game = new_game(f"{DORN} feats=archery\nadd Zed class=rogue/3,wizard/2 race=drow\ndamage Zed 4", "5e")
    game.do(f'export party "{tmp_path}/party.{kind}"')
    other = new_game(f'import "{tmp_path}/party.{kind}"', "5e")
    assert [other.do(f"sheet {name}")["sheet"] for name in ("Dorn", "Zed")] == [
        game.do(f"sheet {name}")["sheet"] for name in ("Dorn", "Zed")
    ]
    other.do("set Dorn level=6")
    assert hit_points(other, "Dorn") == (52, 52)


def test_a_spreadsheet_can_write_classes_its_own_way(new_game, tmp_path):
    rows = "Name,Class,Level,HP\nAnn,Fighter 3 / Wizard 2,5,\nBo,Cleric,2,20\nCy,Artificer,4,30\n"
    (tmp_path / "party.csv").write_text(rows)
    game = new_game(f'import "{tmp_path}/party.csv"', "5e")
    assert [character(game, name)["max_hp"] for name in ("Ann", "Bo", "Cy")] == [30, 20, 30]
    assert "class" not in game.do("sheet Cy")["sheet"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set Dorn class=fighter,wizard", "each class its level"),
        ("set Dorn class=fighter/3,rogue/3 level=5", "come to 6"),
        ("set Dorn class=figter", "Fighter"),
        ("set Dorn level=21", "level 20"),
        ("set Dorn feats=thirsting-blade", "warlock level 5"),
        ("level Dorn wizard", "too low"),
        ("level Dorn str=+2 dex=+1", "2 points"),
        ("level Dorn str=+1 feats=alert", "0 points"),
        ("level Dorn hp=7", "die="),
        ("use Dorn second wind x2", "no x2"),
        ("use Dorn second wind on Ogre", "no target"),
    ],
)
def test_what_the_rules_do_not_allow_is_refused(new_game, line, cause):
    assert cause in new_game(f"{DORN}\n{OGRE}", "5e").refusal(line)


def test_a_player_proposes_a_whole_level_from_one_dialog(new_game):
    game = new_game("add Wren class=wizard level=3 int=17 con=13", "5e")
    dialog = level_dialog(game, "Wren", "Wren")
    assert "Misty Step" in dialog.options("New spells") and "Fireball" not in dialog.options("New spells")
    dialog.put("Add 1 to", "Intelligence").put("And 1 to", "Constitution").put("New spells", "Misty Step", "Web").send()
    dialog.send()
    assert len(game.state.requests) == 2 and character(game, "Wren")["level"] == 3
    game.do(game.answers_to(next(iter(game.state.requests.values())))[0].line)
    sheet = game.do("sheet Wren")["sheet"]
    assert (sheet["level"], sheet["int"], sheet["hp"]) == ("4", "18", "26") and "Web" in sheet["spells"]
    assert "level 4 by now" in game.refusal("accept")


def test_the_dialog_offers_a_feat_in_place_of_abilities(new_game):
    game = new_game(DORN, "5e")
    dialog = level_dialog(game, "Dorn").put("Ability Score Improvement", "Alert").put("Fighting Style", "Archery")
    assert "Add 1 to" not in dialog.labels()
    dialog.send()
    assert set(game.do("sheet Dorn")["sheet"]["feats"].split(",")) == {"alert", "archery"}


def test_a_level_without_classes_offers_the_ranks_that_can_rise(new_game):
    game = new_game("add Ren level=3 balance=3 bluff=2", "oncewas")
    assert "1 skill point" in game.text("level Ren")
    game.do("undo")
    level_dialog(game, "Ren").put("Balance (to 4)", "4").send()
    assert game.do("sheet Ren")["sheet"]["balance"] == "4"
    assert "7 skill points" in game.refusal("level Ren bluff=+2")


def test_sneak_attack_is_added_once_in_each_turn(new_game):
    game = new_game(f"add Kira class=rogue level=3\nitem Kira Dagger\n{OGRE}\nfight total=Kira:20,Ogre:1", "5e")
    game.do("attack Kira Ogre sneak die=1\nattack Kira Ogre sneak die=15,1,1,1")
    assert "already" in game.refusal("attack Kira Ogre sneak die=15")
    game.do("next\nattack Kira Ogre die=15,1\nuse Kira sneak die=1,1")
    assert character(game, "Ogre")["hp"] == 194


@pytest.mark.parametrize("who", ["add Kira class=rogue level=7 hp=50", "npc Kira +0 hp=50 traits=evasion"])
def test_evasion(new_game, who):
    game = new_game(f"{who}\ndamage Kira 21 save=dex dc=15 half die=20\ndamage Kira 21 save=dex dc=15 half die=1", "5e")
    assert character(game, "Kira")["hp"] == 40
    game.do("damage Kira 10 save=con dc=15 half die=20")
    assert character(game, "Kira")["hp"] == 35


def test_uncanny_dodge_and_deflect_attacks_answer_a_hit(new_game):
    game = new_game(f"add Kira class=rogue level=5 hp=50\nadd Mo class=monk level=3 dex=14 hp=50\n{OGRE}", "5e")
    game.do("react Kira uncanny always\nreact Mo deflect always\nattack Ogre Kira damage=20 die=19")
    game.do("attack Ogre Mo damage=20 die=19")
    assert character(game, "Kira")["hp"] == 40 and 36 <= character(game, "Mo")["hp"] <= 45


def test_a_surge_before_the_action_gives_a_second_one(new_game):
    game = new_game(f"{DORN}\nitem Dorn Mace\n{OGRE}\nfight total=Dorn:20,Ogre:1\nas Dorn use action surge", "5e")
    game.do("as Dorn attack Ogre die=1\n" * 4)
    assert "no action" in game.refusal("as Dorn attack Ogre die=1")


def test_masteries_and_styles_act_on_a_weapons_words(new_game):
    game = new_game(f"{DORN} feats=great-weapon-fighting\nitem Dorn Greatsword, Maul, Rapier\n{OGRE}", "5e")
    game.do("attack Dorn Ogre greatsword die=1\nattack Dorn Ogre greatsword die=19,1,2,3,4")
    assert character(game, "Ogre")["hp"] == 200 - 4 - (13 + 4)
    game.do("attack Dorn Ogre rapier die=10,1")
    assert last_roll(game, "attack Dorn Ogre greatsword die=3,12")["die"] == 12
    assert last_roll(game, "attack Dorn Ogre maul die=10,3,3,1")["target"] == 15
    assert character(game, "Ogre")["effects"] == ["prone"]
    game.do("set Dorn feats=sap\nset Ogre hp=9\nattack Dorn Ogre greatsword die=1,1")
    assert character(game, "Ogre")["hp"] == 9


def test_a_monk_needs_no_armor_and_no_strength(new_game):
    game = new_game(f"add Mo class=monk level=5 dex=18 wis=14\nitem Mo Club, Leather Armor\n{OGRE}", "5e")
    assert last_roll(game, "attack Ogre Mo die=2")["target"] == 16
    assert last_roll(game, "attack Mo Ogre club die=10,8")["modifier"] == 7
    assert character(game, "Ogre")["hp"] == 188
    game.do("wear Mo leather")
    assert [last_roll(game, "attack Ogre Mo die=2")["target"], last_roll(game, "attack Mo Ogre club")["modifier"]] == [
        15,
        3,
    ]


def test_a_paladins_first_smite_is_free(new_game):
    game = new_game(f"add Odo class=paladin level=2\nitem Odo Club\n{OGRE}\nattack Odo Ogre smite die=15", "5e")
    assert (pools(game, "Odo")["Free Divine Smite"], pools(game, "Odo")["slot1"]) == (0, 2)
    game.do("attack Odo Ogre smite die=15")
    assert pools(game, "Odo")["slot1"] == 1


def test_inspiration_waits_for_its_word(new_game):
    game = new_game("add Lia class=bard level=5 cha=16\nadd Bo\nuse Lia bardic inspiration on Bo", "5e")
    assert last_roll(game, "check Bo stealth die=10")["total"] == 10
    assert last_roll(game, "check Bo stealth inspired die=10,8")["total"] == 18
    assert character(game, "Bo")["effects"] == []
    assert last_roll(game, "check Lia stealth")["modifier"] == 1


def test_searing_does_not_end_the_turning_but_later_harm_does(new_game):
    game = new_game("add Odile class=cleric level=5\nnpc Ghoul +0 hp=50 kind=undead", "5e")
    game.do("use Odile turn undead on Ghoul die=4,1")
    assert (character(game, "Ghoul")["hp"], character(game, "Ghoul")["effects"]) == (46, ["Turned"])
    game.do("damage Ghoul 1")
    assert character(game, "Ghoul")["effects"] == []


def test_a_feature_is_used_from_its_menu(new_game):
    game = new_game("add Odo class=paladin\nadd Bo hp=1/20", "5e")
    (offer,) = game.connect("Odo").menu([Thing("character", game.id_of("Odo"))], "character.feature")
    Filling(game, offer.draft, "Odo").put("Feature", "Lay On Hands").put("How much", "4").put("On", "Bo").send()
    game.do("accept")
    assert (character(game, "Bo")["hp"], pools(game, "Odo")["Lay On Hands"]) == (5, 1)


def test_players_learn_nothing_of_an_npcs_class(new_game):
    game = new_game("add Ann\nadd Boss npc class=barbarian level=4\nlevel Boss", "5e")
    seen = json.dumps([game.status("Ann"), game.do("as Ann log")["text"]])
    assert "arbarian" not in seen and "Extra Attack" not in seen


def test_a_class_and_its_features_can_be_looked_up(new_game):
    game = new_game("", "5e")
    assert "d10" in game.text("rules fighter") and "10 at level 19" in game.text("rules sneak attack")


def test_nick_spares_the_bonus_action_once_in_a_turn(new_game):
    game = new_game(f"add Kira class=rogue\nitem Kira Dagger\n{OGRE}\nfight total=Kira:20,Ogre:1", "5e")
    game.do("as Kira attack Ogre die=1\nas Kira attack Ogre off-hand die=1\nas Kira act bonus")
    assert "no bonus action" in game.refusal("as Kira attack Ogre off-hand die=1")


def test_a_halfling_is_brave_against_fear_and_nothing_else(new_game):
    powers = "spell Ogre Roar save=wis dc=15 inflicts=frightened\nspell Ogre Song save=wis dc=15 inflicts=charmed"
    game = new_game(f"add Pip class=rogue race=halfling\n{OGRE}\n{powers}", "5e")
    assert [last_roll(game, f"cast Ogre {name} Pip die=2,19")["die"] for name in ("Roar", "Song")] == [19, 2]
