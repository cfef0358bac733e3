"""The one source of modifiers: what each can be aimed at, and how they stack."""

from fractions import Fraction

import pytest

ANA = "add Ana level=4 str=14 dex=12 hp=20 climb=3 attack=4 will=2\nnpc Orc +0 ac=13 hp=30"


@pytest.fixture
def game(new_game):
    return new_game(ANA, "d20-3.5")


def modifier(game, words):
    return game.do(f"odds {words}")["odds"]["modifier"]


def armor_class(game, who):
    return game.do(f"attack Orc {who} die=2")["rolls"][0]["target"]


@pytest.mark.parametrize(
    ("aim", "climb", "will", "attack", "ac"),
    [
        ("", 9, 6, 8, 11),
        ("on=ac", 5, 2, 4, 15),
        ("on=str", 7, 2, 6, 11),
        ("on=dex", 5, 2, 4, 13),
        ("on=str-checks", 5, 2, 4, 11),
        ("on=saves", 5, 6, 4, 11),
        ("on=skills,attack", 9, 2, 8, 11),
        ('on="armor class",climb', 9, 2, 4, 15),
    ],
)
def test_an_effect_reaches_what_it_is_aimed_at_and_nothing_else(game, aim, climb, will, attack, ac):
    game.do(f"effect Ana boon +4 {aim}")
    found = [modifier(game, f"Ana {check} 10") for check in ("climb", "will", "melee-attack")]
    assert [*found, armor_class(game, "Ana")] == [climb, will, attack, ac]


def test_an_ability_changes_an_npcs_stated_totals_and_the_sheet_shows_it(game):
    game.do("effect Orc,Ana mighty +4 on=str")
    assert modifier(game, "Orc climb 10") == 2
    assert "Str 18 (+4)" in game.text("sheet Ana")
    assert game.do("sheet Ana")["sheet"]["str"] == "14"


def test_damage_and_attackers_can_be_aimed_at(game):
    game.do("effect Ana rage +2 on=damage\neffect Orc blurred -3 on=attackers")
    assert game.do("attack Ana Orc 1d8 die=12,5")["rolls"][0]["modifier"] == 1
    assert game.status()["characters"]["Orc"]["hp"] == 23
    assert game.do("as Ana attack Orc die=12")["rolls"][0]["modifier"] == 4


def test_bonus_dice_and_advantage_are_rolled_and_shown(game):
    game.do("effect Ana bless +1d4 on=attack,saves")
    reply = game.do("check Ana will 15 adv die=3,11,2")
    assert (reply["rolls"][0]["die"], reply["rolls"][0]["total"]) == (11, 15)
    assert "typed 11 (not 3)" in reply["text"][1]
    assert "+2 bless (1d4)" in reply["text"][1]
    assert "die=" in game.refusal("check Ana will 15 total=15")


def test_advantage_and_disadvantage_cancel_however_many(game):
    game.do("effect Ana hidden adv\neffect Ana helped adv")
    assert game.do("odds Ana climb 16")["odds"]["success"] == 0.75
    assert game.do("odds Ana climb 16 disadvantage")["odds"]["success"] == 0.5


def test_odds_with_bonus_dice_and_disadvantage_match_counting(game):
    ways = [(min(a, b) + 5 + bonus >= 16) for a in range(1, 21) for b in range(1, 21) for bonus in range(1, 5)]
    chance = game.do("odds Ana climb 16 +1d4 disadvantage")["odds"]["success"]
    assert chance == float(Fraction(sum(ways), len(ways)))


def test_a_secret_namesake_never_overrides_what_a_player_sees(game):
    game.do("effect Ana cursed -1\neffect Ana cursed -4 secret")
    assert modifier(game, "Ana climb 10") == 1
    told = game.text("as Ana climb 10 die=10")
    assert "−1 cursed = 14" in told


def test_the_same_effect_again_keeps_the_longer_time(game):
    game.do("effect Ana shaken 3m -2")
    assert "already has shaken (−2 to all checks, 3m)" in game.text("effect Ana shaken 1m -2")
    assert "3m → 5m" in game.text("effect Ana shaken 5m -2")
    assert game.status()["characters"]["Ana"]["effects"] == ["shaken"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("effect Ana shield +1d4 on=ac", "only a number"),
        ("effect Ana mighty adv on=str", "on=str-checks"),
        ("effect Ana marked on=climb", "modifier"),
        ("effect Ana tough +5 on=hp", "is none"),
        ("effect Ana lucky adv secret", "cannot be secret"),
        ("check Ana ac 15", "field of a sheet"),
        ("attack Ana Orc 1d8 +2", "1d8+2"),
        ("damage Ana +5", "use heal"),
    ],
)
def test_a_modifier_that_could_not_do_what_it_says_is_refused(game, line, said):
    assert said in game.refusal(line)


def test_a_preview_says_which_word_a_bonus_waits_for(new_game):
    game = new_game("add Jax race=jaegroj")
    assert "+4 Jaegroj racial if you add sight" in game.connect().preview("jax perceive 15").lines[0]
    assert "if you add" not in game.connect().preview("jax perceive 15 sight").lines[0]
