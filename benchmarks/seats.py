"""What remote seats cost the GM, with real OpenSSH clients on loopback: python -m benchmarks.seats

The GM plays a fight of 20 in a pseudo-terminal of 80x24, and presses the key for the next turn. Key-to-paint runs from
that key to the first frame that names a turn. The first 8 seats are in the fight, and the rest are benched players.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median, quantiles
from typing import NamedTuple

from benchmarks.report import Row, report
from benchmarks.terminals import PROGRAM, Terminals

COMBATANTS = 20
BETWEEN_KEYS = 0.15


class Figures(NamedTuple):
    alone: list[float]
    """Key-to-paint, in seconds."""
    with_seats: list[float]
    megabytes_a_seat: float
    """The host's growth from before `host`, so the SSH library is included."""
    seats_that_saw_a_turn: int
    idle_bytes: int
    turn_bytes: float
    repaint_bytes: int


def prepare(scratch: Path, environment: dict[str, str], playing: int, most: int) -> None:
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", scratch / "key"], check=True)
    lines = [
        *(f"add Hero{number} level=4 dex=2 sneak=3" for number in range(most)),
        *(f"bench Hero{number}" for number in range(playing, most)),
        *(f'invite Hero{number} key="{scratch / "key.pub"}"' for number in range(most)),
        f"npc Goblin x{COMBATANTS - playing} +2 hp=9",
        "fight",
    ]
    for command, script in ((["new", "Seats"], []), (["run", "Seats", "--seed", "1"], lines)):
        typed = "\n".join(script).encode()
        subprocess.run([PROGRAM, *command], input=typed, env=environment, check=True, stdout=subprocess.DEVNULL)


def take_turns(terminals: Terminals, gm: int, turns: int) -> list[float]:
    times = []
    for _ in range(turns):
        terminals.output[gm].clear()
        pressed = time.perf_counter()
        os.write(gm, b"n")
        terminals.wait_for(gm, b"'s turn")
        times.append(time.perf_counter() - pressed)
        terminals.read(BETWEEN_KEYS)
    return times


def host(terminals: Terminals, gm: int, words: str, pattern: bytes) -> str:
    """Type `host` with these words, and give the pattern's group in the answer."""
    terminals.forget()
    os.write(gm, f":host {words}\r".encode())
    found = terminals.wait_for(gm, pattern)[1].decode()
    for _ in range(2):  # Close the answer, and leave the prompt.
        os.write(gm, b"\x1b")
        terminals.settle()
    return found


def host_on_loopback(terminals: Terminals, gm: int) -> str:
    """Gives the port."""
    return host(terminals, gm, "bind=127.0.0.1 port=0", rb"Hosting at 127\.0\.0\.1:(\d+)\D")


def join(terminals: Terminals, scratch: Path, port: str, number: int) -> int:
    settings = ("IdentityAgent=none", "BatchMode=yes", "StrictHostKeyChecking=accept-new", f"Port={port}")
    options = [f"-o{each}" for each in (*settings, f"UserKnownHostsFile={scratch / 'known_hosts'}")]
    seat = terminals.start("ssh", "-F", "none", "-i", scratch / "key", *options, f"hero{number}@127.0.0.1")
    terminals.wait_for(seat, b"'s turn")
    return seat


def measure(scratch: Path, playing: int = 8, most: int = 32, turns: int = 60, idle_seconds: float = 5) -> Figures:
    environment = os.environ | {"SESSION_TUI_HOME": str(scratch / "seats"), "TERM": "xterm-256color"}
    prepare(scratch, environment, playing, most)
    with Terminals(environment) as terminals:
        gm = terminals.start(PROGRAM, "play", "Seats")
        terminals.wait_for(gm, b"'s turn")
        terminals.settle()
        alone = take_turns(terminals, gm, turns)
        unhosted = terminals.megabytes(gm)

        port = host_on_loopback(terminals, gm)
        seats = [join(terminals, scratch, port, number) for number in range(playing)]
        terminals.settle()
        terminals.forget()
        with_seats = take_turns(terminals, gm, turns)
        terminals.settle()
        turn_bytes = mean(len(terminals.output[seat]) for seat in seats) / turns

        terminals.forget()
        terminals.programs[seats[0]].send_signal(signal.SIGWINCH)  # The host answers with one whole frame.
        terminals.wait_for(seats[0], b"'s turn")
        terminals.settle()
        repaint_bytes = len(terminals.output[seats[0]])

        seats += [join(terminals, scratch, port, number) for number in range(playing, most)]
        terminals.settle()
        terminals.forget()
        take_turns(terminals, gm, turns // 4)
        terminals.settle(2)  # A seat that is still catching up is not idle.
        saw_a_turn = sum(b"'s turn" in terminals.output[seat] for seat in seats)
        growth = (terminals.megabytes(gm) - unhosted) / most

        terminals.forget()
        terminals.read(idle_seconds)
        idle_bytes = sum(len(terminals.output[seat]) for seat in seats)
    return Figures(alone, with_seats, growth, saw_a_turn, idle_bytes, turn_bytes, repaint_bytes)


def _spread(times: list[float]) -> str:
    return f"{median(times) * 1000:.1f} ms (95%: {quantiles(times, n=20)[-1] * 1000:.1f})"


def main() -> bool:
    """Print each figure beside its target, and say whether all were met."""
    with tempfile.TemporaryDirectory() as scratch:
        got = measure(Path(scratch))
    slowdown, share = median(got.with_seats) / median(got.alone), got.turn_bytes / got.repaint_bytes
    speeds = f"{slowdown:.2f}x: {_spread(got.with_seats)} against {_spread(got.alone)}"
    sizes = f"{share:.0%}: {got.turn_bytes:,.0f} of {got.repaint_bytes:,} bytes"
    rows = [
        ("GM's key-to-paint with 8 seats", "3x alone", speeds, slowdown <= 3),
        ("Seats that see a turn pass", "32", str(got.seats_that_saw_a_turn), got.seats_that_saw_a_turn == 32),
        ("Memory a seat, with 32", "under 5 MB", f"{got.megabytes_a_seat:.1f} MB", got.megabytes_a_seat < 5),
        ("Output to 32 idle seats in 5 s", "none", f"{got.idle_bytes:,} bytes", not got.idle_bytes),
        ("A turn against a full repaint", "under 33%", sizes, share < 1 / 3),
    ]
    return report(Row(*row) for row in rows)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
