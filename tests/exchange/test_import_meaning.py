"""What columns and cells are taken to mean, and what an import does to the game."""

import pytest

from session_tui.commands.prompting import Completer, preview
from session_tui.game.seat import GM, Seat


@pytest.mark.parametrize(
    ("ruleset", "text", "words", "fields"),
    [
        ("worldgate", "Players,Health,Lvl\nAda,9/12,3rd", "", {"hp": "9/12", "level": "3"}),
        ("worldgate", "Name,HP,Max HP\nAda,-2,12", "", {"hp": "-2/12"}),
        ("worldgate", "Name,Current HP,HP\nAda,9,12", "", {"hp": "9/12"}),
        ("worldgate", "Name,Hit Points,Hit Dice\nAda,22 (5d8),1d4", "", {"hp": "22"}),
        ("worldgate", "Name,HP\nAda,2d6+1", "die=3,4", {"hp": "8"}),
        ("worldgate", "Name,Dex,Dex Mod\nAda,16,+3", "", {"dex": "3"}),
        ("worldgate", "Name,Dex\nAda,16 (+3)", "", {"dex": "3"}),
        ("worldgate", "Name,Dex,Str\nAda,16,7", "scores", {"dex": "3", "str": "-2"}),
        ("worldgate", "Name,Str\nAda,8", "modifiers", {"str": "8"}),
        ("worldgate", "Name,Level,Spot,Listen\nAda,4,1,3", "", {"level": "4", "perceive": "3"}),
        ("worldgate", "Name,Dex,Dexterity\nAda,2,+2", "", {"dex": "2"}),
        ("worldgate", "Name,Sneak (Dex),Sneak Total\nAda,1,6", "", {"sneak": "1"}),
        ("worldgate", "Name,GP,Silver,Money\nAda,3,4,5 cp 1 pp", "", {"purse": "5cp,1pp,3gp,4sp"}),
        ("worldgate", "Name,Armor Penalty\nAda,-12", "", {"armor": "12"}),
        ("oncewas", "Name,Dex,Dex Mod\nAda,16,+2", "", {"dex": "16"}),
        ("oncewas", "Name,Dex,Str\nAda,2,-1", "modifiers", {"dex": "16", "str": "8"}),
        ("oncewas", "Name,Craft (Bowyer),Listen\nAda,1,1", "", {"craft/bowyer": "1", "perception": "1"}),
        ("d20-3.5", "Name,Knowledge: Arcana,Fort\nAda,4,+2", "", {"knowledge/arcana": "4", "fortitude": "2"}),
        ("d20-3.5", 'Name,AC\nAda,"15 (+1 size, +4 hide), touch 11, flat-footed 15"', "", {"ac": "15"}),
    ],
)
def test_cells_are_settled_rightly(new_game, write, sheets, ruleset, text, words, fields):
    assert sheets(new_game(f"import {write(text)} {words}", ruleset)) == {"Ada": {"level": "1"} | fields}


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Spe", "1"),
        ("Speed", "30"),
        ("Dex Save", "5"),
        ("AC Bonus", "2"),
        ("Passive Perception", "14"),
        ("Temp HP", "4"),
        ("Current HP", "4"),
        ("Hit Dice", "2"),
        ("Stealth", "2"),
        ("Gear", "rope"),
        ("Armor", "chain mail"),
        ("Attack", "Sword +5 (1d8)"),
        ("", "7"),
    ],
)
def test_a_column_that_is_something_else_is_reported_and_not_used(new_game, write, sheets, header, cell):
    game, name = new_game(ruleset="oncewas"), write(f"Name,Level,{header}\nAda,2,{cell}")
    assert f"not used: {header or 'column C'}" in game.text(f"import {name}")
    assert sheets(game) == {"Ada": {"level": "2"}}


@pytest.mark.parametrize(
    ("ruleset", "text", "cause"),
    [
        ("worldgate", "Name,Dex\nAda,1\nBo,three", "Row 3, column B (Dex): “three”"),
        ("worldgate", "Name,Ada,Bo\nLevel,1,2\nDex,1,x", "Column C, row 3 (Dex): “x”"),
        ("worldgate", "Name,HP\nAda,1.234", "Write 1234 or 1"),
        ("worldgate", "Name,Level\nAda,2.5", "not a whole number"),
        ("worldgate", "Name,Dex\nAda,(2)", "not a whole number"),
        ("worldgate", "Name,HP\nAda,9 (12)", "like 9/12"),
        ("worldgate", "Name,HP,Max HP\nAda,14,12", "maximum"),
        ("worldgate", "Name,Dex,Dexterity\nAda,1,2", "Rename or delete one"),
        ("worldgate", "Name,Sneak,Sneak\nAda,1,0", "Rename or delete one"),
        ("worldgate", "Name,Character\nAnna,Ada", "Rename or delete one"),
        ("worldgate", "Player,Character,Level\nAnna,Ada,1\nBen,,2", "Row 3, column B (Character): There is no name"),
        ("worldgate", "Name,Level\nAda,1\nADA,2", "also in row 2"),
        ("worldgate", "Name,Armor\nAda,15", "AC or Armor penalty"),
        ("worldgate", "Name,Str,Dex\nAda,10,8", "Add the word scores"),
        ("worldgate", "Name,Dex Score\nAda,4", "Add the word scores"),
        ("oncewas", "Name,Str,Dex\nAda,3,3", "Add the word modifiers"),
        ("d20-3.5", "Name,Str\nAda,+7", "Add the word modifiers"),
    ],
)
def test_a_doubtful_cell_imports_nothing(new_game, write, ruleset, text, cause):
    assert cause in new_game(ruleset=ruleset).refusal(f"import {write(text)}")


def test_rank_caps_hold_for_the_party_unless_forced(new_game, write, sheets):
    game, name = new_game(), write("Name,Sneak\nAda,9")
    assert "Add force" in game.refusal(f"import {name}")
    assert "Forced by the GM" in game.text(f"import {name} force")
    assert sheets(game)["Ada"]["sneak"] == "9"


@pytest.mark.parametrize(("words", "modifier"), [("npcs", 1), ("npcs ranks", 3), ("", 3)])
def test_an_npcs_skills_are_totals_unless_called_ranks(new_game, write, words, modifier):
    game = new_game("import " + write("Name,Dex,Sneak\nAda,2,1") + f" {words}")
    assert game.do("check Ada sneak")["rolls"][0]["modifier"] == modifier


def test_importing_again_changes_only_what_the_file_says(new_game, write, sheets):
    game = new_game("import party.csv\nhp eowyn -10\nhp bjorn -10\nset eowyn wis=2\npay eowyn +3sp")
    before, ids = sheets(game), list(game.state.characters)
    game.do("import " + write("Name,Level,HP,Dex,GP\neowyn,5,22,,9\nBjörn,3,35,,\nAda,1,4,,"))
    assert list(game.state.characters)[:3] == ids
    assert sheets(game) == {
        "Éowyn": before["Éowyn"] | {"level": "5", "hp": "12/22", "purse": "9gp,3sp"},
        "Björn": before["Björn"] | {"hp": "25/35"},
        "Zoë": before["Zoë"],
        "Ada": {"level": "1", "hp": "4"},
    }
    game.do("undo")
    assert sheets(game) == before


@pytest.mark.parametrize("cell", ["12", "12/12", "9/12", "3d6"])
def test_importing_again_neither_heals_nor_rolls_again(new_game, write, sheets, cell):
    game = new_game("add Ada hp=5/12\nimport " + write(f"Name,HP\nAda,{cell}"))
    assert sheets(game)["Ada"]["hp"] == "5/12"


def test_an_import_never_turns_an_npc_into_a_player_character(game, write):
    assert "Guard is already an NPC" in game.refusal("import " + write("Name,Level\nGuard,2"))


def test_a_preview_shows_rows_and_columns_and_changes_nothing(new_game, write):
    game = new_game("add Ada level=2")
    before, name = game.table.campaign.head, write("Name,Lvl,HP,Eyes\nAda,3,,blue\nBo,1,2d6,grey")
    lines = [" ".join(line.split()) for line in game.do(f"import {name} preview")["text"]]
    assert {"update Ada level 2 → 3", "add Bo level 1, hp 2d6", "Lvl level", "Eyes not used"} <= set(lines)
    game.do(f"import {name} bestiary preview")
    assert game.table.campaign.head == before
    assert not list(game.folder.glob("shelf/*"))


def test_typing_reads_and_writes_nothing(game, desk):
    before = sorted([*desk.iterdir(), *game.folder.rglob("*")])
    for line in ("import missing.csv", "import party.csv bestiary", "export party a", "export recap a", "keep Guard"):
        assert not preview(game.table, GM, line).error
    assert "does not belong" in game.refusal("export party a.csv extra")
    assert "does not belong" in game.refusal("import party.csv bestiary extra")
    assert sorted([*desk.iterdir(), *game.folder.rglob("*")]) == before
    assert [each.label for each in Completer(game.table, GM).complete("import mon")] == ["monsters.csv"]


def test_only_the_hosts_keyboard_touches_files(game, desk):
    for seat in (Seat("gm", remote=True), game.seat("Mira")):
        assert "Only the GM" in game.send("import party.csv", seat)["error"]
        assert "Only the GM" in game.send("export party a.csv", seat)["error"]
        assert not Completer(game.table, seat).complete("import mon")
    assert not (desk / "a.csv").exists()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (",Mira,Brann\nPlayer,Anna,Bob\nLevel,4,3\nDex,1,2", ["Mira", "Brann"]),
        (",Player,Level\nMira,Anna,4\nBrann,Bob,3", ["Mira", "Brann"]),
        (",Player,Level\n1,Anna,4\n2,Bob,3", ["Anna", "Bob"]),
        (",Player,Level\nx,Anna,4\n,Bob,3", ["Anna", "Bob"]),
        (",Player,Level\nScouts,Anna,4\nScouts,Bob,3", ["Anna", "Bob"]),
    ],
)
def test_names_under_an_empty_corner_go_before_the_players(new_game, write, sheets, text, names):
    assert list(sheets(new_game(f"import {write(text)}"))) == names


@pytest.mark.parametrize(
    ("cell", "bonus"),
    [
        ("+3 bite", "3"),
        ("Claw +5 (1d6+2)", "5"),
        ("Slam −1 melee (1d4−2)", "-1"),
        ("Morningstar +2 melee (1d6) or javelin +3 ranged (1d4)", "2"),
        ("2 claws +6, bite +1", "6"),
        ("+1 longsword +7/+2 melee (1d8+4/19–20)", "7"),
        ("Scimitar: +4 to hit, 1d6 + 2 slashing", "4"),
        ("+1 longsword +7", "7"),
        ("Spear+1 melee (1d6)", "1"),
        ("+6/+1", "6"),
        ("+3 longsword +2", None),
        ("Bite 1d6 +2", None),
        ("Swarm (2d6)", None),
    ],
)
def test_a_monsters_attack_in_words_gives_its_first_bonus(new_game, write, sheets, cell, bonus):
    game, name = new_game(ruleset="d20-3.5"), write(f'Name,Attack\nRat,+1\nBeast,"{cell}"')
    assert ("row 3: the first attack's bonus" if bonus else "row 3: no bonus") in game.text(f"import {name} bestiary")
    game.do("spawn beast")
    assert sheets(game)["Beast"].get("attack") == bonus
    assert cell in game.text("bestiary beast")
    assert "2 unchanged" in game.text("export bestiary out.csv\nimport out.csv bestiary")


def test_a_stat_blocks_abilities_and_saves_are_read(new_game, write, sheets):
    name = write('Name,Saves,Abilities\nOoze,"Fort +3, Will –1","Str 12, Con 21, Int —"\nOrc,,Darkvision 60')
    game = new_game(ruleset="d20-3.5")
    assert "column C (Abilities), row 3: “Darkvision” is not an ability" in game.text(f"import {name} npcs")
    assert sheets(game) == {
        "Ooze": {"level": "1", "fortitude": "3", "will": "-1", "str": "12", "con": "21"},
        "Orc": {"level": "1"},
    }
    assert "Add the word scores" in new_game().refusal(f"import {name} npcs")


def test_a_preview_begins_with_what_would_be_skipped(new_game, write):
    name = write("Name,HP\nRat,2\nOgre,lots")
    assert new_game().do(f"import {name} bestiary preview")["text"][1].startswith("Skipped row 3")


def test_a_file_is_found_without_its_suffix_unless_two_fit(new_game):
    game = new_game(ruleset="d20-3.5")
    assert "monsters.csv into the bestiary" in game.text("import monsters bestiary")
    assert "party.csv or party.yaml" in game.refusal('import "party"')


@pytest.mark.parametrize(("words", "name"), [("", "Ada"), ("npcs", "Rat")])
def test_a_list_titled_for_the_other_side_is_passed_over(new_game, write, sheets, words, name):
    file = write("party:\n- name: Ada\nmonsters:\n- name: Rat", "both.yaml")
    assert list(sheets(new_game(f"import {file} {words}"))) == [name]


@pytest.mark.parametrize(
    ("content", "words", "suggestions"),
    [
        ("Name,Sneak\nAda,9", "", ["force"]),
        ("Name,Str,Dex\nAda,16,14", "", ["scores", "modifiers"]),
        ("Name,Dex Score\nAda,16", "bestiary", ["scores"]),
        ("Name,Sneak\nAda,1", "npcs preview", ["ranks"]),
        ("Name,Level\nGuard,2", "", ["npcs"]),
        ("Name\n" + "".join(f"Imp {n}\n" for n in range(1001)), "", ["bestiary"]),
        ("Name,Notes\nAda,add force or the word ranks", "preview", []),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_words_that_an_import_advises_are_its_suggestions(game, write, content, words, suggestions):
    assert game.table.send(GM, f"import {write(content)} {words}").additions == suggestions


def test_names_with_only_their_players_are_a_party(new_game, write, sheets):
    game, name = new_game(), write("- {name: Ada, player: Sam}\n- {name: Bo, player: Kim}", "party.yaml")
    assert "not used: player" in game.text(f"import {name}")
    assert list(sheets(game)) == ["Ada", "Bo"]
