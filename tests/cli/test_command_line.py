"""The installed program, in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from session_tui import lobby
from session_tui.rules.load import SHIPPED
from support.game import Game

PROGRAM = Path(sys.executable).with_name("session-tui")


def run(*words, stdin=b"", **env):
    done = subprocess.run([PROGRAM, *words], input=stdin, capture_output=True, env=os.environ | env, timeout=60)
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.fixture
def campaign():
    lobby.create("Thursday")
    return "Thursday"


def test_a_campaign_is_created_played_and_listed():
    assert run("new", "Zoë's game", "--ruleset", "OnceWas")[0] == 0
    assert run("run", "zoë's game", stdin=b"add Ren\n\n# a comment\nadvance 2d\n")[0] == 0
    assert "OnceWas" in run("list")[1]
    assert "Day 3" in run("list")[1]
    assert (Path(run("locate", "Zoë's game")[1].strip())).is_dir()


@pytest.mark.skipif(sys.platform == "win32", reason="It needs sh")
@pytest.mark.parametrize("name", ["Zoë's game", "For $5 more", 'The "Ferry"', "`Hex` crawl"])
def test_the_line_that_is_offered_for_a_campaign_can_be_pasted(name):
    offered = run("new", name)[1].partition("Open it with: session-tui play ")[2]
    assert subprocess.check_output(["sh", "-c", f"printf %s {offered}"]).decode() == name


def test_lines_can_be_given_as_options_and_are_never_dropped_for_a_file(campaign):
    code, out, _ = run("run", campaign, "-c", "add Björn", "-c", "note One\nnote Two", stdin=b"add Nobody\n")
    assert (code, out.splitlines()) == (0, ["Björn added to the party", "Note: One", "Note: Two"])
    code, out, error = run("run", campaign, "-c", "roll", "2d6")
    assert (code, out, "in quotes" in error) == (1, "", True)


def test_a_script_stops_at_its_first_refusal_unless_told_to_go_on(campaign):
    script = b"add Ada\nadd Ada\nadd Bo\n"
    code, _, error = run("run", campaign, stdin=script)
    assert (code, error.startswith("Line 2: ")) == (1, True)
    code, out, _ = run("run", campaign, "--json", "--keep-going", stdin=script)
    assert (code, [json.loads(line)["ok"] for line in out.splitlines()]) == (1, [False, False, True])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_file_as_windows_saves_it(campaign, tmp_path, encoding):
    script = tmp_path / "evening.txt"
    script.write_bytes("add Björn\r\nnote Grüße\r\n".encode(encoding))
    assert run("run", campaign, script)[1].splitlines() == ["Björn added to the party", "Note: Grüße"]


def test_output_is_utf8_whatever_the_locale(campaign):
    reply = run("run", campaign, stdin="add 李明\nwound 李 light".encode(), PYTHONIOENCODING="cp1252")
    assert "李明 takes a light wound (−1" in reply[1]


def test_an_overlong_line_is_one_refusal(campaign):
    out = run("run", campaign, "--json", "--keep-going", stdin=b"note " + b"x" * 100_000 + b"\nstatus\n")[1]
    assert [json.loads(line)["ok"] for line in out.splitlines()] == [False, True]


def test_a_seed_repeats_the_dice(campaign):
    rolls = [run("run", campaign, "--seed", seed, stdin=b"roll 20d20")[1] for seed in "112"]
    assert rolls[0] == rolls[1] != rolls[2]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["run", "Thursdya"], "Did you mean Thursday?"),
        (["new", "thursday"], "already exists"),
        (["new", "X", "--ruleset", "worldgat"], "Did you mean worldgate?"),
        (["run", "Thursday", "missing.txt"], "missing.txt"),
        (["play", "Thursday"], "need a terminal"),
        (["demo", "5e", "--ruleset", "oncewas"], "one ruleset"),
        (["restore", "Thursday", "2", "--list"], "either --list"),
        (["ruleset", "check", "missing.yaml"], "missing.yaml"),
    ],
)
def test_errors_name_their_cause(campaign, words, cause):
    code, _, error = run(*words)
    assert (code, cause in error) == (1, True)


def test_version_and_shell_completion(campaign):
    assert run("--version")[1].startswith("session-tui, version ")
    completed = run(_SESSION_TUI_COMPLETE="bash_complete", COMP_WORDS="session-tui play Th", COMP_CWORD="2")
    assert completed[1].strip() == "plain,Thursday"


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_each_demo_opens_mid_adventure(ruleset):
    game = Game(lobby.create_demo(ruleset))
    state = game.status()
    game.close()
    assert not state["characters"][state["fight"]["turn"]]["npc"]
    assert "working" in [task["status"] for task in state["tasks"].values()]
    assert None in [contest["winner"] for contest in state["contests"].values()]
