"""Several who attack as one deed."""

import pytest

from session_tui.commands.offers.model import Thing

CAST = """
add Kira hp=60 ac=15
add Dorn hp=60 ac=15
npc Goblin x3 +4 hp=7 ac=10
weapon gob* Knife +4 1d6
"""


@pytest.fixture
def game(new_game):
    """The goblins have the turn, then Kira, then Dorn."""
    return new_game(CAST + "fight die=10,5,20", "5e")


def hit_points(game):
    return [who.hp for who in game.state.characters.values() if not who.npc]


def turn(game):
    return game.status()["fight"]["turn"]


def test_they_are_spread_over_the_targets_in_one_entry_with_one_undo(game):
    before, rows = game.state, []
    game.connect().listen(lambda *_: None, on_rows=rows.extend)
    # A miss takes no damage die from the next.
    assert game.do("attack gob* Kira,Dorn die=2,15,3,15,5")["warnings"] == []
    assert hit_points(game) == [55, 57]
    assert [(row.who, row.verdict) for row in rows] == [("Goblin ×3", "2 of 3 hit")]
    game.do("undo")
    assert game.state == before


def test_they_are_skipped_in_this_round_only_wherever_they_stand(game):
    game.do("move gob3 after Kira\nattack gob* Kira die=2,2,2")
    game.reopen()
    turns = [game.do("next") and turn(game) for _ in range(6)]
    assert turns == ["Kira", "Dorn", "Goblin 1", "Goblin 2", "Kira", "Goblin 3"]
    assert game.status()["fight"]["can"] == ["action", "bonus", "move", "free"]


def test_what_comes_with_a_turn_comes_once_and_before_their_attack(game):
    game.do("effect gob2 acid damage=2\neffect gob3 acid damage=9")
    assert len(game.do("attack gob* Kira die=2,2")["rolls"]) == 2
    game.do("next")
    assert [who.hp for who in game.state.characters.values() if who.npc] == [7, 5, 0]


def test_what_they_inflict_until_their_next_turn_outlasts_the_skipped_one(game):
    game.do("weapon gob2 Knife inflicts=prone lasts=turn\nattack gob* Kira die=2,15,1,2\nnext")
    assert game.status()["characters"]["Kira"]["effects"] == ["prone"]
    game.do("next\nnext\nattack gob* Dorn die=2,2,2\nnext")
    assert game.status()["characters"]["Kira"]["effects"] == []


def test_the_fallen_do_not_attack_and_are_not_attacked(game):
    game.do("down gob2\nhp Kira 1")
    assert "Goblin 3 did not attack" in game.do("attack gob* Kira die=15,1")["warnings"][-1]
    game.do("next")
    assert turn(game) == "Goblin 3"


def test_each_goes_for_a_target_in_their_own_zone(game):
    game.do("move Kira,gob3 to Gate\nmove Dorn,gob1,gob2 to Yard")
    assert game.do("attack gob* Kira,Dorn die=15,1,15,2,15,4")["warnings"] == []
    assert hit_points(game) == [56, 57]


def test_a_band_that_moves_together_has_each_pay_and_can_still_attack(game):
    game.do("move Kira to Gate\nmove gob* to Yard force")
    (entry,) = game.connect().menu([Thing("character", game.id_of("Kira"))], "fight.advance")
    game.do(entry.line)
    assert game.do("attack gob* Kira die=2,2,2")["warnings"] == []
    assert {each.spent for each in game.state.combatants.values() if each.acted} == {("move", "action")}


def test_the_menu_offers_only_those_who_have_yet_to_attack(game):
    game.do("attack Kira die=2")
    (entry,) = game.connect().menu([Thing("character", game.id_of("Kira"))], "fight.together")
    game.do(f"{entry.line} die=2,2")
    assert [len(each.spent) for each in game.state.combatants.values() if each.initiative > 15] == [1, 1, 1]
    assert game.connect().menu([Thing("character", game.id_of("Kira"))], "fight.together") == []


def test_a_player_is_asked_for_each_defence(new_game):
    game = new_game("add Mira\nnpc Bandit x3 +2\nweapon ban* Club wound=light\nfight die=1,20,19,18")
    game.do("attack ban* Mira ask die=ban1:18,ban2:2,ban3:18\nnext")
    assert (turn(game), len(game.state.requests)) == ("Mira", 3)
    game.do("as Mira answer evade die=10\n" * 3)
    assert len(game.status()["characters"]["Mira"]["wounds"]) == 2


def test_a_hit_that_waits_for_a_reaction_holds_up_no_other_attacker(game):
    game.do("spell Kira Ward when=hit guard=5\nattack gob* Kira,Dorn die=12,3,12,4,19,5")
    assert (hit_points(game), len(game.state.requests)) == ([60, 56], 2)
    game.do("answer Kira Ward\nnext")
    assert (turn(game), hit_points(game), game.state.requests) == ("Kira", [55, 56], {})
