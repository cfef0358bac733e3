"""The odds of four against six, on the GM's screen in a pseudo-terminal: python -m benchmarks.fight_odds

The sides are close to even, which needs the most runs.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from statistics import median
from unittest import mock

from benchmarks.report import Row, report
from benchmarks.solo import QUIET, _against, _launch, _press, _until
from benchmarks.terminals import Terminals
from session_tui import lobby
from session_tui.game.seat import GM
from session_tui.table import Table

KEYS = 30
FIGHT = (
    "add Kira level=3 dex=16 hp=24 ac=15",
    "add Dorn level=3 str=16 hp=31 ac=18",
    "add Ilse level=3 int=16 dex=14 hp=17 ac=12",
    "add Osk level=3 wis=16 str=14 hp=24 ac=18",
    "weapon Kira Longbow",
    "weapon Dorn Greatsword",
    "weapon Osk Mace",
    'spell Ilse "Fire Bolt"',
    "spell Ilse Shatter",
    "pool Ilse slot2 2",
    'spell Osk "Healing Word"',
    "pool Osk slot1 4",
    "npc Raider x6 +1 hp=19 ac=13",
    "weapon raider* Axe +5 2d10+3 slashing",
    "fight",
)


def _ask(terminals: Terminals, screen: int) -> float:
    for keys in (b":", b"odds fight"):
        _press(terminals, screen, keys)
    terminals.forget()
    os.write(screen, b"\r")
    return time.perf_counter()


def _close_prompt(terminals: Terminals, screen: int) -> None:
    os.write(screen, b"\x1b")
    terminals.read(0.4)


def _next_turn(terminals: Terminals, screen: int) -> float:
    """Until the new turn is painted. Waiting for the last byte would count the panel's own updates."""
    terminals.read(QUIET)
    return _until(terminals, screen, b"n", b"'s turn")


def _rows() -> Iterator[Row]:
    with Terminals(os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}) as terminals:
        screen = _launch(terminals, "Odds")[0]
        terminals.settle()
        asked = _ask(terminals, screen)
        terminals.wait_for(screen, b"party wins")
        first = time.perf_counter() - asked
        yield Row("Fight odds: first figure", "< 1 s", f"{first:.2f} s", first < 1)
        figure = terminals.wait_for(screen, r"wins \d+% ±[0-3]%[^\x1b]*runs".encode())[0].decode()
        close = time.perf_counter() - asked
        yield Row("Fight odds: ±3%", "< 10 s", f"{close:.1f} s ({figure})", close < 10)
        terminals.wait_for(screen, b"1,?100 runs")
        _close_prompt(terminals, screen)
        alone = [_next_turn(terminals, screen) for _ in range(KEYS)]
        _ask(terminals, screen)
        terminals.wait_for(screen, b"party wins")
        _close_prompt(terminals, screen)
        meanwhile = [_next_turn(terminals, screen) for _ in range(KEYS)]
        terminals.forget()
        terminals.wait_for(screen, b"party wins")  # The runs outlasted the keys.
        yield _against("Next turn, beside fight odds", 2, median(meanwhile), median(alone))


def main() -> bool:
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, SESSION_TUI_HOME=home):
        with Table.open(lobby.create("Odds", "5e"), seed=1) as table:
            for line in FIGHT:
                assert table.send(GM, line).ok, line
        return report(_rows())


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
