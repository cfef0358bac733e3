"""A process that plays its share of the runs. It reads a lineup, and writes lines of endings, or why it cannot."""

import os
import pickle
import sys
import time
import traceback

import msgspec

from session_tui.errors import Refusal
from session_tui.game.simulation.model import Ending

NICENESS = 19
MAX_SECONDS = 30
"""Of processor time."""
SECONDS_BETWEEN_REPORTS = 0.1


def _report(news: list[Ending] | str) -> None:
    """Once the parent is gone this fails, and so ends the process."""
    sys.stdout.buffer.write(msgspec.json.encode(news) + b"\n")
    sys.stdout.buffer.flush()


def _play_share() -> None:
    from session_tui.game.simulation.playing import play_once  # Most of the loading, so after giving way.

    lineup, seeds = pickle.load(sys.stdin.buffer)
    endings, reported = [], time.monotonic()
    for seed in seeds:
        endings.append(play_once(lineup, seed))
        if time.process_time() > MAX_SECONDS:
            break
        if time.monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
            _report(endings)
            endings, reported = [], time.monotonic()
    _report(endings)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(NICENESS)
    try:
        _play_share()
    except Refusal as refusal:
        _report(str(refusal))
    except Exception as error:
        _report(traceback.format_exception_only(error)[-1].strip())
