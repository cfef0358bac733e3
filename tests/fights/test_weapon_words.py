"""The words that a saved weapon carries into its attack roll, its damage and the moments that follow."""

import pytest

RULES = """
extends: 5e
name: Worded
attack: {properties: [brutal, sapping]}
circumstances:
  keen: {add: 1, group: edge}
  blunt: {add: -1, group: edge}
everyone:
  modifiers:
    - {to: [attack], add: 2, word: brutal}
    - {to: [damage], add: 3, when: word.brutal}
  at:
    attacks: [{do: effect, name: swung, when: word.sapping}]
    hits: [{do: effect, who: opponent, name: winded, when: word.sapping}]
    is-hit: [{do: effect, name: bruised, when: word.brutal and weapon.maul}]
goods:
  maul: {attack: +0 1d6 brutal}
"""
BEL = "add Bel level=6 str=2 expert=close-combat close-combat=6 picks=axes,heavy-blades,shields\nnpc Orc +3\n"


@pytest.fixture
def worded(new_game, tmp_path):
    (tmp_path / "worded.yaml").write_text(RULES)
    return new_game("add Ann\nnpc Orc +0 hp=50 ac=10\nitem Ann Maul", ruleset=str(tmp_path / "worded.yaml"))


def modifiers(game, line):
    return [roll["modifier"] for roll in game.do(line)["rolls"]]


def of(game, name):
    return game.status()["characters"][name]


def test_a_ware_carries_its_words_into_the_roll_the_damage_and_the_moments(worded):
    assert modifiers(worded, "attack Ann Orc maul die=10,4") == [2]
    assert (of(worded, "Orc")["hp"], of(worded, "Orc")["effects"], of(worded, "Ann")["effects"]) == (
        43,
        ["bruised"],
        [],
    )


def test_a_word_is_added_to_those_that_it_has_and_the_key_replaces_them(worded):
    worded.do("weapon Ann Maul sapping keen")
    worded.reopen()
    assert modifiers(worded, "attack Ann Orc maul die=10,1") == [3]
    assert (of(worded, "Orc")["effects"], of(worded, "Ann")["effects"]) == (["winded", "bruised"], ["swung"])
    assert modifiers(worded, "attack Ann Orc maul blunt die=2") == [1]
    assert modifiers(worded, "weapon Ann Maul properties=none\nattack Ann Orc maul die=2") == [0]


def test_each_attack_of_an_action_has_the_words_of_its_own_weapon(worded):
    worded.do("weapon Ann Fist +0 1d4\nweapon Ann Both makes=Maul,Fist")
    assert modifiers(worded, "attack Ann Orc both die=2,2") == [2, 0]


def test_a_word_with_no_attack_roll_is_refused(worded):
    assert "attack roll" in worded.refusal("spell Ann Blast 2d6 save=dex dc=12 brutal")


def test_a_weapon_has_one_group_for_each_reach(new_game):
    game = new_game(BEL + "set Bel ranged-combat=3 picks=axes,heavy-blades,shields,bows")
    game.do("weapon Bel Pike light spears-and-lances thrown-weapons")
    assert modifiers(game, "attack Bel Orc pike die=1,20")[0] == 2
    assert modifiers(game, "attack Bel Orc pike ranged die=1,20")[0] == 0
    assert modifiers(game, "weapon Bel Pike axes\nattack Bel Orc pike die=1,20")[0] == 8
