"""The order of a fight as a watcher's display folds it."""

from session_tui.connection import Connection
from session_tui.game.seat import Seat
from session_tui.remote.web.order import short_order
from session_tui.text import counted_copies


def test_names_that_end_in_digits_of_their_own_are_no_copies(new_game):
    game = new_game("add Ada\nnpc K9 +0\nnpc K2 +0\nnpc Wolf x2 +0\nfight")
    view = Connection(game.table, Seat("watcher")).view()
    order = short_order(view.characters, view.fight, folds=True)
    assert {row.name: len(row.people) for row in order.rows} == {"Ada": 1, "K9": 1, "K2": 1, "Wolf ×2": 2}
    assert counted_copies(["K9", "K2", "Wolf 1", "Wolf 2"]) == ["K9", "K2", "Wolf ×2"]
