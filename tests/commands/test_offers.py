"""What can be done with each thing, and the lines that a refusal suggests."""

import random

import pytest

from session_tui.commands.interpreter import Interpreter
from session_tui.commands.offers.listing import command_of, offers
from session_tui.commands.offers.model import Thing
from session_tui.commands.scope import scope_of
from session_tui.errors import Refusal
from session_tui.game.seat import GM
from support.improviser import Improviser

TABLE = """
add Mira level=4 hp=12/20 purse=9gp
add Brann hp=9
npc Goblin x2 +1 hp=7 ac=12
npc Lurker +2 hidden
item Mira Torch x2
item Brann Torch
item Brann "Cursed coin" secret
effect gob1 prone
page Rumours - The gate hums
task Dig Brann str 10 time=1d successes=3
contest Mira str vs gob1 wins=9 title=Wrestling
every 1w pay party -2sp for rent
creature Bogling +2 hp=6
encounter Ambush Bogling x2
ask Mira wis 12
as Mira pay +1gp
"""


@pytest.fixture
def game(new_game):
    return new_game(TABLE, "5e")


def things_in(state):
    yield from (Thing("page", "Rumours"), Thing("creature", "Bogling"), Thing("stash"))
    for sort in ("character", "task", "contest", "request", "routine", "encounter"):
        yield from (Thing(sort, key) for key in getattr(state, f"{sort}s"))
    yield from (Thing("item", item.name, who.id) for who in state.characters.values() for item in who.items)


def labels(game, thing, seat=GM):
    return [offer.label for offer in offers(scope_of(game.table, seat), thing)]


@pytest.mark.parametrize("player", [None, "Mira"])
@pytest.mark.parametrize("scene", ["status", "fight die=20,15,10,5,1"])
def test_every_offer_that_needs_nothing_more_runs_as_data(game, player, scene):
    game.do(scene)
    seat = game.seat(player) if player else GM
    scope, ran, refused = scope_of(game.table, seat), 0, []
    for thing in things_in(game.state):
        for offer in offers(scope, thing):
            if not offer.asks and (command := command_of(offer, scope)):
                try:
                    Interpreter(game.table, seat, lambda sides: 1).run(command)
                    ran += 1
                except Refusal as refusal:
                    refused.append(f"{offer.label}: {refusal}")
    assert not refused
    assert ran > (5 if player else 40)


def test_the_likeliest_deed_comes_first_and_removing_last(game):
    game.do("fight die=20,15,10,5,1")
    offered = labels(game, Thing("character", game.id_of("Goblin 1")))
    assert (offered[0], offered[-1]) == ("Mira attacks Goblin 1", "Remove")
    assert "End prone" in offered


def test_a_player_is_offered_nothing_of_what_is_secret_or_anothers(game):
    mira, brann = game.seat("Mira"), game.id_of("Brann")
    assert labels(game, Thing("character", game.id_of("Lurker")), mira) == []
    assert labels(game, Thing("page", "Rumours"), mira) == labels(game, Thing("creature", "Bogling"), mira) == []
    assert labels(game, Thing("item", "Torch", brann), mira) == []
    assert labels(game, Thing("item", "Cursed coin", brann), game.seat("Brann")) == []


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("roll Rumours", "draw Rumours"),
        ("Mira lights torch", "use Mira torch"),
        ("Brann lights the torches", "use Brann torches"),
        ("Mira searches 10m", "effect Mira searches 10m"),
        ("delete rumours", "remove page Rumours"),
        ("summon 3 boglings", "spawn 3 boglings"),
        ("stealth mira 15", "mira stealth 15"),
        ("gob2 posioned", "gob2 poisoned"),
        ("mira level=5", "set mira level=5"),
        ("murder gob2", "down gob2"),
        ("undo that", "undo"),
        ("gob1 stands", 'clear "Goblin 1" prone'),
        ("stop wrestling", "again wrestling"),
    ],
)
def test_a_refusal_suggests_whole_lines(game, line, first):
    reply = game.send(line)
    assert (reply["ok"], reply["suggestions"][0]) == (False, first)


def test_a_tie_suggests_each_of_its_readings(game):
    reply = game.send("attack Mira gob1 damage=1d6 force")
    assert len(reply["suggestions"]) == 2
    assert all(line in reply["error"] for line in reply["suggestions"])


@pytest.mark.parametrize("ruleset", ["worldgate", "5e"])
def test_every_suggestion_is_accepted_when_it_is_run(new_game, ruleset):
    game, chance, ran = new_game(TABLE, ruleset), random.Random(1), 0
    improviser = Improviser(game, 1)
    strays = ["torch", "rumours", "dig", "wrestling", "bogling", "ambush", "gob1", "mira", "lights", "7", "sneek"]
    for _ in range(250):
        words = improviser.line().split()[: chance.randint(0, 3)] + chance.sample(strays, 2)
        seat = chance.choice([GM, GM, game.seat("Mira")])
        reply = game.table.work_out(seat, " ".join(words))
        for line in getattr(reply, "suggestions", ()):
            ran += 1
            assert getattr(game.table.work_out(seat, line), "ok", True), f"{' '.join(words)} suggests {line}"
    assert ran > 100


@pytest.mark.parametrize(("line", "meant"), [("end turn", "next"), ("end fight", "end")])
def test_a_word_too_many_points_to_the_verb_that_it_belongs_to(game, line, meant):
    game.do("fight")
    reply = game.send(line)
    assert (reply["ok"], reply["suggestions"]) == (False, [meant])
