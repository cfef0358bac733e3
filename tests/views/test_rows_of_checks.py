"""The one line that a check gets in the log, on a terminal and on a phone."""

import pytest

from session_tui.remote.web.log import folded


@pytest.mark.parametrize(
    ("faces", "told"),
    [("brann:15 die=teth:1", "helped by Brann"), ("brann:1 die=teth:1", "no help from Brann or Teth")],
)
def test_it_says_who_helped(game, faces, told):
    game.do(f"mira athletics 15 aid=brann,teth die={faces}")
    for seat in (None, "Mira"):
        assert next(game.connect(seat).rows()).consequence.endswith(told)


def test_a_phone_names_all_who_are_asked(game):
    game.do("ask Mira,Brann perceive 12")
    assert next(folded(game.connect("Brann").rows())).gist.text.startswith("Mira and Brann: ")
