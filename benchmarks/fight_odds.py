"""The odds of four against six, and a forecast, on the GM's screen: python -m benchmarks.fight_odds

The sides are close to even, which needs the most runs.
"""

import os
import sys
import time
from collections.abc import Iterator
from itertools import chain
from statistics import median

from benchmarks.campaigns import temporary_home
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


CRAFTERS = ("Mira", "Brann", "Teth", "Oda", "Kesh")
DOWNTIME = (
    *(f"add {who} level=4 craft=3 int=2 purse=100sp" for who in CRAFTERS),
    *(f"task {who}sword {who} craft 17 time=3d" for who in CRAFTERS),
    *(f"task {who}shield {who} craft 14 time=2d successes=3" for who in CRAFTERS),
    "remind 12d The raiders arrive",
    "item party Ration x18",
    "every 1d use party Ration",
    "every 1d pay party -5cp for lodging",
)


def _ask(terminals: Terminals, screen: int, line: bytes = b"odds fight") -> float:
    for keys in (b":", line):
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


def _next_tab(terminals: Terminals, screen: int, count: int) -> float:
    terminals.read(QUIET)
    return _until(terminals, screen, *((b"3", b"3 Tasks]") if count % 2 else (b"1", b"1 Party]")))


def _forecast_rows() -> Iterator[Row]:
    with Terminals(os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}) as terminals:
        screen = _launch(terminals, "Forecast", shows=b"Mira")[0]
        terminals.settle()
        asked = _ask(terminals, screen, b"odds advance 3w")
        terminals.wait_for(screen, b"The forecast to")
        first = time.perf_counter() - asked
        yield Row("Forecast of ten tasks: first figure", "< 0.5 s", f"{first:.2f} s", first < 0.5)
        terminals.wait_for(screen, "±3%".encode())
        close = time.perf_counter() - asked
        yield Row("Forecast: ±3%", "< 10 s", f"{close:.1f} s", close < 10)
        terminals.wait_for(screen, b"1,?100 runs")
        _close_prompt(terminals, screen)
        alone = [_next_tab(terminals, screen, count) for count in range(1, KEYS + 1)]
        _ask(terminals, screen, b"odds advance 30w")  # So that the runs outlast the keys.
        terminals.wait_for(screen, b"The forecast to")
        _close_prompt(terminals, screen)
        meanwhile = [_next_tab(terminals, screen, count) for count in range(1, KEYS + 1)]
        terminals.forget()
        terminals.wait_for(screen, b"The forecast to")
        yield _against("Changing tabs, beside a forecast", 1.5, median(meanwhile), median(alone))


def main() -> bool:
    with temporary_home():
        for name, ruleset, lines in (("Odds", "5e", FIGHT), ("Forecast", "worldgate", DOWNTIME)):
            with Table.open(lobby.create(name, ruleset), seed=1) as table:
                for line in lines:
                    assert table.send(GM, line).ok, line
        return report(chain(_rows(), _forecast_rows()))


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
