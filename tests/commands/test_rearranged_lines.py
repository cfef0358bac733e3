"""Refused lines that have all the right words, and the line that is suggested for each."""

import pytest

TABLE = """
add Kessa level=4
add Pell level=4 medicine=3
add Borin level=4
npc Raider +3
fight
"""


@pytest.fixture
def game(new_game):
    return new_game(TABLE)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("borin str 15 with help from kessa", "borin str 15 aid=kessa"),
        ("borin str 15, kessa helps", "borin str 15 aid=kessa"),
        ("borin helped by kessa str 15", "borin str 15 aid=kessa"),
        ("borin str 15 with kessa", "borin str 15 aid=kessa"),
        ("kessa helps borin with str 15", "borin str 15 aid=kessa"),
        ("kessa and pell help borin str 15", "borin str 15 aid=kessa and pell"),
        ("secret pell perceive 12", "pell perceive 12 secret"),
        ("raider shouts for help free", "raider free shouts for help"),
        ("add Tam elf level 3", "add Tam race=elf level 3"),
    ],
)
def test_the_one_suggestion_is_what_was_meant(game, line, meant):
    assert game.refusal(line).endswith(f"You could type “{meant}”.")
    game.do(meant)


@pytest.mark.parametrize("line", ["kessa helps borin", "kessa sneak 15 near raider"])
def test_one_who_helps_or_sneaks_is_not_taken_to_attack(game, line):
    assert "“attack" not in game.refusal(line)


def test_a_menus_word_for_a_job_leads_to_its_line(game):
    assert "“odds advance 3w”" in game.refusal("forecast 30 days")


def test_a_new_rent_is_not_taken_for_dropping_the_old(game):
    game.do("every 1w pay party -2sp for rent")
    assert "drop" not in game.refusal("rent 3sp a week")
