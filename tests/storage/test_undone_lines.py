"""What was taken back never reads as fact."""

from session_tui.storage.recovery.restoring import restore
from session_tui.views.story import evening
from support.game import told


def found(game, text, player=None):
    return [(line.text, line.undone) for lines in game.connect(player).history(text) for line in lines]


def recapped(game, session=1):
    return " ".join(line.text for entry in evening(game.table.campaign.newest_first(), session) for line in told(entry))


def test_an_undone_line_is_marked_for_all_who_saw_it_until_it_is_redone(game):
    told = game.text("pay Mira +47sp")
    game.do("undo")
    for player in (None, "Mira"):
        assert found(game, "47 undone", player) == [(f"{told} (undone)", True)]
    assert f"{told} (undone)" in game.text("log 47")
    assert "47" not in recapped(game)
    game.do("redo")
    assert found(game, "undone") == []
    assert told in recapped(game)


def test_an_evening_that_a_restore_passes_over_keeps_its_title(game):
    game.reopen()
    game.do("session The ford\npay Mira +1sp")
    game.close()
    restore(game.folder)
    game.reopen()
    assert recapped(game, 2) == "Session 2: The ford"


def test_a_seat_is_told_to_strike_only_what_it_saw(game):
    struck = []
    for name in (None, "Mira"):
        game.connect(name).listen(lambda *_: None, lambda name=name: struck.append(name))
    game.do("effect Guard cursed secret\nundo")
    assert (struck, found(game, "undone", "Mira")) == ([None], [])
    game.do("pay Mira +1sp\nundo\nredo")
    assert struck == [None, None, "Mira", None, "Mira"]


def test_a_restore_undoes_what_it_passes_over_even_an_undo_or_a_restore(game):
    game.do("pay Mira +11sp")
    game.reopen()
    game.do("undo\npay Brann +22sp")
    for stands, undone in (("11", "22"), ("22", "11")):
        game.close()
        restore(game.folder)
        game.reopen()
        assert found(game, f"gets {undone}")[-1][1]
        assert not found(game, f"gets {stands}")[-1][1]
        assert (stands in recapped(game), undone in recapped(game)) == (True, False)
