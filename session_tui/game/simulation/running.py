"""Having a study played out in other processes, so that the table never waits for it."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any, Generic

from session_tui.errors import Refusal
from session_tui.game.simulation.study import Finding, Study

RUNS = 1100
"""Enough for ±3% at even odds, which need the most."""
MAX_WORKERS = 4


def _start_worker() -> "subprocess.Popen[bytes]":
    """Not with multiprocessing, which needs the real standard streams and would import the whole program again."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    # With -P, no file in the current folder can pass for a module.
    command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, creationflags=flags)


class OddsRun(Generic[Finding]):
    """The work on one study. It ends with its last figure, when it is stopped, or when this program does.

    Each run has its number for a seed, so the same question gets the same answer, however many processes share it.
    """

    def __init__(self, study: Study[Any, Finding], runs: int = RUNS) -> None:
        self.workers: list[subprocess.Popen[bytes]] = []
        self._study, self._endings = study, list[object]()
        self._failed = f"{study.subject} could not be played out."
        self._readers: list[threading.Thread] = []
        self._failure, self._is_stopped = "", False
        count = min(MAX_WORKERS, os.cpu_count() or 1) if study.play else 0
        for first in range(count):
            try:
                self.workers.append(_start_worker())
            except OSError as error:
                self.stop()
                raise Refusal(f"{self._failed} {error.strerror}.") from None
            share = self.workers[-1], range(first, runs, count)
            self._readers.append(threading.Thread(target=self._follow, args=share, daemon=True))
            self._readers[-1].start()

    def _follow(self, worker: "subprocess.Popen[bytes]", seeds: range) -> None:
        # A process that is ended can leave a broken pipe or half a report.
        with suppress(OSError, EOFError, pickle.UnpicklingError), worker:
            assert worker.stdin and worker.stdout
            worker.stdin.write(pickle.dumps((self._study.play, seeds)))
            worker.stdin.close()
            while True:
                if isinstance(news := pickle.load(worker.stdout), str):
                    self._fail(news)
                else:
                    self._endings.extend(news)
        if worker.returncode:
            self._fail("Its process was ended.")

    def _fail(self, reason: str) -> None:
        if not self._is_stopped:
            self._failure = f"{self._failed} {reason}"
            self.stop()

    def latest(self) -> Finding | None:
        """None until the first figure. It never waits."""
        is_final = not any(reader.is_alive() for reader in self._readers)
        if self._failure:
            raise Refusal(self._failure)
        if self._endings or not self.workers:
            return self._study.figure(self._endings[:], is_final)
        return None

    def wait(self) -> Finding:
        try:
            for reader in self._readers:
                reader.join()
        finally:
            self.stop()
        if (figure := self.latest()) is None:
            raise Refusal(self._failed)
        return figure

    def stop(self) -> None:
        self._is_stopped = True
        for worker in self.workers:
            worker.kill()
