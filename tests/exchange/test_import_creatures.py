"""Creatures from other programs' files: what they can do, what an import leaves alone, and what is refused."""

import io
import json
import zipfile

import openpyxl
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from session_tui.exchange.statblocks import reading
from session_tui.exchange.statblocks.stocking import stock_from
from session_tui.game.bestiary import creatures
from session_tui.game.bestiary.volumes import Index, shipped
from session_tui.rules.load import load_shipped

BITE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
SPIT = "The target must make a DC 11 Dexterity saving throw, taking 7 (2d6) acid damage on a failed save."
SCORES = {"strength": 14, "dexterity": 12, "constitution": 12, "intelligence": 3, "wisdom": 10, "charisma": 5}
COMMON = {"name": "Mire Dog", "hit_points": 11, "challenge_rating": 0.25}
OPEN5E_1 = COMMON | SCORES | {"armor_class": 12, "hit_dice": "2d8+2", "dexterity_save": 3, "wisdom_save": None}
OPEN5E_1 |= {"skills": {"stealth": 5}, "damage_immunities": "fire", "condition_immunities": "prone", "reactions": ""}
OPEN5E_1 |= {"actions": [{"name": "Bite", "desc": BITE}, {"name": "Spit (Recharge 5-6)", "desc": SPIT}]}
OPEN5E_2 = COMMON | {
    "armor_class": 12,
    "document": {"name": "Fens", "key": "fens", "publisher": {"name": "Us", "key": "us"}},
    "ability_scores": SCORES,
    "modifiers": {"strength": 2},
    "saving_throws": {"dexterity": 3},
    "skill_bonuses": {"stealth": 5},
    "resistances_and_immunities": {
        "damage_immunities_display": "fire; piercing from nonmagical attacks",
        "damage_immunities": [{"name": "Fire", "key": "fire"}, {"name": "Piercing", "key": "piercing"}],
        "condition_immunities": [{"name": "Prone", "key": "prone"}],
    },
    "actions": [
        {"name": "Bite", "desc": BITE, "action_type": "ACTION", "usage_limits": None},
        {"name": "Spit", "desc": SPIT, "usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5}},
    ],
}
SRD_API = COMMON | SCORES | {"armor_class": [{"type": "natural", "value": 12}], "damage_immunities": ["fire"]}
SRD_API |= {
    "condition_immunities": [{"index": "prone", "name": "Prone"}],
    "proficiencies": [
        {"value": 3, "proficiency": {"name": "Saving Throw: DEX"}},
        {"value": 5, "proficiency": {"name": "Skill: Stealth"}},
    ],
    "actions": [
        {"name": "Bite", "desc": BITE},
        {"name": "Spit", "desc": SPIT, "usage": {"type": "recharge on roll", "min_value": 5}},
    ],
}
TRACKER = {"Name": "Mire Dog", "HP": {"Value": 11}, "AC": {"Value": 12}, "Challenge": "1/4"}
TRACKER |= {
    "Abilities": {name[:3].title(): score for name, score in SCORES.items()},
    "Saves": [{"Name": "Dex", "Modifier": 3}],
    "Skills": [{"Name": "Stealth", "Modifier": 5}],
    "DamageImmunities": ["fire"],
    "ConditionImmunities": ["prone"],
    "Actions": [
        {"Name": "Bite", "Content": f"Bite. {BITE}"},
        {"Name": "Spit", "Usage": "Recharge 5-6", "Content": SPIT},
    ],
}
TABLE = "Name,AC,HP,Str,Saves,Skills,Damage Immunities,Condition Immunities,CR,Actions\n"
TABLE += 'Mire Dog,12,11,14,Dex +3,Stealth +5,fire,prone,1/4,"{}"'
FILES = {
    "open5e-1.json": json.dumps({"count": 1, "next": None, "results": [OPEN5E_1]}),
    "open5e-2.json": json.dumps([OPEN5E_2]),
    "open5e.yaml": yaml.safe_dump(OPEN5E_2),
    "api.json": json.dumps(SRD_API),
    "tracker.json": json.dumps(TRACKER),
    "html.csv": TABLE.format(f"<p><em><b>Bite.</b></em> {BITE}</p><p><b>Spit</b> (Recharge 5â€“6). {SPIT}</p>"),
    "lines.csv": TABLE.format(f"Bite: {BITE}\nSpit (Recharge 5-6). {SPIT}"),
    "run-on.csv": TABLE.format(f"Bite. {BITE} Spit (Recharge 5-6). {SPIT}"),
}


def entry(game, name):
    return game.table.bestiary.index(game.state.bestiary).get(name)


@pytest.mark.parametrize("target", ["bestiary", "npcs"])
@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_gives_the_same_creature(new_game, write, name, target):
    game = new_game(f"import {write(FILES[name], name)} {target}", "5e")
    before = game.state
    game.do(f"import {name} {target}")
    assert game.state == before
    if target == "bestiary":
        assert "1 unchanged" in game.text("export bestiary out.csv\nimport out.csv bestiary")
        game.do("spawn mire dog average")
        assert game.character("Mire Dog").xp == 50
    dog = game.character("Mire Dog")
    assert (dog.hp, dog.stats["ac"], dog.abilities["str"], set(dog.immune)) == (11, 12, 14, {"fire", "prone"})
    assert dog.ranks == {"dex-save": 3, "stealth": 5}
    assert [(each.name, each.bonus, each.damage, each.recharge) for each in dog.powers] == [
        ("Bite", 4, "1d6+2 piercing", 0),
        ("Spit", None, "2d6 acid", 5),
    ]


def test_an_emoji_in_a_name_stays_whole(new_game, write):
    name = "Dog 🐕\u200d🦺"
    game = new_game(f"import {write(json.dumps(OPEN5E_2 | {'name': name}), 'a.json')} bestiary", "5e")
    assert entry(game, name).name == name


def test_a_block_copied_from_a_web_page_may_be_indented_with_no_break_spaces(new_game, write, desk):
    text = (desk / "fens/Ford.md").read_text(encoding="utf-8").replace(" ", "\xa0")
    assert entry(new_game(f"import {write(text, 'a.md')} bestiary", "5e"), "Mire Dog").fields["dex-save"] == "3"


def test_the_choices_within_an_action_share_its_uses(new_game, write):
    text = f"It uses one of the following breath weapons.\nAcid Breath. {SPIT}\nSour Breath. {SPIT}"
    dog = OPEN5E_1 | {"actions": [{"name": "Breath Weapons (Recharge 5-6)", "desc": text}]}
    game = new_game(f"add Kira hp=90\nimport {write(json.dumps(dog), 'a.json')} npcs", "5e")
    game.do('attack mire Kira "Acid Breath" die=3,3,3')
    assert game.character("Kira").hp == 84
    assert "Breath Weapons" in game.refusal('attack mire Kira "Sour Breath"')


def test_dice_without_their_bonus_are_not_rolled(new_game, write):
    game = new_game(f"import {write(json.dumps(OPEN5E_1 | {'hit_dice': '2d8'}), 'a.json')} bestiary", "5e")
    assert (entry(game, "Mire Dog").dice, entry(game, "Mire Dog").fields["hp"]) == ("", "11")


@pytest.mark.parametrize(("total", "modifier"), [(1, 1), (3, 3), (4, 3)])
def test_a_players_saves_come_to_their_totals_or_the_gm_is_told(new_game, write, total, modifier):
    game = new_game(ruleset="5e")
    reply = game.do("import " + write(f"Name,Dex,Saves\nAda,12,Dex +{total}"))
    assert game.do("check Ada dex-save")["rolls"][0]["modifier"] == modifier
    assert bool(reply.get("warnings")) == (total != modifier)


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", "Name,AC,HP,CR\nGhoul,14,20,2"), ("a.md", "# Ghoul\nAC 14\nHP 20\nCR 2")]
)
def test_an_import_keeps_what_it_does_not_mention(new_game, write, name, text):
    game = new_game(ruleset="5e")
    before = entry(game, "Ghoul")
    assert "forget it first" in game.text(f"import {write(text, name)} bestiary")
    after = entry(game, "Ghoul")
    assert after.fields == {key: text for key, text in before.fields.items() if key != "xp"} | {"ac": "14", "hp": "20"}
    game.do("spawn ghoul")
    assert (game.character("Ghoul").hp, game.character("Ghoul").xp, after.kind) == (20, 450, before.kind)
    game.do(f"forget Ghoul\nimport {name} bestiary")
    assert entry(game, "Ghoul").fields == {"ac": "14", "hp": "20"}


def test_attacks_are_matched_by_name_and_a_list_of_defences_replaces_its_like(new_game, write):
    game = new_game(f"import {write(json.dumps(OPEN5E_1), 'a.json')} bestiary", "5e")
    block = f"Mire Dog\nAC 12\nHP 11\nResistances fire\nImmunities cold\nActions\nBite. {BITE.replace('+4', '+9')}"
    game.do(f"import {write(block, 'a.txt')} bestiary\nspawn mire dog")
    dog = game.character("Mire Dog")
    assert [(each.name, each.bonus) for each in dog.powers] == [("Bite", 9), ("Spit", None)]
    assert (dog.immune, dog.resists) == (("cold", "prone"), {"fire": 0})


@pytest.mark.parametrize("line", ["import fens notes", "import fens/Ford.md bestiary"])
def test_obsidians_blocks_become_entries_and_encounters(new_game, line):
    game = new_game(f"{line} preview", "5e")
    assert not (game.state.bestiary or game.state.encounters)
    assert "1d4 of Wolf became 2" in game.text(line)
    assert game.status()["encounters"] == {"Toll": "Mire Dog ×2, Reed Imp (hidden), Grey (Toll)", "The ford": "Wolf ×2"}
    dog, old, grey, imp = (entry(game, name) for name in ("Mire Dog", "Old Mire Dog", "Grey (Toll)", "Reed Imp"))
    assert {"ac": "12", "dex-save": "3", "stealth": "5", "immune": "prone", "int": "3"}.items() < dog.fields.items()
    assert (dog.dice, dog.fields["weapons"]) == ("2d8+2", "Bite: +4 1d6+2 piercing")
    assert (old.fields, old.dice) == (dog.fields | {"hp": "30"}, "")
    assert grey.fields == entry(game, "Wolf").fields | {"hp": "20", "ac": "15"}
    assert (imp.shown, "toll" in str(imp.details)) == ({"hp": "7 (3d4)", "ac": "13"}, False)
    before = game.state
    game.do(line)
    assert game.state == before
    game.do("spawn Toll\nundo\nundo")
    assert not (game.state.bestiary or game.state.encounters)


@pytest.mark.parametrize(
    ("block", "told"),
    [
        ("statblock\nname: Newt\nhp: [3", "Ford:5: This is not YAML"),
        ("statblock\nname: Newt", "no hit points"),
        ("statblock\nname: Newt\nextends: Nobody", "unknown Nobody"),
        ("encounter\ncreatures:\n  - 900: Wolf", "from 1 to 200"),
        ("encounter\ncreatures:\n  - Newt", "Newt is not in the bestiary"),
    ],
)
def test_a_block_that_cannot_be_read_is_named_and_the_page_still_comes_in(new_game, write, block, told):
    write(f"Wet.\n\n```{block}\n```", "fens/Ford.md")
    game = new_game(ruleset="5e")
    assert told in game.text("import fens notes")
    assert "Wet." in game.text("page Ford")
    assert not game.state.bestiary


def zipped(member):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(member, "application/vnd.oasis.opendocument.spreadsheet")
    return content.getvalue()


@pytest.mark.parametrize("target", ["", "bestiary", "prices"])
@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.pdf", b"%PDF-1.7\n\x81\x8d", "a PDF"),
        ("a.md", b"%PDF-1.7\n", "a PDF"),
        ("a.png", b"\x89PNG\r\n", "a picture"),
        ("a.rtf", r"{\rtf1 Name, HP}", "Rich Text"),
        ("a.docx", zipped("word/document.xml"), "Word"),
        ("a.ods", zipped("mimetype"), ".ods"),
        ("a.zip", zipped("party.csv"), "zip archive"),
        ("a.xml", '<?xml version="1.0"?>\n<compendium><monster/></compendium>', "Fight Club"),
        ("a.yml", "name: Ada\nsystem: {abilities: {str: {value: 18}}}\nitems: []", "Foundry"),
        ("a.db", '{"name": "Imp", "system": {"hp": 3}, "items": []}\n{"name": "Rat"}', "Foundry"),
        ("a.json", '{"name": "Year", "static_data": {}, "dynamic_data": {}}', "Fantasy Calendar"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_file_that_is_not_read_is_refused_by_name(new_game, write, name, content, kind, target):
    assert kind in new_game(ruleset="5e").refusal(f"import {write(content, name)} {target}")


@pytest.mark.parametrize(
    ("name", "text", "key"),
    [
        ("a.json", '{"old": {"Imp": [13, 10]}, "new": {"Imp": [13, 21]}}', "Imp"),
        ("a.yaml", "- name: Imp\n  combat: {defence: {ac: 13}}", "combat (defence) (ac)"),
    ],
)
def test_data_of_another_shape_does_not_pass_for_creatures(new_game, write, name, text, key):
    assert f"“{key}”" in new_game().refusal(f"import {write(text, name)} bestiary")


def workbook(text):
    book = openpyxl.Workbook()
    book.active.title = text
    book.active.append(["Name", "HP", text])
    book.active.append([text, 3, text])
    book.create_sheet(f"Other{text}")
    book.save(content := io.BytesIO())
    return content.getvalue()


EVIL = "Imp\x1b]0;x\x07\x9b2J\u202e"
WITH_CODES = {
    "a.csv": f"Name,HP,{EVIL},Actions\n{EVIL},3,{EVIL},{EVIL}. {EVIL}\nRat,{EVIL}",
    "a.md": f"# {EVIL}&#x9b;&#x202e;\nAC 1\nHP 3\nActions\n**{EVIL}.** {BITE}",
    "b.md": f"```statblock\n{json.dumps({'name': EVIL, 'hp': 3, EVIL: EVIL, 'actions': [{EVIL: EVIL}]})}\n```\n"
    f"```encounter\n{json.dumps({'name': EVIL, 'creatures': [EVIL + 's']})}\n```",
    "a.json": json.dumps(OPEN5E_1 | {"name": EVIL, EVIL: EVIL, "actions": [{"name": EVIL, "desc": BITE}]}),
    "b.json": json.dumps({f"SavedEncounters.{EVIL}": {"Name": EVIL, "Combatants": [TRACKER | {"Name": EVIL}]}}),
    "a.xlsx": workbook("Imp\x9b2J\u202e"),
}


@pytest.mark.parametrize("name", WITH_CODES)
def test_terminal_codes_get_no_further_than_the_reader(new_game, write, name):
    game, line = new_game("forget *", "5e"), f"import {write(WITH_CODES[name], name)} bestiary"
    told = [game.do(each) for each in (f"{line} preview", line, "bestiary imp", "spawn imp x1", "status")]
    kept = game.table.bestiary.index(game.state.bestiary).own
    assert not any(code in repr([told, kept]) for code in (r"\x1b", r"\x07", r"\x9b", r"\u202e"))


ODD_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 99) | st.sampled_from(["", "1d4", "Wolf", "2: Wolf", "*", BITE, 0.5]),
    lambda inner: (
        st.lists(inner, max_size=6)
        | st.dictionaries(st.sampled_from(["name", "desc", "type", "value", "3", "1d0", "creature", "hp"]), inner)
    ),
    max_leaves=8,
)
KEYS = sorted({*OPEN5E_1, *OPEN5E_2, *SRD_API, "stats", "spells", "traits", "extends", "creatures", "speed"})


@settings(max_examples=60, deadline=None)
@given(st.dictionaries(st.sampled_from(KEYS), ODD_VALUES, max_size=4))
def test_whatever_a_block_holds_it_is_left_out_or_can_be_spawned(odd):
    rules, text = load_shipped("5e"), json.dumps(OPEN5E_2 | odd)
    read = reading.read(rules, f"```statblock\n{text}\n```\n```encounter\n{text}\n```")
    assert read.blocks or read.skipped
    for each in stock_from(rules, read, Index((), shipped("5e").creatures)).entries:
        assert creatures.sheet_of(rules, each).name == each.name


def test_a_table_gives_size_and_kind_and_the_first_of_a_series_of_attacks(new_game, tmp_path):
    (path := tmp_path / "foes.csv").write_text("Name,Size,Type,HP,BAB\nBog Wight,Large,Undead (swamp),9,+6/+1\n")
    game = new_game("", "d20-3.5")
    assert "not used" not in game.text(f'import "{path}" bestiary')
    game.do('spawn "Bog Wight"')
    assert game.do("check Bog melee-attack 10")["rolls"][0]["modifier"] == 5
    assert not game.send("Bog stunned")["ok"]
