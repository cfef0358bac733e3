"""Kills, full disks and other processes, all real."""

import os
import random
import signal
import tempfile
import time
from pathlib import Path

import ledger
import pytest

from session_tui.errors import Refusal
from session_tui.files import write_atomically
from session_tui.storage import catalog
from session_tui.storage.campaign import Campaign
from session_tui.storage.format import live
from session_tui.storage.recovery import restoring


@pytest.fixture
def reachable_folder():
    with tempfile.TemporaryDirectory() as parent:
        Path(parent).chmod(0o755)
        yield catalog.create(f"{parent}/Ferry", ledger.opening())


def test_kills_lose_nothing_acknowledged_and_half_apply_nothing(folder):
    chance = random.Random(1)
    for _ in range(8):
        with ledger.child(folder, "while True: ledger.pay(campaign); print(campaign.head.seq)") as process:
            first = process.stdout.readline()
            time.sleep(chance.uniform(0, 0.05))
            process.kill()
            acknowledged = int((first + process.stdout.read()).rpartition("\n")[0].split()[-1])
        assert ledger.audit(folder) - acknowledged in (0, 1)


@ledger.unix_only
def test_a_save_is_on_the_drive_before_it_replaces_the_last_and_then_so_is_its_name(campaign, monkeypatch):
    ledger.pay(campaign)
    path, synced = campaign.folder / "campaign.json", []
    before = path.read_bytes()
    monkeypatch.setattr("os.fsync", lambda descriptor: synced.append((os.fstat(descriptor), path.read_bytes())))
    ledger.pay(campaign)
    (file, live_at_first), (folder, live_at_last) = synced
    assert (file.st_ino, file.st_size, live_at_first) == (path.stat().st_ino, path.stat().st_size, before)
    assert (folder.st_ino, live_at_last) == (campaign.folder.stat().st_ino, path.read_bytes())


@ledger.unix_only
def test_a_crash_between_sealing_and_the_live_write_doubles_nothing():
    # The live file is too large for the limit and a page is not, so the system ends the process between the two.
    folder = catalog.create("Ferry", ledger.opening(notes="x" * live.PAGE_BYTES))
    ledger.evening(folder, 1)
    page_size = (folder / "campaign.json").stat().st_size - live.PAGE_BYTES
    script = (
        "import resource, signal\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL)\n"
        f"with ledger.room_for({page_size}): ledger.pay(campaign)"
    )
    with ledger.child(folder, script) as process:
        assert process.wait() == -signal.SIGXFSZ
    assert [page.name[:9] for page in ledger.pages(folder)] == ["000000001"]
    assert list(folder.glob(".*"))
    assert ledger.audit(folder) == 1
    assert not list(folder.glob(".*"))
    ledger.evening(folder, 2)
    assert ledger.audit(folder) == 3


@ledger.unix_only
def test_a_full_disk_changes_nothing_and_saving_resumes_once_there_is_room(campaign):
    for paid in range(2 * ledger.ABOUT_A_PAGE):
        head, files = campaign.head, ledger.contents(campaign.folder)
        with ledger.room_for(500), pytest.raises(Refusal, match=r"not saved.*no room"):
            ledger.pay(campaign)
        assert (campaign.head, ledger.contents(campaign.folder)) == (head, files)
        assert len(list(campaign.newest_first())) == paid
        ledger.pay(campaign)
    campaign.close()
    assert ledger.audit(campaign.folder) == 2 * ledger.ABOUT_A_PAGE


@ledger.unix_only
def test_a_full_disk_refuses_shelving(campaign):
    files = ledger.contents(campaign.folder)
    with ledger.room_for(10), pytest.raises(Refusal, match="no room"):
        campaign.shelve([b"[1]"])
    assert ledger.contents(campaign.folder) == files


@ledger.unix_only
def test_a_disk_that_turns_read_only_changes_nothing(reachable_folder):
    with Campaign.open(reachable_folder) as campaign:
        ledger.pay(campaign)
        with ledger.read_only(reachable_folder), pytest.raises(Refusal, match=r"not saved.*read-only"):
            ledger.pay(campaign)
        assert campaign.head.seq == 1
        ledger.pay(campaign)
    assert ledger.audit(reachable_folder) == 2


@ledger.unix_only
@pytest.mark.parametrize("action", [Campaign.open, restoring.restore])
def test_a_read_only_campaign_is_refused_at_the_start(reachable_folder, action):
    ledger.evening(reachable_folder, 1)
    with ledger.read_only(reachable_folder), pytest.raises(Refusal, match="read-only"):
        action(reachable_folder)
    assert ledger.audit(reachable_folder) == 1


@ledger.unix_only
def test_a_folder_moved_during_play_is_not_made_again(campaign, tmp_path):
    moved = campaign.folder.rename(tmp_path / "moved")
    with pytest.raises(Refusal, match="no longer there"):
        ledger.pay(campaign)
    assert not campaign.folder.exists()
    moved.rename(campaign.folder)
    ledger.pay(campaign)
    assert campaign.head.seq == 1


def test_a_second_process_is_refused_until_the_first_is_killed(folder):
    with ledger.child(folder, "ledger.pay(campaign); print('paid'); input()") as process:
        process.stdout.readline()
        for action in (Campaign.open, restoring.restore):
            with pytest.raises(Refusal, match="already open"):
                action(folder)
        assert catalog.listing()[0].head.seq == 1
    assert ledger.audit(folder) == 1


def test_one_process_cannot_open_a_campaign_twice(campaign):
    with pytest.raises(Refusal, match="already open"):
        Campaign.open(campaign.folder)


@ledger.unix_only
def test_a_private_file_is_its_owners_alone_even_if_the_old_one_was_not(tmp_path):
    path = tmp_path / "secrets" / "key"
    write_atomically(path, b"old", private=True)
    path.chmod(0o644)
    write_atomically(path, b"new", private=True)
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert ledger.contents(path.parent) == {"key": b"new"}
