"""Lines become commands, and commands lines, with no campaign on disk."""

import pytest

from session_tui.commands.parser import LineReader, parse
from session_tui.commands.scope import scope_in
from session_tui.commands.verbs.characters.effects import GiveNamedEffect
from session_tui.commands.verbs.rolling.checks import MakeCheck
from session_tui.errors import Incomplete, Refusal
from session_tui.game.model.characters import Character
from session_tui.game.seat import GM, Seat
from session_tui.game.state import State
from session_tui.grammar.words import MAX_LINE
from session_tui.rules.load import load_shipped

NAMES = ("Mira", "Sister Oda", "Wolf", "Wolf 2", "Goblin 1", "Goblin 2", "Endra")


def scope(ruleset="worldgate", seat=GM):
    people = {name: Character(id=name, name=name, npc=name[0] in "WG", hp=9, max_hp=9) for name in NAMES}
    return scope_in(load_shipped(ruleset), State(ruleset=ruleset, characters=people), seat)


def test_a_line_becomes_typed_values_with_ids():
    command = parse("oda, gob* prone for 3 rounds -2 on = sneak secret", scope())
    assert isinstance(command, GiveNamedEffect)
    assert (command.who, command.name, command.secret) == (("Sister Oda", "Goblin 1", "Goblin 2"), "prone", True)
    assert (command.terms.time, command.terms.bonus.modifier, command.terms.bonus.on) == ("3rounds", -2, ("sneak",))


@pytest.mark.parametrize(
    ("loose", "exact"),
    [
        ("mira steal", "check Mira sleight-of-hand steal"),
        ("mira steal", "check Mira sleight-of-hand steal"),
        ("hp wolf 2 -4", 'hp "Wolf 2" -4'),
        ("gob 2 -4", 'hp "Goblin 2" -4'),
        ("mira craft price=20 sp", "check Mira craft item price=20sp"),
        ("mira attacks at wolf", "attack Mira Wolf"),
    ],
)
def test_the_best_reading_of_the_whole_line_is_taken(loose, exact):
    assert parse(loose, scope()) == parse(exact, scope())


def test_a_player_can_leave_out_their_name():
    command = parse("sneak 15", scope(seat=Seat("player", "Mira")))
    assert (type(command), command.who) == (MakeCheck, ("Mira",))


def test_a_whole_verb_is_not_short_for_a_name():
    with pytest.raises(Refusal):
        parse("end -3", scope())
    assert parse("endr -3", scope()).who == ("Endra",)


@pytest.mark.parametrize(
    ("ruleset", "line"),
    [
        ("5e", "attack Mira Wolf damage=1d6 force"),
        ("worldgate", "oda persuade vs gob1 advantageous"),
    ],
)
def test_a_tie_is_refused_with_both_readings(ruleset, line):
    with pytest.raises(Incomplete) as tie:
        parse(line, scope(ruleset))
    assert len(set(tie.value.lines)) == 2
    assert all(reading in str(tie.value) for reading in tie.value.lines)


@pytest.mark.parametrize("filler", ["at", "on", "to", "against"])
@pytest.mark.parametrize("line", ["attack Mira {} Wolf", "Mira medicine treat {} Wolf", "give Mira {} Wolf 1gp"])
def test_a_filler_goes_with_every_target(filler, line):
    assert parse(line.format(filler), scope()) == parse(line.format(""), scope())


@pytest.mark.parametrize("line", ["advance {} 3d", "effect Mira slow {} 3d", "travel {} 3d", "downtime party {} 3d"])
def test_a_filler_goes_with_every_time(line):
    assert parse(line.format("for"), scope()) == parse(line.format(""), scope())


def test_a_refusal_says_what_was_understood_and_what_could_follow():
    reader = LineReader("mira athletics 12ft", scope())
    with pytest.raises(Refusal, match=r"after “mira athletics”\. Next could come a TN, a modifier"):
        reader.command()
    assert reader.understood == 2


@pytest.mark.parametrize("word", ["w,", "1d6 ", "+1 ", "a ", "(", '"', "x=", "2 a, ", "wolf 2 ", "force "])
@pytest.mark.parametrize("start", ["", "hp ", "mira sneak ", "loot ", "attack ", "weapon Mira ", "encounter A "])
def test_a_long_line_of_anything_comes_to_an_end(capped, start, word):
    try:
        parse((start + word * MAX_LINE)[:MAX_LINE], scope())
    except Refusal as refusal:
        assert len(str(refusal)) < 2 * MAX_LINE
