"""What is secret stays so when the GM changes it and does not repeat the word."""

import pytest

CHANGES = {
    "item": ('item Mira "Doom coin" -1 on=checks', 'item Mira "Doom coin" -2 on=checks notes="it watches"'),
    "effect": ("effect Mira doom -1", "effect Mira doom -2 1h"),
    "recipe": ("recipe Doom dex 9 time=1h", "recipe Doom dex 12 time=2h"),
}


def seen(game):
    return "\n".join(game.text(f"as Mira {line}") for line in ("inventory", "recipe", "sheet Mira", "log")).lower()


@pytest.mark.parametrize("kind", CHANGES)
def test_a_change_keeps_it_secret_until_the_line_says_openly(new_game, kind):
    made, changed = CHANGES[kind]
    game = new_game(f"add Mira\n{made} secret")
    before = game.state
    game.do(changed)
    assert game.state != before
    assert "doom" not in seen(game)
    game.do(f"{changed} openly")
    assert "doom" in seen(game)


def test_a_secret_condition_stays_secret_only_for_whoever_had_it(new_game):
    game = new_game("add Mira\nadd Brann\neffect Mira poisoned secret\nparty poisoned 1h", "5e")
    effects = {who.name: {each.secret for each in who.effects} for who in game.state.characters.values()}
    assert effects == {"Mira": {True}, "Brann": {False}}


@pytest.mark.parametrize(
    ("made", "again"),
    [("item Mira Doom", "item Mira Doom"), ("every 1d pay Mira -1cp for doom", "every 2d pay Mira -5cp for doom")],
)
def test_a_line_that_may_mean_the_secret_one_or_another_is_refused(new_game, made, again):
    assert "secret" in new_game(f"add Mira\n{made} secret").refusal(again)


def test_a_secret_task_stays_secret(new_game):
    game = new_game("add Mira\ntask Doom Mira wis 15 time=1d secret\nset Doom 20 time=2d")
    assert not game.status("Mira")["tasks"]
