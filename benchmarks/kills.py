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
from itertools import islice
from pathlib import Path

from session_tui.errors import Refusal
from session_tui.storage.campaign import Campaign

PROGRAM = shutil.which("session-tui", path=sysconfig.get_path("scripts")) or "session-tui"
OLD_SAVE = Path(__file__).parents[1] / "saves" / "format-1"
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


def kill_upgrades(scratch: Path, kills: int, seed: int = 1) -> Counter[str]:
    """Each kill falls on a fresh copy of the format 1 save, which must then hold what an undisturbed upgrade gives."""
    chance, counts, folder = random.Random(seed), Counter[str](), scratch / "upgraded"
    shutil.copytree(OLD_SAVE, folder)
    began = time.perf_counter()
    Campaign.open(folder).close()
    lasts, expected = time.perf_counter() - began, everything(folder)
    for _ in range(kills):
        shutil.rmtree(folder)
        shutil.copytree(OLD_SAVE, folder)
        with subprocess.Popen([PROGRAM, "run", folder], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            while not (folder / "backups").exists() and process.poll() is None:  # The upgrade's first write.
                time.sleep(0.0002)
            time.sleep(chance.uniform(0, lasts / 2))
            counts.update({"kills": 1, "ended before the kill": process.poll() is not None})
            process.kill()
        is_old = (folder / "campaign.json").read_bytes() == (OLD_SAVE / "campaign.json").read_bytes()
        counts["before the upgrade had finished"] += is_old or (folder / "backups" / "format-1.json").exists()
        try:
            counts["half-applied"] += everything(folder) != expected
        except Refusal:
            counts["unreadable"] += 1
    return counts


def everything(folder: Path) -> tuple[object, ...]:
    with Campaign.open(folder) as campaign:
        head = campaign.head
        shelved = [campaign.unshelve(key) for key in (head.state.ruleset, *head.state.bestiary)]
        pages = sorted(path.name for path in (folder / "log").iterdir())
        return head, shelved, pages, [campaign.entry(seq) for seq in range(1, head.seq + 1)]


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
    for title, trial in (("In play", kill_repeatedly), ("In an upgrade from format 1", kill_upgrades)):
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
