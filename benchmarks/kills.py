"""Kill `session-tui run` at random moments, and count what it lost: python benchmarks/kills.py [KILLS]"""

import json
import os
import random
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import islice, takewhile
from pathlib import Path

import msgspec

from session_tui.connection import Connection
from session_tui.errors import Refusal
from session_tui.game.model.records import shelf_ids_in
from session_tui.game.seat import GM
from session_tui.storage.campaign import Campaign
from session_tui.storage.recovery.verifying import verify
from session_tui.table import Table

PROGRAM = shutil.which("session-tui", path=sysconfig.get_path("scripts")) or "session-tui"
SAVES = Path(__file__).parents[1] / "saves"
PARTY = 20
FAULTS = ("unreadable", "lost an acknowledged command", "half-applied", "ended before the kill")


def kill_repeatedly(scratch: Path, kills: int, seed: int = 1) -> Counter[str]:
    """Every command pays the whole party a coin, so each purse and the log must agree on how many have been saved."""
    folder, script = scratch / "campaign", scratch / "payments.txt"
    script.write_text("pay party +1cp\n" * 5_000)
    party = "".join(f"add Hero{number}\n" for number in range(PARTY))
    subprocess.run([PROGRAM, "new", folder], check=True, capture_output=True)
    subprocess.run([PROGRAM, "run", folder], input=party.encode(), check=True, capture_output=True)

    chance, counts, paid = random.Random(seed), Counter[str](), 0
    for _ in range(kills):
        early = chance.random() < 0.1
        acknowledged, was_running = run_until_killed(folder, script, chance.uniform(0, 0.3 if early else 0.06), early)
        counts.update({"kills": 1, "commands acknowledged": acknowledged, "ended before the kill": not was_running})
        counts["during a write"] += any(folder.glob(".unfinished-*"))
        try:
            saved, is_whole = inspect(folder, newest=acknowledged + 2)
        except Refusal:
            counts["unreadable"] += 1
            return counts
        counts["lost an acknowledged command"] += saved < paid + acknowledged
        counts["saved a command that it had yet to acknowledge"] += saved > paid + acknowledged
        counts["half-applied"] += not is_whole
        paid = saved
    counts["half-applied"] += not inspect(folder, newest=None)[1]
    return counts


def kill_notes(scratch: Path, kills: int, seed: int = 1) -> Counter[str]:
    """Every command adds a line to one page, so the page, through the shelf and its packs, must agree with the log."""
    folder, script = scratch / "campaign", scratch / "notes.txt"
    script.write_text("note @Inn Tally\n" * 5_000)
    subprocess.run([PROGRAM, "new", folder], check=True, capture_output=True)
    chance, counts, written = random.Random(seed), Counter[str](), 0
    for number in range(kills):
        if number and not number % 20:  # Before the page outgrows its limit.
            subprocess.run([PROGRAM, "run", folder], input=b"remove page Inn", check=True, capture_output=True)
            written = 0
        acknowledged, was_running = run_until_killed(folder, script, chance.uniform(0, 0.06), early=False)
        counts.update({"kills": 1, "commands acknowledged": acknowledged, "ended before the kill": not was_running})
        counts["during a write"] += any(folder.glob(".unfinished-*"))
        try:
            with Table.open(folder) as table:
                saved = Connection(table, GM).notebook().page("Inn").text.count("Tally")
                logged = sum(1 for _ in takewhile(lambda each: "Tally" in each.command, table.campaign.newest_first()))
        except Refusal:
            counts["unreadable"] += 1
            return counts
        counts["lost an acknowledged command"] += saved < written + acknowledged
        counts["half-applied"] += saved != logged
        written = saved
    return counts


def kill_upgrades(scratch: Path, kills: int, seed: int = 1, number: int = 1) -> Counter[str]:
    """Each kill falls on a fresh copy of an old save, which must then hold what an undisturbed upgrade gives."""
    chance, counts, folder = random.Random(seed), Counter[str](), scratch / "upgraded"
    old = SAVES / f"format-{number}"
    shutil.copytree(old, folder)
    lasts, expected = upgrade_until_killed(folder, None)[0], everything(folder)
    for _ in range(kills):
        shutil.rmtree(folder)
        shutil.copytree(old, folder)
        was_running = upgrade_until_killed(folder, chance.uniform(0, lasts * 1.2))[1]
        counts.update({"kills": 1, "ended before the kill": not was_running})
        counts["before the upgrade had finished"] += not is_upgraded(folder)
        counts["during a write"] += any(folder.glob(".unfinished-*"))
        try:
            counts["half-applied"] += everything(folder) != expected
        except Refusal:
            counts["unreadable"] += 1
    return counts


def upgrade_until_killed(folder: Path, delay: float | None) -> tuple[float, bool]:
    """Open the campaign, and kill that so long after it takes the lock, or else once the upgrade is saved.

    Gives how long it had the lock, and whether it was still running.
    """
    with subprocess.Popen([PROGRAM, "run", folder], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while not (folder / "lock").exists() and process.poll() is None:
            time.sleep(0.0002)
        began = time.perf_counter()
        time.sleep(delay or 0)
        while delay is None and not is_upgraded(folder) and process.poll() is None:
            time.sleep(0.001)
        was_running = process.poll() is None
        process.kill()
        return time.perf_counter() - began, was_running


def is_upgraded(folder: Path) -> bool:
    return b'"upgraded_at"' in (folder / "campaign.json").read_bytes()


def everything(folder: Path) -> tuple[object, ...]:
    with Table.open(folder) as table:
        campaign, head = table.campaign, table.campaign.head
        shelved = {key: campaign.unshelve(key) for key in shelf_ids_in(msgspec.json.encode(head.state))}
        pages = sorted(path.name for path in (folder / "log").iterdir())
        entries = [campaign.entry(seq) for seq in range(1, head.seq + 1)]
    return head, shelved, pages, entries, verify(folder).lost


def run_until_killed(folder: Path, script: Path, delay: float, early: bool) -> tuple[int, bool]:
    """The delay runs from the first reply or, for an early kill, from the launch."""
    with subprocess.Popen([PROGRAM, "run", folder, script, "--json"], stdout=subprocess.PIPE) as process:
        assert process.stdout
        first = b"" if early else process.stdout.readline()
        timer = threading.Timer(delay, process.kill)
        timer.start()
        replies = (first + process.stdout.read()).split(b"\n")[:-1]
        was_running = process.wait() == (1 if sys.platform == "win32" else -9)
        timer.cancel()
    return sum(json.loads(reply)["ok"] for reply in replies), was_running


def inspect(folder: Path, newest: int | None) -> tuple[int, bool]:
    """The payments in the save, and whether every purse, the log's newest entries and the undo record agree."""
    with Campaign.open(folder) as campaign:
        head = campaign.head
        purses = [character.purse.get("cp", 0) for character in head.state.characters.values()]
        paid = min(purses)
        log = list(islice(campaign.newest_first(), newest))
        patch = campaign.entry(head.seq).patch
        changed = patch.after["characters"].values() if patch else ()
        return paid, (
            purses == [paid] * PARTY
            and head.seq == head.undo[-1] == PARTY + paid
            and [entry.seq for entry in log] == list(islice(range(head.seq, 0, -1), newest))
            and (not paid or [character["purse"]["cp"] for character in changed] == purses)
        )


def main() -> int:
    kills, faults = int(sys.argv[1]) if sys.argv[1:] else 1_000, 0
    trials: dict[str, Callable[[Path, int], Counter[str]]] = {"In play": kill_repeatedly, "In note-taking": kill_notes}
    trials |= {f"In an upgrade from format {n}": partial(kill_upgrades, number=n) for n in (1, 2)}
    for title, trial in trials.items():
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["SESSION_TUI_HOME"] = scratch
            counts = trial(Path(scratch), kills)
        print(title)
        for label in (*(label for label in counts if label not in FAULTS), *FAULTS):
            print(f"{counts[label]:>8,}  {label}")
        faults += sum(counts[fault] for fault in FAULTS)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
