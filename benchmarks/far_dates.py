"""A date 9,000 years ahead against tomorrow's, as typed lines on a real save: python -m benchmarks.far_dates"""

import sys
import time
from statistics import median

from benchmarks.campaigns import temporary_table
from benchmarks.report import Row, report
from session_tui.game.seat import GM
from session_tui.table import Table

RUNS, MOST_SLOWER = 41, 1.25
NEAR, FAR = "2 Frost 412", "2 Frost 9412"
SET_UP = (
    "add Mira",
    "calendar months=Frost:120,Thaw:124,Seed:120 weekdays=Sun,Moon,Star year=412",
    "calendar festival Midwinter after=Frost",
    "calendar leap Thaw every=4,400 except=100",
    "calendar moon Luna 29.5",
)


def _seconds(table: Table, line: str) -> float:
    began = time.process_time()
    assert table.send(GM, line).ok, line
    seconds = time.process_time() - began
    assert table.send(GM, "undo").ok
    return seconds


def _row(table: Table, what: str, line: str) -> Row:
    runs = [[_seconds(table, line.format(date)) for date in (NEAR, FAR)] for _ in range(RUNS)]
    near, far = map(median, zip(*runs, strict=True))
    figure = f"{far / near:.2f}x tomorrow's: {1000 * far:.1f} ms of processor time"
    return Row(what, f"<= {MOST_SLOWER}x", figure, far <= MOST_SLOWER * near)


def main() -> bool:
    with temporary_table("Dates", SET_UP) as table:
        lines = {"A reminder 9,000 years ahead": "remind {} Comet", "An advance of 9,000 years": "advance to {}"}
        return report(_row(table, what, line) for what, line in lines.items())


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
