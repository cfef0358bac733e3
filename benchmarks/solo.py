"""The installed program beside a bare Textual app, both in pseudo-terminals of 80x24: python -m benchmarks.solo

Key-to-paint runs from writing a key to the last byte that it causes. Runs of the two programs alternate.
"""

import os
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from unittest import mock

from benchmarks.campaigns import temporary_home
from benchmarks.report import Row, report
from benchmarks.terminals import PROGRAM, Terminals
from session_tui import lobby
from session_tui.game.seat import GM
from session_tui.table import Table

BARE = (sys.executable, Path(__file__).with_name("bare.py"))
LAUNCHES, KEYS, ENTRIES, COMMANDS = 41, 120, 100_000, 10_000
TYPED = b"hero1 sneak 15 noisy"
OPENINGS, SEARCHES, LONG_RUNS = 21, 5, 3
QUIET = 0.06


def _build(name: str, combatants: int, entries: int = 0) -> None:
    party = [f"add Hero{number} level=4 dex=2 sneak=3 craft=3 hp=20" for number in range(1, 5)]
    work = [f"task Job{number} Hero{number} craft 15 time=99y" for number in range(1, 5)]
    start = [
        "note The needle is here",
        *party,
        *work,
        f"npc Goblin x{combatants - 4} +2 hp=9",
        "effect party blessed +1",
    ]
    filler = islice(cycle(["next", "hero1 sneak 15", "attack gob1 hero2", "say Onward"]), entries)
    # Only the building goes unsynced.
    with mock.patch("os.fsync"), Table.open(lobby.create(name), seed=1) as table:
        for line in (*start, "fight", *filler):
            assert table.send(GM, line).ok, line


def _build_5e(name: str) -> None:
    party = [f"add Hero{number} level=4 dex=14 hp=20 ac=15" for number in range(1, 5)]
    with Table.open(lobby.create(name, "5e"), seed=1) as table:
        for line in (*party, "npc Goblin x16 +2 hp=9 ac=15", "fight"):
            assert table.send(GM, line).ok, line


def _launch(terminals: Terminals, campaign: str | None, shows: bytes = b"'s turn") -> tuple[int, float]:
    """No campaign means the bare app."""
    began = time.perf_counter()
    terminal = terminals.start(*(BARE if campaign is None else (PROGRAM, "play", campaign)))
    terminals.wait_for(terminal, b"eady" if campaign is None else shows)
    return terminal, time.perf_counter() - began


def _press(terminals: Terminals, terminal: int, key: bytes) -> float:
    output = terminals.output[terminal]
    output.clear()
    pressed = time.perf_counter()
    os.write(terminal, key)
    terminals.wait_for(terminal, b"(?s).")
    while True:
        painted, size = time.perf_counter(), len(output)
        terminals.read(QUIET, lambda size=size: len(output) > size)
        if len(output) == size:
            return painted - pressed


def _against(what: str, most: float, ours: float, yardstick: float, unit: str = "ms") -> Row:
    scale = 1000 if unit == "ms" else 1
    figure = f"{ours / yardstick:.2f}x: {ours * scale:.1f} against {yardstick * scale:.1f} {unit}"
    return Row(what, f"{most}x", figure, ours / yardstick <= most)


def _launches(environment: dict[str, str]) -> Iterator[Row]:
    times: dict[str | None, list[float]] = {None: [], "Twenty": [], "Long": [], "Fifth": []}
    for campaign in list(times) * LAUNCHES:
        with Terminals(environment) as terminals:
            times[campaign].append(_launch(terminals, campaign)[1])
    yield _against("Launch", 1.7, median(times["Twenty"]), median(times[None]))
    yield _against("Launch with 5e, against Worldgate", 1.1, median(times["Fifth"]), median(times["Twenty"]))
    yield _against("Opening 100,000 entries", 1.5, median(times["Long"]), median(times["Twenty"]))


def _keys(environment: dict[str, str]) -> Iterator[Row]:
    with Terminals(environment) as terminals:
        screens = {each: _launch(terminals, each)[0] for each in (None, "Twenty", "Many", "Long")}
        terminals.settle()
        times: dict[str | None, list[float]] = {each: [] for each in screens}
        for count in range(KEYS):
            for each, terminal in screens.items():
                times[each].append(_press(terminals, terminal, b"n"))
            if count % len(TYPED) == 0:
                _press(terminals, screens[None], b"\x15")
        bare, twenty = median(times[None]), screens["Twenty"]
        yield _against("Next turn, 20 combatants", 3, median(times["Twenty"]), bare)
        yield _against("Next turn, 200 combatants", 12, median(times["Many"]), bare)
        yield _against("Next turn, 100,000 entries", 1.5, median(times["Long"]), median(times["Twenty"]))

        _press(terminals, twenty, b":")
        typing: dict[int, list[float]] = {twenty: [], screens[None]: []}
        for _ in range(KEYS // len(TYPED)):
            for terminal, taken in typing.items():
                taken += [_press(terminals, terminal, bytes([key])) for key in TYPED]
                _press(terminals, terminal, b"\x15")
        yield _against("A typed character", 2.5, median(typing[twenty]), median(typing[screens[None]]))
        yield _against("Memory", 1.6, terminals.megabytes(twenty), terminals.megabytes(screens[None]), "MB")

        os.write(twenty, b"\x1b")
        terminals.settle()
        for what, key in (
            ("A menu opens", b"\r"),
            ("The attack's dialog opens", b"a"),
            ("A group asks which one", b"c"),
            ("The search opens", b"/"),
        ):
            opening = []
            for _ in range(OPENINGS):
                opening.append(_press(terminals, twenty, key))
                os.write(twenty, b"\x1b")
                terminals.settle(0.2)
            yield _against(what, 10, median(opening), bare)


def _until(terminals: Terminals, terminal: int, keys: bytes, pattern: bytes) -> float:
    terminals.output[terminal].clear()
    pressed = time.perf_counter()
    os.write(terminal, keys)
    terminals.wait_for(terminal, pattern)
    return time.perf_counter() - pressed


def _search_once(environment: dict[str, str]) -> tuple[float, float, float]:
    """The times to the first results, to the oldest entry, and for a key in the middle of a search."""
    with Terminals(environment) as terminals:
        screen, _ = _launch(terminals, "Long")
        _press(terminals, screen, b"/zzz")
        terminals.read(3)
        first = _until(terminals, screen, b"\x15onward", b"Onward")
        whole = _until(terminals, screen, b"\x15needle", b"is here")
        _until(terminals, screen, b"\x15zzz", b"zzz")
        return first, whole, _until(terminals, screen, b"q", b"zzzq")


def _search(environment: dict[str, str]) -> Iterator[Row]:
    first, whole, alive = map(median, zip(*(_search_once(environment) for _ in range(SEARCHES)), strict=True))
    yield Row("Search: first results", "at once", f"{first * 1000:.0f} ms; the oldest in {whole:.1f} s", first < 0.1)
    yield Row("Search: a key meanwhile", "alive", f"{alive * 1000:.0f} ms", alive < 0.1)


def _growth(environment: dict[str, str]) -> Iterator[Row]:
    """From the 1,000th command, by when the screen's own log has filled."""
    with Terminals(environment) as terminals:
        screen, _ = _launch(terminals, "Twenty")
        sizes = []
        for batch in range(1 + COMMANDS // 1000):
            for part in range(20):
                mark = f"mark{batch}x{part}".encode()
                _until(terminals, screen, b"n" * 49 + b":say " + mark + b"\r", mark)
                _press(terminals, screen, b"\x1b")
            sizes.append(terminals.megabytes(screen))
    yield Row(
        "Memory over 10,000 commands", "flat", f"{sizes[0]:.1f} to {sizes[-1]:.1f} MB", sizes[-1] < 1.05 * sizes[0]
    )


def _ten_years(name: str) -> tuple[float, int]:
    with Table.open(lobby.create(name), seed=1) as table:
        for line in ("npc Hand x50 +8", *(f"task Job{n} Hand{n} profession earn for=10y" for n in range(1, 51))):
            assert table.send(GM, line).ok, line
        began = time.perf_counter()
        rolls = len(table.send(GM, "advance 10y").rolls)
        return time.perf_counter() - began, rolls


def _downtime() -> Iterator[Row]:
    taken, rolls = min(_ten_years(f"Downtime {number}") for number in range(LONG_RUNS))
    yield Row("Ten years of 50 daily tasks", "seconds", f"{taken:.1f} s for {rolls:,} rolls", taken < 10)


def main() -> bool:
    with temporary_home():
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        _build("Twenty", 20)
        _build("Many", 200)
        _build_5e("Fifth")
        _build("Long", 20, ENTRIES)
        parts = (_launches, _keys, _search, _growth)
        return all([*(report(part(environment)) for part in parts), report(_downtime())])


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
