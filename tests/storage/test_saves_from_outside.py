"""The installed program, as a GM meets it when something goes wrong."""

import json
import subprocess

import ledger

from benchmarks.kills import FAULTS, PROGRAM, kill_repeatedly
from session_tui.storage import catalog


def program(*words, lines="", **options):
    return subprocess.run([PROGRAM, *words], input=lines, capture_output=True, encoding="utf-8", **options)


def purse():
    return json.loads(program("run", "Forge", "--json", lines="status").stdout)["state"]["characters"]["Mira"]["purse"]


def forge():
    program("new", "Forge", check=True)
    program("run", "Forge", lines="add Mira\npay Mira +5cp\npay Mira +2cp", check=True)
    return catalog.locate("Forge")


def test_killing_a_script_loses_nothing_that_it_acknowledged(tmp_path):
    counts = kill_repeatedly(tmp_path, kills=6)
    assert counts["kills"] == 6
    assert counts["commands acknowledged"] > 0
    assert {fault: counts[fault] for fault in FAULTS} == dict.fromkeys(FAULTS, 0)


def test_a_truncated_save_names_the_remedy_which_brings_back_everything_with_its_undo():
    ledger.cut_short(forge() / "campaign.json")
    refused = program("run", "Forge", lines="status")
    assert refused.returncode == 1
    assert "session-tui restore" in refused.stderr
    assert "damaged" in program("list").stdout
    program("restore", "Forge", check=True)
    assert purse() == {"cp": 7}
    program("run", "Forge", lines="undo", check=True)
    assert purse() == {"cp": 5}


def test_a_truncated_page_leaves_the_game_and_the_rest_of_the_log():
    folder = forge()
    program("run", "Forge", lines=f"note {'rain ' * 100}\n" * 100, check=True)
    ledger.cut_short(ledger.pages(folder)[0])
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
