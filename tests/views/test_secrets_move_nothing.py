"""Particular things that players see, and that a secret must not move."""

import pytest


def players_log(game):
    return game.text("as Mira log")


@pytest.mark.parametrize("hidden", ["npc Wolf hidden", "npc Wolf x3 hidden"])
def test_a_copys_number_does_not_tell_of_more_to_come(game, hidden):
    game.do(hidden)
    game.do(f'reveal "{list(game.state.characters.values())[-1].name}"')
    assert players_log(game).endswith("Wolf appears")


def test_copies_revealed_together_are_numbered(game):
    game.do("npc Wolf x2 hidden\nreveal wolf*")
    assert players_log(game).endswith("Wolf 1 appears\nWolf 2 appears")


def test_a_hidden_onlooker_does_not_change_how_a_contest_reads(game):
    game.do("npc Lurker hidden")
    before = len(players_log(game))
    game.do("contest Mira sneak vs Guard die=15,3")
    alone = players_log(game)[before:]
    assert "Lurker met" in game.text("contest Mira sneak vs Guard,Lurker +9 die=15,3,20")
    assert players_log(game)[before:] == alone * 2


def test_a_helper_does_not_queue_behind_work_that_players_do_not_see(game):
    game.do("task Plot Guard sabotage 10 time=9d aid=Brann\ntask Cup Brann craft 10")
    assert game.status("Mira")["tasks"]["Cup"]["status"] == "working"


def test_an_npc_is_covert_unless_the_gm_says_openly(game):
    before = players_log(game)
    game.do("check Guard sneak 10\ncontest Guard deceive vs Mira")
    assert players_log(game) == before
    assert "Guard · Sneak" in game.text("check Guard sneak 10 openly\nas Mira log")
    assert game.do("as Mira contest Mira perceive vs Guard sneak die=20")["winner"]


def test_secret_tries_still_count_for_the_gm(game):
    game.do("npc Lurker hidden\nfight die=5,4,3,2,20\nattack Lurker Mira evade die=1,20")
    assert [game.do(f"{seat}odds Mira evade 15")["odds"]["modifier"] for seat in ("", "as Mira ")] == [1, 3]


@pytest.mark.parametrize("curse", [-30, 30])
def test_a_die_for_a_roll_that_a_secret_decides_is_refused_either_way(game, curse):
    game.do(f"wound Mira light\neffect Mira doom {curse:+} secret")
    assert "no face 99" in game.refusal("as Mira sneak 10 die=15,99")


def test_a_valid_damage_die_on_a_miss_is_accepted_with_a_warning(new_game):
    game = new_game("add Mira\nnpc Ogre ac=17 hp=30", "d20-3.5")
    assert "not needed" in game.do("as Mira attack Ogre 1d4 die=2,3")["warnings"][0]
