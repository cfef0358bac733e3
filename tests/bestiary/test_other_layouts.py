"""Stat blocks as books and vaults set them: where the name is, and the ways in which an action is worded."""

import pytest

from session_tui.exchange.statblocks import reading
from session_tui.rules.load import load_shipped

RULES = load_shipped("5e")
TOP = "**Armor Class** 12\n**Hit Points** 11 (2d8 + 2)\n"
KIND = "*Medium beast, unaligned*\n"
SAVE = "Howl. The target must succeed on a DC 12 Wisdom saving throw or be frightened"


def entries(text):
    return [block.creature for block in reading.read(RULES, text).blocks]


def rules_of(actions):
    (block,) = reading.read(RULES, f"# Mire Dog\n{TOP}### Actions\n{actions}").blocks
    return {part.name: part.rule for part in block.parts if part.section}


@pytest.mark.parametrize(
    "above",
    [
        f"## Mire Dog <!-- {'checked twice, ' * 9}-->\n{KIND}",
        f"## Mire Dog\n<!--\nNeeds a picture\n-->\n%% Too strong %%\n{KIND}",
        f"##Mire Dog\n{KIND}",
        f"Mire Dog\n========\n{KIND}",
        f'<h2 id="dog">Mire Dog</h2>\n{KIND}',
        f"# Mire Dog\n*Source: The Fens, p. 3*\n{KIND}",
        f"# Mire Dog\nIt hunts by night.\n\nNobody has tamed one.\n## Stat Block\n![[dog.png]]\n{KIND}",
        f"# Mire Dog\n{KIND}It hunts by night, alone.\nIt swims well enough.\n",
        f"# Beasts of the Fens\nThey are many.\n\n**Mire Dog**\n{KIND}",
        f"## Mire Dog\n{KIND}**Challenge** 1/4\n",
        f"```text\nMire Dog\n{KIND}",
    ],
)
def test_the_name_is_found(above):
    (entry,) = entries(above + TOP)
    assert (entry.name, entry.kind, entry.fields["hp"]) == ("Mire Dog", "Medium beast", "11")


def test_a_sentence_is_never_a_name():
    assert entries(f"This one is a dog of the mire.\n{KIND}{TOP}") == []


def test_a_rule_of_dashes_makes_no_heading_of_the_numbers_above_it():
    (entry,) = entries(f"# Mire Dog\n{KIND}\n---\n{TOP}---\n**Skills** Stealth +4\n---\n")
    assert entry.fields == {"ac": "12", "hp": "11", "stealth": "4"}


def test_a_label_may_be_broken_across_lines():
    assert [each.name for each in entries(f"Rat\n{TOP}Dog\nArmor\nClass 12\nHit\nPoints 9")] == ["Rat", "Dog"]


@pytest.mark.parametrize(
    "text",
    [
        "***Bite.*** *Melee Weapon Attack:* `+4` to hit, reach 5 ft. *Hit:* 5 (`1d6 + 2`) piercing damage.",
        "Bite. Melee Weapon Attack: `dice: d20+4` (+4 to hit). Hit: `dice: 1d6 + 2|avg` (`1d6 + 2`) piercing damage.",
        "Bite. Melee Attack Roll: `dice:1d20+4|text(+4)`, Hit: `dice:1d6+2|avg|text(5)` (`1d6 + 2`) Piercing damage.",
        "**Bite:** Melee Attack Roll: +4, reach 5 ft. 5 (1d6 + 2) [[Damage|Piercing]] damage.",
        "**Bite** Weapon Attack: +4 to hit, reach 5 ft., one prone creature. Hit 5 (1d6 + 2) piercing damage.",
        "Bite: Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: (1d6 + 2) piercing damage.",
    ],
)
def test_an_attack_is_read_however_it_is_marked(text):
    assert rules_of(text) == {"Bite": "+4 1d6+2 piercing"}


def test_damage_after_a_proviso_is_not_taken_for_the_hit():
    assert rules_of("Bite. Melee Attack Roll: +4, reach 5 ft. If it is wet, 3 (1d6) cold damage.") == {"Bite": "+4"}


@pytest.mark.parametrize(
    ("ending", "lasts"),
    [
        ("until the start of their next turn.", "their-start"),
        ("until the end of the target's next turn.", "their-turn"),
        ("until the end of the dog's next turn.", "turn"),
        ("(save ends).", "save"),
        (
            "for 1 minute. A frightened target can repeat the saving throw at the end of each of their turns, ending "
            "the frightened condition on themselves on a success.",
            "save",
        ),
        (
            "for 1 minute. It can repeat the save at the end of each of its turns. On a success, the effect ends.",
            "save",
        ),
        ("for 1 minute. It can repeat the saving throw whenever it takes damage.", "1m"),
    ],
)
def test_how_long_a_condition_lasts(ending, lasts):
    assert rules_of(f"{SAVE} {ending}")["Howl"] == f"save=wis-save dc=12 inflicts=frightened lasts={lasts}"


@pytest.mark.parametrize(
    ("lines", "fields"),
    [
        (
            "Damage Immunities fire, piercing and slashing from nonmagical attacks\nCondition Immunities prone",
            {"immune": "fire,prone"},
        ),
        ("Damage Resistances nonmagical bludgeoning, piercing, and slashing", {}),
        ("Saving Throws Dexterity +4\nSkills ⏤", {"dex-save": "4"}),
    ],
)
def test_defences_and_saves(lines, fields):
    assert entries(f"Dog\n{TOP}{lines}")[0].fields == {"ac": "12", "hp": "11"} | fields
