"""Playing a fight out once, with the real rules and dice of its own."""

import random
from functools import partial

from session_tui.game.combat import fight, turns
from session_tui.game.simulation import tactics, tally
from session_tui.game.simulation.model import Ending, FightOdds, Lineup
from session_tui.game.simulation.study import Study, seeded_cup
from session_tui.game.transaction import Rehearsed, Transaction

MAX_ROUNDS = 50


def play_once(lineup: Lineup, seed: int, rehearsed: Rehearsed | None = None) -> Ending:
    """Trials that are given one `rehearsed` share their plans."""
    rules, chance = lineup.rules, random.Random(seed)
    tx = Transaction(
        lineup.state.draft(), rules, seeded_cup(chance), force=True, rehearsed={} if rehearsed is None else rehearsed
    )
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
        turns.pass_turn(tx, with_offers=False)  # What could be done then is played in its user's own turn.
    return Ending(None, MAX_ROUNDS, fallen)


def study(lineup: Lineup) -> Study[Ending, FightOdds]:
    play = partial(play_once, lineup, rehearsed={})
    return Study("The fight", play if lineup.has_attacks else None, partial(tally.figure, lineup))
