"""The odds that are shown agree with running the real command on every way the dice can fall."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from session_tui.commands.interpreter import Interpreter
from session_tui.game.plans import odds
from session_tui.game.seat import GM
from support.game import PARTY, Game


class OutOfFaces(Exception):
    pass


def every_ending(game, line, faces=(), chance=Fraction(1), deepest=4):
    """Each finished command with its chance. Endings that need more dice than `deepest` are left out."""
    left = list(faces)

    def draw(sides):
        if not left:
            raise OutOfFaces(sides)
        return left.pop(0)

    try:
        yield Interpreter(game.table, GM, draw).run(line).tx, chance
    except OutOfFaces as wanted:
        (sides,) = wanted.args
        for face in range(1, sides + 1) if len(faces) < deepest else ():
            yield from every_ending(game, line, (*faces, face), chance / sides, deepest)


def assert_odds_agree(game, words, skill):
    counted = Counter()
    for tx, chance in every_ending(game, f"check {words}"):
        last = tx.rolls[-1]
        counted[last.reading.outcome if last.plan.skill.key == skill and last.plan.role == "check" else "failure"] += (
            chance
        )
    shown = game.do(f"odds {words}")["odds"]
    assert {key: value for key, value in shown.items() if value and key not in ("modifier", "target")} == pytest.approx(
        counted
    )


@settings(max_examples=20)
@given(
    skill=st.sampled_from(["persuade", "acrobatics", "athletics", "perceive"]),
    target=st.integers(0, 30),
    modifier=st.integers(-6, 6),
    complication=st.sampled_from(["", "aid=Guard", "wounded", "take10"]),
)
def test_checks(skill, target, modifier, complication):
    game = Game.new(PARTY + ("wound Mira serious" if complication == "wounded" else ""))
    try:
        assert_odds_agree(game, f"Mira {skill} {target} {modifier:+} {complication.replace('wounded', '')}", skill)
    finally:
        game.close()


def test_a_reaction_roll_after_a_leadership_check(new_game):
    assert_odds_agree(
        new_game("add Ren level=3 cha=13 leadership=2", "oncewas"), "Ren leadership reaction", "leadership"
    )


@pytest.mark.parametrize("target", [2, 12, 40])
def test_a_saving_throw_with_natural_results(new_game, target):
    assert_odds_agree(new_game("add Oda will=4", "d20-3.5"), f"Oda will {target}", "will")


@pytest.mark.parametrize(
    ("ruleset", "setup", "line"),
    [
        ("worldgate", "npc A +3\nnpc B +7", "contest A sneak vs B"),
        ("worldgate", "npc A +30\nnpc B +0", "contest A sneak vs B"),
        ("oncewas", "npc A +3\nnpc B +1", "contest A bluff vs B"),
        ("oncewas", "npc A +2\nnpc B +2", "contest A bluff vs B"),
        ("worldgate", "npc A +1\nnpc B +4", "attack A B"),
        ("worldgate", "npc A +1\nnpc B +4", "contest A resist evade vs B close-combat attack"),
    ],
)
def test_one_exchange(new_game, ruleset, setup, line):
    endings = list(every_ending(new_game(setup, ruleset), line, deepest=2))
    # A tie begins again, so the endings without one stand for all.
    counted = sum(chance for tx, chance in endings if tx.winner == "A") / sum(chance for _, chance in endings)
    first, second = (roll.plan for roll in endings[0][0].rolls)
    assert odds.exchange_chance(first, second) == counted


def test_a_pending_contest_shows_each_sides_chance(new_game):
    game = new_game("npc A +0\nnpc B +0\ncontest A resist vs B wins=3 title=Arms die=20,1\nagain die=20,1")
    assert game.status()["contests"]["Arms"]["chance"] == {"A": 7 / 8, "B": 1 / 8}
