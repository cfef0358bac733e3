"""What phones cost the GM, beside real OpenSSH clients on loopback: python -m benchmarks.phones

The fight and key-to-paint are those of benchmarks/seats.py. A phone here is a client of the page's socket in another
process, since a real phone's browser takes none of the host's time.
"""

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import aiohttp

from benchmarks import seats
from benchmarks.report import Row, report
from benchmarks.terminals import PROGRAM, Terminals
from session_tui.remote.web.server import FILES, SOCKET_PATH

PAGE_MODULES = ("aiohttp", "jinja2", "segno", "session_tui.remote.web", "session_tui.remote.relay")


class PhoneFigures(NamedTuple):
    alone: list[float]
    with_guests: list[float]
    page_bytes: int
    """The page's files and its first message, none of them compressed."""
    phones_that_saw_a_turn: int
    loaded_early: list[str]
    """Of PAGE_MODULES, those that playing and hosting over SSH had imported."""


async def _be_phones(origin: str, secrets: list[str]) -> None:
    """Prints the size of the first page, and then a phone's number whenever it is told of a new turn."""

    async def follow(number: int, stream: aiohttp.ClientWebSocketResponse) -> None:
        async for frame in stream:
            if "turn" in json.loads(frame.data).get("parts", {}):
                print(f"saw {number}.", flush=True)

    async with aiohttp.ClientSession() as http, asyncio.TaskGroup() as phones:
        sizes = [len(await (await http.get(origin + path)).read()) for path in FILES]
        for number, secret in enumerate(secrets):
            stream = await http.ws_connect(origin + SOCKET_PATH, origin=origin)
            await stream.send_json({"kind": "hello", "secret": secret, "page": str(number)})
            first = await stream.receive_str()
            sizes += [] if number else [len(first.encode())]
            phones.create_task(follow(number, stream))
        print(f"joined with {sum(sizes)} bytes", flush=True)


def _link_secrets(environment: dict[str, str], numbers: range) -> list[str]:
    script = "\n".join(f"invite Hero{number}" for number in numbers)
    replies = subprocess.check_output([PROGRAM, "run", "Seats", "--json"], input=script.encode(), env=environment)
    return [json.loads(reply)["invite"]["link"].partition("#")[2] for reply in replies.splitlines()]


def measure(scratch: Path, each: int = 8, most: int = 32, turns: int = 100) -> PhoneFigures:
    """`each` is the number of phones and of SSH seats while the GM is timed. All of them are in the fight."""
    environment = os.environ | {"SESSION_TUI_HOME": str(scratch / "seats"), "TERM": "xterm-256color"}
    seats.prepare(scratch, environment, 2 * each, each + most)
    secrets, imports = _link_secrets(environment, range(each, each + most)), scratch / "imports"
    with Terminals(environment) as terminals:

        def join_phones(some: list[str]) -> tuple[int, int]:
            phones = terminals.start(sys.executable, "-m", "benchmarks.phones", origin, *some)
            return phones, int(terminals.wait_for(phones, rb"joined with (\d+) bytes")[1])

        noting_imports = (
            f"import sys; file = open({str(imports)!r}, 'w', buffering=1)\n"
            "sys.meta_path.insert(0, type('', (), {'find_spec': lambda _, name, *rest: print(name, file=file)})())\n"
            "from session_tui.cli import main; main()"
        )
        gm = terminals.start(sys.executable, "-c", noting_imports, "play", "Seats")
        terminals.wait_for(gm, b"'s turn")
        terminals.settle()
        alone = seats.take_turns(terminals, gm, turns)

        port = seats.host_on_loopback(terminals, gm)
        for number in range(each):
            seats.join(terminals, scratch, port, number)
        loaded_early = [name for name in PAGE_MODULES if name in imports.read_text().split()]
        origin = seats.host(terminals, gm, "web=0", rb"(http://127\.0\.0\.1:\d+)/")
        first, page_bytes = join_phones(secrets[:each])
        terminals.settle()
        with_guests = seats.take_turns(terminals, gm, turns)

        rest, _ = join_phones(secrets[each:])
        terminals.settle()
        terminals.forget()
        seats.take_turns(terminals, gm, 1)
        terminals.settle()
        saw_a_turn = sum(len(set(re.findall(rb"saw \d+\.", bytes(terminals.output[some])))) for some in (first, rest))
    return PhoneFigures(alone, with_guests, page_bytes, saw_a_turn, loaded_early)


def main() -> bool:
    """Print each figure beside its target, and say whether all were met."""
    with tempfile.TemporaryDirectory() as scratch:
        got = measure(Path(scratch))

    def slowdown(what: str, most: float, alone: float, with_guests: float) -> Row:
        figure = f"{with_guests / alone:.2f}x: {with_guests * 1000:.1f} ms against {alone * 1000:.1f}"
        return Row(what, f"{most}x alone", figure, with_guests <= most * alone)

    times = got.alone, got.with_guests
    return report(
        [
            Row("The phone page", "< 100 KB", f"{got.page_bytes / 1000:.0f} KB", got.page_bytes < 100_000),
            Row("Phones that see a turn pass", "32", str(got.phones_that_saw_a_turn), got.phones_that_saw_a_turn == 32),
            slowdown("GM's key, 8 phones and 8 seats", 1.5, *map(median, times)),
            slowdown("The same, 95th percentile", 3, *(quantiles(each, n=20)[-1] for each in times)),
            Row("Loaded before host web", "nothing", ", ".join(got.loaded_early) or "nothing", not got.loaded_early),
        ]
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        asyncio.run(_be_phones(sys.argv[1], sys.argv[2:]))
    else:
        sys.exit(0 if main() else 1)
