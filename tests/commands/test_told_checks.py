"""Lines that tell a story around a check, a blow or a haul. What is suggested for them loses nothing that counts."""

import pytest


@pytest.fixture
def game(new_game):
    return new_game("add Borin level=3 hp=10\nadd Ysolde level=3\nnpc Wolf +2 hp=8")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("borin forces the gate str 15", "borin str 15"),
        ("borin looks around for tracks perceive 12", "borin perceive 12"),
        ("loot 120sp Ruby", "loot 120sp,Ruby"),
        ("wolf gores borin", "attack Wolf Borin"),
    ],
)
def test_the_way_is_shown(game, line, meant):
    assert game.send(line)["suggestions"][0] == meant


@pytest.mark.parametrize(
    ("line", "wrong"),
    [
        ("borin quite secretly forces it str 15", "borin str 15"),
        ("borin pushes ysolde away str 15", "borin str 15"),
        ("borin lifts 2 barrels str 15", "borin str 15"),
        ("borin crosses the yard fast sneak 12", "borin sneak 12"),
        ("wolf gores borin for 4", "attack Wolf Borin"),
    ],
)
def test_no_secret_name_number_or_circumstance_is_left_out(game, line, wrong):
    assert wrong not in game.send(line)["suggestions"]


def test_whoever_has_no_task_to_work_on_is_shown_wages(game):
    assert "fill ysolde 1w" in game.refusal("ysolde works for wages")
    assert "“as " not in game.refusal("ysolde works as a porter for two weeks")
    game.do("fill ysolde 1w")
