"""The files of format 1 are upgraded, with everything that the release could have left in a folder."""

import json
import shutil
from pathlib import Path

import ledger
import pytest

from session_tui import lobby
from session_tui.errors import Refusal
from session_tui.game.model.records import shelf_id
from session_tui.storage import places
from session_tui.storage.campaign import Campaign
from session_tui.storage.format import rotation
from session_tui.storage.recovery.restoring import backups, restore
from session_tui.storage.recovery.verifying import verify
from support.game import Game, told

FROZEN = Path(__file__).parents[2] / "saves" / "format-1"


@pytest.fixture
def old():
    folder = shutil.copytree(FROZEN, places.campaigns_folder() / "Ferry Ambush")
    (folder / "backups").mkdir()
    shutil.copy(folder / "campaign.json", folder / "backups" / "latest.json")
    return folder


def with_note(text):
    """The frozen live file, as it would be after one more note."""
    tables = json.loads((FROZEN / "campaign.json").read_bytes())
    seq = tables["head"]["1"]["seq"] = tables["head"]["1"]["seq"] + 1
    tables["log"][str(seq)] = {"seq": seq, "clock": 0, "session": 1, "lines": [{"text": text}]}
    return json.dumps(tables).encode()


def log_of(folder):
    with Campaign.open(folder) as campaign:
        return [line.text for entry in campaign.newest_first() for line in told(entry)]


def original_log():
    logs = (json.loads(path.read_bytes())["log"] for path in (FROZEN / "campaign.json", *ledger.pages(FROZEN)))
    return [line["text"] for log in logs for entry in reversed(log.values()) for line in entry["lines"] if line["text"]]


def test_listing_changes_nothing_and_opening_upgrades_every_file(old):
    files = ledger.contents(old)
    assert (lobby.campaigns()[0].problem, backups(old), ledger.contents(old)) == ("", [], files)
    with Campaign.open(old) as campaign:
        assert "upgraded" in campaign.take_notices()[0]
    assert log_of(old) == original_log()
    assert all(b'"checksum"' in data for name, data in ledger.contents(old).items() if "shelf/" not in name)
    verdict = verify(old)
    assert (verdict.mended, verdict.lost) == ([], [])


@ledger.unix_only
@pytest.mark.parametrize("room", [0, 5_000, 16_000])
def test_an_upgrade_that_fails_leaves_the_original_and_can_be_run_again(old, room):
    files = ledger.contents(old)
    with ledger.room_for(room), pytest.raises(Refusal, match=r"could not be upgraded.*no room"):
        Campaign.open(old)
    assert ledger.contents(old).items() >= files.items()
    assert log_of(old) == original_log()


def test_its_backups_can_still_be_restored(old):
    (old / "backups" / "latest.json").rename(old / "backups" / "000001-2026-01-01.json")
    (old / "campaign.json").write_bytes(with_note("Later"))
    [listed] = backups(old)
    assert restore(old).backup.head.state == listed.head.state
    assert log_of(old)[1:] == ["Later", *original_log()]


@pytest.mark.parametrize("live", [b"{", (FROZEN / "campaign.json").read_bytes()], ids=["damaged", "older"])
def test_its_second_copy_still_counts(old, live):
    (old / "backups" / "latest.json").write_bytes(with_note("Later"))
    (old / "campaign.json").write_bytes(live)
    assert log_of(old) == ["Later", *original_log()]


def test_its_files_get_the_names_that_release_0_2_0_gave_them(old):
    """Otherwise a machine that upgraded with that release would seem to have another history."""
    log_of(old)
    assert (str(rotation.copies(old)[0].stamp), [path.name for path in ledger.pages(old)]) == (
        "000000051-v121c84ccdcf",
        ["000000038-v1bfbb9477af.json"],
    )


def test_two_machines_that_each_upgrade_have_one_history(old, tmp_path):
    laptop = shutil.copytree(old, tmp_path / "laptop")
    (laptop / "campaign.json").write_bytes(with_note("Later"))
    for folder in (old, laptop):
        log_of(folder)
    shutil.copytree(old, laptop, dirs_exist_ok=True)
    assert log_of(laptop) == ["Later", *original_log()]


def test_play_that_the_old_release_sends_after_the_upgrade_is_offered(old):
    game = Game(old)
    game.do("note Here")
    game.close()
    (old / "campaign.json").write_bytes(with_note("There"))
    with pytest.raises(Refusal, match="2 histories"):
        Campaign.open(old)
    lobby.choose_history(old, lobby.histories(old)[1].key)
    assert log_of(old)[1:] == ["There", *original_log()]


def test_a_page_that_comes_after_the_upgrade_is_read(old):
    shutil.rmtree(old / "log")
    assert "unreadable" in log_of(old)[-1]
    shutil.copytree(FROZEN / "log", old / "log")
    assert log_of(old) == original_log()


def test_the_path_of_its_ruleset_leaves_the_save_and_reloading_still_works(old, tmp_path):
    key = json.loads((old / "campaign.json").read_bytes())["head"]["1"]["state"]["ruleset"]
    bundle = json.loads((old / "shelf" / f"{key}.json").read_bytes())["shelf"]["1"]["content"]
    (house := tmp_path / "house.yaml").write_text("extends: worldgate\nname: Edited")
    copy = json.dumps(bundle | {"source": str(house)}).encode()
    (old / "shelf" / f"{key}.json").unlink()
    (old / "shelf" / f"{shelf_id(copy)}.json").write_bytes(b'{"shelf":{"1":{"format":1,"content":%s}}}' % copy)
    for path in old.rglob("*.json"):
        path.write_bytes(path.read_bytes().replace(key.encode(), shelf_id(copy).encode()))
    game = Game(old)
    assert [name for name, data in ledger.contents(old).items() if tmp_path.name.encode() in data] == []
    assert game.table.rules.name == "Worldgate, our way"
    assert "Edited" in game.text("rules reload")
    game.close()
