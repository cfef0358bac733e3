import gc
import json
import shutil
import sys
import tracemalloc

import ledger
import pytest
from msgspec.structs import replace
from tinydb import Query, TinyDB

from session_tui.errors import Refusal
from session_tui.game.deeds.lines import Line
from session_tui.game.journal import JournalEntry
from session_tui.game.model.checks import Check
from session_tui.game.model.downtime import Task
from session_tui.game.model.records import shelf_id
from session_tui.game.patch import difference
from session_tui.storage.campaign import Campaign
from session_tui.storage.format import live
from session_tui.storage.format.layout import FORMAT
from session_tui.storage.recovery.amending import adopt


def test_reopening_gives_the_same_campaign(campaign):
    ledger.pay(campaign, 3)
    campaign.close()
    with Campaign.open(campaign.folder) as again:
        assert (again.name, again.id, again.head) == ("Ferry", campaign.id, campaign.head)
        assert again.head.state.clock == 3


def test_every_entry_comes_back_with_its_patch_across_pages_and_restarts(folder):
    written = []
    for _ in range(3):
        with Campaign.open(folder) as campaign:
            for _ in range(ledger.ABOUT_A_PAGE + 5):
                head, entry = ledger.step(campaign.head)
                campaign.commit(head, entry)
                written.append(entry)
    assert len(ledger.pages(folder)) >= 3
    with Campaign.open(folder) as campaign:
        assert [campaign.entry(entry.seq) for entry in written] == written
        assert list(campaign.newest_first()) == [replace(entry, patch=None) for entry in reversed(written)]


@pytest.mark.parametrize("seq", [-1, 0, 2])
def test_an_entry_that_was_never_made_is_refused(campaign, seq):
    ledger.pay(campaign)
    with pytest.raises(Refusal, match="no entry"):
        campaign.entry(seq)


def test_reading_the_log_is_not_disturbed_by_later_commits(campaign):
    ledger.pay(campaign, 50)
    log = campaign.newest_first()
    seen = []
    for _ in range(50):
        ledger.pay(campaign)
        seen.append(next(log).seq)
    assert seen == list(range(50, 0, -1))
    assert list(log) == []


def test_opening_and_saving_need_no_page(folder):
    ledger.evening(folder, 5 * ledger.ABOUT_A_PAGE)
    assert (folder / "campaign.json").stat().st_size < live.PAGE_BYTES + 5_000
    shutil.rmtree(folder / "log")
    assert ledger.evening(folder, 1).seq == 5 * ledger.ABOUT_A_PAGE + 1


def test_an_entry_larger_than_a_page_is_kept_whole(campaign):
    head, entry = ledger.step(campaign.head)
    entry = replace(entry, lines=(Line(text="long " * live.PAGE_BYTES),))
    campaign.commit(head, entry)
    ledger.pay(campaign)
    assert campaign.entry(1) == entry
    assert (campaign.folder / "campaign.json").stat().st_size < 5_000


def test_memory_does_not_grow_with_the_log(campaign):
    def held_after(payments):
        ledger.pay(campaign, payments)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        # pathlib interns every file name, so Python now and then rebuilds its table of those. Rebuilt here first,
        # the old table is traced too, and its megabytes do not pass for growth.
        for number in range(500_000):
            sys.intern(f"passing {number}")
        early, late = held_after(50), held_after(400)
    finally:
        tracemalloc.stop()
    assert late - early < 5 * live.PAGE_BYTES


def test_entries_must_follow_one_another(campaign):
    head, entry = ledger.step(campaign.head)
    campaign.commit(head, entry)
    with pytest.raises(ValueError, match="does not follow"):
        campaign.commit(head, entry)


def _infinite(state):
    check = Check(skill="craft", numbers={"weight": float("inf")})
    state.tasks["t"] = Task(id="t", title="Sword", who="a", check=check, length=1)


def _fractional(state):
    state.characters["a"] = replace(state.characters["a"], purse={"cp": 1.5})


def _surrogate(state):
    state.characters["a"] = replace(state.characters["a"], name="\ud800")


def _dangling(state):
    state.order = ("nobody",)


def _enormous(state):
    state.characters["a"] = replace(state.characters["a"], notes="x" * 2**25)


@pytest.mark.parametrize("spoil", [_infinite, _fractional, _surrogate, _dangling, _enormous])
def test_what_could_not_be_opened_again_is_never_saved(campaign, spoil):
    state = campaign.head.state.draft()
    spoil(state)
    entry = JournalEntry(seq=1, clock=0, session=1, lines=(), patch=difference(campaign.head.state, state))
    with pytest.raises(Refusal, match="save"):
        campaign.commit(replace(campaign.head, state=state, seq=1), entry)
    ledger.pay(campaign)
    campaign.close()
    assert ledger.audit(campaign.folder) == 1


def test_a_closed_campaign_takes_no_more_changes(campaign):
    campaign.close()
    with pytest.raises(Refusal, match="closed"):
        ledger.pay(campaign)
    assert ledger.audit(campaign.folder) == 0


def test_every_file_opens_with_stock_tinydb(campaign):
    ledger.pay(campaign, 2 * ledger.ABOUT_A_PAGE)
    campaign.shelve([b'[{"name": "Goblin"}]'])
    campaign.shelve(b"[%d]" % number for number in range(10))
    campaign.close()
    documents = {}
    for name in ledger.contents(campaign.folder):
        with TinyDB(campaign.folder / name, encoding="utf-8", access_mode="r") as database:
            documents[name] = {table: database.table(table).all() for table in database.tables()}
    assert {name.partition("/")[0] for name in documents} == {"campaign.json", "log", "undo", "shelf", "backups"}
    for tables in documents.values():
        assert (tables.get("campaign") or tables.get("shelf") or tables["sweep"])[0]["format"] == FORMAT
    assert documents["campaign.json"]["head"][0]["state"]["characters"]["b"]["name"] == "龍"
    with TinyDB(ledger.pages(campaign.folder)[0], encoding="utf-8", access_mode="r") as database:
        assert [entry.doc_id for entry in database.table("log").search(Query().clock == 7)] == [7]


def test_a_save_rewritten_by_stock_tinydb_can_be_adopted(folder):
    ledger.evening(folder, 3)
    with TinyDB(folder / "campaign.json", encoding="utf-8", indent=2) as database:
        database.table("campaign").update({"name": "Fähre"})
    adopt(folder)
    ledger.evening(folder, ledger.ABOUT_A_PAGE)
    assert ledger.audit(folder) == ledger.ABOUT_A_PAGE + 3
    with Campaign.open(folder) as campaign:
        assert campaign.name == "Fähre"


def test_an_edit_that_reorders_the_keys_leaves_the_party_in_its_order(folder):
    tables = json.loads((folder / "campaign.json").read_bytes())
    state = tables["head"]["1"]["state"]
    state["characters"] = dict(reversed(state["characters"].items()))
    (folder / "campaign.json").write_text(json.dumps(tables))
    adopt(folder)
    assert list(ledger.evening(folder, 0).state.characters) == ["a", "b"]


def test_a_folder_copied_while_open_opens_elsewhere(campaign, tmp_path):
    ledger.pay(campaign, 30)
    campaign.shelve([b"[1]"])
    copy = shutil.copytree(campaign.folder, tmp_path / "elsewhere", copy_function=shutil.copyfile)
    campaign.close()
    shutil.rmtree(campaign.folder)
    assert ledger.audit(copy) == 30
    with Campaign.open(copy) as opened:
        assert opened.unshelve(shelf_id(b"[1]")) == b"[1]"
    assert not any(tmp_path.name.encode() in data for data in ledger.contents(copy).values())
