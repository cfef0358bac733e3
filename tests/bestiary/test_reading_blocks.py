import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from session_tui.errors import Refusal
from session_tui.exchange.importing.creature_cells import armed
from session_tui.exchange.statblocks import reading
from session_tui.game.bestiary import creatures
from session_tui.game.model.bestiary import Creature
from session_tui.rules.load import load_shipped

FILES = Path(__file__).parent / "files"
OLDER, BREWED = ((FILES / name).read_text(encoding="utf-8") for name in ("older.txt", "brewed.md"))
RULES = load_shipped("5e")


def rules_of(text):
    return {part.name: part.rule for block in reading.read(RULES, text).blocks for part in block.parts if part.rule}


def action(text):
    block = f"Imp\nArmor Class 12\nHit Points 7\nActions\nBite. Melee Attack Roll: +1, Hit: 1 fire damage.\n{text}"
    return reading.read(RULES, block).blocks[0].parts[-1]


def test_the_older_layout_as_copied_text():
    assert rules_of(OLDER) == {
        "Abilities": "str 18, dex 14, con 16, int 8, wis 13, cha 16",
        "Armor Class": "ac 15",
        "Hit Points": "hp 85, hit-dice 10d10+30",
        "Saving Throws": "con-save 6, wis-save 4",
        "Skills": "perception 4, sleight-of-hand 5",
        "Vulnerabilities": "vulnerable fire",
        "Resistances": "resists cold",
        "Immunities": "immune poison,charmed,poisoned",
        "Challenge": "xp 2900",
        "Legendary Resistance (2/Day)": "Legendary Resistance: 2 per=day",
        "Regeneration": "Regeneration 5",
        "Spellcasting": "casts Fire Bolt, Mage Hand, Burning Hands, Fog Cloud",
        "Multiattack": "makes=Bite,Claw,Claw",
        "Bite": "+7 2d8+4 piercing, then 2d6 poison half save=con-save dc=14 action=none",
        "Claw": "+7 1d6+4 slashing + 1d6 cold save=str-save dc=15 inflicts=prone",
        "Reed Dart": "+5 1d4+2 piercing ranged",
        "Marsh Gas (Recharge 5–6)": "6d6 poison half save=con-save dc=14 recharge=5",
        "Stare (1/Day)": "save=wis-save dc=14 inflicts=frightened lasts=save per=day",
        "": "Legendary Actions: 3 per=turn",
        "Swipe (Costs 2 Actions)": 'makes=Claw action=none pool="Legendary Actions" cost=2 when=turn-end',
    }


def test_what_is_no_rule_is_kept_and_the_preview_says_so():
    read = reading.read(RULES, OLDER)
    details, lines = read.blocks[0].creature.details, [line for line, _ in reading.preview(read)]
    assert details["Resistances"] == "bludgeoning, piercing, and slashing from nonmagical attacks"
    assert details["Reactions"] == "Sink. The warden slips under the mud."
    assert {"text  Skills: Fishing +9", "text  Reed Dart: or 7 (2d4 + 2) piercing damage in fog."} < set(lines)


def test_homebrewery_old_and_new_and_the_newer_layout():
    found = {block.creature.name: block.creature for block in reading.read(RULES, BREWED).blocks}
    assert {name: (each.fields["hp"], each.dice, each.challenge) for name, each in found.items()} == {
        "Moth Knight": ("14", "4d6", "1/4"),
        "Trunk Ghost": ("22", "5d8", "1"),
        "Rafter Cat": ("7", "3d4", "1/8"),
    }
    rules = rules_of(BREWED)
    assert (rules["Multiattack"], rules["Chill"]) == ("makes=Needle,Needle", "+4 3d6 necrotic")
    assert rules["Abilities"] == "str 3, dex 16, dex-save 5, con 10, int 3, wis 12, cha 7"
    assert rules["Yowl (Recharge 6)"] == (
        "2d4 psychic half save=wis-save dc=11 inflicts=frightened lasts=their-turn action=bonus recharge=6"
    )


@pytest.mark.parametrize("width", [28, 40, 61])
def test_lines_may_break_anywhere(width):
    name, kind, *rest = OLDER.splitlines()
    rest = [part for line in rest for part in textwrap.wrap(line, width, break_on_hyphens=False)]
    assert rules_of("\r\n\r\n".join([name, *textwrap.wrap(kind, width), *rest])) == rules_of(OLDER)


def test_every_space_may_be_lost():
    without_spells = re.sub(r"Spellcasting\..*fog cloud\n", "", OLDER, flags=re.DOTALL)
    assert list(rules_of(without_spells.replace(" ", "")).values()) == list(rules_of(without_spells).values())


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Sting. Melee Weapon Attack: 5 to hit, one target. Hit: 5 (1d6 + 2) fire damage.", ""),
        ("Sting. Melee Weapon Attack: +1 2 to hit, one target. Hit: 5 (1d6 + 2) fire damage.", ""),
        ("Sting. Melee Weapon Attack: +5 to hit, one target. Hit: 5 (1d62) fire damage.", "+5"),
        ("Sting. Melee Weapon Attack: +5 to hit, one target. Hit: 5 (1d6 + PB) fire damage.", "+5"),
        ("Sting. Melee Attack Roll: +5, Hit: 2 fire damage plus 3 (1d6) cold damage if it is wet.", "+5 2 fire"),
        (
            "Sting. Melee Attack Roll: +5, Hit: 2 fire damage. If it ran, the target has the Prone condition.",
            "+5 2 fire",
        ),
        ("Gulp. It must succeed on a DC 12 Constitution saving throw or spit out its prey.", ""),
        ("Multiattack. The imp makes three attacks: one with its bite and two with its tail.", ""),
        ("Multiattack. The imp makes as many bite attacks as it likes.", ""),
    ],
)
def test_a_doubtful_number_is_never_guessed(text, rule):
    part = action(text)
    assert (part.rule, bool(part.text)) == (rule, True)


def test_a_score_that_its_modifier_belies_is_left_out():
    fields = reading.read(RULES, OLDER.replace("18 (+4)", "8 (+4)").replace("10d10 + 30", "10d1030")).blocks[0].creature
    assert ("str" in fields.fields, fields.fields["dex"], fields.dice) == (False, "14", "")


def test_blocks_that_cannot_be_kept_are_named():
    read = reading.read(RULES, OLDER.partition("\n")[2] + BREWED + BREWED)
    assert len(read.blocks) == 3
    assert "stat block 1" in read.skipped[0]
    assert "a second Moth Knight" in read.skipped[1]
    with pytest.raises(Refusal, match="at most"):
        reading.read(RULES, "a" * (reading.MAX_CHARACTERS + 1))


@pytest.mark.parametrize("name", ["5e", "d20-3.5", "worldgate", "oncewas"])
@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 3000), st.integers(0, 30), st.text('09d+-(),;:="\n .{}é', max_size=4))))
def test_whatever_is_read_can_be_spawned(name, cuts):
    rules, text = load_shipped(name), OLDER + BREWED
    for at, length, put in cuts:
        text = text[:at] + put + text[at + length :]
    for block in reading.read(rules, text).blocks:
        assert creatures.sheet_of(rules, block.creature).name == block.creature.name


def test_creature_cells_become_attacks_and_defences():
    details = {
        "Attack text": "+1 cold iron longsword +9 melee (1d8+4/19-20 plus 1d6 fire) or claw +7 melee (1d4+2)",
        "Full Attack": "+1 cold iron longsword +9/+4 melee (1d8+4/19-20 plus 1d6 fire); or 2 claws +7 melee (1d4+2) "
        "and bite +2 melee (1d6 Str)",
        "Special Qualities": "Damage reduction 5/silver or good, fast healing 2, immunity to acid, cold, and poison, "
        "resistance to fire 10 and sonic 5, spell resistance 15",
    }
    assert armed(load_shipped("d20-3.5"), Creature("Fiend", details=details)).fields == {
        "reduction": "5/silver/good",
        "resists": "fire:10,sonic:5",
        "immune": "acid,cold",
        "traits": "Fast Healing 2,Spell Resistance 15",
        "weapons": "Cold iron longsword: +9 1d8+4 slashing + 1d6 fire magic cold-iron crit=19; "
        'Claw: +7 1d4+2 slashing; Bite: +2 note="1d6 Str"; '
        'Full Attack: makes="Cold iron longsword,Cold iron longsword:-5" action=full; '
        "Full Attack (Claw): makes=Claw,Claw,Bite action=full",
    }
