import shutil
import time

import ledger
import pytest
from msgspec.structs import replace

from session_tui.errors import Refusal
from session_tui.game.journal import with_undone
from session_tui.storage.campaign import Campaign
from session_tui.storage.format import rotation
from session_tui.storage.format.descent import MAX_EARLIER_SITTINGS
from session_tui.storage.recovery.restoring import backups, restore
from support.game import told

DAY = 86_400


def clocks(folder):
    return [backup.head.state.clock for backup in backups(folder)]


def test_a_backup_is_taken_at_the_first_change_and_every_hundred(folder):
    ledger.evening(folder, 5)
    ledger.evening(folder, 0)
    ledger.evening(folder, 105)
    assert clocks(folder) == [105, 5, 0]
    assert [backup.number for backup in backups(folder)] == [1, 2, 3]


@pytest.mark.parametrize(("changes", "minutes", "kept"), [(3, 10, [0]), (3, 61, [4, 0]), (10, 10, [11, 0])])
def test_a_backup_is_taken_after_a_while_however_few_the_changes(campaign, monkeypatch, changes, minutes, kept):
    ledger.pay(campaign, changes)
    later = time.time() + 60 * minutes
    monkeypatch.setattr("time.time", lambda: later)
    ledger.pay(campaign, 3)
    assert clocks(campaign.folder) == kept


def test_thinning_keeps_the_newest_and_the_last_of_each_day(folder, monkeypatch):
    for day in range(25):
        monkeypatch.setattr("time.time", lambda day=day: (20_000.5 + day) * DAY)
        for _ in range(15 if day == 24 else 2):
            ledger.evening(folder, 1)
    assert clocks(folder) == [*range(62, 52, -1), *range(48, 10, -2)]


def test_no_number_of_openings_evicts_the_state_from_before_a_restore(folder):
    ledger.evening(folder, 5)
    ledger.evening(folder, 50)
    restore(folder)
    for _ in range(3 * rotation.RECENT_KEPT):
        ledger.evening(folder, 1)
    assert [backup.head.state.clock for backup in backups(folder) if backup.is_kept] == [55]


def test_a_restore_keeps_the_entries_that_a_damaged_save_still_holds(folder):
    ledger.evening(folder, 3)
    ledger.evening(folder, 4)
    for path in (folder / "campaign.json", ledger.second_copy(folder)):
        path.write_bytes(path.read_bytes()[:-100])
    restore(folder)
    assert ledger.audit(folder) == 3
    with Campaign.open(folder) as campaign:
        assert [entry.seq for entry, undone in with_undone(campaign.newest_first()) if undone] == [7, 6, 5, 4]


def test_playing_thins_the_backups(folder):
    for _ in range(rotation.RECENT_KEPT + 5):
        ledger.evening(folder, 1)
    assert clocks(folder)[: rotation.RECENT_KEPT] == list(range(14, 4, -1))
    assert len(clocks(folder)) <= rotation.RECENT_KEPT + 1  # One more if midnight has just passed.


def test_a_truncated_live_file_costs_nothing_and_is_kept(folder):
    head = ledger.evening(folder, 47)
    ledger.cut_short(folder / "campaign.json")
    damaged = (folder / "campaign.json").read_bytes()
    assert restore(folder).backup.head == head
    assert ledger.audit(folder) == 47
    assert list(ledger.contents(folder / "damaged").values()) == [damaged]


@pytest.mark.parametrize("payments", [0, 3])
def test_a_missing_live_file_is_restored(folder, payments):
    ledger.evening(folder, payments)
    (folder / "campaign.json").unlink()
    assert restore(folder).losses == []
    assert ledger.audit(folder) == payments


@pytest.mark.parametrize("since", [2, 3 * ledger.ABOUT_A_PAGE])
def test_with_both_copies_damaged_the_last_backup_is_used_and_pages_are_kept(folder, since):
    ledger.evening(folder, 25)
    ledger.evening(folder, since)
    sealed = ledger.contents(folder / "log")
    ledger.cut_short(folder / "campaign.json")
    ledger.cut_short(ledger.second_copy(folder))
    with pytest.raises(Refusal, match=r"no sound second copy.*session-tui restore"):
        Campaign.open(folder)
    assert f"At least {since} entries after" in restore(folder).losses[0]
    assert ledger.evening(folder, 3 * ledger.ABOUT_A_PAGE).state.clock == 25 + 3 * ledger.ABOUT_A_PAGE
    with Campaign.open(folder) as campaign:
        log = {entry.seq: (entry.is_gap, undone) for entry, undone in with_undone(campaign.newest_first())}
    assert all(log[seq] == (False, seq > 25) for seq in range(1, 25 + since - ledger.ABOUT_A_PAGE))
    assert log[25 + since] in ((True, False), (False, True))
    assert ledger.contents(folder / "log").items() >= sealed.items()


def test_a_restore_adds_to_the_log_and_can_be_taken_back(folder):
    early = ledger.evening(folder, 5)
    late = ledger.evening(folder, 50)
    assert restore(folder).backup.head == early
    with Campaign.open(folder) as campaign:
        assert campaign.head == replace(early, seq=56)
        assert told(campaign.entry(56))[0].text.startswith("Restored the backup of")
    assert restore(folder).backup.head == late
    assert ledger.audit(folder) == 55


def test_what_a_restore_replaced_is_still_whole_after_more_play(folder):
    ledger.evening(folder, 5)
    ledger.evening(folder, 50)
    restore(folder, 2)
    ledger.evening(folder, 60)
    restore(folder, clocks(folder).index(55) + 1)
    assert ledger.audit(folder) == 55


def test_going_further_back_from_a_damaged_save_keeps_the_newest_backup(folder):
    ledger.evening(folder, 5)
    ledger.evening(folder, 5)
    ledger.cut_short(folder / "campaign.json")
    restore(folder, 2)
    assert ledger.audit(folder) == 5
    assert clocks(folder)[0] == 10


def test_an_older_save_copied_back_is_noticed_and_the_newest_opened(folder):
    ledger.evening(folder, 25)
    older = (folder / "campaign.json").read_bytes()
    for _ in range(2 * MAX_EARLIER_SITTINGS + 10):  # More than any one file names.
        head = ledger.evening(folder, 1)
    (folder / "campaign.json").write_bytes(older)
    with Campaign.open(folder) as campaign:
        assert campaign.head == head
        assert "an older save" in campaign.take_notices()[0]
    assert ledger.audit(folder) == head.seq


def test_a_damaged_backup_is_passed_over(folder):
    for _ in range(3):
        ledger.evening(folder, 1)
    ledger.cut_short(rotation.copies(folder)[1].path)
    assert clocks(folder) == [1, 0]


@pytest.mark.parametrize(("payments", "number", "said"), [(0, 1, "no backup to"), (1, 0, "has 1"), (1, 2, "has 1")])
def test_a_backup_that_does_not_exist_is_refused(folder, payments, number, said):
    ledger.evening(folder, payments)
    files = ledger.contents(folder)
    with pytest.raises(Refusal, match=said):
        restore(folder, number)
    assert ledger.contents(folder) == files


@ledger.unix_only
def test_a_restore_on_a_full_disk_changes_nothing(folder):
    ledger.evening(folder, 3)
    ledger.cut_short(folder / "campaign.json")
    files = ledger.contents(folder)
    with ledger.room_for(100), pytest.raises(Refusal, match=r"not restored.*no room"):
        restore(folder)
    assert ledger.contents(folder) == files


def test_play_goes_on_when_backups_cannot_be_written(folder):
    shutil.rmtree(folder / "backups")
    (folder / "backups").write_text("in the way")
    ledger.evening(folder, 3)
    assert ledger.audit(folder) == 3
