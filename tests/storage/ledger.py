"""A game whose every state follows from its number of entries, so a lost or half-applied one shows."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace

from session_tui.game.deeds.model import Deed
from session_tui.game.journal import JournalEntry
from session_tui.game.model.characters import Character
from session_tui.game.patch import difference
from session_tui.game.state import State
from session_tui.storage.campaign import Campaign
from session_tui.storage.format import rotation
from session_tui.storage.format.checksum import with_checksum

TREASURE = 1_000_000
PADDING = "Zoë pays 龍 · " * 100
ABOUT_A_PAGE = 20

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix's limits, signals or permissions")


def opening(notes=""):
    payer = Character(id="a", name="Zoë", purse={"cp": TREASURE}, notes=notes)
    payee = Character(id="b", serial=1, name="龍", purse={"cp": 0})
    return State(ruleset="worldgate", characters={"a": payer, "b": payee})


def step(head):
    state = head.state.draft()
    state.clock += 1
    for who, coins in (("a", TREASURE - state.clock), ("b", state.clock)):
        state.characters[who] = replace(state.characters[who], purse={"cp": coins})
    seq = head.seq + 1
    deeds = (Deed("noted", text=f"{PADDING}{state.clock}"),)
    entry = JournalEntry(seq=seq, clock=state.clock, session=1, deeds=deeds, patch=difference(head.state, state))
    return replace(head, state=state, seq=seq, undo=(*head.undo[-199:], seq)), entry


def pay(campaign, times=1):
    for _ in range(times):
        campaign.commit(*step(campaign.head))


def evening(folder, payments):
    with Campaign.open(folder) as campaign:
        pay(campaign, payments)
        return campaign.head


def audit(folder):
    """The number of payments, once the state, the log and undo are all found to agree on it."""
    with Campaign.open(folder) as campaign:
        head = campaign.head
        paid = head.state.clock
        assert [who.purse["cp"] for who in head.state.characters.values()] == [TREASURE - paid, paid]
        log = list(campaign.newest_first())
        assert [entry.seq for entry in log] == list(range(head.seq, 0, -1))
        assert not any(entry.is_gap for entry in log)
        if paid:
            assert campaign.entry(head.undo[-1]).patch.after["clock"] == paid
        return paid


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != "lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def second_copy(folder):
    return rotation.copies(folder)[0].path


def both_copies(folder, path):
    return path, folder / "backups" / path.relative_to(folder)


def rewrite(path, change):
    """As a stranger might, checksum and all. `change` gets the file's tables."""
    tables = json.loads(path.read_bytes())
    del tables["checksum"]
    change(tables)
    path.write_bytes(with_checksum(json.dumps(tables, separators=(",", ":")).encode()))


def pages(folder):
    return sorted((folder / "log").iterdir())


@contextmanager
def room_for(size):
    """A real failure: the system refuses to let any file grow past the size."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    """The folder must be one that any user can reach, because root has to become someone else to be refused."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    user = os.geteuid()
    for path in modes:
        path.chmod(0o555 if path.is_dir() else 0o444)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        for path, mode in modes.items():
            path.chmod(mode)


@contextmanager
def child(folder, script):
    """Another process that has the campaign open and runs the script. It is killed at the end."""
    start = "import sys, pathlib, ledger\ncampaign = ledger.Campaign.open(pathlib.Path(sys.argv[1]))\n"
    command = [sys.executable, "-u", "-c", f"{start}print('open')\n{script}", folder]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=Path(__file__).parent, stdin=pipe, stdout=pipe, text=True) as process:
        try:
            assert process.stdout.readline() == "open\n"
            yield process
        finally:
            process.kill()
