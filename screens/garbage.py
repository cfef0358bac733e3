"""When Python collects its garbage. With eight seats a full collection takes 0.1 s, which the GM would feel."""

import gc
import time

CHECK_SECONDS = 1
MAX_WORK_WHEN_IDLE = 0.01
"""In seconds, between two checks."""
WORTH_COLLECTING, MAX_PUT_OFF = 10, 100
"""In collections of the younger generations since the last full one."""


class Collector:
    """Puts full collections off until nobody is doing anything."""

    def __init__(self) -> None:
        gc.freeze()  # What the launch made stays, so no later collection need look at it.
        gc.set_threshold(*gc.get_threshold()[:2], MAX_PUT_OFF)
        gc.enable()
        self._worked = time.process_time()

    def check(self) -> None:
        if time.process_time() - self._worked < MAX_WORK_WHEN_IDLE and gc.get_count()[2] >= WORTH_COLLECTING:
            gc.collect()
        self._worked = time.process_time()
