import json
import subprocess
import sys

import jsonschema
import msgspec
import pytest
import yaml

from session_tui.errors import Refusal
from session_tui.rules import schema
from session_tui.rules.library import FOLDER
from session_tui.rules.load import DEFAULT, SHIPPED, Bundle, build, gather, load_shipped
from session_tui.rules.yamlfile import read_yaml

HOUSE = "extends: worldgate\nname: Café “Zoë”\nskills:\n  sneak:\n    armor: 2\n    about: Pas très discret\n"


def test_the_index_lists_every_shipped_file():
    assert sorted(SHIPPED) == sorted(path.stem for path in FOLDER.glob("*.yaml"))
    assert DEFAULT == "worldgate"


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_ruleset_passes_the_validation_that_a_launch_skips(name):
    assert build(gather(FOLDER / f"{name}.yaml")) == load_shipped(name)


def test_a_launch_does_not_import_the_validator():
    code = "import sys; from session_tui.rules.load import *; load_shipped(DEFAULT); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "session_tui.rules.load" in modules
    assert not {"session_tui.rules.validation", "bs4"} & set(modules)


def test_an_unknown_shipped_name_suggests_the_nearest():
    with pytest.raises(Refusal, match="Did you mean oncewas"):
        load_shipped("oncewa")


def test_the_published_schema_is_current():
    assert schema.PATH.read_text(encoding="utf-8") == schema.schema_text(), "Run python -m session_tui.rules.schema"


@pytest.mark.parametrize("name", SHIPPED)
def test_an_editor_accepts_a_shipped_ruleset(name):
    data = json.loads(json.dumps(yaml.safe_load((FOLDER / f"{name}.yaml").read_bytes())))
    jsonschema.validate(data, json.loads(schema.schema_text()))


@pytest.mark.parametrize("wrong", [{"skils": {}}, {"time": {"round": 0}}, {"skills": {"a": {"finish": [{"do": "x"}]}}}])
def test_an_editor_marks_a_fault(wrong):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(wrong, json.loads(schema.schema_text()))


def test_extends_merges_mappings_replaces_lists_and_removes_nulls(load):
    rules = load("""
        extends: Worldgate
        races: {tshy: null}
        skills:
          sneak:
            abilities: [wis]
            circumstances: {noisy: {roll: -7}, fast: null}
    """)
    hide = rules.skills["sneak"].uses["hide"]
    assert (hide.abilities, hide.armor) == (("wis",), 1)
    assert (hide.circumstances["noisy"].add, hide.circumstances["noisy"].group) == (-7, "surface")
    assert "fast" not in hide.circumstances
    assert "tshy" not in rules.races
    assert load_shipped("worldgate").skills["sneak"].circumstances["noisy"].add == -5


def test_a_use_inherits_from_its_skill(load):
    skill = load("""
        extends: oncewas
        skills:
          art-of-war:
            abilities: [int]
            aliases: [Strategy]
            notes: [Slow.]
            time: 1h
            target: 12
            circumstances: {fog: {roll: -2, note: Damp.}, night: {roll: -4}}
            outcomes: {mishap: {text: routed}}
            uses:
              long-siege: {}
              raid: {action: half, target: null, circumstances: {fog: {roll: 2}, night: null}, outcomes: {mishap: null}}
    """).skills["art-of-war"]
    siege, raid = skill.uses.values()
    assert (skill.name, siege.name, siege.key) == ("Art of War", "long siege", "long-siege")
    assert (siege.time, siege.target, siege.aliases, siege.notes) == ("1h", 12, (), ())
    assert {key: (band.beat_by, band.fail_by) for key, band in siege.outcomes.items()} == {
        "success": (0, None),
        "failure": (None, 1),
        "mishap": (None, 5),
    }
    assert (raid.time, raid.target, list(raid.outcomes)) == ("", None, ["success", "failure"])
    assert [(word, each.add, each.note) for word, each in raid.circumstances.items()] == [("fog", 2, "")]


def test_each_ability_is_a_check():
    con = load_shipped("worldgate").checks["con"]
    assert (con.name, con.abilities, con.steadying) == ("Constitution", ("con",), False)
    assert con.uses["breath"].abilities == ("con",)


def test_added_coins_wounds_and_actions_take_their_place_in_order(load):
    rules = load("""
        extends: worldgate
        coins: {ep: 50}
        health: {wounds: {graze: {penalty: 0, heals: 1h}}}
        actions: {kinds: {quick: {seconds: 1}}, turns: [[full], [half, half, quick]]}
    """)
    assert list(rules.coins) == ["cp", "sp", "ep", "gp", "pp"]
    assert list(rules.health.wounds) == ["graze", "light", "serious", "critical", "nonlethal"]
    assert list(rules.actions.kinds) == ["full", "half", "quick", "free"]


def test_a_bundle_keeps_own_bases_and_outlives_the_files(write):
    base = write("extends: oncewas\ntime: {round: 12}", "shared/base.yml")
    own = write("extends: shared/base.yml\nname: Ours")
    saved = msgspec.json.encode(gather(own))
    base.unlink(), own.unlink()
    bundle = msgspec.json.decode(saved, type=Bundle)
    rules = build(bundle)
    assert (bundle.source, [file.name for file in bundle.files]) == (str(own), ["own.yaml", "shared/base.yml"])
    assert (rules.name, rules.time.round, len(rules.skills)) == ("Ours", 12, 42)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_loads_the_same_however_it_was_saved(load, encoding, newline):
    rules = load(HOUSE.replace("\n", newline).encode(encoding))
    assert rules == load(HOUSE)
    assert rules.name == "Café “Zoë”"


@pytest.mark.parametrize("name", ["回凳跟苛", "€5 µm ©", "Диби", "Björn"])
def test_short_utf_8_is_not_taken_for_windows_text(load, name):
    assert load(f"extends: worldgate\nname: {name}\n").name == name


def test_pasted_spaces_and_quoted_numbers_load(load):
    assert load("extends:\xa0worldgate\ntime:\n\xa0\xa0round: '12'").time.round == 12


def test_words_and_numbers_mean_what_they_say():
    data = read_yaml("on: no\nno: 1:30\n010: 010\nx: [+2, −3, 0.5, 2024-01-02, True, ~, '7']", "f").data
    assert data == {"on": "no", "no": "1:30", "010": 10, "x": [2, -3, 0.5, "2024-01-02", True, None, "7"]}


def test_the_model_decides_what_yes_and_a_number_are(load):
    rules = load("extends: worldgate\nname: 1984\nskills: {sneak: {take10: no, untrained: No, about: no}}")
    sneak = rules.skills["sneak"]
    assert (rules.name, sneak.take10, sneak.untrained, sneak.about) == ("1984", False, False, "no")


def test_anchors_and_merge_keys_work():
    data = read_yaml("a: &a {x: 1, y: 2}\nb: {y: 3, <<: [*a, {x: 9, z: 4}]}", "f").data
    assert data["b"] == {"x": 1, "y": 3, "z": 4}
