"""When Python collects its garbage. With eight seats a full collection takes 0.1 s, which the GM would feel."""

import gc
import time
from collections.abc import Callable

CHECK_SECONDS = 1
MAX_WORK_WHEN_IDLE = 0.01
"""In seconds, between two checks."""
WORTH_COLLECTING = 10
"""In collections of the younger generations since the last full one."""
ALONE, HOSTING = (2, 1), (10, 100)
"""The thresholds of the two older generations. One screen is quick to look through, and leaves its old lines there."""


class Collector:
    """What puts full collections off, while there are guests, until nobody is busy. That costs some memory."""

    def __init__(self, is_hosting: Callable[[], bool]) -> None:
        gc.collect()  # Or what the launch threw away would be frozen too.
        gc.freeze()  # What the launch made stays, so no later collection need look at it.
        gc.collect()  # Python spaces full collections by the size of the last, and this one is of nothing.
        gc.enable()
        self._is_hosting, self._worked = is_hosting, time.process_time()

    def check(self) -> None:
        gc.set_threshold(gc.get_threshold()[0], *(HOSTING if self._is_hosting() else ALONE))
        if time.process_time() - self._worked < MAX_WORK_WHEN_IDLE and gc.get_count()[2] >= WORTH_COLLECTING:
            gc.collect()
        self._worked = time.process_time()
