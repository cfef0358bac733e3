"""The shelf: second copies, packs, damage and reclaiming."""

import json
import time

import ledger
import pytest
from msgspec.structs import replace

from session_tui import lobby
from session_tui.errors import Refusal
from session_tui.game.journal import JournalEntry
from session_tui.game.model.records import shelf_id
from session_tui.storage.campaign import Campaign
from session_tui.storage.format import live, rotation
from session_tui.storage.recovery import reclaiming
from session_tui.storage.recovery.restoring import backups, restore
from session_tui.storage.recovery.verifying import verify
from support.game import Game

HOUSE = "extends: worldgate\nname: Our way\n"


def destroy(folder, key):
    for path in ledger.both_copies(folder, folder / "shelf" / f"{key}.json"):
        ledger.cut_short(path)


@pytest.mark.parametrize("company", [0, 10])
@pytest.mark.parametrize("data", [b"[]", b' {"content": {"a": {"b": {}}}}\n', json.dumps("Zoë\r\n}").encode(), b"{}"])
def test_the_shelf_gives_back_the_same_bytes(campaign, data, company):
    campaign.shelve([data, *(b"%d" % number for number in range(company)), data])
    assert campaign.unshelve(shelf_id(data)) == data


@pytest.mark.parametrize("key", ["../campaign", "/etc/hostname", "", "a" * 32 + "\n", "A" * 32])
def test_a_shelf_id_cannot_name_a_path(campaign, key):
    with pytest.raises(Refusal, match="cannot exist"):
        campaign.unshelve(key)


def test_verify_mends_either_copy_from_the_other(campaign):
    campaign.shelve([b'{"hp": 7}'])
    campaign.close()
    files = ledger.contents(campaign.folder / "shelf")
    for path in ledger.both_copies(campaign.folder, campaign.folder / "shelf" / min(files)):
        path.write_bytes(path.read_bytes().replace(b"7", b"8"))
        verdict = verify(campaign.folder)
        assert (len(verdict.mended), verdict.lost, ledger.contents(path.parent)) == (1, [], files)


def test_thousands_of_items_take_few_files_and_damage_to_both_copies_costs_one_item(campaign):
    items = [b'{"page":"Page %d."}' % number for number in range(3_000)]
    campaign.shelve(items)
    packs = list((campaign.folder / "shelf").iterdir())
    assert len(packs) == 6
    for pack in packs:
        first, second = ledger.both_copies(campaign.folder, pack)
        first.write_bytes(first.read_bytes().replace(b"Page 7.", b"Page 1.").replace(b"Page 8.", b"\n"))
        second.write_bytes(second.read_bytes().replace(b"Page 7.", b""))
    with pytest.raises(Refusal, match="is damaged"):
        campaign.unshelve(shelf_id(items.pop(7)))
    assert [campaign.unshelve(shelf_id(item)) for item in items] == items


def test_a_lost_volume_costs_only_its_own_creatures_and_can_be_kept_again(game, monkeypatch):
    monkeypatch.setattr(live, "WAITING_BYTES", 0)
    game.do("npc Ogre +2\nkeep Guard\nkeep Ogre")
    destroy(game.folder, game.state.bestiary[0])
    game.reopen()
    assert "Part of the bestiary is missing" in game.do("bestiary Ogre")["warnings"][-1]
    game.close()
    lobby.give_up_losses(game.folder)
    game.reopen()
    game.do("spawn Ogre\nkeep Guard\nspawn Guard")
    game.close()
    assert verify(game.folder).lost == []


@pytest.mark.parametrize("same", [True, False])
def test_a_campaign_that_lost_its_ruleset_can_be_given_one(new_game, tmp_path, same):
    (house := tmp_path / "house.yaml").write_text(HOUSE)
    game = new_game("add Ada", str(house))
    game.close()
    with pytest.raises(Refusal, match="is sound"):
        lobby.replace_lost_rules(game.folder, str(house))
    destroy(game.folder, game.state.ruleset)
    with pytest.raises(Refusal, match="--rules FILE"):
        game.reopen()
    assert "ruleset is lost" in verify(game.folder).lost[0]
    lobby.replace_lost_rules(game.folder, str(house) if same else "worldgate")
    game.reopen()
    assert (game.table.rules.name, list(game.status()["characters"])) == ("Our way" if same else "Worldgate", ["Ada"])


def test_a_save_holds_no_path_and_only_this_machine_knows_the_rules_file(new_game, tmp_path, monkeypatch):
    (desk := tmp_path / "my desk").mkdir()
    (desk / "house.yaml").write_text(HOUSE)
    (desk / "our party.csv").write_text("name,level\nAda,2\n")
    game = new_game(f"import {desk}/our party.csv\nundo", str(desk / "house.yaml"))
    (desk / "house.yaml").write_text(HOUSE + "time: {round: 12}")
    game.do(f'rules reload "{desk}/house.yaml"\nundo\nrules reload')
    game.close()
    assert [name for name, data in ledger.contents(game.folder).items() if b"desk" in data] == []
    monkeypatch.setenv("SESSION_TUI_HOME", str(tmp_path / "elsewhere"))
    other = Game(game.folder)
    assert "another machine" in other.refusal("rules reload")
    other.close()


def refer_to(folder, *items):
    with Campaign.open(folder) as campaign:
        for item in items:
            campaign.shelve([item])
        head = campaign.head
        head = replace(head, seq=head.seq + 1, state=replace(head.state, bestiary=tuple(map(shelf_id, items[:1]))))
        campaign.commit(head, JournalEntry(seq=head.seq, clock=0, session=1, lines=()))


def test_a_shelf_file_goes_only_when_nothing_has_needed_it_for_a_month(folder, monkeypatch):
    def shelved_after(seconds):
        later = time.time() + seconds
        monkeypatch.setattr("time.time", lambda: later)
        verify(folder)
        return {name[-37:-5] for name in ledger.contents(folder) if "shelf/" in name}

    backed_up, inner, stray = b"[1]", b"[2]", b"[3]"
    outer = json.dumps([shelf_id(inner)]).encode()
    refer_to(folder, backed_up)
    refer_to(folder, outer, inner, stray)
    verify(folder)
    assert shelved_after(reclaiming.GRACE_SECONDS - 100) == set(map(shelf_id, (backed_up, outer, inner, stray)))
    assert shelved_after(200) == set(map(shelf_id, (backed_up, outer, inner)))


def test_undo_records_go_once_no_save_or_backup_can_reach_them(folder, monkeypatch):
    monkeypatch.setattr(rotation, "RECENT_KEPT", 1)
    ledger.evening(folder, 700)
    assert len(list((folder / "undo").iterdir())) < len(ledger.pages(folder)) * 0.6
    restore(folder, len(backups(folder)))
    with Campaign.open(folder) as campaign:
        assert campaign.entry(1).patch is None
        assert all(campaign.entry(seq).patch for seq in campaign.head.undo[::9])
    assert verify(folder).lost == []
