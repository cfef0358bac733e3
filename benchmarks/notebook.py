"""A campaign with 5,000 pages beside the same one without: python -m benchmarks.notebook [PAGES]"""

import os
import random
import sys
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median

from benchmarks.campaigns import temporary_home
from benchmarks.report import Row, report
from benchmarks.solo import KEYS, LAUNCHES, _against, _build, _launch, _press, _until
from benchmarks.terminals import Terminals
from session_tui.game.seat import GM
from session_tui.storage import catalog
from session_tui.table import Table

PAGES, WORDS, SEARCHES, NAMES = 5000, 300, 5, 1000
UP, DOWN, RIGHT, END = b"\x1b[A", b"\x1b[B", b"\x1b[C", b"\x1b[F"


def _fill(campaign: str, vault: Path, pages: int) -> Row:
    chance = random.Random(1)
    words = ["".join(chance.choices("abcdefghiklmnoprstu", k=chance.randint(3, 9))) for _ in range(4000)]
    for number in range(pages - 4):  # Four more follow.
        links = " ".join(f"[[Place {chance.randrange(pages)}]]" for _ in range(5))
        text = f"{' '.join(chance.choices(words, k=WORDS))}\n\n{links}"
        (vault / f"Place {number}.md").write_text(text + (" A quincunx." if number == 999 else ""))
    names = [" ".join(chance.choices(words, k=2)).title() for _ in range(NAMES)]
    (vault / "Long list.md").write_text("".join(f"- {name}\n" for name in names))
    paragraphs = (", ".join(names[start : start + 40]) for start in range(0, NAMES, 40))
    (vault / "Long prose.md").write_text("\n\n".join(paragraphs))
    (vault / "Long before.md").write_text("It is read first, so that the parser has been imported.")
    (vault / "Zyx Ferry.md").write_text("The crossing.")
    with Table.open(catalog.locate(campaign)) as table:
        began = time.perf_counter()
        assert table.send(GM, f'import "{vault}" notes').ok
        taken = time.perf_counter() - began
    return Row(f"Importing {pages:,} pages", "seconds", f"{taken:.1f} s", taken < pages / 500)


def _rows(environment: dict[str, str], pages: int) -> Iterator[Row]:
    launches: dict[str, list[float]] = {"Blank": [], "Pages": []}
    for campaign in list(launches) * LAUNCHES:
        with Terminals(environment) as terminals:
            launches[campaign].append(_launch(terminals, campaign)[1])
    yield _against(f"Launch, {pages:,} pages", 1.1, median(launches["Pages"]), median(launches["Blank"]))

    with Terminals(environment) as terminals:
        screens = {each: _launch(terminals, each)[0] for each in (None, "Blank", "Pages")}
        terminals.settle()
        turns: dict[str | None, list[float]] = {each: [] for each in screens}
        for _ in range(KEYS):
            for each, terminal in screens.items():
                turns[each].append(_press(terminals, terminal, b"n"))
            _press(terminals, screens[None], b"\x15")
    yield _against(f"Next turn, {pages:,} pages", 1.1, median(turns["Pages"]), median(turns["Blank"]))

    firsts, deepest = [], []
    for _ in range(SEARCHES):  # Each is the first search of its launch, with nothing remembered.
        with Terminals(environment) as terminals:
            screen = _launch(terminals, "Pages")[0]
            _press(terminals, screen, b"/")
            terminals.settle()
            firsts.append(_until(terminals, screen, b"z", b"Ferry"))
            deepest.append(_until(terminals, screen, b"\x15quincunx", b"Place 999"))
    yield _against(f"First results, {pages:,} pages", 10, median(firsts), median(turns[None]))
    yield Row("A word in the last page", "a second", f"{median(deepest):.2f} s", median(deepest) < 1)


def _reading(environment: dict[str, str], pages: int) -> Iterator[Row]:
    """Each page is opened once in a launch, so that nothing of it is remembered."""
    openings: dict[bytes, list[float]] = {b"list": [], b"prose": []}
    turns: dict[bytes, list[float]] = {b"list": [], b"prose": []}
    arrows: dict[bytes, list[float]] = {b"list": [], b"prose": []}
    for _ in range(SEARCHES):
        with Terminals(environment) as terminals:
            # Only one program can have a campaign open.
            screens = {b"list": _launch(terminals, "Pages")[0], b"prose": _launch(terminals, "Twin")[0]}
            for kind, screen in screens.items():
                _until(terminals, screen, b"5/long before\r" + RIGHT, b"imported")
                _until(terminals, screen, b"/long " + kind + b"\r", b"Long " + kind)
            steps = [
                (openings, [RIGHT]),
                (None, [END]),
                (arrows, [UP, DOWN] * 12),
                (None, [b"2"]),
                (turns, [b"n"] * 24),
            ]
            for times, strokes in steps:
                terminals.settle()
                for key, (kind, screen) in product(strokes, screens.items()):
                    taken = _press(terminals, screen, key)
                    if times:
                        times[kind].append(taken)
    yield _against("Opening 1,000 names, or prose", 2, median(openings[b"list"]), median(openings[b"prose"]))
    yield _against("An arrow at the end of each", 1.2, median(arrows[b"list"]), median(arrows[b"prose"]))
    yield _against("Next turn after each", 1.2, median(turns[b"list"]), median(turns[b"prose"]))

    with Terminals(environment) as terminals:
        lists = {each: _launch(terminals, each)[0] for each in ("Blank", "Pages")}
        for screen in lists.values():
            _until(terminals, screen, b"5" + DOWN + RIGHT + DOWN, b"\xe2\x96\xbe")
        terminals.settle()
        keys: dict[str, list[float]] = {each: [] for each in lists}
        for key in (DOWN, UP) * (KEYS // 2):
            for each, screen in lists.items():
                keys[each].append(_press(terminals, screen, key))
    yield _against(f"An arrow among {pages:,} pages", 1.2, median(keys["Pages"]), median(keys["Blank"]))


def main(pages: int = PAGES) -> bool:
    with temporary_home() as home:
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        (vault := Path(home, "vault")).mkdir()
        for campaign in ("Blank", "Pages", "Twin"):
            _build(campaign, 20)
        _fill("Twin", vault, pages)
        return all(
            [
                report([_fill("Pages", vault, pages)]),
                report(_rows(environment, pages)),
                report(_reading(environment, pages)),
            ]
        )


if __name__ == "__main__":
    sys.exit(0 if main(*map(int, sys.argv[1:2])) else 1)
