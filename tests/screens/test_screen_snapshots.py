"""After a change that is meant, look at the report and then run pytest with --snapshot-update."""

import pytest
from session_tui.screens.app import LocalApp, RemoteApp
from sitting import Sitter

from session_tui.connection import Connection

# Every die is typed, so that the pictures do not depend on a generator or on the demos.
EVENING = """
set Guard hp=12
task Sword Brann craft item price=20sp ease=1
advance 3d
remind 4d The barge arrives
contest Mira persuade vs Guard wins=3 title=Haggling die=17,8
npc Lurker +5 hidden
fight die=18,9,16,11,3
attack Mira Guard die=19,6 damage=7
wound Brann light
effect Guard shaken 3r -2
"""


@pytest.mark.parametrize(
    ("keys", "size"),
    [("2", (80, 24)), ("2", (140, 40)), ("1", (100, 30)), ("3", (80, 24))],
    ids=["fight", "wide", "party", "tasks"],
)
def test_the_gms_screens(snap_compare, game, keys, size):
    game.do(EVENING)
    assert snap_compare(LocalApp(game.table), run_before=lambda pilot: Sitter(pilot).press(keys), terminal_size=size)


def test_a_players_screen(snap_compare, game):
    game.do(EVENING + "ask Mira perceive")
    assert snap_compare(
        RemoteApp(Connection(game.table, game.seat("Mira"))),
        run_before=lambda pilot: Sitter(pilot).settle(),
        terminal_size=(80, 24),
    )
