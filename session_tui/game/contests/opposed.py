"""One exchange of opposed rolls, as contests and attacks share it."""

from collections.abc import Mapping, Sequence

from session_tui.game.checks import outcomes
from session_tui.game.deeds.model import Deed, actor, actors
from session_tui.game.plans.plan import Plan, first_wins_tie
from session_tui.game.plans.roll import Roll
from session_tui.game.rolls import narration, rolling
from session_tui.game.transaction import Transaction
from session_tui.rules.model import FAILURE, MISHAP, SUCCESS


def judge(roll: Roll, against: Roll, wins_tie: bool) -> None:
    """Read a roll with the other side's total as its target."""
    margin = roll.total - against.total
    roll.target = against.total
    roll.open_target = not against.plan.who.npc and not against.unseen and not against.secret
    roll.reading = roll.plan.read_margin(margin if margin or wins_tie else -1, roll.total, against.total)


def break_ties(tx: Transaction, first: Roll, second: Roll) -> tuple[Roll, Roll]:
    """The pair that decides the exchange, judged. A tie is rolled again even by one who took 10."""
    wins_tie = first_wins_tie(first.plan, second.plan, first.steady_modifier - second.steady_modifier)
    for _ in range(rolling.MAX_REROLLS):
        if first.total != second.total or wins_tie is not None:
            break
        tx.record(Deed("tied", actor(first.plan.who), (actor(second.plan.who),)))
        narrate_sums(tx, first, second)
        with tx.cup.unforeseen():
            first, second = (rolling.throw(tx, roll.plan, roll.extras) for roll in (first, second))
    judge(first, second, wins_tie is not False)
    judge(second, first, wins_tie is False)
    return first, second


def find_the_best(tx: Transaction, made: Mapping[int, Roll]) -> tuple[int, dict[int, Roll]]:
    """Of any number of rolls, the key of the highest, and all of them judged against their best rival.

    Those who tie at the top roll again, which only settles which of them it is.
    """
    from session_tui.game.plans import races

    def highest(rolls: Mapping[int, Roll]) -> list[int]:
        ranks = {key: races.rank(each.plan, each.total, each.steady_modifier) for key, each in rolls.items()}
        return [key for key in ranks if ranks[key] == max(ranks.values())]

    rolls, top = dict(made), highest(made)
    for _ in range(rolling.MAX_REROLLS):
        if not top[1:]:
            break
        first, *others = actors(rolls[key].plan.who for key in top)
        tx.record(Deed("tied", first, tuple(others)))
        with tx.cup.unforeseen():
            again = {key: rolling.throw(tx, rolls[key].plan) for key in top}
        narrate_sums(tx, *again.values())
        top = highest(again)
    best, rest = rolls[top[0]], [each for key, each in rolls.items() if key != top[0]]
    judge(best, max(rest, key=lambda each: each.total, default=best), wins_tie=True)
    for roll in rest:
        judge(roll, best, wins_tie=False)
    return top[0], rolls


def narrate_sums(tx: Transaction, *rolls: Roll) -> None:
    for roll in rolls if tx.is_logged else ():
        tx.record(Deed("summed", actor(roll.plan.who), name=roll.plan.title, roll=narration.sum_of(roll)), roll.secret)


def narrate_meaning(tx: Transaction, roll: Roll) -> None:
    if meaning := narration.meaning(roll):
        tx.record(Deed("meant", actor(roll.plan.who), verdict=meaning), roll.secret)


def settle_both(tx: Transaction, rolls: Sequence[Roll], is_decisive: bool = True, held: Roll | None = None) -> None:
    """Each side suffers its own mishap in any exchange. All else follows only from the one that decides it.

    A side that only resists needs no words for its plain success or failure. What follows from the roll that is
    `held` is left to the caller.
    """
    resisting = rolls[0] if only_resists(rolls[0].plan, rolls[1].plan) else rolls[1]
    for roll, other in zip(rolls, reversed(rolls), strict=True):
        if roll is resisting and roll.plan.use.one_sided:
            continue
        outcome = roll.reading.outcome if roll.reading else ""
        has_more = outcome not in (SUCCESS, FAILURE) or bool(roll.band and roll.band.then) or roll.plan.successes > 1
        if outcome == MISHAP or (is_decisive and (roll is not resisting or has_more)):
            narrate_meaning(tx, roll)
            if roll is not held:
                outcomes.settle(tx, roll, other.plan.who.id)


def settle_all(tx: Transaction, best: Roll, rest: Sequence[Roll], is_decisive: bool) -> None:
    """As `settle_both`, for three or more. The winner's opponent is whoever came second."""
    second = max(rest, key=lambda each: each.total, default=None)
    for roll, other in [(best, second), *((each, best) for each in rest)]:
        if other and (is_decisive or (roll.reading and roll.reading.outcome == MISHAP)):
            narrate_meaning(tx, roll)
            outcomes.settle(tx, roll, other.plan.who.id)


def only_resists(one: Plan, other: Plan) -> bool:
    """Whether the one is the defending side even if it is named first, since it is a reaction and the other is not."""
    return not one.use.steadying and other.use.steadying
