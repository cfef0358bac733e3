"""Scripts that arrive through a pipe."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from session_tui import lobby

RUN = [Path(sys.executable).with_name("session-tui"), "run", "Thursday"]


@pytest.fixture(autouse=True)
def campaign(home):
    lobby.create("Thursday")


def piped(script, *words):
    done = subprocess.run([*RUN, *words], input=script, capture_output=True, timeout=60)
    return done.stdout.decode().splitlines(), done.stderr.decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_pipe_is_decoded_as_a_file_is(encoding):
    out, error = piped("add Björn\r\nnote Grüße\r\n".encode(encoding))
    assert out == ["Björn added to the party", "Note: Grüße"]
    assert error.count("read as windows-1252") == (encoding == "cp1252")


def test_a_scripts_encoding_can_be_named():
    assert piped("add Łucja\n".encode("cp1250"), "--encoding", "cp1250") == (["Łucja added to the party"], "")


def test_a_script_ends_at_exit():
    assert "Bo added to the party" not in piped(b"add Ada\nexit\nadd Bo\n")[0]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_each_reply_comes_before_the_next_line_is_sent(encoding):
    with subprocess.Popen([*RUN, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        for name in ("Ada", "Zoë"):
            program.stdin.write(f"add {name}\n".encode(encoding))
            program.stdin.flush()
            assert json.loads(program.stdout.readline())["text"] == [f"{name} added to the party"]
