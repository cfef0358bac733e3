"""The words of attacks and spells: what they mean, whom they name, and how they are kept."""

import shutil
from pathlib import Path

import pytest

from session_tui.commands.parser import parse
from session_tui.commands.scope import scope_in
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal, notation
from session_tui.grammar.writing import written
from session_tui.rules import load
from support.game import Game

HEALERS = "add Oda level=4 medicine=2\nadd Myra level=4 medicine=2\n"
MEND = "spell Oda Mend check medicine 15 aid=Myra\n"
PARTY = """
add Wren level=5 int=16 hp=30
add Dorn level=5 str=16 hp=40
npc Orc x2 +0 ac=10 hp=50
weapon Dorn Longsword
weapon Dorn Longbow
weapon Dorn "Sneak Attack" 2d6 extra
spell Wren Bless
spell Wren Lore check arcana 12 +1
spell Wren Dig task athletics 10 time=1h
spell Dorn "Second Wind" heals=4 uses=2
pool Dorn "Ki Points" 3
"""


def rollers(game, line="cast Oda Mend die=10,10"):
    return [roll["who"] for roll in game.do(line)["rolls"]]


@pytest.mark.parametrize("saving", [MEND, 'set Oda spells="Mend: check medicine 15 aid=Myra"\n'])
def test_a_spell_follows_a_rename(new_game, saving):
    game = new_game(f"{HEALERS}{saving}rename Myra Zan\nadd Myrana level=4 medicine=2")
    assert rollers(game) == ["Zan", "Oda"]
    assert "aid Zan" in game.text("spell Oda")
    assert game.do("sheet Oda")["sheet"]["spells"] == "Mend: check medicine 15 aid=Zan"


def test_a_spell_is_exported_with_names_and_imported_with_ids(new_game, tmp_path):
    file = tmp_path / "party.csv"
    new_game(f'{HEALERS}{MEND}rename Myra "Zan Li"\nexport party "{file}"')
    assert "Zan Li" in file.read_text("utf-8").splitlines()[1]
    game = new_game(f'import "{file}"\nrename Zan Bo')
    assert rollers(game) == ["Bo", "Oda"]


def test_the_bestiary_keeps_names_and_a_copy_gets_ids(new_game):
    game = new_game(f"{HEALERS}npc Hag +2\nspell Hag Mend check medicine 15 aid=Myra\nkeep Hag Crone")
    assert "aid Myra" in game.text("creature Crone")
    game.do("spawn Crone\nrename Myra Zan")
    assert "aid Zan" in game.text("spell Crone")


def test_a_spell_whose_helper_is_removed_is_refused(new_game):
    game = new_game(f"{HEALERS}{MEND}remove Myra\nadd Myrana")
    assert "no longer in the game" in game.refusal("cast Oda Mend")
    assert arsenal.NOT_HERE in game.text("spell Oda")


def test_a_player_is_not_told_which_hidden_creature_a_spell_names(new_game):
    game = new_game(f"{HEALERS}npc Lurker +1 hidden\nspell Oda Ward effect 1m +1 by=Lurker")
    assert "Lurker" not in game.text("as Oda spell Oda") + game.refusal("as Oda cast Ward")


def test_the_spells_of_a_released_save_get_ids(tmp_path):
    game = Game(shutil.copytree(Path(__file__).parent / "spells-of-0.2.0", tmp_path / "old"))
    game.do("rename Myra Zan\nadd Myrana level=4 medicine=2\ncast Oda Ward")
    assert rollers(game) == ["Zan", "Oda"]
    assert game.character("Oda").effects[0].by == game.id_of("Zan")
    assert game.character("Oda").powers[2].words == "task weave cast ranks=3 circle=2"
    game.close()


def test_what_the_gm_saved_is_not_typed_and_what_a_player_adds_is(new_game):
    game = new_game(f"{PARTY}spell Wren Ward effect 1m +1 on=ac", "5e")

    def typed(line):
        game.do(f"as Wren {line}")
        return [deed.names for deed in next(game.table.campaign.newest_first()).deeds if deed.what == "typed"]

    assert typed("cast Lore") == typed("cast Ward") == []
    assert typed("cast Lore +1") == [("+1",)]
    assert typed("cast Ward +4") == [("+4",)]


def test_words_added_to_an_effect_count_for_that_casting(new_game):
    game = new_game(f"{PARTY}spell Wren Ward effect 1m +1 on=ac\ncast Wren Ward Dorn +2 1h", "5e")
    (effect,) = game.character("Dorn").effects
    assert (effect.modifiers[0].add, effect.ends - game.state.clock) == (3, 3600)


@pytest.mark.parametrize("word", ["near", "hard", "dc=hard"])
def test_an_attack_takes_no_word_for_a_difficulty(new_game, word):
    assert new_game(PARTY, "5e").refusal(f"attack Dorn orc1 longsword {word}")


def test_force_after_the_dice_is_a_tie_whose_readings_both_run(new_game):
    game = new_game(PARTY, "5e")
    refusal = game.refusal("attack dorn orc1 damage=1d6 force")
    scope = scope_in(game.table.rules, game.state)
    readings = [parse(part.partition("”")[0], scope) for part in refusal.split("“")[1:]]
    assert {(each.force, each.manner.damage) for each in readings} == {(True, "1d6"), (False, "1d6 force")}
    assert parse("attack dorn orc1 force damage=1d6", scope).force


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("dorn longbow orc1", "cast Dorn Longbow orc1"),
        ("wren bless dorn wren", "cast Wren Bless on Dorn,Wren"),
        ("dorn second wind", 'cast Dorn "Second Wind"'),
        ("dorn ki points 2", 'use Dorn "Ki Points" x2'),
        ("dorn attacks orc1 +2 with longsword sneak", 'attack Dorn at orc1 Longsword "Sneak Attack" +2'),
        ("spell wren Burn damage 1d6", "spell Wren Burn 1d6"),
        ("spell wren Cure heal 4", "spell Wren Cure heals=4"),
        ("spell wren Peek perception 15 then 1d6", "spell Wren Peek check perception 15 then 1d6"),
        ("cast wren dig manual +2", "cast Wren Dig +2 manual"),
        ("cast wren bless slot=2 2m", "cast Wren Bless 2m slot=2"),
        ("spell wren sleep, magic missile", 'spell Wren Sleep, "Magic Missile"'),
        ("weapon dorn Axe note=“a, b” crit=none", 'weapon Dorn Axe crit="" note="a, b"'),
    ],
)
def test_two_ways_to_say_it_are_one_command_that_can_be_written(new_game, short, full):
    game = new_game(PARTY, "5e")
    scope = scope_in(game.table.rules, game.state)
    command = parse(short, scope)
    assert command == parse(full, scope)
    assert [parse(written(command, scope, careful), scope) for careful in (False, True)] == [command] * 2


@pytest.mark.parametrize("ruleset", load.SHIPPED)
def test_every_listed_weapon_and_spell_is_written_as_it_is_read(ruleset):
    rules = load.load_shipped(ruleset)
    for is_spell in (False, True):
        for name in arsenal.listed_words(rules, is_spell):
            power = arsenal.from_lists(rules, name, is_spell)
            assert notation.read_power(rules, Power(name=name, is_spell=is_spell), notation.power_words(power)) == power


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        ("+2d6 extra", "2d6"),
        ("1d8 ranged + 1d6 fire", "1d8+1d6 fire"),
        ("3 cold 7", "3 cold + 7"),
        ("1d6 fire + -1d4", "1d6 fire + -1d4"),
        ('2d6 fire damage="1d6 force" roll=none', "2d6 fire + 1d6 force"),
    ],
)
def test_damage_as_a_released_sheet_could_have_it(words, damage):
    assert notation.read_power(load.load_shipped("5e"), Power(name="X"), words).damage == damage


@pytest.mark.parametrize("line", ["weapon Dorn Axe 1d8", "spell Dorn Bless", "pool Dorn Luck 9"])
def test_a_player_is_told_that_only_the_gm_saves_these(new_game, line):
    assert "Only the GM" in new_game(PARTY, "5e").refusal(f"as Dorn {line}")
