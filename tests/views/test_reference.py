"""Looking anything up, and the wording that a GM imports for it."""

import json
import re

import pytest

from session_tui.commands.offers.model import Thing
from session_tui.connection import Connection
from session_tui.game.seat import GM
from session_tui.rules import load
from session_tui.views import reference
from session_tui.views.formula_words import FormulaWords

SPELLS = """# Spells

#### Shield

**Range:** Self
**Duration:** 1 round

A pane of
*force* appears.

<table><tr><th>d4</th><th>Hue</th></tr><tr><td>1</td><td>Red &amp; gold</td></tr></table>

#### Turnip Storm

It rains turnips.
"""
BOOK = {
    "spells.md": SPELLS,
    "magic-items.md": "#### Potion of Poison\n\nIt harms.\n\n#### Potion of Resistance\n\nIt wards.\n\n"
    "#### Weapon, +1, +2, or +3\n\nIt is keen.",
    "classes.md": "## Druid\n\nA friend of trees.\n\n#### Level 2: Wild Shape\n\nFur grows." + " More." * 20_000,
    "origins.md": "## Species\n\n#### Dwarf\n\n_Stonecunning._ Rock speaks.\n\n_Darkvision._ Night is grey.",
    "glossary.md": "#### Prone [Condition]\n\nFlat out.\n\n#### Cover\n\nA wall helps.",
    "monsters.md": "# Monsters\n\n## Armor and class\n\n### Druid\n\nA secret foe.",
}


@pytest.fixture
def game(new_game):
    game = new_game(ruleset="5e")
    game.do('add Dorn class=barbarian level=3 str=16\nitem Dorn "Dagger +1"\nnpc Ogre +2 hp=30')
    return game


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "srd").mkdir()
    for name, text in BOOK.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("effect.raging and uses.str", "they are raging and the roll uses Str"),
        ("not (wears.armor or wears.shield)", "they wear no armor or shield"),
        ("not (effect.prone and effect.blinded)", "they are not prone or they are not blinded"),
        ("other.kind.fiend or other.kind.undead", "the other side is fiend or undead"),
        ("20 < hp <= 50", "HP is above 20 and HP is at most 50"),
        ("not hp - (level - 1) >= max(1, wis)", "HP - (level - 1) is below Wis, at least 1"),
    ],
)
def test_a_formula_means_the_same_in_words(formula, words):
    assert FormulaWords(load.load_shipped("5e")).condition(formula) == words


@pytest.mark.parametrize("ruleset", load.SHIPPED)
def test_every_entry_has_a_page_with_no_formula_in_it(ruleset):
    book = reference.Reference(load.load_shipped(ruleset), {})
    for entry in book.entries:
        page = book.page(entry)
        text = " ".join([page.about, *page.notes, *(text for _, text in (*page.facts, *page.outcomes))])
        assert not re.search(r"[{}_]|[<>=]=|[a-z]{2}\.[a-z]|\b(max|min|ceil)\(", text), entry.title
        assert book.title_of(entry.title)


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("rage", ["each long rest", "Resists bludgeoning", "10 minutes"]),
        ("shield", ["abjuration", "+2 to AC"]),
        ("hide", ["Stealth", "Anyone can do this"]),
        ("grapple", ["Str save or Dex save"]),
        ("dwarf", ["Stonecunning"]),
        ("archery", ["+2 to Ranged attack"]),
        ("wand of fireb", ["1d6+1 back at dawn", "DC 15"]),
        ("dagger +1", ["1d4", "+1 to attack"]),
        ("scroll of fireball", ["Casts"]),
        ("dorn danger", ["Advantage for Dex save"]),
    ],
)
def test_a_player_looks_anything_up(game, name, told):
    text = game.text(f"as Dorn rules {name}")
    assert [each for each in told if each not in text] == []


def test_an_npcs_sheet_cannot_be_probed_by_looking_up(game):
    game.do("item Ogre Greatclub")
    assert game.do("rules ogre greatclub")["ok"]
    assert not game.table.send(GM, "as Dorn rules ogre greatclub").ok


def test_what_the_search_and_a_rows_menu_offer_can_be_run(game):
    connection = Connection(game.table, GM)
    for text in ("sneak attack", "bag of holding", "stealth hide", "longsword +1", "antipathy"):
        found = next(each for batch in connection.search(text) for each in batch if each.kind == "rules")
        assert game.do(found.line)["text"][0] == found.title
    dorn = next(iter(connection.view().characters))
    [entry] = connection.menu([Thing("item", "Dagger +1", dorn)], "inventory.rules")
    assert game.do(entry.line)["text"][0] == "Dagger +1"


def test_imported_wording_is_shown_under_its_own_entry(game, folder):
    report = game.text(f'import "{folder}" rules')
    assert "Not matched in spells: Turnip Storm." in report and "Nothing matched in monsters." in report
    wording = Connection(game.table, GM).reference().wording
    assert wording["Spells"] == {
        "Shield": "Range: Self\nDuration: 1 round\nA pane of force appears.\nd4 · Hue\n1 · Red & gold"
    }
    assert wording["Classes"] == {"druid": "A friend of trees."}
    assert wording["Items"]["potion-of-poison-resistance"] == "It wards."
    assert wording["Features"]["Darkvision"] == "Darkvision. Night is grey."
    for name, text in {"cover": "A wall helps.", "prone": "Flat out.", "dagger +1": "It is keen."}.items():
        assert game.do(f"as Dorn rules {name}")["text"][-1] == text


def test_wording_adds_up_undoes_and_survives_a_restart(game, folder):
    game.do(f'import "{folder}/glossary.md" rules preview')
    assert "Flat out" not in game.text("rules prone")
    game.do(f'import "{folder}/glossary.md" rules\nimport "{folder}/spells.md" rules')
    game.reopen()
    assert "Flat out" in game.text("rules prone") and "pane" in game.text("rules shield")
    game.do("undo")
    assert "Flat out" in game.text("rules prone") and "pane" not in game.text("rules shield")
    assert "No heading" in game.table.send(GM, f'import "{folder}/monsters.md" rules').error


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"name": "my-app", "version": "1.0.0", "license": "MIT"}, "not a list of characters"),
        ({"name": "report.pdf", "size": 1234, "path": "/a"}, "not a list of characters"),
        ({"monster": [{"name": "Frog", "source": "MM", "ac": [11], "hp": {"average": 1}}]}, "5etools"),
        ({"spell": [{"name": "Zap", "source": "XX", "level": 1, "entries": ["Zaps."]}]}, "5etools"),
        ({"name": "Bob", "source": "XX", "_copy": {"name": "Commoner", "source": "MM"}}, "5etools"),
    ],
)
def test_another_programs_json_is_no_character(game, tmp_path, data, cause):
    (path := tmp_path / "other.json").write_text(json.dumps(data), encoding="utf-8")
    assert cause in game.table.send(GM, f'import "{path}"').error


def test_a_pool_that_does_something_can_be_looked_up(game):
    assert "1d(hit die)+Con" in game.text("rules hit dice")
    assert "failed save" in game.text("rules heroic inspiration")
