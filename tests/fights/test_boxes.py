"""What each action of a turn went on, and the defence and chances that a fight shows."""

import pytest

from session_tui.game.characters import actions

DUEL = "add Mira dex=14 hp=9 initiative=30\nweapon Mira Longbow +5 1d8 ranged\nnpc Ogre +1 hp=30 ac=12\nfight"


def spent(view, at=0):
    return [(each.kind, each.what, each.boxes) for each in view.fight.order[at].spent]


@pytest.mark.parametrize(
    ("ruleset", "kinds", "places"),
    [
        ("worldgate", "half free half half", [[0], [], [1], []]),
        ("worldgate", "full half", [[0, 1], []]),
        ("5e", "reaction move action action", [[3], [2], [0], []]),
        ("d20-3.5", "move move swift", [[1], [0], [2]]),
        ("d20-3.5", "full standard", [[0, 1], []]),
    ],
)
def test_an_action_fills_the_boxes_that_it_uses_up(new_game, ruleset, kinds, places):
    assert actions.places_taken(new_game("", ruleset).connect().rules, tuple(kinds.split())) == places


def test_an_action_keeps_what_it_went_on_until_the_next_turn(new_game):
    game = new_game(f"{DUEL}\nact move to the door\nattack Mira Ogre die=2", "5e")
    assert spent(game.connect().view()) == [("move", "to the door", (2,)), ("action", "Longbow", (0,))]
    game.do("next\nnext\nact bonus")
    assert spent(game.connect().view()) == [("bonus", "", (1,))]


def test_a_player_has_no_number_of_an_npc_nor_what_its_action_went_on(new_game):
    game = new_game(f"{DUEL}\nnext\ncheck Ogre stealth", "5e")
    game.do("act bonus readies a trap")
    gm, player = game.connect().view(), game.connect("Mira").view()
    assert [who.defence for who in gm.characters.values()] == [("AC", "12"), ("AC", "12")]
    assert [who.defence for who in player.characters.values()] == [("AC", "12"), ("", "")]
    assert spent(gm, 1)[-1] == ("bonus", "readies a trap", (1,))
    assert spent(player, 1)[-1] == ("bonus", "", (1,))


def test_the_chance_to_hit_follows_the_defence_and_is_the_gms_alone(new_game):
    game = new_game(DUEL, "5e")
    gm = game.connect()
    assert [chance for _, chance in gm.turn_outlook().chances] == [0.7]
    game.do("set Ogre ac=16")
    assert [chance for _, chance in gm.turn_outlook().chances] == [0.5]
    own = game.connect("Mira").turn_outlook()
    assert (own.name, own.chances) == ("Longbow", ())


def test_copies_share_a_chance_only_while_they_are_alike(new_game):
    game = new_game(f"{DUEL}\nnpc Rat x2 +0 hp=2 ac=10\nleave Ogre\nrat2 prone", "5e")
    chances = {game.state.characters[key].name: chance for key, chance in game.connect().turn_outlook().chances}
    assert chances == pytest.approx({"Rat 1": 0.8, "Rat 2": 0.64})
