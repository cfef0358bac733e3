import shutil
from pathlib import Path

import pytest

from session_tui.game.characters.fields import fields_of


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """The current folder, with copies of the samples."""
    folder = shutil.copytree(Path(__file__).parent / "samples", tmp_path / "desk")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def write(desk):
    def write(content, name="list.csv"):
        (desk / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    return write


@pytest.fixture
def sheets():
    """A game's sheets as fields, by name."""
    return lambda game: {who.name: fields_of(game.table.rules, who) for who in game.state.characters.values()}
