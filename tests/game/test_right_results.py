"""Sums and steps back that must come out right: undo, retract, signed fields and coming back from death."""

import pytest


@pytest.fixture
def game(new_game):
    return new_game("add Kira level=4 hp=20 xp=2700 proficient=stealth\nnpc Ogre +0 hp=50 ac=30", "5e")


def kira(game):
    return game.state.characters[game.id_of("Kira")]


@pytest.mark.parametrize(
    "roll", ["attack Kira Ogre die=2", "kira stealth 15", "kira stealth secret", "roll 2d6", "roll 2d6 total=7"]
)
def test_undo_takes_back_the_gms_roll_and_not_the_change_before_it(game, roll):
    game.do(f"hp Kira -7\n{roll}")
    game.reopen()
    game.do("undo")
    assert kira(game).hp == 13
    game.do("redo\nundo\nundo")
    assert kira(game).hp == 20


def test_undo_passes_over_a_players_roll_and_retract_over_the_gms(game):
    game.do("hp Kira -7\nas Kira stealth\nodds kira stealth 15\nundo")
    assert kira(game).hp == 20
    game.do("hp Kira -7\nkira stealth\nretract Kira")
    assert kira(game).hp == 20


@pytest.mark.parametrize(("change", "xp"), [("=+300", 3000), ("+=1,000", 3700), ("-=700", 2000), ("=300", 300)])
def test_a_sign_changes_experience(game, change, xp):
    game.do(f"set Kira xp{change}")
    assert kira(game).xp == xp


def test_proposals_with_a_sign_count_from_the_sheet_as_it_is_when_accepted(game):
    for change in ("proficient+=arcana", "proficient+=history", "proficient-=stealth", "xp=+100", "xp=+100"):
        game.do(f"as Kira set me {change}")
    game.do("set Kira xp=+50 proficient+=insight")
    game.reopen()
    assert "2750 → 2850" in game.status()["requests"][-1]["text"]
    game.do("accept all")
    assert (set(kira(game).tiers), kira(game).xp) == ({"arcana", "history", "insight"}, 2950)


@pytest.mark.parametrize(
    ("script", "points"),
    [
        ("hp Kira -7\nset Kira hp=10\nretract 7 damage", (10, 10)),
        ("hp Kira -7\nset Kira hp=13\nretract 7 damage", (13, 13)),
        ("hp Kira -7\nset Kira hp=5/10\nretract 7 damage", (10, 10)),
        ("set Kira hp=20/30\nhp Kira +9\nretract 20/30", (20, 20)),
        ("hp Kira 25\nhp Kira -7\nretract 7 damage", (25, 20)),
        ("hp Kira -15\nhp Kira +9\nhp Kira -12\nretract regains 9", (0, 20)),
    ],
)
def test_a_retraction_keeps_hit_points_within_their_bounds(game, script, points):
    game.do(script)
    assert (kira(game).hp, kira(game).max_hp) == points


@pytest.mark.parametrize("revival", ["hp Kira 5", "set Kira hp=5/20", "as Kira set me hp=5/20\naccept"])
def test_the_revived_have_no_death_saves_against_them(game, revival):
    game.do("hp Kira -20\nkira death-save die=15\nkira death-save die=1\nkira death-save die=2")
    assert kira(game).dead
    game.do(revival)
    assert (kira(game).dead, kira(game).spent) == (False, {})


def test_retracting_the_blow_that_felled_someone_clears_their_death_saves(game):
    game.do("hp Kira -20\nkira death-save die=2\nretract 20 damage")
    assert (kira(game).hp, kira(game).spent) == (20, {})
