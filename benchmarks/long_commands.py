"""Whether a long command costs what it does, whatever else is there: python -m benchmarks.long_commands"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.campaigns import temporary_home
from benchmarks.report import Row, report
from session_tui import lobby
from session_tui.game.seat import GM
from session_tui.storage import catalog
from session_tui.table import Table

RUNS = 7
MAX_GROWTH, MAX_WITH_BYSTANDERS = 15, 1.5


class Trial(NamedTuple):
    what: str
    usual: int
    lines: Callable[[int], list[str]]
    """For a size: the set-up, and last the command that is timed."""


def crowd(size: int, words: str = "") -> list[str]:
    return [f"npc Extra x{min(200, size - done)} +0 {words}" for done in range(0, size, 200)]


def contests(count: int, bystanders: int = 0) -> list[str]:
    pending = [f"contest A str vs B wins=50 time={60 + n}m title=C{n}" for n in range(count)]
    return ["add A", "add B", *crowd(bystanders), *pending, "advance 30d"]


def effects(count: int) -> list[str]:
    return [*crowd(count), "effect npcs dazed (1d1000)m", "advance 1d"]


def party(size: int, words: str = "") -> list[str]:
    return [f"add Hero{n} {words}" for n in range(1, size + 1)]


def wages(count: int) -> list[str]:
    return [*party(count, "profession=1"), "fill party 1y", "advance 1y"]


def monsters(count: int) -> list[str]:
    path = Path(os.environ["SESSION_TUI_HOME"]) / f"{count}.csv"
    path.write_text("Name,HP,AC,Sneak\n" + "".join(f"Beast {n}a,9,12,3\n" for n in range(count)), encoding="utf-8")
    return [f'import "{path}" bestiary']


TRIALS = (
    Trial("advance, with contests", 10, contests),
    Trial("advance, as effects end", 100, effects),
    Trial("advance, a year of wages", 5, wages),
    Trial("advance, a year of rent", 10, lambda n: [*party(n, "purse=99gp"), "every 1d pay party -5cp", "advance 1y"]),
    Trial("travel, in days", 30, lambda n: [*party(5), "item party Ration x999", f"travel {n}d forage=Hero1"]),
    Trial("fight, in combatants", 100, lambda n: [*crowd(n), "fight"]),
    Trial("damage, with a save each", 100, lambda n: [*crowd(n, "hp=99"), "damage npcs 8d6 fire save=dex dc=15 half"]),
    Trial("import, in rows", 400, monsters),
)


def seconds(lines: list[str]) -> float:
    *set_up, timed = lines
    taken = []
    with Table.open(lobby.create(catalog.free_name("Long")), seed=1) as table:
        for line in set_up:
            assert (reply := table.send(GM, line)).ok, (line, reply.error)
        for _ in range(RUNS):
            began = time.process_time()
            assert (reply := table.send(GM, timed)).ok, (timed, reply.error)
            taken.append(time.process_time() - began)
            assert table.send(GM, "undo").ok
    return min(taken)


def rows() -> Iterator[Row]:
    for what, usual, lines in TRIALS:
        small, large = seconds(lines(usual)), seconds(lines(10 * usual))
        figure = f"{large / small:.1f}x: {small:.3f} s for {usual}, {large:.3f} s for {10 * usual:,}"
        yield Row(what, f"<= {MAX_GROWTH}x", figure, large <= MAX_GROWTH * small)
    alone, watched = seconds(contests(100)), seconds(contests(100, 995))
    figure = f"{watched / alone:.1f}x: {alone:.2f} s with 2 characters, {watched:.2f} s with 997"
    yield Row(
        "100 contests, with bystanders", f"<= {MAX_WITH_BYSTANDERS}x", figure, watched <= MAX_WITH_BYSTANDERS * alone
    )


def main() -> bool:
    with temporary_home():
        return report(rows())


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
