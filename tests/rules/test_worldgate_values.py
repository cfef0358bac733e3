"""Numbers from the Worldgate rules, through real commands. Pro is trained and +0 at everything."""

import pytest
from playing import character, last_roll

from session_tui.rules.load import load_shipped

RULESET = "worldgate"
MINUTE, HOUR, DAY = 60, 3600, 86_400


@pytest.fixture
def game(new_game):
    return new_game("npc Pro +0\nadd Ada", RULESET)


@pytest.mark.parametrize(
    ("words", "target", "modifier", "seconds"),
    [
        ("acrobatics squeeze 10 very-obstructed slippery unstable fast", 22, -10, 0),
        ("acrobatics escape 12 obstructed", 14, 0, 6),
        ("animal-lore handle shaken exhausted", 17, 0, 3),
        ("animal-lore push panicked", 30, 0, 3),
        ("animal-lore difficult-trick", 25, 0, 28 * DAY),
        ("animal-lore easy-purpose", 15, 0, 30 * DAY),
        ("animal-lore difficult-purpose (4)", 25, 0, 60 * DAY),
        ("animal-lore rear level=3", 13, 0, 60 * DAY),
        ("animal-lore control-mount", 25, 0, 3),
        ("animal-lore warmount", 15, 0, 0),
        ("animal-lore leap", 20, 0, 0),
        ("animal-lore soft-fall", 20, 0, 0),
        ("animal-lore spur", 20, 0, 3),
        ("animal-lore stay-in-saddle", 10, 0, 0),
        ("animal-lore cover", 20, 0, 0),
        ("athletics climb 20 corner gear", 15, 2, 0),
        ("athletics swim 10 broken", 20, 0, 0),
        ("athletics long-jump distance=2.5 standing slippery", 17, 0, 0),
        ("athletics high-jump height=0.5", 7, 0, 0),
        ("close-combat 10 nonlethal gear", 10, -3, 3),
        ("close-combat stunt", 25, 0, 6),
        ("concentrate hit dr=7", 17, 0, 0),
        ("concentrate focus 10", 10, 0, 6),
        ("con breath", 10, 0, 0),
        ("craft item price=50sp", 25, 0, DAY),
        ("craft item price=30pp ease=2", 33, 0, 25 * DAY),
        ("craft item price=5cp (2)", 10, 0, HOUR),
        ("craft repair average", 20, 0, HOUR),
        ("craft appraise exotic", 30, 0, MINUTE),
        ("craft earn", 10, 0, DAY),
        ("deceive impersonate 10 spouse other-gender other-age other-race other-size gear", 10, -33, 6),
        ("deceive feint 10 unknown-language", 10, -10, 3),
        ("deceive bluff 10 reasonable", 10, 5, 6),
        ("knowledge research obscure library=large hours=20", 30, 15, 20 * HOUR),
        ("knowledge monster-abilities level=4", 9, 0, 0),
        ("knowledge monster-skills level=4", 14, 0, 0),
        ("knowledge monster-magic level=4", 24, 0, 0),
        ("language decipher standard pages=4 damage=serious", 45, 0, 4 * MINUTE),
        ("language converse everyday", 10, 0, 0),
        ("medicine drain gear", 25, 2, MINUTE),
        ("medicine stabilize unconscious", 15, 0, 6),
        ("medicine autopsy", 20, 0, MINUTE),
        ("perceive search 10 contrast masked=completely distance=3", 10, -11, 3),
        ("perform impress nobles audience=rejecting", 40, 0, 6),
        ("persuade gather specific relation=intimate", 20, 15, 6),
        ("persuade 10 deal=horrible relation=hard", 10, -20, 6),
        ("profession impress merchants customer=dependent", 10, 0, 6),
        ("profession 10 (4)", 10, 0, 7 * DAY),
        ("ranged-combat stunt gear", 25, 2, 6),
        ("sabotage trap easy device=good", 15, 0, MINUTE),
        ("sleight-of-hand conceal 10 bulky", 10, -5, 3),
        ("sleight-of-hand tie 10 restraints", 10, 10, 6),
        ("sleight-of-hand earn", 10, 0, 86_400),
        ("sneak 10 dampening mismatched fast favorable", 10, -5, 0),
        ("survival navigate unfamiliar unnatural", 30, 0, 3),
        ("survival hazard", 15, 0, 3),
        ("weave analyze ranks=4 circle=2", 16, 0, 3),
        ("weave identify complex", 20, 0, MINUTE),
    ],
)
def test_target_modifier_and_time(game, words, target, modifier, seconds):
    roll = last_roll(game, f"check Pro {words}")
    assert (roll["target"], roll["modifier"], roll["seconds"]) == (target, modifier, seconds)


@pytest.mark.parametrize(
    ("race", "words", "modifier"),
    [
        ("arcaeli", "perform", 4),
        ("dwarf", "close-combat grapple", -4),
        ("elf", "knowledge 10", 4),
        ("human", "profession force", 4),
        ("jaegroj", "deceive", 4),
        ("jaegroj", "perceive sight", 4),
        ("tshy", "athletics swim", 4),
    ],
)
def test_races(game, race, words, modifier):
    game.do(f"set Ada race={race}")
    assert last_roll(game, f"check Ada {words}")["modifier"] == modifier


def test_armor_hinders_six_skills(game):
    game.do("set Ada armor=3")
    hindered = {
        key for key in load_shipped(RULESET).skills if last_roll(game, f"check Ada {key} force")["modifier"] == -3
    }
    assert hindered == {"acrobatics", "athletics", "close-combat", "ranged-combat", "sleight-of-hand", "sneak"}


def test_seven_skills_need_training(game):
    refused = {key for key in load_shipped(RULESET).skills if not game.send(f"check Ada {key} 15")["ok"]}
    assert refused == {
        "animal-lore",
        "craft",
        "knowledge",
        "profession",
        "sabotage",
        "sleight-of-hand",
        "weave",
    }


def test_a_wounded_animal_is_harder_to_handle(game):
    game.do("npc Mule +0")
    game.do("wound Mule serious")
    game.do("wound Mule light")
    assert last_roll(game, "check Ada animal-lore handle animal=Mule")["target"] == 13


def test_a_stunt_helps_one_intimidation_which_lasts_hours(game):
    game.do("check Ada close-combat stunt +10 die=15")
    assert last_roll(game, "check Ada persuade 10")["modifier"] == 0
    assert game.do("contest Ada persuade intimidate vs Pro die=10,10,3")["rolls"][0]["modifier"] == 5
    assert last_roll(game, "check Ada persuade intimidate 10")["modifier"] == 0
    game.do("advance 179m")
    assert character(game, "Pro")["effects"] == ["intimidated"]
    game.do("advance 1m")
    assert character(game, "Pro")["effects"] == []


def test_a_critical_wound_heals_by_weeks(game):
    game.do("set Ada con=2")
    game.do("wound Ada critical")
    game.do("check Pro medicine treat patient=Ada +2 die=20")
    assert character(game, "Ada")["wounds"][0]["seconds_left"] == (180 - 14 - 3 * 7) * DAY


def test_a_bad_day_at_work_is_no_mishap(game):
    assert last_roll(game, "check Pro craft earn die=1")["outcome"] == "failure"


def test_another_games_skill_name_finds_the_use(game):
    assert last_roll(game, "check Ada intimidate 20 die=1")["outcome"] == "mishap"
    assert last_roll(game, "check Ada forgery")["seconds"] == 10 * MINUTE
    assert last_roll(game, "check Ada disguise gear")["modifier"] == 2
