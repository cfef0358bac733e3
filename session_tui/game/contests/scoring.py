"""What comes of an exchange once its rolls are in: who takes it, what is told, and the end of the contest."""

from collections.abc import Mapping, Sequence

from session_tui.game import titles
from session_tui.game.checks import effort
from session_tui.game.contests import opposed, standing
from session_tui.game.deeds.model import Deed, given
from session_tui.game.model.checks import Attempt
from session_tui.game.model.contests import UNROLLED, Contest
from session_tui.game.plans.roll import Roll
from session_tui.game.rolls import narration
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import MISHAP
from session_tui.structs import replace

FINISHED_KEPT = 20


def stop_waiting(state: State, contest: Contest) -> None:
    for request in standing.awaited(state, contest):
        del state.requests[request.id]


def _judged(tx: Transaction, contest: Contest, rolls: Mapping[int, Roll]) -> tuple[int | None, dict[int, Roll]]:
    """Who takes the exchange, and the rolls that count. Of two sides, one that does not roll loses it."""
    if contest.is_a_race:
        return opposed.find_the_best(tx, rolls) if rolls else (None, {})
    if len(rolls) < 2:
        return int(0 not in rolls), {}
    first, second = opposed.break_ties(tx, rolls[0], rolls[1])
    return int(not first.success), {0: first, 1: second}


def _setback(roll: Roll | None) -> str:
    """What a side's outcome means, if the rules would have it end the matter, as an insult ends talks."""
    meaning = narration.meaning(roll) if roll and roll.band and roll.band.stalls and not roll.success else None
    return meaning.text if meaning else ""


def score(tx: Transaction, contest: Contest, made: Mapping[int, Roll]) -> Contest:
    """Finish an exchange, given the roll of each side that made one."""
    state, sides = tx.state, list(contest.sides)
    won, rolls = _judged(tx, contest, made)
    for place, side in enumerate(sides):
        roll = rolls.get(place)
        attempt = roll.attempt(state.clock) if roll else Attempt(state.clock, 0, 0, None, UNROLLED, False)
        history, wins = (*side.history, attempt) if rolls else side.history, side.score + (place == won)
        sides[place] = replace(side, score=wins, history=history, now=None, rolled=None, setback=_setback(roll))
    due = state.clock + contest.every if contest.every else None
    contest = state.contests[contest.id] = replace(contest, sides=tuple(sides), due=due)
    if won is None:
        return contest
    _narrate(tx, contest, won, rolls)
    is_decisive = sides[won].score >= contest.wins
    if contest.is_a_race:
        opposed.settle_all(tx, rolls[won], [roll for place, roll in rolls.items() if place != won], is_decisive)
    elif rolls:
        opposed.settle_both(tx, [rolls[0], rolls[1]], is_decisive)
    for place, roll in rolls.items():
        effort.follow_through(tx, roll, contest.every or 0, len(sides[place].history) - 1)
    if not is_decisive:
        _tell_of_setbacks(tx, contest, [*rolls.values()])
        return contest
    for roll in {each.plan.title: each for each in rolls.values()}.values() if contest.is_a_race else rolls.values():
        narration.narrate_notes(tx, roll)
    return decide(tx, contest, won)


def _tell_of_setbacks(tx: Transaction, contest: Contest, rolls: Sequence[Roll]) -> None:
    for roll in rolls:
        if text := _setback(roll):
            if roll.reading and roll.reading.outcome != MISHAP:  # A mishap has been told.
                opposed.narrate_meaning(tx, roll)
            tx.alert(Deed("set-back", tx.actor(roll.plan.who.id), name=contest.title, ref=contest.id, text=text))


def _narrate(tx: Transaction, contest: Contest, won: int, rolls: Mapping[int, Roll]) -> None:
    winner = contest.sides[won]
    losers = [side for side in contest.sides if side is not winner and not side.gave_in]
    deed = Deed("beat", tx.actor(winner.who), tuple(tx.actor(side.who) for side in losers))
    if rolls and not contest.is_a_race:
        margin, tie = abs(rolls[0].total - rolls[1].total), rolls[0].plan.loses_ties != rolls[1].plan.loses_ties
        deed = replace(deed, amount=margin) if margin else replace(deed, how="tie" if tie else "modifier")
    if contest.wins > 1:
        lost = max(side.score for side in losers)
        facts = given(won=winner.score, lost=lost, needed=contest.wins, exchange=contest.exchanges)
        facts |= given(scores=tuple(str(side.score) for side in losers) if losers[1:] else ())
        deed = replace(deed, name=contest.title, facts=facts)
    tx.record(replace(deed, ref=contest.id))
    opposed.narrate_sums(tx, *rolls.values())


def decide(tx: Transaction, contest: Contest, won: int) -> Contest:
    state = tx.state
    stop_waiting(state, contest)
    sides = [replace(s, name=tx.character(s.who).name, now=None, rolled=None, setback="") for s in contest.sides]
    secret = tx.secret or standing.is_private(state, contest)
    contest = replace(contest, sides=tuple(sides), winner=won, due=None, secret=secret)
    state.contests[contest.id] = contest
    if tx.seat.is_gm or not secret:
        tx.winner = sides[won].name
    if contest.wins > 1 or sides[won].stake:
        tx.record(
            Deed("won", tx.actor(sides[won].who), name=contest.title, ref=contest.id, text=sides[won].stake), secret
        )
    titles.forget_oldest(state.contests, FINISHED_KEPT, sparing=contest.id)
    return contest
