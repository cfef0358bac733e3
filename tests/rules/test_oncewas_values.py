"""Numbers from the OnceWas rules, through real commands."""

import pytest
from playing import character, last_roll

from session_tui.rules.load import load_shipped

RULESET = "oncewas"
SCORES = {"str": 3, "dex": 5, "con": 8, "int": 13, "wis": 17, "cha": 18}
SKILLS = {
    ("str", -3): {"climb": 12, "jump": 10, "swim": 10},
    ("dex", -2): {
        **{"balance": 15, "brawling": 10, "escape-artist": 15, "ride": 10},
        **{"rope-use": 10, "sleight-of-hand": 15, "tumble": 15},
    },
    ("con", -1): {"endurance": 10, "labor": 13},
    ("int", 1): {
        **{"alchemy": 13, "appraise": 10, "craft": 15, "decipher": 19, "engineering": 15, "forgery": 15},
        **{"geography": 13, "history": 13, "investigation": 15, "magic-lore": 15, "poison": 15, "sail": 15},
    },
    ("wis", 2): {
        **{"heal": 10, "hunting": 13, "perception": 13, "profession": 10, "religion": 13},
        **{"sense-motive": 13, "spot": 10, "survival": 15, "tracking": 15},
    },
    ("cha", 3): {
        **{"animal-handling": 10, "bluff": 15, "diplomacy": 10, "disguise": 15, "inside-knowledge": 13},
        **{"intimidate": 10, "leadership": 10, "perform": 13, "soldier": 13},
    },
}


@pytest.fixture
def game(new_game):
    return new_game("add Ada level=3 hp=8\nnpc Pro +0", RULESET)


def test_every_skill_has_its_ability_and_dc(game):
    game.do("set Ada " + " ".join(f"{ability}={score}" for ability, score in SCORES.items()))
    rolls = {key: last_roll(game, f"check Ada {key} die=20") for key in load_shipped(RULESET).skills}
    expected = {key: (bonus, dc) for (_, bonus), skills in SKILLS.items() for key, dc in skills.items()}
    assert {key: (roll["modifier"], roll["target"]) for key, roll in rolls.items()} == expected
    assert len(expected) == 42


@pytest.mark.parametrize(
    ("words", "target", "modifier", "seconds"),
    [
        ("animal-handling handle wounded frightened", 12, 0, 0),
        ("animal-handling push wounded", 17, 0, 0),
        ("animal-handling teach", 10, 0, 7 * 86_400),
        ("disguise suspicious", 15, -5, 0),
        ("forgery generic", 15, 4, 60),
        ("spot lips distance=19", 15, -1, 60),
        ("tumble entertain", 13, 0, 0),
        ("listen", 13, 0, 0),
    ],
)
def test_target_modifier_and_time(game, words, target, modifier, seconds):
    roll = last_roll(game, f"check Ada {words}")
    assert (roll["target"], roll["modifier"], roll["seconds"]) == (target, modifier, seconds)


def test_a_long_forgery_takes_a_die_a_page(game):
    assert last_roll(game, "check Ada forgery pages=3 die=4,4,4,4")["seconds"] == 12 * 60


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ("1,1", "attack"),
        ("1,2", "unfavorable"),
        ("3,4", "unfavorable"),
        ("4,4", "favorable"),
        ("5,6", "favorable"),
        ("6,6", "very-favorable"),
    ],
)
def test_reactions(game, dice, outcome):
    assert last_roll(game, f"check Ada diplomacy reaction die={dice}")["outcome"] == outcome


def test_leadership_counts_only_after_a_success(game):
    game.do("set Ada leadership=2")
    assert [last_roll(game, f"check Ada leadership reaction die={die},3,3")["total"] for die in (8, 7)] == [8, 6]


def test_a_failed_appraisal_rolls_the_guess(game):
    assert "120%" in game.text("check Ada appraise die=1,4,5")


def test_a_failure_to_decipher_is_followed_in_secret_at_the_same_dc(game):
    assert [roll["target"] for roll in game.do("check Ada decipher 12 die=1,1")["rolls"]] == [12, 12]
    assert "false conclusion" in game.text("log")
    assert "conclusion" not in game.text("as Ada log")


def test_first_aid_needs_a_rank_and_a_dying_patient(game):
    assert not game.send("check Ada heal patient=Pro")["ok"]
    game.do("hp Ada -18")
    game.do("check Pro heal patient=Ada die=20")
    game.do("check Pro heal patient=Ada die=20")
    assert character(game, "Ada")["hp"] == -9


def test_endurance_ends_in_rest_for_three_times_the_work(game):
    game.do("check Ada endurance die=20")
    game.do("check Ada endurance die=20")
    game.do("check Ada endurance die=1")
    game.do("advance 5h59m")
    assert character(game, "Ada")["effects"] == ["collapsed"]
    game.do("advance 1m")
    assert character(game, "Ada")["effects"] == []
    assert last_roll(game, "check Ada endurance")["modifier"] == 0


def test_intimidation_lasts_in_turns_of_ten_minutes(game):
    game.do("contest Ada intimidate vs Pro die=20,1,2")
    game.do("advance 19m")
    assert character(game, "Pro")["effects"] == ["intimidated"]
    game.do("advance 1m")
    assert character(game, "Pro")["effects"] == ["unfavorable"]
