"""A shipped ruleset's data is kept between launches."""

import shutil
import sys
from pathlib import Path

import pytest

from session_tui.rules import load, yamlfile

launch = load.load_shipped.__wrapped__


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    copy = shutil.copytree(load.FOLDER, tmp_path / "rulesets", ignore=shutil.ignore_patterns("__pycache__", "*.json"))
    monkeypatch.setattr(load, "FOLDER", copy)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    return copy


@pytest.mark.parametrize("name", load.SHIPPED)
def test_the_second_launch_reads_no_yaml_and_has_the_same_rules_in_the_same_order(name, monkeypatch):
    first = launch(name)
    monkeypatch.delattr(yamlfile, "read_yaml")
    assert repr(launch(name)) == repr(first)


def test_an_edit_shows_at_the_next_launch(folder):
    launch("worldgate")
    path = folder / "worldgate.yaml"
    path.write_text(path.read_text(encoding="utf-8").replace("name: Worldgate", "name: Worldgape"), encoding="utf-8")
    assert launch("worldgate").name == "Worldgape"


def test_a_change_to_the_model_has_the_yaml_read_again(tmp_path, monkeypatch):
    code = shutil.copytree(Path(load.__file__).parent, tmp_path / "rules")
    monkeypatch.setattr(load, "__file__", str(code / "load.py"))
    launch("worldgate")
    kept = load.FOLDER / "__pycache__" / "worldgate.json"
    before = kept.read_bytes()
    (code / "model" / "skills.py").write_text("# changed", encoding="utf-8")
    launch("worldgate")
    assert kept.read_bytes() != before


@pytest.mark.parametrize("damage", [b"", b"[1", b"{}"])
def test_a_damaged_copy_is_made_again(folder, damage):
    first = launch("worldgate")
    (folder / "__pycache__" / "worldgate.json").write_bytes(damage)
    assert launch("worldgate") == first


def test_it_launches_where_nothing_can_be_kept(folder):
    (folder / "__pycache__").touch()
    assert launch("worldgate").name == "Worldgate"
