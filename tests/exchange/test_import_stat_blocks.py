"""Monster lists in the shapes that they are published in."""

import pytest

from session_tui.game.characters.fields import fields_of


@pytest.fixture
def imported(new_game, write):
    """The reply, and the one monster's sheet, for some headers and cells."""

    def imported(cells, ruleset="d20-3.5"):
        text = "\n".join(",".join(f'"{cell}"' for cell in row) for row in (["Name", *cells], ["Imp", *cells.values()]))
        game = new_game("forget *" if ruleset == "d20-3.5" else "", ruleset)
        reply = game.text(f"import {write(text)} bestiary")
        assert "1 unchanged" in game.text("export bestiary out.csv overwrite\nimport out.csv bestiary")
        game.do("spawn imp average")
        sheet = fields_of(game.table.rules, game.state.characters[game.id_of("Imp")])
        return reply, {key: text for key, text in sheet.items() if key not in ("level", "notes")}, game

    return imported


@pytest.mark.parametrize(
    ("cells", "sheet"),
    [
        ({"AC": "14 (natural armor), 11 while prone"}, {"ac": "14"}),
        ({"AC": "12 in human form, 14 in wolf form"}, {"ac": "12"}),
        ({"AC": "AC 23 (+5 Dex) touch 16, flat-footed 18"}, {"ac": "23"}),
        ({"AC": "15 (+5 natural) or 17 (with a shield)"}, {"ac": "15"}),
        ({"HP": "22 (5d8); fast healing 2"}, {"hp": "22"}),
        ({"Hit Dice": "1d8+1 plus 2d8+6"}, {"hp": "20"}),
        ({"Dex": "10 (+0)", "Saving Throws": "Dex +5, Con +11"}, {"dex": "10"}),
        ({"Saves": "Fort +8 Ref +5*, Will -"}, {"fortitude": "8", "reflex": "5"}),
        ({"Fort/Ref/Will": "+3/+2/-1"}, {"fortitude": "3", "reflex": "2", "will": "-1"}),
        ({"Base Attack/Grapple": "+0/-12"}, {"grapple": "-12"}),
        ({"Abilities": "Str 18 (+4), Con - Int_13"}, {"str": "18", "int": "13"}),
        ({"Skills": "Balance + 10, Use Rope+1 Spot 3."}, {"balance": "10", "use-rope": "1", "spot": "3"}),
        ({"Skills": "Hide +6; Racial Modifiers +4 Hide, +2 Spot"}, {"hide": "6"}),
        ({"Skills": "Knowledge (any one) +7"}, {"knowledge": "7"}),
        ({"Skills": "Craft or Knowledge (any two) +7"}, {"craft": "7", "knowledge": "7"}),
        (
            {"Skills": "Knowledge (engineering, nobility and royalty, and the planes) +5"},
            {f"knowledge/{key}": "5" for key in ("architecture-and-engineering", "nobility-and-royalty", "planes")},
        ),
        ({"Knowledge (arcana and local)": "4"}, {"knowledge/arcana": "4", "knowledge/local": "4"}),
        ({"Climb": "1", "Swim": "0", "Skills": "Swim +9"}, {"swim": "9"}),
        ({"Walk": "30", "Climb": "20"}, {}),
        ({"Swim": "40 ft."}, {}),
        ({"Fly": "60.0", "Swim": "30.0"}, {}),
        ({"Climb": "1", "Swim": "6"}, {"climb": "1", "swim": "6"}),
        ({"Init": "17", "Init Mod": "2"}, {"initiative": "2"}),
        ({"Melee": "2 claws +6 (1d4+2)", "Ranged": "rock +3 (2d6)"}, {"attack": "6"}),
        ({"Actions": "Multiattack. It bites twice. Bite. Melee Attack Roll: +5, reach 5 ft."}, {"attack": "5"}),
        ({"Race": "elf of " * 20, "HP": "4", "Notes": "long " * 500}, {"hp": "4"}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_the_figures_of_a_stat_block_are_read(imported, cells, sheet):
    assert imported(cells)[1] == sheet


def test_a_modifier_in_brackets_is_read(imported):
    assert imported({"STR": "21", "STR_mod": "(+5)"}, "worldgate")[1] == {"str": "5"}


@pytest.mark.parametrize(
    ("header", "cell", "remark"),
    [
        ("Skills", "Spot +2, Juggle +4", "“Juggle” is not a skill"),
        ("Skills", "Spot +2, Hide +8 in forests", "“Hide +8 in forests” is not a name with a number"),
        ("Skills", "Spot +2, Hide - 8", "“Hide - 8” is not"),
        ("Skills", "Spot +2 (+6 by day)", "what is in brackets"),
        ("Skills", "Spot +2, Spot +3", "“Spot” is given twice"),
        ("Saves", "Will +2, Dex +4", "“Dex” is not a saving throw"),
        ("AC", "13, 11 while prone", "the first number counts"),
        ("Hit Dice", "1/4 d8 (1 hp)", "the stated hit points count"),
    ],
)
def test_a_cell_that_is_partly_understood_is_named_and_kept(imported, header, cell, remark):
    reply, sheet, game = imported({header: cell})
    assert f"column B ({header}), row 2: {remark}" in reply
    assert "not used" not in reply
    assert len(sheet) == 1
    assert cell in game.text("bestiary imp")


@pytest.mark.parametrize("cell", ["13, 11", "15 or 17 with a shield", "10 + Dex", "10 plus Dex", "2.5 natural"])
def test_an_armor_class_in_doubt_is_refused(new_game, write, cell):
    assert "Row 2, column B (AC)" in new_game().refusal("import " + write(f'Name,AC\nImp,"{cell}"') + " bestiary")


@pytest.mark.parametrize(
    "date", ["4-Jan", "01-Apr", "Jan-04", "01. Apr", "1/4/2024", "04.01.24", "2024-04-01 00:00:00"]
)
def test_a_fraction_that_became_a_date_is_given_back(imported, date):
    lines = [" ".join(line.split()) for line in imported({"CR": date, "Born": date})[2].do("bestiary imp")["text"]]
    assert {"CR 1/4", f"Born {date}"} <= set(lines)


def test_a_signed_number_is_a_value_and_not_a_change(new_game, write, sheets):
    name = write("Name,Level,Dex,Init,Sneak\nImp,+2,-1,+5,-2")
    game = new_game(f"import {name} npcs\nimport {name} npcs")
    assert sheets(game) == {"Imp": {"level": "2", "dex": "-1", "initiative": "5", "sneak": "-2"}}
