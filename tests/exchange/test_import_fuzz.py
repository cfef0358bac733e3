"""Damaged files are imported or refused, and never crash."""

import csv
import io
import random
import zipfile

import openpyxl
import pytest

pytestmark = pytest.mark.usefixtures("capped")

SCRAPS = [*'",;\t|\n\r#:-[]{}&*!()/\0', "Name", "hp", "Max HP", "skills", "1d0", "9" * 5000, "²", "−", "\n- ", "  "]
SCRAPS += ["0/0", "1.5", "craft/", "Craft ()", "party:", "999d999", "null", "true", "<c>", 'r="ZZ9"', "\n\n"]
WORDS = ["", "npcs", "bestiary", "bestiary scores", "npcs ranks modifiers", "force", "preview"]


def damaged(content, chance):
    for _ in range(chance.randint(1, 4)):
        at, cut = chance.randrange(len(content) + 1), chance.choice([0, 0, 1, 3, 40])
        scrap = chance.choice([chance.choice(SCRAPS).encode(), b"", content[chance.randrange(200) :][:20]])
        content = content[:at] + scrap + content[at + cut :]
    return content


def damaged_workbook(content, chance):
    book, whole, out = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in csv.reader(content.decode().splitlines()):
        book.active.append(row)
    book.save(whole)
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(out, "w") as target:
        victim = chance.choice(["xl/worksheets/sheet1.xml", *source.namelist()])
        for name in source.namelist():
            target.writestr(name, damaged(source.read(name), chance) if name == victim else source.read(name))
    return out.getvalue()


@pytest.mark.parametrize(
    ("sample", "name", "damage", "rounds"),
    [
        ("party.csv", "a.csv", damaged, 200),
        ("monsters.csv", "a.csv", damaged, 200),
        ("party.yaml", "a.yaml", damaged, 200),
        ("backup.json", "a.json", damaged, 200),
        ("party.csv", "a.xlsx", damaged_workbook, 40),
    ],
)
def test_damaged_files(new_game, desk, write, sample, name, damage, rounds):
    game, chance, content = new_game(), random.Random(1), (desk / sample).read_bytes()
    outcomes = set()
    for _ in range(rounds):
        before = game.table.campaign.head
        reply = game.send(f"import {write(damage(content, chance), name)} {chance.choice(WORDS)}")
        outcomes.add(reply["ok"])
        assert reply["ok"] or game.table.campaign.head == before
        for creature in game.table.bestiary.index(game.state.bestiary).creatures:
            game.do(f'spawn "{creature.name}" x1')
        while game.table.campaign.head.undo:
            game.do("undo")
    assert outcomes == {True, False}
