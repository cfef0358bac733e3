import itertools
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from session_tui.dice.cup import Cup, Typed
from session_tui.dice.notation import parse_dice
from session_tui.dice.odds import distribution
from session_tui.errors import Refusal

pytestmark = pytest.mark.usefixtures("capped")


@st.composite
def pools(draw):
    number = draw(st.integers(1, 3))
    keep = draw(st.sampled_from(["", f"kh{draw(st.integers(1, number))}", f"kl{draw(st.integers(1, number))}"]))
    return f"{draw(st.sampled_from('+-'))}{number}d{draw(st.integers(1, 4))}{keep}"


@given(st.lists(pools(), min_size=1, max_size=2), st.integers(-5, 5))
def test_exact_odds_agree_with_throwing_every_face(terms, constant):
    dice = parse_dice(f"{''.join(terms)}{constant:+}")
    each_die = [range(1, pool.sides + 1) for pool in dice.pools for _ in range(pool.number)]
    totals = Counter(Cup(None, map(Typed, faces)).throw(dice).total for faces in itertools.product(*each_die))
    assert distribution(dice) == {total: Fraction(ways, totals.total()) for total, ways in totals.items()}
    assert (dice.lowest, dice.highest) == (min(totals), max(totals))


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [("4d6kh3+2", [1, 5, 3, 6], 16), ("2D20kl1", [14, 3], 3), ("d% − 1", [100], 99), ("1d8 + 1d4", [8, 4], 12)],
)
def test_notation(text, faces, total):
    assert Cup(None, map(Typed, faces)).throw(parse_dice(text)).total == total


@pytest.mark.parametrize("text", ["", "d", "0d6", "2d0", "1001d6", "600d6+600d6", "d1001", "2d6kh3", "2d6*2", "٣d6"])
def test_bad_notation_is_refused(text):
    with pytest.raises(Refusal):
        parse_dice(text)


@given(st.text("0123456789dkhl%+- x", max_size=30))
def test_any_text_is_dice_within_the_limit_or_is_refused(text):
    try:
        dice = parse_dice(text)
    except Refusal:
        return
    thrown = Cup(lambda sides: sides).throw(dice)
    assert len(thrown.faces) <= 1000
    assert dice.lowest <= thrown.total <= dice.highest
