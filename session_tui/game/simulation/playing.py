"""Playing a fight out once, with the real rules and dice of its own."""

import random

from session_tui.dice.cup import Cup
from session_tui.game.combat import fight, turns
from session_tui.game.simulation import tactics
from session_tui.game.simulation.model import Ending, Lineup
from session_tui.game.transaction import Transaction

MAX_ROUNDS = 50


def play_once(lineup: Lineup, seed: int) -> Ending:
    rules, chance = lineup.rules, random.Random(seed)
    tx = Transaction(lineup.state.draft(), rules, Cup(lambda sides: int(chance.random() * sides) + 1), force=True)
    people = tx.state.characters
    fallen = {who for who in lineup.party if not tactics.is_standing(rules, people[who])}
    if tx.state.turn is None:
        fight.start(tx, [*lineup.party, *lineup.foes])
    first = turns.current(tx.state).round
    while (turn := turns.current(tx.state)).round < first + MAX_ROUNDS:
        tactics.answer_requests(tx)
        tactics.take_turn(tx, lineup, turn.who, chance)
        down = [who for who in lineup.party if not tactics.is_standing(rules, people[who])]
        fallen.update(down)
        is_lost = len(down) == len(lineup.party)
        if is_lost or not any(tactics.is_standing(rules, people[who]) for who in lineup.foes):
            return Ending(not is_lost, turn.round - first + 1, fallen)
        turns.pass_turn(tx)
    return Ending(None, MAX_ROUNDS, fallen)
