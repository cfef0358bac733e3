"""A year of daily rent and rations for ten characters, as one command on a real save: python -m benchmarks.upkeep"""

import json
import sys
import time
from statistics import median

from benchmarks.campaigns import temporary_table
from benchmarks.report import Row, report
from session_tui.game.seat import GM
from session_tui.rules.spans import YEAR

RUNS, CHARACTERS, MAX_LINES = 7, 10, 6
SET_UP = (
    *(f"add Hero{number} purse={20 + number}gp" for number in range(1, CHARACTERS + 1)),
    "item party Ration x400",
    "every 1d pay party -5cp for lodging",
    "every 1d use party Ration",
)


def main() -> bool:
    seconds = []
    with temporary_table("Upkeep", SET_UP) as table:
        for _ in range(RUNS):
            began = time.perf_counter()
            reply = table.send(GM, "advance 1y")
            seconds.append(time.perf_counter() - began)
            assert table.campaign.head.state.clock == YEAR
            assert table.send(GM, "undo").ok
    lines = len(json.loads(reply.to_json())["text"])
    return report(
        [
            Row("A year of upkeep for ten", "< 1 s", f"{median(seconds):.2f} s", median(seconds) < 1),
            Row("Its digest", f"<= {MAX_LINES} lines", f"{lines} lines", lines <= MAX_LINES),
        ]
    )


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
