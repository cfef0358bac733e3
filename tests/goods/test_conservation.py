"""Seeded runs of dealings, work and upkeep."""

import random
from collections import Counter

import pytest

from session_tui.game.goods.purses import after_paying, worth
from session_tui.game.journal import with_undone
from session_tui.quoting import quoted
from session_tui.rules.load import SHIPPED, load_shipped
from session_tui.rules.spans import DAY
from support.improviser import Improviser
from support.seeds import RUNS

START = "add Ada level=3 hp=10 purse=30gp\nadd Björn level=3 purse=90sp\nnpc Goblin x2 +1\nitem party Herb x9"


def holdings(state):
    held = Counter()
    for who in (*state.characters.values(), state.stash):
        held.update({(who.id, coin): amount for coin, amount in who.purse.items()} | {(who.id, "owes"): who.owes})
        for item in who.items:
            held[who.id, item.name, item.secret] += item.count
    return held


def ledger_moves(game):
    entries = with_undone(game.table.campaign.newest_first())
    return [move for entry, is_undone in entries if not is_undone for move in entry.moves]


def ledger_sum(moves):
    total = Counter()
    for move in moves:
        total.update(
            {(move.who, coin): amount for coin, amount in move.coins.items()} | {(move.who, "owes"): move.owed}
        )
        total[move.who, move.item, move.secret] += move.count
    return total


def wealth(game):
    holders = (*game.state.characters.values(), game.state.stash)
    things = sum(item.count for who in holders for item in who.items)
    return sum(worth(game.table.rules, who.purse) - who.owes for who in holders), things


@pytest.mark.parametrize(("seed", "ruleset"), RUNS)
def test_holdings_always_equal_the_ledgers_sum(new_game, ruleset, seed):
    game = new_game(START, ruleset, seed)
    improviser, accepted = Improviser(game, seed), Counter()
    for step in range(300):
        dealing, other = improviser.dealing(improviser.holder()), improviser.line()
        line = improviser.any(
            dealing, dealing, other, improviser.keeping_house(), improviser.any("undo", "redo", "advance 2d")
        )
        verb, before, seq = line.split()[0], wealth(game), game.table.campaign.head.seq
        accepted[verb] += game.send(line)["ok"]
        assert ledger_sum(ledger_moves(game)) == holdings(game.state), line
        if verb == "give" or line.startswith("split stash"):
            assert wealth(game) == before, line
        if game.table.campaign.head.seq != seq and verb in (
            "advance",
            "travel",
            "give",
            "buy",
            "sell",
            "use",
            "make",
            "pay",
        ):
            # What a command fails to explain is booked as the GM's doing, which would hide a fault here.
            assert all(move.why != "changed by the GM" for move in next(game.table.campaign.newest_first()).moves), line
        if step % 100 == 99:
            game.reopen()
    assert all(accepted[verb] for verb in ("pay", "item", "give", "use", "buy", "sell", "every", "advance", "undo"))
    holders = [*(quoted([who.name]) for who in game.state.characters.values()), "stash"]
    rows = game.do(f"ledger {','.join(holders)}")["ledger"]
    assert (sum(row["worth"] for row in rows), sum(row["count"] for row in rows)) == wealth(game)


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_making_change_neither_makes_nor_loses_money(ruleset):
    rules, chance = load_shipped(ruleset), random.Random(1)
    for _ in range(3000):
        purse, cost = ({coin: chance.choice([0, 0, 1, 3, 25]) for coin in rules.coins} for _ in range(2))
        left, short = after_paying(rules, purse, cost)
        assert worth(rules, left) - short == worth(rules, purse) - worth(rules, cost)
        assert short == max(0, worth(rules, cost) - worth(rules, purse))
        assert min(left.values()) >= 0


WORK = [
    "task Dagger Brann craft item price=20sp materials=2sp x5",
    "task Wall Brann craft 20 time=1d successes=6 with=Teth materials=9gp",
    "task Food Teth survival forage for=6d",
    "task Busking Mira perform earn for=12d",
    "make Teth Salve x4",
    "fill party 20d",
    "task Ritual Guard weave 10 time=5d",
    "task Mend Brann craft repair 15 item=Axe",
    "every 1d pay party -5cp for lodging",
    "every 1d use party Ration",
    "every 8h item stash Herb",
    "every 3d for=2w pay stash -1gp for the porter",
    "every 2d damage Mira 1d2",
    "every 1d draw Weather",
]
HOUSE = """
set party purse=1gp craft=3 hp=40
item stash Ration x40
item Teth Herb x8
item Brann Axe damaged
recipe Salve medicine 12 time=20h needs=Herb:2
page Weather - 1d6 clouds
"""


def advance_to(game, goal):
    while game.state.clock < goal:
        game.do(f"advance {goal - game.state.clock}s")


@pytest.mark.parametrize("seed", range(8))
def test_any_split_of_an_advance_ends_with_the_same_goods_and_books(game, seed):
    choice = random.Random(seed)
    game.do(HOUSE + "\n".join(choice.sample(WORK, 11)))
    start, steps = game.state, len(game.table.campaign.head.undo)
    game.reopen()
    advance_to(game, 21 * DAY)
    at_once, books = game.state, ledger_sum(ledger_moves(game))
    assert holdings(at_once) != holdings(start)

    while len(game.table.campaign.head.undo) > steps:
        game.do("undo")
    assert game.state == start
    game.reopen()
    stops = [choice.randrange(21 * unit) * (DAY // unit) for unit in (1, 1, 1, 1, 24, 24, 24, DAY, DAY)]
    for stop in [*sorted(stops), 21 * DAY]:
        advance_to(game, stop)
    assert game.state == at_once
    assert ledger_sum(ledger_moves(game)) == books
