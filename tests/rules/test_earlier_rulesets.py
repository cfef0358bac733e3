"""Rulesets as 0.1.0 and 0.2.0 had them written still mean the same, and a campaign's own copy always opens."""

import pytest
from playing import character, last_roll

from session_tui import lobby
from session_tui.commands.ruleset_words import faults_in
from session_tui.errors import Refusal
from session_tui.rules import load
from session_tui.rules.load import build, gather

OF_0_1_0 = """
extends: worldgate
races:
  dwarf: {modifiers: [{skill: craft, roll: 1}, {skill: con, roll: 2, type: hardy}]}
  gnome: {modifiers: [{skill: sneak, word: noisy, roll: 3}]}
circumstances: {favorable: {roll: 3}}
skills:
  sneak:
    circumstances: {noisy: {roll: -7}}
    modifiers: {cloak: {roll: level}}
  perform:
    outcomes:
      success: {then: [{do: effect, name: admired, modifier: 4, check: persuade, once: true}]}
"""
OF_0_2_0 = """
extends: d20-3.5
goods:
  climbers-kit: {name: Climber's kit, helps: [climb], modifier: 5}
health:
  at:
    harmed: [{do: effect, when: damage > 4, name: shaken}]
conditions:
  shaken: {modifiers: [{to: [skills], add: -1}]}
"""


def test_a_ruleset_of_the_first_release(new_game, write):
    game = new_game("add Dee race=dwarf craft=1\nadd Gus race=gnome level=2", str(write(OF_0_1_0)))
    game.do("dee perform 0 die=10")
    lines = ("dee craft 10", "dee con 10", "dee athletics 10 favorable", "gus sneak 10 noisy", "gus sneak 10")
    lines += ("dee persuade 10", "dee persuade 10")
    assert [last_roll(game, f"{line} die=15")["modifier"] for line in lines] == [2, 2, 3, -2, 2, 4, 0]


def test_a_ruleset_that_overrides_the_parts_that_were_reshaped(new_game, write):
    game = new_game("add Ann hp=99\nitem Ann climber's kit", str(write(OF_0_2_0)))
    assert "50 or more" not in game.text("damage Ann 60")
    assert (character(game, "Ann")["effects"], last_roll(game, "ann climb 10 die=15")["modifier"]) == (["shaken"], 4)


@pytest.mark.parametrize(
    "change",
    [
        "extends: 5e\nactions: {kinds: {reaction: null}}",
        "extends: d20-3.5\nhealth: null\ndamage: {types: [fire], physical: []}\nskills: {swim: {uses: null}}",
        "extends: oncewas\ncoins: {gp: null}\nskills: {animal-handling: {circumstances: null}}",
        "extends: worldgate\nhealth: {wounds: {light: null}}",
    ],
)
def test_what_could_be_removed_still_can_though_newer_rules_need_it(write, change):
    assert not build(gather(write(change))).left_out


def test_removing_all_that_a_modifier_is_aimed_at_removes_the_modifier(new_game, write):
    own = "extends: worldgate\ngroups: {defences: null}"
    assert last_roll(new_game("add Ann\nann stunned", str(write(own))), "ann resist 10 force")["modifier"] == 0


@pytest.mark.parametrize(
    ("change", "is_told"),
    [
        ("conditions: {floored: {aliases: [prone]}}", False),
        ("skills: {sneak: {uses: {noisy: {target: 5}}}}", False),
        ("conditions: {withdrawn-since: null}", True),
        ("skills: {sneak: {outcomes: {success: {then: [{do: pool, name: gone, amount: 1}]}}}}", True),
        ("skills: {sneak: {target: gone + 1, retired: true}}", True),
    ],
)
def test_a_stored_ruleset_opens_whatever_a_later_release_finds_in_it(new_game, write, monkeypatch, change, is_told):
    path = write(f"extends: worldgate\ndifficulties: {{tricky: 13}}\n{change}")
    with pytest.raises(Refusal):
        build(gather(path))
    # The release that stored it found no fault.
    monkeypatch.setattr(lobby.load, "build", lambda bundle, is_stored=True: build(bundle, is_stored))
    game = new_game("", str(path))
    monkeypatch.undo()
    game.reopen()
    assert any("left out" in each for each in game.do("add Ann").get("warnings", ())) == is_told
    assert last_roll(game, "ann sneak tricky")["target"] == 13


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("skills: {sneak: {modifiers: {dim: {add: 1, to: [perceive]}}}}", "“to” has no effect"),
        ("skills: {sneak: {modifiers: {dim: {roll: 1, group: light}}}}", "“group” has no effect"),
        ("skills: {sneak: {counter: stealth}}", "“counter” has no effect"),
        ("conditions: {slow: {stacks: true}}", "“stacks” has no effect"),
        ("conditions: {slow: {modifiers: [{to: [dex], advantage: -1}]}}", "“advantage” has no effect"),
        ("traits: {tough: {at: {gained: [{do: die}]}}}", "“gained” has no effect"),
        ("rests: {nap: {time: 1h, then: [{do: effect, name: shaken, value: 2}]}}", "“value” has no effect"),
        ("skills: {close-combat: {uses: {attack: {outcomes: {failure: {damage: 0.5}}}}}}", "a miss rolls no damage"),
        ("goods: {whip: {attack: 1d4 sideways}}", "sideways"),
        ("examples: {atack: attack Ann Orc}", "The commands are"),
    ],
)
def test_a_key_that_does_nothing_is_a_fault_only_when_checked(write, change, said):
    bundle = gather(write(f"extends: worldgate\n{change}"))
    assert build(bundle).name
    with pytest.raises(Refusal, match=f"^own.yaml:2: .*{said}"):
        build(bundle, more=faults_in)


@pytest.mark.parametrize("name", load.SHIPPED)
def test_no_shipped_ruleset_has_a_key_that_does_nothing(name):
    assert build(gather(load.FOLDER / f"{name}.yaml"), more=faults_in).name


def test_an_unknown_verb_is_named_with_the_known_ones(faults):
    (fault,) = faults("extends: worldgate\nrests: {nap: {time: 1h, then: [{do: heal}]}}")
    assert "There is no verb “heal”" in fault
    assert "earn, effect, hp" in fault


@pytest.mark.parametrize(
    "change",
    [
        "conditions: {staggered: null, shaken: null}\ntraits: {regeneration: null}",
        "damage: {types: [slashing, piercing, bludgeoning], physical: [slashing]}",
        "damage: {qualities: [magic]}",
        "traits: null",
        "stats: {bab: {}}\nchecks: {melee-attack: {modifiers: {base: {add: bab}}}}",
    ],
)
def test_what_came_later_to_the_third_edition_gives_way_to_a_ruleset_of_before(new_game, write, change):
    game = new_game("add Ann hp=9 bab=3\ndamage Ann 10 nonlethal", str(write(f"extends: d20-3.5\n{change}")))
    assert character(game, "Ann")["health"] == "unconscious"
    assert last_roll(game, "check Ann melee-attack 10 force")["modifier"] == 3
