"""The installed program, as a GM meets it when something goes wrong."""

import json
import shutil
import subprocess
from contextlib import closing

import ledger

from benchmarks.kills import FAULTS, PROGRAM, kill_repeatedly, kill_upgrades
from session_tui import lobby
from session_tui.storage import catalog
from support.game import Game


def program(*words, lines="", **options):
    return subprocess.run([PROGRAM, *words], input=lines, capture_output=True, encoding="utf-8", **options)


def purse():
    with closing(Game(catalog.locate("Forge"))) as game:
        return game.status()["characters"]["Mira"]["purse"]


def forge():
    with closing(Game(lobby.create("Forge"))) as game:
        game.do("add Mira\npay Mira +5cp\npay Mira +2cp")
    return game.folder


def test_killing_a_script_loses_nothing_that_it_acknowledged(tmp_path):
    counts = kill_repeatedly(tmp_path, kills=6)
    assert counts["kills"] == 6
    assert counts["commands acknowledged"] > 0
    assert {fault: counts[fault] for fault in FAULTS} == dict.fromkeys(FAULTS, 0)


def test_killing_an_upgrade_loses_nothing(tmp_path):
    counts = kill_upgrades(tmp_path, kills=4)
    assert counts["kills"] == 4
    assert {fault: counts[fault] for fault in FAULTS} == dict.fromkeys(FAULTS, 0)


def test_a_restore_over_nothing_but_the_empty_campaign_says_so():
    folder = forge()
    for path in (folder / "campaign.json", ledger.second_copy(folder)):
        path.write_bytes(b"")
    assert "session-tui restore" in program("run", "Forge", lines="status").stderr
    said = program("restore", "Forge", check=True).stdout
    assert "new and empty" in said
    assert "At least 3 entries" in said


def test_an_edit_is_mended_away_until_it_is_adopted_and_can_then_be_undone():
    path = forge() / "campaign.json"
    assert "no edit" in program("adopt", "Forge").stderr
    path.write_bytes(path.read_bytes().replace(b'"cp":7', b'"cp":700', 1))
    assert "session-tui adopt" in program("run", "Forge", lines="status").stderr
    assert purse() == {"cp": 7}
    program("adopt", "Forge", check=True)
    assert purse() == {"cp": 700}
    assert "no edit" in program("adopt", "Forge").stderr
    program("run", "Forge", lines="undo", check=True)
    assert purse() == {"cp": 7}


def test_an_edit_that_makes_no_sense_is_named_and_one_of_an_older_save_undoes_later_play():
    folder = forge()
    path = folder / "campaign.json"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b'"cp":7', b'"cp":"lots"', 1) + b"\r\n")
    program("run", "Forge", lines="pay Mira +1cp", check=True)
    assert "purse" in program("adopt", "Forge").stderr
    [edited] = (folder / "damaged").iterdir()
    edited.write_bytes(edited.read_bytes().replace(b'"lots"', b"70"))
    assert "played since is undone" in program("adopt", "Forge", check=True).stdout
    assert purse() == {"cp": 70}
    program("restore", "Forge", check=True)
    assert purse() == {"cp": 8}


def test_histories_are_shown_and_chosen(tmp_path):
    folder = forge()
    laptop = shutil.copytree(folder, tmp_path / "laptop")
    program("run", "Forge", lines="pay Mira +10cp", check=True)
    program("run", str(laptop), lines="pay Mira +20cp\nnote On the train", check=True)
    shutil.copytree(laptop, folder, dirs_exist_ok=True)
    assert "session-tui histories" in program("run", "Forge", lines="status").stderr
    shown = program("histories", "Forge", check=True).stdout
    assert all(text in shown for text in ("2 entries since they parted", "On the train", "10 cp"))
    assert "no history 3" in program("histories", "Forge", "3").stderr
    numbers = {line.split(": ")[1][0]: line[0] for line in shown.splitlines() if "since they parted" in line}
    for entries, coins in (("1", 17), ("1", 17), ("2", 27), ("1", 17)):
        program("histories", "Forge", numbers[entries], check=True)
        assert purse() == {"cp": coins}


def test_a_copy_gets_its_own_id_and_name():
    folder = forge()
    copy = shutil.copytree(folder, folder.with_name("Copy"))
    assert "already exists" in program("new-id", "Copy", "forge").stderr
    program("new-id", "Copy", "Second forge", check=True)
    with ledger.Campaign.open(folder) as one, ledger.Campaign.open(catalog.locate("Second forge")) as other:
        assert (other.folder, other.head.state) == (copy, one.head.state)
        assert other.id != one.id


def test_a_truncated_save_is_mended_with_a_notice_and_keeps_its_undo():
    ledger.cut_short(forge() / "campaign.json")
    assert "damaged" not in program("list").stdout
    assert "Notice: campaign.json is cut short" in program("run", "Forge", lines="status", check=True).stderr
    assert purse() == {"cp": 7}
    program("run", "Forge", lines="undo", check=True)
    assert purse() == {"cp": 5}


def test_a_truncated_page_leaves_the_game_and_the_rest_of_the_log():
    folder = forge()
    program("run", "Forge", lines=f"note {'rain ' * 100}\n" * 100, check=True)
    for path in ledger.both_copies(folder, ledger.pages(folder)[0]):
        ledger.cut_short(path)
    assert "unreadable" in program("run", "Forge", lines="log Mira", check=True).stdout
    for words in ("", "gm overwrite"):
        program("run", "Forge", lines=f'export recap "{folder.parent / "recap.md"}" {words}', check=True)
        assert "unreadable" in (folder.parent / "recap.md").read_text()
    verdict = program("verify", "Forge")
    assert (verdict.returncode, "Lost: Entries 1 to" in verdict.stdout) == (1, True)
    log = program("run", "Forge", lines="log", check=True).stdout
    assert "unreadable" in log
    assert "rain" in log
    assert "unreadable" in program("run", "Forge", lines="undo").stderr
    assert purse() == {"cp": 7}


@ledger.unix_only
def test_a_command_on_a_full_disk_is_refused_and_not_shown():
    import resource

    forge()
    no_room = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))}
    reply = json.loads(program("run", "Forge", "--json", lines="pay Mira +1cp", **no_room).stdout)
    assert not reply["ok"]
    assert "no room" in reply["error"]
    assert purse() == {"cp": 7}


def test_a_second_program_is_refused():
    with ledger.child(forge(), "input()"):
        refused = program("run", "Forge", lines="pay Mira +1cp")
    assert refused.returncode == 1
    assert "already open" in refused.stderr
    assert purse() == {"cp": 7}
