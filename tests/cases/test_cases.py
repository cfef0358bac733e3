"""Acceptance cases, whose values were worked out from the rule texts.

Each part of a file has `ruleset NAME` and set-up commands, then cases that begin with `== title`. Indented YAML under a
command is what its JSON reply must contain, and `restart` opens the campaign again.
"""

import json
import re
from functools import partial
from pathlib import Path

import pytest
import yaml

from session_tui.game.simulation import running

HERE = Path(__file__).parent


def read_cases():
    for file in sorted(HERE.glob("*.txt")):
        lines = [line for line in file.read_text(encoding="utf-8").splitlines() if line.strip() and line[0] != "#"]
        for part in re.split("^ruleset ", "\n".join(lines), flags=re.MULTILINE)[1:]:
            head, *cases = part.split("\n== ")
            ruleset, *setup = head.splitlines()
            for title, *body in map(str.splitlines, cases):
                yield pytest.param(ruleset, setup + body, id=f"{file.stem}: {title}")


def assert_contains(got, want, where):
    if isinstance(want, dict):
        for key, value in want.items():
            assert_contains(got.get(key), value, f"{where}.{key}")
    elif isinstance(want, list):
        assert len(got) == len(want), where
        for index, value in enumerate(want):
            assert_contains(got[index], value, f"{where}.{index}")
    else:
        assert got == (pytest.approx(want) if isinstance(want, float) else want), where


@pytest.mark.parametrize(("ruleset", "lines"), list(read_cases()))
def test_case(new_game, monkeypatch, ruleset, lines):
    monkeypatch.chdir(HERE)
    monkeypatch.setattr(running, "OddsRun", partial(running.OddsRun, runs=20))  # No case asks for the chance itself.
    game = new_game(ruleset=ruleset)
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if line == "restart":
            game.reopen()
        elif not line.startswith(" "):
            reply = game.send(line)
            expected = {"ok": True} | (yaml.safe_load(following) if following.startswith(" ") else {})
            text = json.dumps(reply, ensure_ascii=False).lower()
            assert all(word.lower() in text for word in expected.pop("mentions", [])), (line, text)
            assert not any(word.lower() in text for word in expected.pop("hides", [])), (line, text)
            assert not expected.pop("warns", False) or reply["warnings"], line
            assert_contains(reply, expected, f"{line} ({reply['error']})")
