"""Driving programs in pseudo-terminals."""

import fcntl
import os
import re
import select
import shutil
import struct
import subprocess
import sysconfig
import termios
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

PROGRAM = shutil.which("session-tui", path=sysconfig.get_path("scripts")) or "session-tui"
PATIENCE = 60


class Terminals(ExitStack):
    """Programs in pseudo-terminals, all of whose output is read as it comes."""

    def __init__(self, environment: dict[str, str]) -> None:
        super().__init__()
        self._environment = environment
        self.output: dict[int, bytearray] = {}
        self.programs: dict[int, subprocess.Popen[bytes]] = {}

    def start(self, *command: str | Path) -> int:
        terminal, far_end = os.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), far_end)
        program = subprocess.Popen(command, env=self._environment, start_new_session=True, **streams)
        os.close(far_end)
        self.callback(os.close, terminal)
        self.callback(program.wait)
        self.callback(program.kill)
        self.output[terminal], self.programs[terminal] = bytearray(), program
        return terminal

    def read(self, seconds: float, until: Callable[[], object] = lambda: False) -> None:
        deadline = time.perf_counter() + seconds
        while not until() and (left := deadline - time.perf_counter()) > 0:
            for terminal in select.select(list(self.output), [], [], left)[0]:
                self.output[terminal] += os.read(terminal, 65_536)

    def wait_for(self, terminal: int, pattern: bytes) -> re.Match[bytes]:
        self.read(PATIENCE, lambda: re.search(pattern, self.output[terminal]))
        if found := re.search(pattern, bytes(self.output[terminal])):
            return found
        raise TimeoutError(f"No {pattern!r} in {bytes(self.output[terminal][-500:])!r}")

    def settle(self, quiet: float = 0.5) -> None:
        """Until nothing has been sent for this many seconds."""
        for _ in range(2 * PATIENCE):
            sent = sum(map(len, self.output.values()))
            self.read(quiet)
            if sent == sum(map(len, self.output.values())):
                return

    def forget(self) -> None:
        for output in self.output.values():
            output.clear()

    def megabytes(self, terminal: int) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.programs[terminal].pid)])) / 1024
