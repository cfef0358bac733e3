"""A GM's own game, whose mechanics meet in ways that no shipped one has."""

import pytest
from playing import last_roll

from session_tui.errors import Refusal
from session_tui.rules.load import build, gather

GAME = """
name: Gaslight
abilities: {names: {body: Body}}
stats: {ac: {default: 10}}
actions:
  kinds: {action: {seconds: 2}, reaction: {off-turn: true}}
  turns: [[action, action, action]]
attack: {melee: strike, ranged: strike, against: ac, critical: {outcome: deadly, multiplies: total, times: 3}}
pools: {sanity: {size: 2, empty: [{do: effect, name: mad}]}}
conditions:
  fever: {valued: true, at: {rests: [{do: clear, by: 1}]}}
checks:
  flat: {flat: true}
  horror: {target: 10, outcomes: {failure: {then: [{do: pool, name: sanity, dice: -1d4-2}]}}}
  strike:
    action: action
    outcomes:
      success: {then: [{do: effect, who: opponent, name: nicked}]}
      great: {beat-by: 5, damage: 2, then: [{do: effect, who: opponent, name: bleeding}]}
      deadly: {beat-by: 10}
"""
PEOPLE = """
add Ann hp=30
npc Thug +2 hp=30
weapon Thug Cosh +0 1d6
weapon Ann Parry when=hit guard=4
"""


@pytest.fixture
def own(new_game, write):
    return new_game(PEOPLE, str(write(GAME)))


def effects(game, name="Ann"):
    return [each.name for each in game.character(name).effects]


@pytest.mark.parametrize(
    ("die", "answer", "lost", "gained"),
    [
        (12, "answer Ann parry", 0, []),
        (12, "drop Ann", 4, ["nicked"]),
        (16, "answer Ann parry", 4, ["nicked"]),
        (19, "answer Ann parry", 8, ["bleeding"]),
        (20, "answer Ann parry", 8, ["bleeding"]),
        (20, "drop Ann", 12, []),
    ],
)
def test_a_hit_brings_what_its_band_does_once_it_is_answered(own, die, answer, lost, gained):
    own.do(f"attack Thug Ann die={die},4")
    assert not effects(own)
    own.reopen()
    own.do(answer)
    assert (30 - own.character("Ann").hp, effects(own)) == (lost, gained)


def test_a_reaction_spends_the_action_that_is_taken_off_turn(own):
    own.do("fight\nattack Thug Ann die=12,4\nanswer Ann parry\nattack Thug Ann die=12,4")
    assert (own.character("Ann").hp, own.state.requests) == (26, {})


def test_a_flat_check_leaves_out_the_one_number_of_an_npc(own):
    assert last_roll(own, "Thug flat 11")["modifier"] == 0


def test_dice_take_as_much_of_a_pool_as_there_is(own):
    own.do("Ann horror die=1")
    assert effects(own) == ["mad"]


def test_dice_in_an_amount_are_shown_their_key(write):
    with pytest.raises(Refusal, match="Give them as “dice”"):
        build(gather(write(GAME.replace("dice: -1d4-2", "amount: -1d4"))))


def test_a_plain_rest_is_a_rest_in_a_game_with_no_kinds(own):
    own.do("Ann fever\nrest party")
    assert not effects(own)


def test_removing_someone_says_what_waited_and_lets_the_rest_go_on(own):
    own.do("add Bo hp=30\nweapon Thug Cosh x2\nattack Thug Ann,Bo die=12,4,12,4")
    assert own.character("Bo").hp == 30
    assert any("Thug's hit on Ann" in each for each in own.do("remove Ann")["warnings"])
    assert own.character("Bo").hp == 26


def test_a_condition_of_ones_own_wins_over_a_shipped_alias(new_game, write):
    game = new_game("add Ann\nAnn poisoned", str(write("extends: worldgate\nconditions: {poisoned: {helpless: true}}")))
    assert game.character("Ann").effects[0].condition == "poisoned"
