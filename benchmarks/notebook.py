"""A campaign with 5,000 pages beside the same one without: python -m benchmarks.notebook"""

import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from unittest import mock

from benchmarks.report import Row, report
from benchmarks.solo import KEYS, LAUNCHES, _against, _build, _launch, _press, _until
from benchmarks.terminals import Terminals
from session_tui.game.seat import GM
from session_tui.storage import catalog
from session_tui.table import Table

PAGES, WORDS, SEARCHES = 5000, 300, 5


def _fill(campaign: str, vault: Path) -> Row:
    chance = random.Random(1)
    words = ["".join(chance.choices("abcdefghiklmnoprstu", k=chance.randint(3, 9))) for _ in range(4000)]
    for number in range(PAGES):
        links = " ".join(f"[[Place {chance.randrange(PAGES)}]]" for _ in range(5))
        text = f"{' '.join(chance.choices(words, k=WORDS))}\n\n{links}"
        (vault / f"Place {number}.md").write_text(text + (" A quincunx." if number == 999 else ""))
    (vault / "Zyx Ferry.md").write_text("The crossing.")
    with Table.open(catalog.locate(campaign)) as table:
        began = time.perf_counter()
        assert table.send(GM, f'import "{vault}" notes').ok
        taken = time.perf_counter() - began
    return Row("Importing 5,000 pages", "seconds", f"{taken:.1f} s", taken < 10)


def _rows(environment: dict[str, str]) -> Iterator[Row]:
    launches: dict[str, list[float]] = {"Blank": [], "Pages": []}
    for campaign in list(launches) * LAUNCHES:
        with Terminals(environment) as terminals:
            launches[campaign].append(_launch(terminals, campaign)[1])
    yield _against("Launch, 5,000 pages", 1.1, median(launches["Pages"]), median(launches["Blank"]))

    with Terminals(environment) as terminals:
        screens = {each: _launch(terminals, each)[0] for each in (None, "Blank", "Pages")}
        terminals.settle()
        turns: dict[str | None, list[float]] = {each: [] for each in screens}
        for _ in range(KEYS):
            for each, terminal in screens.items():
                turns[each].append(_press(terminals, terminal, b"n"))
            _press(terminals, screens[None], b"\x15")
    yield _against("Next turn, 5,000 pages", 1.1, median(turns["Pages"]), median(turns["Blank"]))

    firsts, deepest = [], []
    for _ in range(SEARCHES):  # Each is the first search of its launch, with nothing remembered.
        with Terminals(environment) as terminals:
            screen = _launch(terminals, "Pages")[0]
            _press(terminals, screen, b"/")
            terminals.settle()
            firsts.append(_until(terminals, screen, b"z", b"Ferry"))
            deepest.append(_until(terminals, screen, b"\x15quincunx", b"Place 999"))
    yield _against("First results, 5,000 pages", 10, median(firsts), median(turns[None]))
    yield Row("A word in the last page", "a second", f"{median(deepest):.2f} s", median(deepest) < 1)


def main() -> bool:
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, SESSION_TUI_HOME=home):
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        (vault := Path(home, "vault")).mkdir()
        for campaign in ("Blank", "Pages"):
            _build(campaign, 20)
        return all([report([_fill("Pages", vault)]), report(_rows(environment))])


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
