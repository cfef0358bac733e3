"""Numbers from the System Reference Document 3.5, through real commands. Pro is trained and +0 at everything."""

import pytest
from playing import character, last_roll

from session_tui.rules.load import load_shipped

RULESET = "d20-3.5"
MINUTE, DAY = 60, 86_400


@pytest.fixture
def game(new_game):
    return new_game("npc Pro +0 ac=15 hp=30\nadd Ada level=5 hp=10", RULESET)


def test_every_skill_has_its_ability(game):
    game.do("set Ada str=12 dex=14 con=16 int=18 wis=20 cha=9")
    by_bonus = {}
    for key in load_shipped(RULESET).skills:
        by_bonus.setdefault(last_roll(game, f"check Ada {key} force")["modifier"], []).append(key)
    assert {bonus: " ".join(keys) for bonus, keys in by_bonus.items()} == {
        1: "climb jump swim",
        2: "balance escape-artist hide move-silently open-lock ride sleight-of-hand tumble use-rope",
        3: "concentration",
        4: "appraise craft decipher-script disable-device forgery knowledge search spellcraft",
        5: "heal listen profession sense-motive spot survival",
        -1: "bluff diplomacy disguise gather-information handle-animal intimidate perform use-magic-device",
        0: "speak-language",
    }


@pytest.mark.parametrize(
    ("words", "target", "modifier", "seconds"),
    [
        ("appraise glass scales", 12, 4, MINUTE),
        ("balance thin very-slippery sloped fast", 27, -5, 0),
        ("climb dungeon-wall chimney slippery", 15, 0, 0),
        ("climb catch-self wall=15", 35, 0, 0),
        ("climb catch-self wall=0 on-slope", 10, 0, 0),
        ("concentration continuous dealt=9 spell=3", 17, 0, 0),
        ("concentration defensively spell=2", 17, 0, 0),
        ("craft armor ac=5 hasty improvised", 25, -2, 7 * DAY),
        ("craft composite-bow rating=3", 21, 0, 7 * DAY),
        ("diplomacy hostile rushed", 20, -10, 6),
        ("disable-device simple no-traces", 15, 0, 6),
        ("escape-artist masterwork-manacles", 35, 0, MINUTE),
        ("handle-animal push wounded non-animal", 32, 0, 6),
        ("handle-animal teach guard", 20, 0, 7 * DAY),
        ("handle-animal combat-riding upgrade", 20, 0, 21 * DAY),
        ("hide snipe 10 huge invisible", 10, -8, 3),
        ("intimidate 10 smaller=2", 10, -8, MINUTE),
        ("jump long distance=10 standing speed=20", 20, -6, 0),
        ("jump high height=3 speed=50", 12, 8, 0),
        ("knowledge monster hd=7", 17, 0, 0),
        ("listen whispering door distance=25", 22, 0, 0),
        ("open-lock average take20", 25, 0, 2 * MINUTE),
        ("ride stay-in-saddle military-saddle", 5, 2, 0),
        ("search magic-trap spell=3", 28, 0, 6),
        ("spellcraft learn spell=4 prohibited", 19, -5, 8 * 3600),
        ("swim stormy", 20, 0, 3),
        ("tumble through passed=2 obstructed fast", 31, -10, 0),
        ("use-magic-device scroll caster=9", 29, 0, 0),
        ("use-rope hook distance=35", 16, 0, 3),
        ("use-rope bind 10 silk", 10, 12, MINUTE),
    ],
)
def test_target_modifier_and_time(game, words, target, modifier, seconds):
    roll = last_roll(game, f"check Pro {words}")
    assert (roll["target"], roll["modifier"], roll["seconds"]) == (target, modifier, seconds)


@pytest.mark.parametrize(
    ("source", "helped"),
    [
        ("bluff", ["diplomacy", "intimidate", "sleight-of-hand", "disguise acting"]),
        ("craft/alchemy", ["appraise own-craft"]),
        ("decipher-script", ["use-magic-device scroll caster=1"]),
        ("escape-artist", ["use-rope bind -10"]),
        ("handle-animal", ["ride"]),
        ("jump", ["tumble"]),
        ("knowledge/arcana", ["spellcraft"]),
        ("knowledge/architecture", ["search secret-door"]),
        ("knowledge/dungeoneering", ["survival underground"]),
        ("knowledge/geography", ["survival navigate", "survival hazard"]),
        ("knowledge/local", ["gather-information"]),
        ("knowledge/nature", ["survival forage"]),
        ("knowledge/nobility", ["diplomacy"]),
        ("knowledge/planes", ["survival other-plane"]),
        ("search", ["survival track"]),
        ("sense-motive", ["diplomacy"]),
        ("spellcraft", ["use-magic-device scroll caster=1"]),
        ("survival", ["knowledge nature"]),
        ("tumble", ["balance", "jump"]),
        ("use-magic-device", ["spellcraft decipher scroll spell=1"]),
        ("use-rope", ["climb rope", "escape-artist ropes"]),
    ],
)
def test_a_synergy_begins_at_five_ranks(game, source, helped):
    for ranks, bonus in ((4, 0), (5, 2)):
        game.do(f"set Ada {source}={ranks}")
        assert [last_roll(game, f"check Ada {words} force")["modifier"] for words in helped] == [bonus] * len(helped)


@pytest.mark.parametrize(
    ("start_as", "ladder"),
    [
        (
            "hostile",
            {19: "hostile", 20: "unfriendly", 25: "indifferent", 35: "friendly", 49: "friendly", 50: "helpful"},
        ),
        ("unfriendly", {4: "hostile", 5: "unfriendly", 15: "indifferent", 25: "friendly", 40: "helpful"}),
        ("indifferent", {0: "unfriendly", 1: "indifferent", 15: "friendly", 30: "helpful"}),
        ("friendly", {0: "indifferent", 1: "friendly", 20: "helpful"}),
        ("helpful", {0: "friendly", 1: "helpful"}),
    ],
)
def test_diplomacy_gives_the_new_attitude(game, start_as, ladder):
    for total, attitude in ladder.items():
        text = game.do(f"check Ada diplomacy {start_as} {total - 10:+} die=10")["text"]
        assert any(line.endswith((f"turn {attitude}", f"stay {attitude}", f"merely {attitude}")) for line in text), text


def test_naturals_decide_attacks_and_saves_but_not_skills(game):
    game.do("set Ada attack=20 will=-9")
    assert [last_roll(game, line)["success"] for line in ("attack Ada Pro die=1", "attack Ada Pro die=2")] == [
        False,
        True,
    ]
    assert [last_roll(game, f"check Ada {what} 30 die=20")["success"] for what in ("will", "spot")] == [True, False]


def test_a_save_is_the_stat_or_else_the_ability(game):
    game.do("set Ada con=14 dex=16 fort=7")
    assert [last_roll(game, f"check Ada {save} 10")["modifier"] for save in ("fortitude", "reflex")] == [7, 3]


def test_intimidation_meets_a_level_check(game):
    game.do("set Ada wis=14")
    game.do("npc Thug +3")
    assert game.do("contest Pro intimidate vs Ada die=1,20")["rolls"][1]["modifier"] == 7
    assert game.do("contest Ada intimidate vs Thug die=1,20")["rolls"][1]["modifier"] == 3


def test_the_dying_have_one_chance_in_ten(game):
    game.do("hp Ada -12")
    game.do("effect Ada blessed +1")
    game.do("check Ada stabilize die=90")
    assert character(game, "Ada")["hp"] == -3
    game.do("check Ada stabilize die=91")
    game.do("check Ada stabilize die=1")
    assert character(game, "Ada")["hp"] == -3


def test_wages_and_takings_reach_the_purse(game):
    game.do("set Ada profession/sailor=4")
    game.do("check Ada profession earn die=13")
    game.do("check Ada perform earn die=20,4,5,6")
    assert character(game, "Ada")["purse"] == {"gp": 8, "sp": 15}


def test_a_day_of_craft_counts_in_copper(game):
    game.do("task Pot Ada craft daily typical price=3gp")
    game.do("advance 1d die=12")
    assert game.status()["tasks"]["Pot"]["progress"] == 120
