from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from session_tui.dice.cup import Cup, Typed
from session_tui.dice.notation import parse_dice
from session_tui.dice.odds import distribution, mean
from session_tui.errors import Refusal

pytestmark = pytest.mark.usefixtures("capped")


@st.composite
def pools(draw):
    number = draw(st.integers(1, 2))
    keep = draw(st.sampled_from(["", "kh", "kl1", *(["dl", "dh1"] if number > 1 else [])]))
    reroll = draw(st.sampled_from(["", "", "ro", "ro>=2"]))
    scale = draw(st.sampled_from(["", "", "*3", "/2", "x(1-d2)", "/(0-d2)"]))
    return f"{draw(st.sampled_from('+-'))}{number}d{draw(st.integers(2, 3))}{reroll}{keep}{scale}"


class WantsFace(Exception):
    pass


def every_throw(dice):
    """The chance of each total, found by giving the cup every face that it asks for."""

    def ask(sides):
        raise WantsFace(sides)

    totals, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            totals[Cup(ask, map(Typed, faces)).throw(dice).total] += chance
        except WantsFace as wanted:
            sides = wanted.args[0]
            waiting += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
    return totals


def assert_odds_are_exact(text):
    dice = parse_dice(text)
    totals = every_throw(dice)
    assert distribution(dice) == totals
    assert (dice.lowest, dice.highest) == (min(totals), max(totals))
    assert mean(dice) == sum(total * chance for total, chance in totals.items())


@settings(max_examples=40)
@given(st.lists(pools(), min_size=1, max_size=2), st.integers(-5, 5))
def test_exact_odds_agree_with_throwing_every_face(terms, constant):
    assert_odds_are_exact(f"{''.join(terms)}{constant:+}")


@pytest.mark.parametrize("text", ["d6!", "2d2!kh", "d3ro1!", "(d2!+d3)/2", "4d4dl", "3d4kl2"])
def test_exact_odds_of_explosions_and_larger_pools(text):
    assert_odds_are_exact(text)


def thrown(text, faces):
    cup = Cup(None, map(Typed, faces))
    result = cup.throw(parse_dice(text, labelled=True))
    assert not cup.faces
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("4d6kh3+2", [1, 5, 3, 6], 16),
        ("4d6k3", [1, 5, 3, 6], 14),
        ("2D20kl1", [14, 3], 3),
        ("2d20 kh", [9, 15], 15),
        ("2d20 stealth kh 1 +2", [9, 15], 17),
        ("4 d 6 dl", [1, 3, 4, 5], 12),
        ("4d6dh2", [1, 3, 4, 5], 4),
        ("d% − 1", [100], 99),
        ("d20 + -1", [5], 4),
        ("1d8 + 1d4", [8, 4], 12),
        ("2d6 x 10 gp", [3, 4], 70),
        ("1+2d6×10", [3, 4], 71),
        ("(1 + 2d6) * 10", [3, 4], 80),
        ("3d6/2", [1, 2, 4], 3),
        ("2d6!", [6, 2, 6, 1], 15),
        ("2d6ro<3", [1, 5, 2], 7),
        ("2d6ro1ro2", [1, 2, 1, 6], 7),
        ("4d6rodl", [1, 2, 3, 4, 6], 13),
        ("fire 2d6", [1, 2], 3),
        ("1d8[cold]+1 (x-ray) -d4", [8, 2], 7),
        ("d20 kobold's dart, half-orc rogue, gob2", [7], 7),
        ('d20 "drop 3 + 1d6"', [7], 7),
    ],
)
def test_notation(text, faces, total):
    assert thrown(text, faces).total == total
    dice = parse_dice(text, labelled=True)
    assert thrown(dice.text, faces).total == total


def test_each_term_keeps_its_label_and_total():
    terms = thrown("1d8 slashing + 2d6 holy fire - 1", [5, 1, 2]).terms
    assert terms == (("slashing", 5), ("holy fire", 3), ("", -1))


@pytest.mark.parametrize(
    "text",
    [
        *("", "d", "0d6", "2d0", "1001d6", "600d6+600d6", "d1001", "2d6kh3", "2d6dl2", "4d6khkl", "٣d6", "d1!", "d6!!"),
        *("2d6 3", "2d6 1d4", "2d6 fire 1d4", "2d6, d4", "1d2o", "4d6r1", "4d6 r1", "d20 dc15", "d20 >15", "d6 ½"),
        *("d6*1.5", "d20 adv", "4d6 drop lowest", "d6+", "d6 x", "(d6", "d6)", "d6/0", "d6/(d2-1)", "d6ro7"),
        *("(" * 11 + "d6" + ")" * 11, "d6" + "*999999" * 3, "d6+1 kh1", "d6 + fire", "d6 (2)"),
    ],
)
def test_bad_notation_is_refused(text):
    with pytest.raises(Refusal):
        parse_dice(text, labelled=True)


def test_words_are_refused_where_labels_mean_nothing():
    with pytest.raises(Refusal, match="fire"):
        parse_dice("2d6 fire")


@pytest.mark.parametrize("text", ["1000d1000", "1000d2kh500", "1000d1000!kh", "d100*d100*d100", "100d6!"])
def test_odds_past_the_limit_are_refused(text):
    with pytest.raises(Refusal, match="too many"):
        distribution(parse_dice(text))


@given(st.lists(st.sampled_from([*"0126d%+-*/() x!", "d6", "2d4", "kh", "dl", "ro", "fire"]), max_size=12))
def test_any_text_is_dice_within_its_bounds_or_is_refused(pieces):
    try:
        dice = parse_dice("".join(pieces), labelled=True)
    except Refusal:
        return
    assert dice.lowest <= Cup(lambda sides: sides).throw(dice).total <= dice.highest


@pytest.mark.parametrize("text", ["d20", "1d6 fire", "-d4", "d6+1", "2d6", "d6ro2", "d2!", "d6x10", "(d6)", "3"])
def test_a_throw_is_the_same_whether_or_not_dice_are_typed_for_others(text):
    def cup(*typed):
        faces = iter([2, 1])
        return Cup(lambda sides: next(faces), typed)

    dice = parse_dice(text, labelled=True)
    assert cup().throw(dice, "Ann") == cup(Typed(1, "Bob")).throw(dice, "Ann")
