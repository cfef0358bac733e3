"""Having a fight played out in other processes, so that the table never waits for it."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

import msgspec

from session_tui.errors import Refusal
from session_tui.game.simulation import tally
from session_tui.game.simulation.model import Ending, FightOdds, Lineup

RUNS = 1100
"""Enough for ±3% at even odds, which need the most."""
MAX_WORKERS = 4
FAILED = "The fight could not be played out."


def _start_worker() -> "subprocess.Popen[bytes]":
    """Not with multiprocessing, which needs the real standard streams and would import the whole program again."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    # With -P, no file in the current folder can pass for a module.
    command = [sys.executable, "-P", "-m", f"{__package__}.worker"]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, creationflags=flags)


class OddsRun:
    """The work on one fight's odds. It ends with its last figure, when it is stopped, or when this program does.

    Each run has its number for a seed, so the same fight gets the same answer, however many processes share it.
    """

    def __init__(self, lineup: Lineup, runs: int = RUNS) -> None:
        self.workers: list[subprocess.Popen[bytes]] = []
        self._lineup, self._endings = lineup, list[Ending]()
        self._readers: list[threading.Thread] = []
        self._failure, self._is_stopped = "", False
        count = min(MAX_WORKERS, os.cpu_count() or 1) if lineup.has_attacks else 0
        for first in range(count):
            try:
                self.workers.append(_start_worker())
            except OSError as error:
                self.stop()
                raise Refusal(f"{FAILED} {error.strerror}.") from None
            share = self.workers[-1], range(first, runs, count)
            self._readers.append(threading.Thread(target=self._follow, args=share, daemon=True))
            self._readers[-1].start()

    def _follow(self, worker: "subprocess.Popen[bytes]", seeds: range) -> None:
        # A process that is ended can leave a broken pipe or half a line.
        with suppress(OSError, msgspec.DecodeError), worker:
            assert worker.stdin and worker.stdout
            worker.stdin.write(pickle.dumps((self._lineup, seeds)))
            worker.stdin.close()
            for line in worker.stdout:
                if isinstance(news := msgspec.json.decode(line, type=list[Ending] | str), str):
                    self._fail(news)
                else:
                    self._endings.extend(news)
        if worker.returncode:
            self._fail("Its process was ended.")

    def _fail(self, reason: str) -> None:
        if not self._is_stopped:
            self._failure = f"{FAILED} {reason}"
            self.stop()

    def latest(self) -> FightOdds | None:
        """None until the first figure. It never waits."""
        is_final = not any(reader.is_alive() for reader in self._readers)
        if self._failure:
            raise Refusal(self._failure)
        if self._endings or not self.workers:
            return tally.figure(self._lineup, self._endings[:], is_final)
        return None

    def wait(self) -> FightOdds:
        try:
            for reader in self._readers:
                reader.join()
        finally:
            self.stop()
        return self.latest() or tally.figure(self._lineup, [], is_final=True)

    def stop(self) -> None:
        self._is_stopped = True
        for worker in self.workers:
            worker.kill()
