"""What the lines for money and things are read as."""

import pytest

from session_tui.commands.parameters.things import MAX_THINGS
from session_tui.commands.parser import line_for, parse
from session_tui.commands.scope import scope_in


@pytest.fixture
def stocked(game):
    game.do('item Mira Torch x5, Dagger, "Letter to Teth"')
    return game


def read(game, line):
    scope = scope_in(game.table.rules, game.state)
    command = parse(line, scope)
    assert parse(line_for(command, scope), scope) == command
    return command


@pytest.mark.parametrize(
    ("line", "plainly"),
    [
        ("mira +20cp", "pay Mira +20cp"),
        ("mira pays 1gp 2 sp for ink", "pay Mira -1gp -2sp for ink"),
        ("mira gets 5 gold", "pay Mira +5gp"),
        ("give Brann 5sp to Mira", "give Brann Mira 5sp"),
        ("mira gives 2 torches to teth", "give Mira Teth Torch x2"),
        ("give mira brann letter to teth", 'give Mira Brann "Letter to Teth"'),
        ("sell mira all torches for 2cp each", "sell Mira Torch all price=2cp"),
        ("item Mira masterwork Axe and 3 Pins, and Ink", "item Mira Axe masterwork, Pins x3, Ink"),
        ("item Mira Axe notes=old, Ink", 'item Mira "Axe" notes="old", "Ink"'),
        ("item Mira Pouch of 20 gold rings", 'item Mira "Pouch of 20 gold rings"'),
        ("item Mira Axe secret, Ink secret", "item secret Mira Axe, Ink"),
        ("loot 2d6 x 10 gp and 2 Opals worth 10 gp each", "loot 2d6*10gp, Opals x2 price=10gp"),
        ("every 1d for 3d pay Mira +1cp", "every 1d for=3d pay Mira +1cp"),
        ("every 1d pay party -1cp for lodging for 3d", "every 1d for=3d pay party -1cp for lodging"),
        ("every 1d item stash Herb secret", "every secret 1d item stash Herb"),
        ("every 1w note Market day secret", 'every secret 1w note "Market day"'),
    ],
)
def test_two_ways_to_say_it_are_one_command(stocked, line, plainly):
    assert read(stocked, line) == read(stocked, plainly)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("mira pay 5gp", "which way"),
        ("mira gets -5gp", "sign"),
        ("give Brann 5sp", "who gets it"),
        ("give Mira Teth sword", "Mira has no “sword”"),
        ("item Mira Bead of force", "quotes"),
        ("item Mira Boots +1 on=sneak, Craft", "belongs to on="),
        ("loot 3 opals (10 gp)", "for one or for all"),
        ("every 1w note The secret meeting", "quotes"),
        ("every 1d damage Mira -2", "minus"),
    ],
)
def test_what_could_be_meant_otherwise_is_refused(stocked, line, said):
    assert said in stocked.refusal(line)


def test_secret_before_a_comma_is_for_that_thing_alone(game):
    assert [thing.secret for thing in read(game, "item Mira Axe secret, Ink").things] == [True, False]
    assert not read(game, "item Mira Axe secret, Ink").secret


def test_the_longest_list_is_read_and_a_longer_one_is_refused(game):
    things = [f"Fine silver ring{'s' * n} x2 price=30sp" for n in range(MAX_THINGS)]
    game.do("loot " + ", ".join(things))
    assert len(game.state.stash.items) == MAX_THINGS
    assert f"at most {MAX_THINGS}" in game.refusal("loot " + ", ".join(["Gem"] * (MAX_THINGS + 1)))


def test_party_in_a_routine_is_whoever_is_in_it_on_the_day(game):
    game.do("every day pay party +1cp\nadd Wren\nadvance 1d")
    assert game.status()["characters"]["Wren"]["worth"] == 1


def test_a_sharer_called_force_needs_quotes(game):
    game.do('add "Force"')
    assert read(game, "split 10gp force").among == ()
    assert read(game, 'split 10gp "Force"').among == (game.id_of("Force"),)
