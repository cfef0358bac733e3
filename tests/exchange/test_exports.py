import csv
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from session_tui.exchange.exporting.recap import escaped
from session_tui.exchange.importing.cells import is_blank
from session_tui.game.sheets.skills import rollables
from session_tui.rules.load import SHIPPED, load_shipped
from support.game import Game

AWKWARD = ["=1+1", "'=x", "'Tis", "007", "1/2", "true", "null", "Total", "Name", "Will", "#1", "# x", "#REF!", "n/a"]
AWKWARD += ["a;b,c|d", "a\xa0b", "- x", "Note: 2024", "a\u200bb", "1e5", "[/]", "a: b", "\\", "//x", "~"]
# No quotes, which would end the word, nor the invisible marks that an import trims from a cell's ends.
LETTERS = st.characters(exclude_characters='"“”„\ufeff\u200b')
TEXTS = st.sampled_from(AWKWARD) | st.text(LETTERS, min_size=1, max_size=12)


def settings_of(rules):
    """FIELD=VALUE words, of which the rules will refuse a few."""
    abilities, skills = rules.abilities, st.sampled_from(list(rules.skills))
    branches = [f"{key}/{name}" for key, s in rules.skills.items() if s.specialities for name in ("pottery", "x1")]
    own = [each for each in branches if rules.skills[each.split("/")[0]].specialities.own_ranks]
    pairs = [
        (st.sampled_from(list(abilities.names)), st.integers(abilities.lowest, abilities.highest)),
        (st.sampled_from([*rules.stats, "armor", "level"]), st.integers(-3, 30)),
        (skills | st.sampled_from(own or ["level"]), st.integers(0, 3)),
        (st.sampled_from([*rules.ranks.tiers, "gear"]), st.sampled_from([*rollables(rules), *own])),
        (st.just("picks"), st.sampled_from(branches or [""])),
        (st.just("hp"), st.sampled_from(["0", "12", "9/12", "0/5", "-3/1200"])),
        (st.just("purse"), st.sampled_from(["-20cp,3gp", "12345678901sp"])),
        (st.just("notes"), TEXTS | st.just("-")),
        (st.just("race"), TEXTS.filter(lambda text: not is_blank(text)) | st.sampled_from([*rules.races, "none"])),
    ]
    return st.lists(st.one_of(st.builds('{}="{}"'.format, *pair) for pair in pairs), max_size=8)


def people(game):
    return [replace(who, id="", serial=0) for who in game.state.characters.values()]


@pytest.mark.parametrize("ruleset", SHIPPED)
@settings(max_examples=20)
@given(data=st.data())
def test_a_party_imports_back_the_same(desk, ruleset, data):
    game = Game.new("add Ada", ruleset)
    members = st.tuples(TEXTS, settings_of(load_shipped(ruleset)), st.booleans())
    for name, words, benched in data.draw(st.lists(members, max_size=3)):
        if game.send(f'add "{name}" level=9')["ok"]:
            for line in [f'set "{name}" {word}' for word in words] + [f'bench "{name}"'] * benched:
                game.send(line)
    fresh = Game.new("", ruleset)
    for suffix in ("csv", "tsv", "yaml"):
        game.do(f"export party out.{suffix} gm overwrite")
        fresh.do(f"import out.{suffix}")
        assert people(fresh) == people(game)
        fresh.do("undo")
    game.close()
    fresh.close()


@pytest.mark.parametrize("suffix", ["csv", "yaml"])
def test_awkward_names_and_notes_come_back(new_game, suffix):
    game = new_game("".join(f'add "{text}" notes="{text}" race="x{text}"\n' for text in AWKWARD))
    game.do(f"export party out.{suffix} gm")
    assert people(new_game(f"import out.{suffix}")) == people(game)


@pytest.mark.parametrize("suffix", ["csv", "yaml"])
def test_npcs_and_the_bestiary_come_back(new_game, suffix):
    game = new_game("import monsters.csv bestiary\nadd Snag npc hide=2\nkeep Snag\nnpc Thug +2 spot=-1", "d20-3.5")
    game.do(f"export npcs a.{suffix}\nexport bestiary b.{suffix}")
    fresh = new_game(f"import a.{suffix} npcs\nimport b.{suffix} bestiary", "d20-3.5")
    assert people(fresh) == people(game)
    entries = [each.table.bestiary.index(each.state.bestiary).creatures for each in (game, fresh)]
    assert entries[0] == entries[1]


def test_no_cell_is_a_formula_or_a_date_to_a_spreadsheet(new_game, desk):
    new_game('add "=cmd()" hp=9/12 notes=@SUM(A1) purse=-2cp\nadd "+x"\nadd 3-4\nexport party out gm')
    rows = list(csv.reader((desk / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert rows[1] == ["'=cmd()", "1", "9", "12", "'-2cp", "'@SUM(A1)"]
    assert [row[0] for row in rows[2:]] == ["'+x", "'3-4"]


@pytest.mark.parametrize("line", ["export party a b.csv", "export recap a b.md"])
def test_a_file_is_overwritten_only_when_asked(game, write, desk, line):
    path = desk / write("precious", line.split(maxsplit=2)[2])
    assert "add overwrite" in game.refusal(line)
    assert path.read_text() == "precious"
    game.do(f"{line} overwrite")
    assert "Mira" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("file", "cause"),
    [("gone/a.csv", "no folder"), (".", "is a folder"), ("a.xlsx", ".csv"), ("x" * 300, "Cannot write")],
)
def test_a_bad_destination_is_explained(game, file, cause):
    assert cause in game.refusal(f"export party {file} overwrite")


@pytest.mark.parametrize(("words", "has_notes"), [("out.csv", False), ("out gm", True), ("gm out.csv", True)])
def test_the_partys_file_has_the_gms_notes_only_when_asked(new_game, desk, words, has_notes):
    reply = new_game('add Ada notes="a changeling"').text(f"export party {words}")
    assert ("changeling" in (desk / "out.csv").read_text(encoding="utf-8")) == has_notes
    assert ("add gm" in reply) != has_notes


@pytest.mark.parametrize("words", ["npcs out gm", "party out session=1", "party out hidden", "recap out sheet=a"])
def test_a_keyword_never_ends_up_in_a_files_name(game, words):
    assert words.split()[-1].partition("=")[0] in game.refusal(f"export {words}")


@pytest.mark.parametrize("name", ["a,b.csv", "a, b.csv", "x=1.csv", "x = 1 (old).csv", "it's gm list.csv", "2d6.csv"])
def test_a_files_name_is_taken_as_it_is_typed(game, desk, name):
    game.do(f"export party {name} gm\nset Mira level=9\nimport {name}")
    assert (desk / name).exists()
    assert game.send("sheet Mira")["sheet"]["level"] != "9"


def test_a_name_with_decomposed_accents_is_the_same_file(game, desk):
    (desk / "Zoe\u0308").mkdir()
    file = desk / "Zoe\u0308" / "he\u0301ros\u202f1.csv"
    file.write_text("Name,Level\nAda,2")
    assert "1 added" in game.text("import Zoë/héros 1")
    assert "already exists" in game.refusal("export party Zoë/héros 1")
    game.do("export party Zoë/héros 1.csv overwrite")
    assert list(file.parent.iterdir()) == [file]
    assert "Mira" in file.read_text(encoding="utf-8")


EVENING = """
session The *ferry*
say Cast off!
note The ferryman lies
whisper Mira Your dagger glows
npc Lurker +2 hidden
check Mira sneak 15 secret
add Mistake
undo
add Teth2
undo
redo
advance 1d
say Ashore
"""


def test_a_recap_has_what_all_players_saw_and_nothing_undone(game, desk):
    game.do(EVENING + "export recap out")
    lines = (desk / "out.md").read_text(encoding="utf-8").splitlines()
    assert lines[:6] == [
        r"# Test · Session 2: The \*ferry\*",
        "",
        "## Day 1",
        "",
        "- **00:00** GM says: Cast off!",
        "- Teth2 added to the party",
    ]
    assert lines[6:] == ["", "## 1 day later: Day 2, 00:00", "", "- GM says: Ashore"]
    assert not any(secret in line for line in lines for secret in ("ferryman", "dagger", "Lurker", "Sneak", "Mistake"))


@pytest.mark.parametrize("words", ["out.md gm full", "gm full out.md", "session=2 gm out full"])
def test_the_gms_recap_has_the_secrets(game, desk, words):
    game.do(f"{EVENING}export recap {words}")
    text = (desk / "out.md").read_text(encoding="utf-8")
    assert all(secret in text for secret in ("ferryman", "dagger", "Lurker", "Sneak"))
    assert "Mistake" not in text


def test_an_earlier_evening_leaves_out_what_a_later_one_undid(game, desk):
    game.do("session\nundo\nexport recap out.md session=1\nsession")
    text = (desk / "out.md").read_text(encoding="utf-8")
    assert "Teth added" in text
    assert "Guard" not in text
    assert "session=2" in game.refusal("export recap later.md")


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("[a](b) <i> _x_ `y`", r"\[a\](b) \<i\> \_x\_ \`y\`"),
        ("1. Guard takes 2.", r"1\. Guard takes 2."),
        ("- http://a www.b &amp;", r"\- http\://a www\.b \&amp;"),
    ],
)
def test_names_stay_text_in_markdown(text, markdown):
    assert escaped(text) == markdown


def test_a_copied_folder_opens_elsewhere_with_its_bestiary(new_game, tmp_path, monkeypatch, home):
    game = new_game("import monsters.csv bestiary", "d20-3.5")
    game.close()
    copy = shutil.copytree(game.folder, tmp_path / "stick")
    shutil.rmtree(home)
    monkeypatch.setenv("SESSION_TUI_HOME", str(tmp_path / "elsewhere"))
    moved = Game(copy)
    assert "Wolf added" in moved.text("spawn wolf")
    moved.close()
