"""One party, saved in the ways that people save it."""

import csv
import io
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from session_tui.exchange.formats import listing
from session_tui.game.seat import GM

TEXT = (Path(__file__).parent / "samples/party.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(TEXT)))
KEYS = ("level", "race", "str", "dex", "hp", "ac", "sneak", "perceive", "purse", "notes")
VALUES = {
    "Éowyn": ("4", "elf", "0", "3", "22", "14", "3", "2", "1250gp", 'Owes Björn 5, and "a favour"'),
    "Björn": ("3", "dwarf", "2", "-1", "31", "16", "", "1", "40gp", ""),
    "Zoë": ("2", "human", "-1", "1", "12", "11", "1", "", "7gp", "Afraid of boats"),
}
PARTY = {name: {key: text for key, text in zip(KEYS, row, strict=True) if text} for name, row in VALUES.items()}
ACROSS = [list(column) for column in zip(*ROWS, strict=True)]


def joined(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def workbook(**grids):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in grids.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([int(cell) if str(cell).lstrip("-").isdigit() else cell or None for cell in row])
    book.save(out)
    return out.getvalue()


def rezipped(content, old, new):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target:
        assert old in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new) if "sheet1" in name else source.read(name))
    return out.getvalue()


SAVED = {
    "plain.csv": TEXT,
    "semicolons.csv": joined(ROWS, ";").encode("cp1252"),
    "excel-hint.csv": "sep=;\r\n" + joined(ROWS, ";"),
    "unicode.txt": joined(ROWS, "\t").encode("utf-16"),
    "marked.csv": TEXT.encode("utf-8-sig"),
    "from-a-chat.csv": f"```csv\n{TEXT}```\n",
    "from-a-chat.yaml": f"\n```yaml\n{(Path(__file__).parent / 'samples/party.yaml').read_text(encoding='utf-8')}```",
    "old-mac.csv": TEXT.replace("\n", "\r"),
    "markdown.txt": "".join(f"| {' | '.join(row)} |\n" for row in [ROWS[0], ["---"] * 13, *ROWS[1:]]),
    "titled.csv": "Characters\n# saved on Thursday, at last\n\n" + TEXT,
    "gaps.csv": joined([["", *row[:3], "", *row[3:], ""] for line in ROWS for row in (line, [""] * 13)]),
    "capitals.csv": joined([[f" {cell.upper()}: " for cell in ROWS[0]], *ROWS[1:]]),
    "signs.csv": TEXT.replace(",-1,", ",−1,").replace(",0,3,", ",+0,+3,").replace(",14,", ",14 (hide),"),
    "decimals.csv": joined(ROWS, ";").replace(";22;", ";22,00;").replace("1250", "1\xa0250").replace(";16;", ";１６;"),
    "dashes.csv": TEXT.replace("16,,1", "16,—,1").replace("Elf", "Elf."),
    "totals.csv": TEXT + "Total,,,9,,,,65,,,,1297,\nLast saved: Thursday\n```\n",
    "header-again.csv": joined([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "two-tiers.csv": joined([["", "Character", "", "", "", "Abilities"], ["Player", "", *ROWS[0][2:]], *ROWS[1:]]),
    "across.csv": joined(ACROSS),
    "across-bare.csv": joined([["Our party"], [], ["", *ACROSS[1][1:]], *ACROSS[2:]]),
    "plain.xlsx": workbook(Sheet1=ROWS),
    "across.xlsx": workbook(Sheet1=[["Our party"], [], *ACROSS]),
    "sheets.xlsx": workbook(Loot=[["Item", "Worth"], ["Rope", "1"]], Monsters=[["Name", "HP"], ["Imp", "3"]], PCs=ROWS),
    "wrong-size.xlsx": rezipped(workbook(Sheet1=ROWS), b'ref="A1:M4"', b'ref="A1:B2"'),
    "formula.xlsx": rezipped(workbook(Sheet1=ROWS), b"<v>22</v>", b"<f>20+2</f><v>22</v>"),
}


@pytest.mark.parametrize("name", SAVED)
def test_each_way_of_saving_gives_the_same_party(new_game, write, sheets, name):
    assert sheets(new_game(f"import {write(SAVED[name], name)}")) == PARTY


def test_yaml_gives_the_same_party(new_game, sheets):
    assert sheets(new_game("import party.yaml")) == PARTY


@pytest.mark.parametrize(
    "text",
    [
        "- name: Ada\n  Dexterity: +2\n  craft: {bowyer: 1}\n",
        "Ada:\n  dex: 2\n  skills: {craft: 1}\n",
        "- Ada: {dex: 2, skills: [Craft +1]}\n",
        "name: Ada\nstats: {dex: 2}\ncraft: 1\n",
        "monsters: [{name: Imp}]\ncharacters:\n  Ada: {dex: 2, craft: 1}\n",
    ],
)
def test_yaml_shapes(new_game, write, sheets, text):
    assert sheets(new_game(f"import {write(text, 'a.yml')}")) == {"Ada": {"level": "1", "dex": "2", "craft": "1"}}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'Name,Notes\nAda,"open\nBo,shut\n', "row 2"),
        ("a.csv", "Name,Level\nAda, the Bold,2\n", "more cells than the header"),
        ("a.csv", "Name,HP,AC\nAda,1,2\n\nName,AC,HP\nImp,3,4\n", "row 4 begins a second list"),
        ("a.csv", "Ada,2\nBo,3\n", "no header"),
        ("a.csv", "Class,Level\nBard,3\n", "no names"),
        ("a.csv", "Name,Level\n", "no characters"),
        ("a.csv", "Name,Level\n#REF!,2\n", "Row 2, column A (Name): Its formula gives #REF!"),
        ("a.xls", b"\xd0\xcf\x11\xe0 and so on", "Save it as xlsx"),
        ("a.xlsx", workbook(A=ROWS)[:900], "damaged"),
        ("a.xlsx", workbook(A=ROWS, B=ROWS), 'sheet="A"'),
        ("a.xlsx", workbook(A=[["Name", "HP"], ["Ada", "=1+2"]]), "column B (HP): Its formula has no saved result"),
        ("a.xlsx", workbook(A=[["Name", "HP"], ["Ada", date(2024, 9, 12)]]), "has made a date"),
        ("a.xlsx", rezipped(workbook(A=ROWS), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), "entities"),
        ("a.xlsx", rezipped(workbook(A=ROWS), b'<row r="4"', b'<row r="99999999999"'), "rows, which is the limit"),
        ("a.yaml", "- name: Ada\n  dex: 1\n  dex: 2\n", "a.yaml:3"),
        ("a.yaml", "- name: 007\n", "in quotes"),
        ("a.yaml", "- name: Ada\n- name: Bo\n  dex: [1, 2]\n", "Line 2, dex"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_in_doubt_is_refused_with_its_cause(new_game, write, name, content, cause):
    assert cause in new_game().refusal(f"import {write(content, name)}")


def test_stray_quotes_on_one_line_do_no_harm(new_game, write, sheets):
    name = write('Name,Level\n"Ada" ,2\nBo,3\n')
    assert sheets(new_game(f"import {name}")) == {"Ada": {"level": "2"}, "Bo": {"level": "3"}}


def test_a_sheet_can_be_named_and_the_others_are_reported(new_game, write, sheets):
    game, name = new_game(), write(workbook(Old=ROWS[:2], New=ROWS), "a.xlsx")
    assert "Read the sheet “New”, and not Old." in game.text(f"import {name} sheet=new")
    assert sheets(game) == PARTY


def test_characters_named_like_fields_do_not_turn_the_sheet(new_game, write, sheets):
    name = write("Name,HP\nWill,5\nSpot,3\nDex,4\n")
    assert list(sheets(new_game(f"import {name}", "d20-3.5"))) == ["Will", "Spot", "Dex"]


def test_files_past_a_limit_are_refused(new_game, write):
    game, bomb = new_game(), io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(listing.MAX_UNPACKED_BYTES + 1))
    assert "once unpacked" in game.refusal(f"import {write(bomb.getvalue(), 'a.xlsx')}")
    assert "too large" in game.refusal(f"import {write(bytes(listing.MAX_BYTES + 1))}")
    assert "20,000 rows" in game.refusal("import " + write("Name\n" + "Imp\n" * 20_001) + " bestiary")
    assert "500 columns" in game.refusal("import " + write("Name" + ",x" * 500 + "\nAda\n"))
    assert "word bestiary" in game.refusal("import " + write("Name\n" + "".join(f"Imp {n}\n" for n in range(1001))))


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("my npcs  list.csv", '"my npcs  list.csv"'),
        ("my npcs list.csv", "my npcs list.csv"),
        ("party list.csv", "party list.csv"),
        ("a b.csv", "'a b.csv'"),
        ("a b.csv", r"a\ b.csv"),
        ("a b", "~/a b"),
        ("a.csv", "party a.csv"),
    ],
)
def test_file_names_as_people_type_them(new_game, write, sheets, desk, monkeypatch, name, typed):
    monkeypatch.setenv("HOME", str(desk))
    monkeypatch.setenv("USERPROFILE", str(desk))
    write(TEXT, name)
    game = new_game(f"import {typed}")
    assert sheets(game) == PARTY
    assert not any(who.npc for who in game.state.characters.values())


def merged(rows, *ranges):
    cells = "".join(f'<mergeCell ref="{each}"/>' for each in ranges)
    return rezipped(workbook(A=rows), b"</sheetData>", f"</sheetData><mergeCells>{cells}</mergeCells>".encode())


def test_merged_cells_fill_their_range(new_game, write, sheets):
    rows = [
        ["Characters"],
        ["Name", "Level", "Abilities", "", "Notes"],
        ["", "", "Str", "Dex"],
        ["The scouts"],
        ["Ada", "3", "1", "", "tall"],
        [],
        ["Bo", "", "0", "2"],
    ]
    ranges = ("A1:E1", "A2:A3", "B2:B3", "C2:D2", "E2:F3", "A4:XFD4", "A5:A6", "B5:B1048576", "C5:D5", "E5:F5")
    assert sheets(new_game(f"import {write(merged(rows, *ranges), 'a.xlsx')}")) == {
        "Ada": {"level": "3", "str": "1", "dex": "1", "notes": "tall"},
        "Bo": {"level": "3", "str": "0", "dex": "2"},
    }


def test_what_excel_does_to_text_is_undone(new_game, write):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "CR", "Lore"], ["Imp", date(2024, 1, 4), "a_x000D_\nb_x0009_c"], ["Rat", 0.125]):
        book.active.append(row)
    book.active["B3"].number_format = "# ?/?"
    book.save(out)
    game = new_game(f"import {write(out.getvalue(), 'a.xlsx')} bestiary")
    game.do("import " + write("Name,Lore\nBat,d_x000D_e") + " bestiary")
    details = [each.details for each in game.table.bestiary.index(game.state.bestiary).creatures]
    assert details == [{"Lore": "d e"}, {"CR": "1/4", "Lore": "a b c"}, {"CR": "1/8"}]


def with_part(content, name, part):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target:
        for each in source.namelist():
            target.writestr(each, part(source.read(each)) if each == name else source.read(each))
    return out.getvalue()


@pytest.mark.usefixtures("capped")
def test_a_small_workbook_that_would_swell_is_refused(new_game, write):
    long = [["Name", "Notes"], ["Ada", "x" * 30_000], *([f"Imp {n}"] for n in range(1000))]
    doctype = '<!DOCTYPE a [<!ENTITY b "c">]>'
    swelling = {
        "characters in its cells": merged(long, "B2:B1002"),
        "1,000,000 cells": merged([["a"] * 100] * 100, *["A1:CV100"] * 101),
        "100 times its size": rezipped(workbook(A=ROWS), b"<sheetData>", b"<sheetData>" + b"<row/>" * 500_000),
        "entities": with_part(workbook(A=ROWS), "xl/styles.xml", lambda xml: (doctype + xml.decode()).encode("utf-16")),
    }
    for cause, content in swelling.items():
        assert cause in new_game().refusal(f"import {write(content, 'a.xlsx')}")


def test_an_assumed_encoding_is_named_and_can_be_overruled(new_game, write, sheets):
    game, name = new_game(), write("Name,Level\nŁucja,2".encode("cp1250"))
    reply = game.table.send(GM, f"import {name} preview")
    assert ("read as windows-1252" in "".join(reply.text), reply.additions) == (True, ["encoding="])
    assert "no encoding “zip”" in game.refusal(f"import {name} encoding=zip")
    assert "not text in utf-8" in game.refusal(f"import {name} encoding=utf-8")
    assert "Unicode" not in game.text(f"import {name} encoding=windows-1250")
    assert list(sheets(game)) == ["Łucja"]


@pytest.mark.parametrize(
    "line", ["party.csv sheet=a", "backup.json sheet=a", "a.xlsx encoding=utf-8", "backup.json ranks"]
)
def test_a_word_that_does_not_suit_the_file_is_refused(new_game, write, line):
    write(workbook(A=ROWS), "a.xlsx")
    assert "Leave out" in new_game().refusal(f"import {line}")


@pytest.mark.parametrize("target", ["bestiary", "npcs", "party"])
def test_cells_of_several_lines_are_saved_and_each_line_of_a_list_is_an_entry(new_game, tmp_path, target):
    book = openpyxl.Workbook()
    book.active.append(["Name", "HP", "Notes", "Tactics", "Resists", "Weapons", "Actions"])
    book.active.append(
        ["Ash\nwisp", 9, "a\nb", "c\nd", "fire\ncold", "Club: 1d6\nSling: 1d4 ranged", "Bite +4 to hit\nHowl"]
    )
    book.save(tmp_path / "wisps.xlsx")
    game = new_game(f'import "{tmp_path / "wisps.xlsx"}" {target}', "5e")
    game.reopen()
    if target == "bestiary":
        assert "Howl" in game.text('bestiary "Ash wisp"')
    else:
        (wisp,) = game.state.characters.values()
        assert (list(wisp.resists), [each.name for each in wisp.powers]) == (["fire", "cold"], ["Club", "Sling"])


def test_a_price_list_can_have_cells_of_several_lines(new_game, tmp_path):
    (tmp_path / "wares.csv").write_text('Item,Price,Notes\n"Long\nrope","2\ngp","hemp\n50 ft"\n')
    game = new_game(f'import "{tmp_path / "wares.csv"}" prices')
    game.reopen()
    assert "2 gp" in game.text("price Long rope")
