"""The table of a sheet's fields, and the words for sheets and health."""

import pytest

from session_tui.commands.parser import line_for, parse
from session_tui.commands.scope import scope_in
from session_tui.game.model.characters import Character
from session_tui.game.sheets.field_table import sheet_fields
from session_tui.rules import load
from session_tui.views.known import known_state

PEOPLE = "add Mira level=3 hp=30 gear=climb\nnpc Goblin x2 +1 hp=27"
FULL_SHEET = (
    'set Mira race=elf str=12 armor=1 ac=12 climb=2 purse=5gp notes=spy weapons="Bow: +5 1d8" pools="Luck: 3" '
    "resists=fire immune=cold vulnerable=acid reduction=5 traits=Brave tactics=flees xp=3100"
)


def test_players_know_a_field_only_if_the_table_shows_it_to_them(new_game):
    game, rules = new_game(f"{PEOPLE}\n{FULL_SHEET}\nadd Wren", "d20-3.5"), load.load_shipped("d20-3.5")
    real, blank = game.character("Mira"), Character(id="", name="")
    known = known_state(game.state, rules, game.seat("Wren")).characters[real.id]
    assert (real.notes, real.tactics, known.notes, known.tactics) == ("spy", "flees", "", "")
    for field in sheet_fields(rules).values():
        assert getattr(known, field.part) == getattr(real if field.seen_by == "players" else blank, field.part)


@pytest.mark.parametrize("key", ["level", "max-hp", "xp", "str", "ac", "attack"])
def test_a_number_is_held_to_the_limits_in_the_table(new_game, key):
    game, field = new_game(PEOPLE, "d20-3.5"), sheet_fields(load.load_shipped("d20-3.5"))[key]
    game.do(f'set Mira {key}="{field.lowest}" force\nset Mira {key}={field.highest} force')
    for number in (field.lowest - 1, field.highest + 1):
        assert f"from {field.lowest:,} to {field.highest:,}" in game.refusal(f'set Mira {key}="{number}" force')


@pytest.mark.parametrize("ruleset", load.SHIPPED)
def test_every_game_counts_experience(new_game, ruleset):
    game = new_game("add Mira\nadd Wren\nxp party 500\nxp party 1,000 shared", ruleset)
    assert [who.xp for who in game.state.characters.values()] == [1000, 1000]


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("Mira takes 10 damage", 20),
        ("mira takes 5", 25),
        ("mira takes 8 fire damage", 26),
        ("mira -8 fire", 26),
        ("mira -8 force", 26),
        ("mira - 8", 22),
        ("damage mira -8", 22),
    ],
)
def test_ways_to_deal_damage(new_game, line, hp):
    assert new_game(f"add Mira hp=30 resists=fire,force\n{line}", "5e").character("Mira").hp == hp


@pytest.mark.parametrize("line", ["Mira takes 10", "mira 7", "hp mira 9 / 12", "rename mira to", "add Kesh Elf"])
def test_a_line_that_could_be_a_slip_changes_nothing(new_game, line):
    new_game(PEOPLE, "d20-3.5").refusal(line)


@pytest.mark.parametrize(
    ("line", "name"),
    [("npc Force Captain +2", "Force Captain"), ("rename mira To Kill", "To Kill"), ("rename mira to Zan", "Zan")],
)
def test_a_word_with_its_capital_is_part_of_a_new_name(new_game, line, name):
    assert name in [who.name for who in new_game(f"{PEOPLE}\n{line}", "d20-3.5").state.characters.values()]


@pytest.mark.parametrize(
    "line",
    [
        FULL_SHEET,
        'set Mira level=+1 attack-=1 ac="-1" race= gear+=climb, swim purse=5 gp 5 sp notes="a ""b"" = c" name=Zan',
        "npc Captain Rusk x2 -1 hp=2d8+2 hidden in=here",
        "add Secret npc",
        "remove fallen",
        "gob* -2d6 + 1",
        "hp Mira temp=1d4+4",
        "damage gob* save=reflex dc=13 half 2d6 fire + 3 force magic",
        "heal Mira +2d4",
        "night rest Mira",
        "xp party shared -20",
    ],
)
def test_a_command_is_read_back_from_its_words(new_game, line):
    scope = scope_in(load.load_shipped("d20-3.5"), new_game(PEOPLE, "d20-3.5").state)
    command = parse(line, scope)
    assert parse(line_for(command, scope), scope) == command


def test_someone_called_fallen_needs_quotes(new_game):
    game = new_game(f"{PEOPLE}\nadd Fallen\nadd Page\ngob1 -30\nremove fallen\nremove page", "d20-3.5")
    assert [who.name for who in game.state.characters.values()] == ["Mira", "Goblin 2", "Fallen"]
    assert "Fallen is removed" in game.text('remove "Fallen"')


@pytest.mark.parametrize("words", ["close combat=2 sleight of hand=1", "close combat 2 sleight of hand 1"])
def test_a_field_of_several_words_needs_no_hyphens(new_game, words):
    game = new_game(f"add Bo level=4 {words}\nadd Al level=4 close-combat=2 sleight-of-hand=1")
    bo, al = game.state.characters.values()
    assert bo.ranks == al.ranks != {}
