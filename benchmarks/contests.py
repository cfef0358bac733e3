"""How long the chances of a contest of eight sides take to show: python -m benchmarks.contests"""

import sys
import time
from collections.abc import Iterator

from benchmarks.campaigns import temporary_home
from benchmarks.report import Row, report
from session_tui import lobby
from session_tui.connection import Connection
from session_tui.game.seat import GM
from session_tui.storage import catalog
from session_tui.table import Table

RUNS, MAX_SECONDS = 5, 0.1
TRIALS = (("worldgate", "", 5), ("worldgate", "", 50), ("d20-3.5", "", 50), ("5e", "adv +1d4", 50))


def slowest(ruleset: str, words: str, wins: int) -> float:
    """From a change to one side until the GM's view has the new chances. Each run has modifiers of its own."""
    sides = " vs ".join(f"R{n} str +{n} {words}" for n in range(1, 9))
    taken = []
    with Table.open(lobby.create(catalog.free_name("Race"), ruleset), seed=1) as table:
        for line in ("npc R x8 +0", f"contest {sides} wins={wins} title=Race"):
            assert (reply := table.send(GM, line)).ok, (line, reply.error)
        seat = Connection(table, GM)
        seat.view()
        for run in range(RUNS):
            began = time.process_time()
            assert table.send(GM, f"effect R{run + 1} winded 1h -{wins % 3 + run + 1}").ok
            assert all(side.chance is not None for side in seat.view().contests[0].sides)
            taken.append(time.process_time() - began)
    return max(taken)


def rows() -> Iterator[Row]:
    for ruleset, words, wins in TRIALS:
        seconds, what = slowest(ruleset, words, wins), f"8 sides, first to {wins}, {ruleset} {words}".strip()
        yield Row(what, f"<= {MAX_SECONDS} s", f"{seconds:.3f} s", seconds <= MAX_SECONDS)


def main() -> bool:
    with temporary_home():
        return report(rows())


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
