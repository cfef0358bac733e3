"""Flat JSON, Improved Initiative's, and that of other programs."""

import json
from pathlib import Path

import pytest

BACKUP = json.loads((Path(__file__).parent / "samples/backup.json").read_text())
OLD_BACKUP = {f"ImprovedInitiative.{key}": json.dumps(value) for key, value in BACKUP.items()}
OLD_BACKUP |= {"ImprovedInitiative.Creatures": '["mud"]', "ImprovedInitiative.User.Settings": "{}"}
RESAVED = [json.loads(json.dumps(BACKUP), parse_int=kind) for kind in (float, str)]
EEL = {"level": "1", "str": "12", "dex": "16", "hp": "9", "ac": "13", "initiative": "5", "attack": "4"}
EEL |= {"move-silently": "7", "spot": "-1"}


def without_notes(sheet):
    return {key: text for key, text in sheet.items() if key != "notes"}


@pytest.mark.parametrize("backup", [BACKUP, OLD_BACKUP, *RESAVED])
def test_a_backup_comes_in_whole_as_one_undo(new_game, write, sheets, backup):
    game, name = new_game(ruleset="d20-3.5"), write(json.dumps(backup), "b.json")
    assert "1 spell" in game.text(f"import {name}")
    assert sheets(game)["Ada"] == {
        **{"level": "4", "str": "12", "dex": "14", "hp": "17/24", "ac": "15", "initiative": "2"},
        "notes": "Skills: Stealth +6 · Fears eels 🐍",
    }
    assert game.status()["encounters"] == {"The Ford": "Mud Eel ×2, Mud Eel (The Ford) (hidden)"}
    entry = game.text("bestiary mud eel")
    assert all(text in entry for text in ("9 (2d8)", "swim 40 ft.", "Dex +5", "Wriggle (1/day): It slips", "Nip: "))
    before = game.state
    game.do(f"import {name}")
    assert game.state == before
    game.do("spawn the ford average")
    assert without_notes(sheets(game)["Mud Eel 2"]) == EEL | {"size": "small"}
    assert sheets(game)["Mud Eel (The Ford)"]["hp"] == "30"
    game.do("undo\nundo")
    assert not (game.state.characters or game.state.bestiary or game.state.encounters)


def test_a_word_picks_one_side_of_a_backup_and_the_other_is_mentioned(new_game, sheets):
    game = new_game("import backup.json preview", "d20-3.5")
    assert not (game.state.characters or game.state.bestiary or game.state.encounters)
    assert "word party" in game.text("import backup.json bestiary")
    assert not sheets(game)
    assert "word bestiary" in game.text("undo\nimport backup.json party")
    assert (list(sheets(game)), game.state.bestiary) == (["Ada"], ())


def test_a_creature_without_a_name_takes_its_files(new_game, write, sheets):
    creature = {key: value for key, value in BACKUP["Creatures.mud"].items() if key != "Name"}
    game = new_game(f"import {write(json.dumps(creature), 'Lamprey.json')} npcs", "d20-3.5")
    assert sheets(game) == {"Lamprey": EEL | {"size": "small"}}


@pytest.mark.parametrize(
    "text",
    [
        '[{"name": "Ada \\ud83d\\udc0d", "dex": 2, "speed": {"climb": 30}}]',
        '{\n\t"party": {"Ada \\ud83d\\udc0d": {"abilities": {"dex": 2.0}}}\n}',
        '{"name":"Ada 🐍","dex":2e0,"actions":[{"name":"Bite","desc":"a\\/b"}]}',
    ],
)
def test_json_is_read_as_json(new_game, write, sheets, text):
    assert sheets(new_game(f"import {write(text, 'a.json')}")) == {"Ada 🐍": {"level": "1", "dex": "2"}}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"name": "Imp", "system": {"attributes": {"hp": {"max": 9}}}, "items": []}', "Foundry VTT"),
        ('{"data": {"name": "Ada", "baseHitPoints": 9, "stats": [{"id": 1, "value": 8}]}}', "D&D Beyond"),
        ('{"monster": [{"name": "Imp", "dex": 3, "hp": {"average": 9}}]}', "“hp (average)” would be lost"),
        ('[{"name": "Imp", "armor_class": [{"type": "dex", "value": 13}]}]', "“armor_class” would be lost"),
        ('[{"name": "Imp", "combat": {"defence": {"ac": 13}}}]', "“combat (defence) (ac)” would be lost"),
        ('[{"name": "Imp", "skills": [{"name": "Sneak", "bonus": 3}]}]', "“skills” would be lost"),
        ('[{"name": "Imp",\n"hp": 1,}]', "a.json:2: This is not JSON"),
        ('{"name": "Imp", "hp": 1, "hp": 2}', "“hp” is given twice"),
        ('[{"name": "Imp", "hp": NaN}]', "Entry 1, hp"),
        ('{"name": "Imp", "hp": ' + "9" * 5000 + "}", "too many digits"),
        ("[" * 30 + "]" * 30, "nested more than"),
        ("[" * 100_000, "nested more than"),
        ("[" + "[]," * 600_000, "which is the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_json_that_would_be_half_read_is_refused(new_game, write, text, cause):
    assert cause in new_game().refusal(f"import {write(text, 'a.json')} bestiary")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"name": "Mira",\n}]', "trailing comma"),
        ('// The party\n[{"name": "Mira"}]', "list.json:1: This is not JSON: it cannot have comments"),
        ('```json\n[{"name" "Mira"}]\n```', "list.json:2:"),
        ("\n", "list.json is empty"),
    ],
)
def test_a_slip_in_json_is_named(new_game, write, text, cause):
    assert cause in new_game().refusal(f"import {write(text, 'list.json')}")


def test_a_creatures_traits_stay_text_in_a_whole_backup(new_game, write):
    traits = [{"Name": "Slippery", "Content": "It is wet, and hard to hold."}]
    file = write(json.dumps(BACKUP | {"Creatures.mud": BACKUP["Creatures.mud"] | {"Traits": traits}}), "b.json")
    whole, part = (new_game(f"import {file} {word}", "d20-3.5") for word in ("", "bestiary"))
    assert whole.text("creature Mud Eel") == part.text("creature Mud Eel")


def test_an_npc_gets_the_size_and_kind_that_its_type_names(new_game, write, sheets):
    game = new_game("", "5e")
    ogre = {"Name": "Bog Ogre", "Type": "Large giant, chaotic evil", "HP": {"Value": 59}}
    assert "not used" not in game.text(f"import {write(json.dumps(ogre), 'ogre.json')} npcs")
    assert [sheets(game)["Bog Ogre"][key] for key in ("size", "kind")] == ["large", "giant"]
