import json
import re
import shutil
from pathlib import Path

import ledger
import pytest

from session_tui.errors import Refusal
from session_tui.game.model.records import shelf_id
from session_tui.storage import catalog, places
from session_tui.storage.campaign import Campaign
from session_tui.storage.format.layout import FORMAT

NAMES = [
    *("Ferry Ambush", "Зимний поход", "龍" * 100, "🎲", "[b]old", "-rf", "~", "...", ".hidden", "Ends in a dot."),
    *("CON", "nul.txt", "Com1", "Act 1: the <b>?", "Act 1* the <b>?", 'Say "when"', "campaign.json"),
]


def create(name, *shelved):
    return catalog.create(name, ledger.opening(), shelved)


def test_any_name_is_kept_as_typed_in_a_folder_that_any_system_accepts():
    folders = [create(name) for name in NAMES]
    assert [catalog.locate(name) for name in NAMES] == folders
    assert sorted(campaign.name for campaign in catalog.listing()) == sorted(NAMES)
    assert len({folder.name.casefold() for folder in folders}) == len(NAMES)
    for folder in folders:
        assert folder.parent == places.campaigns_folder()
        assert not re.search(r'[<>:"/\\|?*]|^[. ]|[. ]$|^(con|nul|com1)(\.|$)', folder.name, re.IGNORECASE)
        assert len(folder.name.encode()) <= 100


def test_control_characters_in_a_name_are_cleaned():
    folder = create(" Fer\x1bry\0\ud800\n")
    assert catalog.listing()[0].name == "Fer�ry��"
    assert catalog.locate(" Fer\x1bry\0\ud800\n") == folder


@pytest.mark.parametrize(("name", "said"), [("", "needs a name"), (" \t", "needs a name"), ("x" * 101, "at most 100")])
def test_an_impossible_name_is_refused(name, said):
    with pytest.raises(Refusal, match=said):
        create(name)


@pytest.mark.parametrize("again", ["Straße É", "STRASSE é", " straße E\u0301 "])
def test_a_name_in_use_is_refused_whatever_its_case(again):
    create("Straße É")
    with pytest.raises(Refusal, match="“Straße É” already exists"):
        create(again)


def test_each_campaign_has_its_own_id_and_what_was_shelved_for_it():
    with Campaign.open(create("One", b"[1]")) as one, Campaign.open(create("Two")) as two:
        assert one.id != two.id
        assert one.unshelve(shelf_id(b"[1]")) == b"[1]"


def test_a_path_makes_a_campaign_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = create("games/Ferry/")
    assert folder == tmp_path / "games" / "Ferry"
    assert catalog.locate("games/Ferry") == catalog.locate("games/Ferry/campaign.json") == folder
    monkeypatch.chdir(folder.parent)
    assert catalog.locate("Ferry") == folder
    monkeypatch.chdir(folder)
    assert catalog.locate(".") == folder
    assert catalog.listing() == []


def test_a_path_may_be_an_empty_folder_but_nothing_else(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "notes").write_text("mine")
    assert ledger.audit(create(str(tmp_path / "empty"))) == 0
    files = ledger.contents(tmp_path)
    for path in (tmp_path, tmp_path / "empty", tmp_path / "notes"):
        with pytest.raises(Refusal, match="already exists"):
            create(str(path))
    assert ledger.contents(tmp_path) == files


@pytest.mark.parametrize("path", ["a\0/b", "x" * 5000 + "/b", "notes/b", "notes/b/c"], ids=lambda path: repr(path[:9]))
def test_an_impossible_path_is_refused(tmp_path, path):
    (tmp_path / "notes").write_text("mine")
    for action in (create, catalog.locate):
        with pytest.raises(Refusal):
            action(f"{tmp_path}/{path}")


@ledger.unix_only
@pytest.mark.parametrize("room", [0, 100])
def test_a_failed_create_leaves_nothing(tmp_path, room):
    before = list(tmp_path.rglob("*"))
    for name in ("Ferry", f"{tmp_path}/new/Ferry"):
        with ledger.room_for(room), pytest.raises(Refusal, match=r"not created.*no room"):
            create(name, b"[1]")
    assert list(tmp_path.rglob("*")) == before


def test_case_and_accents_need_not_be_typed_but_an_exact_name_wins():
    accented = create("Café Noir")
    assert catalog.locate("cafe-noir") == accented
    plain = create("Cafe Noir")
    assert (catalog.locate("CAFÉ NOIR"), catalog.locate("cafe noir")) == (accented, plain)
    with pytest.raises(Refusal, match="could be"):
        catalog.locate("cafe-noir")


@pytest.mark.parametrize("typed", ["Fer", "Ferry Ambsuh", "Ferry Ambush 2"])
def test_a_near_name_is_only_suggested(typed):
    create("Ferry Ambush")
    with pytest.raises(Refusal, match="Did you mean Ferry Ambush"):
        catalog.locate(typed)


def test_looking_with_no_campaigns_says_what_to_do_and_makes_nothing():
    with pytest.raises(Refusal, match="session-tui new"):
        catalog.locate("Ferry")
    assert catalog.listing() == []
    assert not places.home().exists()


def test_a_copied_folder_is_reached_by_its_folders_name(folder):
    copy = shutil.copytree(folder, folder.with_name("A copy"))
    assert (catalog.locate("ferry"), catalog.locate("a copy")) == (folder, copy)


def test_a_folder_of_something_else_is_no_campaign_and_gets_no_lock(tmp_path):
    (tmp_path / "backups").mkdir()
    for action in (catalog.locate, Campaign.open):
        with pytest.raises(Refusal, match="no campaign in"):
            action(tmp_path)
    assert not (tmp_path / "lock").exists()


def test_the_listing_is_newest_first_with_the_last_entries_even_across_a_page():
    played, _ = create("Played"), create("Idle")
    (places.campaigns_folder() / ".DS_Store").write_text("")
    with Campaign.open(played) as campaign:
        while not (played / "log").exists():
            ledger.pay(campaign)
        first, second = catalog.listing()
    assert (first.name, first.folder, first.head, first.problem) == ("Played", played, campaign.head, "")
    assert [entry.seq for entry in first.recent] == list(range(campaign.head.seq - 7, campaign.head.seq + 1))
    assert (second.name, second.recent) == ("Idle", ())


def test_a_damaged_or_newer_campaign_keeps_its_name_and_says_what_is_wrong():
    damaged, newer = create("Act 1: Ferry"), create("Act 2: Forge")
    ledger.evening(damaged, 1)
    ledger.cut_short(damaged / "campaign.json")
    ledger.cut_short(ledger.second_copy(damaged))
    (newer / "campaign.json").write_text(json.dumps({"campaign": {"1": {"format": FORMAT + 1}}}))
    listed = {campaign.name: campaign for campaign in catalog.listing()}
    assert "session-tui restore" in listed["Act 1: Ferry"].problem
    assert "newer" in listed["Act 2: Forge"].problem
    assert [campaign.head for campaign in listed.values()] == [None, None]
    assert catalog.locate("act 1: ferry") == damaged
    with pytest.raises(Refusal, match="already exists"):
        create("Act 1: Ferry")


def test_a_free_name_counts_up():
    assert [create(catalog.free_name("Demo")).name for _ in range(3)] == ["Demo", "Demo 2", "Demo 3"]
    assert catalog.free_name("demo") == "demo 4"


def test_everything_lives_under_the_home_and_secrets_outside_the_campaigns(tmp_path, monkeypatch):
    everything = [places.campaigns_folder(), places.settings_file(), places.secrets_folder(), places.log_file()]
    assert {path.parent for path in everything} == {tmp_path / "home"}
    assert len(set(everything)) == 4
    monkeypatch.setenv("SESSION_TUI_HOME", "~/games")
    assert places.home() == Path.home() / "games"
    monkeypatch.setenv("SESSION_TUI_HOME", "")
    assert places.home().name == "session-tui"
