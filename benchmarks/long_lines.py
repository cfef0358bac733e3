"""Whether any line, however long and ambiguous, is parsed or refused at once: python -m benchmarks.long_lines"""

import sys
import time
from collections.abc import Iterator
from contextlib import suppress

from benchmarks.campaigns import temporary_home
from benchmarks.report import Row, report
from session_tui import lobby
from session_tui.commands.parser import parse
from session_tui.commands.registry import VERBS
from session_tui.commands.scope import scope_of
from session_tui.errors import Refusal
from session_tui.game.seat import GM
from session_tui.grammar.words import MAX_LINE
from session_tui.table import Table

MOST_SECONDS, RUNS = 0.05, 2
"""The quicker run counts, since one can also pay for an import or a collection of garbage."""
CAST = ("add Al hp=9", "add Ala hp=9", 'add "Al Al"', "npc A x20 +1 hp=7", "item Al Axe", "spell Al Zap 1d4")
REPEATED = ("a ", "al ", "al,", "a 2 ", "2 a, ", "1d6 ", "+1 ", "1d ", "x2 ", "force ", "for ", "a=1 ", "(", '"a" ')
STARTS = ("", "al ", "al str ", "attack al a1 ", "cast al zap ", "task T al str ", "every 1d ", "al str vs a1 ")


def lines() -> Iterator[str]:
    """Each verb, alone and with a name, and then one doubtful word over and over."""
    verbs = (f"{name} {who}" for name, verb in VERBS.items() if name == verb.name for who in ("", "al "))
    yield from ((start + word * MAX_LINE)[:MAX_LINE] for start in (*STARTS, *verbs) for word in REPEATED)


def seconds(table: Table, line: str) -> float:
    began = time.process_time()
    with suppress(Refusal):
        parse(line, scope_of(table, GM))
    return time.process_time() - began


def rows() -> Iterator[Row]:
    with Table.open(lobby.create("Lines", "5e"), seed=1) as table:
        for line in CAST:
            assert table.send(GM, line).ok, line
        timed = sorted((min(seconds(table, line) for _ in range(RUNS)), line) for line in lines())
    taken, line = timed[-1]
    figure = f"{taken * 1000:.0f} ms, the slowest of {len(timed):,}: {line[:30]}…"
    yield Row("A line of 4,000 characters", "50 ms", figure, taken <= MOST_SECONDS)


def main() -> bool:
    with temporary_home():
        return report(rows())


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
