"""Lines as a GM says them are understood, or are refused with the way to write them."""

import pytest

CAST = "add Oda level=2 hp=9 attack=4 purse=9gp\nadd Kira hp=9\nnpc Troll +1 ac=10 hp=30"


@pytest.mark.parametrize(
    ("ruleset", "line", "reply"),
    [
        ("worldgate", "party rest 8h", "8 hours later"),
        ("worldgate", "oda pays 5gp", "Oda pays 5 gp"),
        ("worldgate", "oda gets 5gp", "Oda gets 5 gp"),
        ("worldgate", "oda give kira 2sp", "Oda gives 2 sp to Kira"),
        ("worldgate", "as Oda sneak vs troll", "beats"),
        ("worldgate", "effect oda lucky +4 1m", "+4 to all checks"),
        ("d20-3.5", "kira move silently 15", "Move Silently"),
        ("d20-3.5", "oda fort save 14", "Fortitude"),
        ("d20-3.5", "oda dex check 12", "Dexterity"),
        ("d20-3.5", "oda climb 15 + 2 die=5", "Climb 7 vs DC 15"),
        ("5e", "oda dex save 12", "Dex save"),
    ],
)
def test_it_is_understood(new_game, ruleset, line, reply):
    assert reply in new_game(CAST, ruleset).text(line)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("troll damage 1d8+4 x2", "write (1d8+4)*2"),
        ("attack Oda Troll damage=2d6+4/2", "write (2d6+4)/2"),
        ("roll 6x4d6dl", "roll each by itself"),
        ("oda bench 1w", "does not belong"),
        ("oda pay 5gp", "Say which way"),
        ("effect oda shield +4 ac 10r", "on=ac"),
        ("effect kira mage robes +4 1h", "in quotes"),
        ("effect kira fatigue", "the condition fatigued"),
        ("export party a:b.csv", "colon"),
    ],
)
def test_it_is_refused_with_advice(new_game, line, advice):
    assert advice in new_game(CAST, "d20-3.5").refusal(line)


def test_a_plus_that_lowers_a_modifier_says_how_to_add(new_game):
    assert "attack+=1" in new_game(CAST, "d20-3.5").do("set oda attack=+1")["warnings"][0]


def test_an_effect_is_retracted_and_not_a_roll_that_it_touched(new_game):
    game = new_game(f"{CAST}\neffect oda cursed -2\nattack oda troll damage=6 die=19\nretract cursed", "d20-3.5")
    people = game.status()["characters"]
    assert (people["Oda"]["effects"], people["Troll"]["hp"]) == ([], 24)
