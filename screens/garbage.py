"""When Python collects its garbage. With eight seats a full collection takes 0.1 s, which the GM would feel."""

import gc
import time
from collections.abc import Callable

CHECK_SECONDS = 0.5
MAX_WORK_WHEN_IDLE, MAX_WORK_IN_PLAY = 0.005, 0.25
"""In seconds, between two checks. More than the second is a long command."""
WORTH_COLLECTING, MAX_PUT_OFF = 10, 100
"""In collections of the younger generations since the last full one."""


class Collector:
    """Makes full collections between keys. While there are guests, it waits until nobody is doing anything."""

    def __init__(self, is_hosting: Callable[[], bool]) -> None:
        gc.collect()  # Or what the launch threw away would be frozen too.
        gc.freeze()  # What the launch made stays, so no later collection need look at it.
        gc.enable()
        self._is_hosting, self._worked = is_hosting, time.process_time()

    def check(self) -> None:
        is_hosting, worked, counts = self._is_hosting(), time.process_time() - self._worked, gc.get_count()
        gc.set_threshold(*gc.get_threshold()[:2], MAX_PUT_OFF if is_hosting else WORTH_COLLECTING)
        # One screen is quick to look through, and each line that it has painted is a cycle that would pile up.
        is_due = counts[2] >= WORTH_COLLECTING if is_hosting else any(counts[1:])
        if is_due and worked < (MAX_WORK_WHEN_IDLE if is_hosting else MAX_WORK_IN_PLAY):
            gc.collect()
        self._worked = time.process_time()
