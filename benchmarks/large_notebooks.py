"""Many handouts, and many files of one name: python -m benchmarks.large_notebooks"""

import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.campaigns import temporary_home
from benchmarks.report import Row, report
from session_tui import lobby
from session_tui.game.seat import GM, Seat
from session_tui.storage import catalog
from session_tui.table import Table

SHOWN, READINGS, NAMESAKES = 500, 30, 300


def _new_table() -> Table:
    return Table.open(lobby.create(catalog.free_name("Bench"), "worldgate"))


def _seconds(table: Table, line: str, seat: Seat = GM) -> float:
    began = time.process_time()
    reply = table.send(seat, line)
    assert reply.ok, reply.error
    return time.process_time() - began


def _handouts(vault: Path) -> Iterator[Row]:
    chance = random.Random(1)
    vault.mkdir()
    for number in range(SHOWN):
        links = " ".join(f"[[Place {chance.randrange(SHOWN)}]]" for _ in range(5))
        (vault / f"Place {number}.md").write_text(f"{'Reeds grow by the water. ' * 60}\n\n{links}")
    with _new_table() as table:
        for line in ("add Mira", f'import "{vault}" notes', *(f"show Place {number}" for number in range(SHOWN))):
            _seconds(table, line)
        seats = GM, Seat("player", next(iter(table.campaign.head.state.characters)), remote=True)
        for what, is_changed in (("A player's page, 500 shown", False), ("The same, after each edit", True)):
            times: dict[Seat, list[float]] = {seat: [] for seat in seats}
            for number in range(READINGS):
                for seat in seats:
                    if is_changed:
                        _seconds(table, "note @Mira Waits")
                    times[seat].append(_seconds(table, f"page Place {number}", seat))
            gms, players = (median(times[seat]) for seat in seats)
            figure = f"{players * 1000:.1f} ms against the GM's {gms * 1000:.1f}: {players / gms:.1f}x"
            yield Row(what, "3x", figure, players <= 3 * gms)


def _namesakes(home: Path) -> Iterator[Row]:
    times: list[tuple[float, ...]] = []
    for count in (NAMESAKES, 10 * NAMESAKES):
        vault, runs = home / f"vault {count}", []
        files = [vault / f"{number}" / "notes" / "index.md" for number in range(count)]
        for _ in range(3):
            with _new_table() as table:
                run = []
                for edition in ("First", "Second"):
                    for number, file in enumerate(files):
                        file.parent.mkdir(parents=True, exist_ok=True)
                        file.write_text(f"{edition} text of {number}. [Next](../../{number + 1}/notes/index.md)")
                    run.append(_seconds(table, f'import "{vault}" notes'))
                runs.append(run)
        times.append(tuple(map(min, zip(*runs, strict=True))))
    for what, few, many in zip(("3,000 files of one name", "The same again, all changed"), *times, strict=True):
        yield Row(what, "15x 300", f"{many:.2f} s against {few:.3f}: {many / few:.1f}x", many <= 15 * few)


def main() -> bool:
    with temporary_home() as home:
        return all([report(_handouts(Path(home, "handouts"))), report(_namesakes(Path(home)))])


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
