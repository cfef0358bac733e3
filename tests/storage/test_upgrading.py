"""Content from an earlier format is upgraded once on opening, and again whenever old content comes back."""

import json
import shutil
from pathlib import Path

import pytest

from session_tui import lobby, upgrading
from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed
from session_tui.storage.format.layout import FORMAT
from session_tui.storage.recovery.restoring import backups, restore
from session_tui.storage.recovery.verifying import verify
from session_tui.structs import replace
from support.game import Game

SAVES = Path(__file__).parents[2] / "saves"


def stamp_everyone(tx):
    for who in list(tx.state.characters.values()):
        if not who.notes.endswith("(new)"):
            tx.update(replace(who, notes=f"{who.notes}(new)"))
            tx.record(Deed("ruled", text=f"Stamped {who.name}"))


def is_upgraded(game):
    return all(who.notes.count("(new)") == 1 for who in game.table.campaign.head.state.characters.values())


@pytest.fixture(params=[1, 2])
def old(request, tmp_path, monkeypatch):
    monkeypatch.setattr(upgrading, "UPGRADES", (*upgrading.UPGRADES, stamp_everyone))
    return shutil.copytree(SAVES / f"format-{request.param}", tmp_path / "old")


def test_opening_upgrades_once_in_an_entry_that_is_no_step(old):
    before = json.loads((old / "campaign.json").read_bytes())["head"]["1"]
    for is_first in (True, False):
        game = Game(old)
        head = game.table.campaign.head
        assert is_upgraded(game)
        assert (head.seq, list(head.undo), list(head.redo)) == (before["seq"] + 1, before["undo"], before["redo"])
        assert ("Stamped Mira" in game.table.campaign.take_notices()) == is_first
        assert "Stamped" not in game.text("as Mira log")
        game.close()
    assert json.loads((old / "campaign.json").read_bytes())["campaign"]["1"]["format"] == FORMAT
    assert verify(old).lost == []


def test_undo_and_redo_of_old_steps_never_leave_old_content(old):
    game = Game(old)
    for verb in ("undo", "redo"):
        steps = 0
        while game.send(verb)["ok"]:
            steps += 1
            assert is_upgraded(game)
        assert steps > 40
    game.close()


def test_a_restored_backup_of_the_old_format_is_upgraded(old):
    Game(old).close()
    assert backups(old)[0].head.content_format
    restore(old)
    game = Game(old)
    assert game.status()["characters"]
    assert is_upgraded(game)
    game.do("undo\nundo\nundo")
    assert is_upgraded(game)
    game.close()


def test_an_upgrade_that_has_to_wait_holds_up_no_other_and_runs_later(old, monkeypatch):
    def waiting(tx):
        tx.state.clock = 0
        raise Refusal("A file is not here.")

    with monkeypatch.context() as patched:
        patched.setattr(upgrading, "UPGRADES", (waiting, *upgrading.UPGRADES))
        game = Game(old)
        head = game.table.campaign.head
        assert is_upgraded(game)
        assert head.state.clock
        assert head.content_format
        game.close()
    game = Game(old)
    assert game.table.campaign.head.content_format is None
    game.close()


def sync(source, target):
    shutil.copytree(source, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns("lock"))


@pytest.mark.parametrize("played", ["", "note Later on"])
def test_two_machines_that_each_upgrade_have_one_history(old, tmp_path, played):
    sync(old, laptop := tmp_path / "laptop")
    for folder, script in ((old, ""), (laptop, played)):
        game = Game(folder)
        game.do(script)
        game.close()
    sync(old, laptop)
    game = Game(laptop)
    assert ("Later on" in game.text("log")) == bool(played)
    game.close()
    assert len(lobby.histories(laptop)) == 1


def test_play_by_the_old_release_is_taken_up_where_the_new_one_has_only_upgraded(tmp_path):
    """The frozen save stands for that play, and its first backup for what the other machine had."""
    sync(SAVES / "format-2" / "shelf", (here := tmp_path / "here") / "shelf")
    shutil.copy(next((SAVES / "format-2" / "backups").glob("*-backup.json")), here / "campaign.json")
    Game(here).close()
    sync(SAVES / "format-2", here)
    game = Game(here)
    assert game.status()["scene"] == "The Mill"
    game.close()
    assert len(lobby.histories(here)) == 1


def test_play_by_the_old_release_is_offered_where_the_new_one_has_played_too(tmp_path):
    sync(SAVES / "format-2" / "shelf", (here := tmp_path / "here") / "shelf")
    shutil.copy(next((SAVES / "format-2" / "backups").glob("*-backup.json")), here / "campaign.json")
    game = Game(here)
    game.do("add Ada")
    game.close()
    sync(SAVES / "format-2", here)
    assert [each.status for each in lobby.histories(here)] == ["parted", "parted"]
