"""A process that plays its share of the runs. It reads how to play one, and writes their endings, or why it cannot."""

import gc
import os
import pickle
import sys
import time
import traceback

from session_tui.errors import Refusal

OBJECTS_BETWEEN_COLLECTIONS = 50_000
NICENESS = 19
MAX_SECONDS = 30
"""Of processor time."""
SECONDS_BETWEEN_REPORTS = 0.1


def _report(news: list[object] | str) -> None:
    """Once the parent is gone this fails, and so ends the process."""
    sys.stdout.buffer.write(pickle.dumps(news))
    sys.stdout.buffer.flush()


def _play_share() -> None:
    play, seeds = pickle.load(sys.stdin.buffer)  # This imports the engine, so it comes after giving way.
    endings, reported = [], time.monotonic() - SECONDS_BETWEEN_REPORTS / 2
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    for seed in seeds:
        endings.append(play(seed))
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
