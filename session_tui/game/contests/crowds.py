"""Contests with several on a side: one total is the target that each of the others must meet."""

from collections.abc import Sequence

from session_tui.game.checks import checking, effort, outcomes
from session_tui.game.contests import exchanges, opposed
from session_tui.game.deeds.model import Deed, Judgement, actor, actors
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.plans.plan import Plan
from session_tui.game.plans.roll import Roll
from session_tui.game.rolls import narration
from session_tui.game.transaction import Transaction
from session_tui.rules.model import OPPONENT
from session_tui.structs import replace
from session_tui.text import listed


def _against_several(tx: Transaction, one: Plan, many: Sequence[Plan]) -> None:
    """One against many. If players see only one of the many, they are told of a plain contest between two."""
    seen = [plan for plan in many if not plan.is_secret]
    if len(seen) == 1:
        exchanges.start(tx, exchanges.drafted(tx, [one, seen[0]]))
        roll = next(
            (each for each in reversed(tx.rolls) if each.plan.who.id == one.who.id and each.plan.is_opposed), None
        )
        if roll and many[1:]:
            tx.winner = None if tx.winner == one.who.name else tx.winner
            with tx.secretly(True):
                _roll_against_total(tx, roll, [plan for plan in many if plan.is_secret], is_settled=True)
        return
    if tx.previewing:
        tx.forecasts.append(f"{narration.plan_text(one)}  vs {listed(plan.who.name for plan in many)}")
    with tx.secretly(one.is_secret or not seen):
        checking.begin(tx, one)
        if roll := checking.roll_preludes_aloud(tx, one):
            narration.narrate(tx, roll)
            _roll_against_total(tx, roll, many)
            effort.follow_through(tx, roll)


def set_against_the_helpless(tx: Transaction, one: Plan, helpless: Sequence[CharacterId]) -> None:
    """With nobody to resist it, any total succeeds."""
    if tx.previewing:
        tx.forecasts.append(f"{narration.plan_text(one)}  unopposed")
    with tx.secretly(one.is_secret or all(tx.character(who).unseen for who in helpless)):
        checking.begin(tx, one)
        if roll := checking.roll_preludes_aloud(tx, one):
            roll.reading = one.read_margin(0, roll.total, roll.total)
            narration.narrate(tx, roll)
            for who in helpless:
                with tx.secretly(tx.character(who).unseen):
                    outcomes.settle(tx, roll, who)
            effort.follow_through(tx, roll)


def _roll_against_total(tx: Transaction, roll: Roll, many: Sequence[Plan], is_settled: bool = False) -> None:
    """Each of the many rolls against one total. With `is_settled`, its maker has already had their consequences."""
    one = roll.plan.who
    answers = [answer for plan in many if (answer := checking.roll_preludes_aloud(tx, plan))]
    for answer in answers:
        opposed.judge(answer, roll, wins_tie=not answer.plan.loses_ties)
    for answer in sorted(answers, key=lambda answer: -answer.total):
        with tx.secretly(True):
            narration.narrate(tx, answer)
    _share_answers(tx, answers)
    met = actors(answer.plan.who for answer in answers if answer.success)
    tx.record(Deed("matched", actor(one), met, amount=roll.total))
    if not met and (tx.seat.is_gm or not tx.secret):
        tx.winner = tx.winner or one.name
    for answer in answers:
        if not answer.plan.use.one_sided:
            outcomes.settle(tx, answer, one.id)
        effort.follow_through(tx, answer)
    seen = [answer for answer in answers if not answer.secret] or answers
    hardest = None if is_settled else max(seen, key=lambda answer: answer.total, default=None)
    _settle_against_each(tx, roll, answers, hardest)


def _settle_against_each(tx: Transaction, roll: Roll, answers: Sequence[Roll], hardest: Roll | None) -> None:
    """What the one roll means, and does, to each of the many. Its maker's own fate goes by the hardest of them."""
    told: dict[Judgement | None, list[Character]] = {}
    for answer in answers:
        against = replace(roll)
        opposed.judge(against, answer, wins_tie=answer.plan.loses_ties)
        told.setdefault(narration.meaning(against), []).append(answer.plan.who)
        then = [
            each for each in (against.band.then if against.band else ()) if each.who == OPPONENT or answer is hardest
        ]
        with tx.secretly(answer.secret):
            outcomes.carry_out(tx, against.plan, then, against.scope, answer.plan.who.id)
    for meaning, people in told.items():
        if meaning:
            tx.record(Deed("meant", actor(roll.plan.who), actors(people), verdict=meaning))


def _share_answers(tx: Transaction, answers: Sequence[Roll]) -> None:
    """Players read successes first and no finer order, since ranking NPCs by total would give their numbers away."""
    first = len(tx.deeds)
    for answer in sorted(answers, key=lambda answer: not answer.success):
        narration.narrate(tx, answer)
    tx.deeds[first:] = [replace(deed, players_only=True) for deed in tx.deeds[first:] if not deed.secret]


def _band_against_band(tx: Transaction, band: Sequence[Plan], many: Sequence[Plan]) -> None:
    """Everyone rolls once. The band is only as good as its worst total, which each of the others must meet."""
    if tx.previewing:
        names = [listed(plan.who.name for plan in side) for side in (band, many)]
        tx.forecasts.append(f"{names[0]} · {band[0].title}, by their worst roll, vs {names[1]} · {many[0].title}")
    with tx.secretly(all(plan.is_secret for plan in band) or all(plan.is_secret for plan in many)):
        rolls = []
        for plan in band:
            checking.begin(tx, plan)
            if roll := checking.roll_preludes_aloud(tx, plan):
                narration.narrate(tx, roll)
                rolls.append(roll)
        if not rolls:
            return
        worst, first = min(rolls, key=lambda roll: roll.total), len(tx.rolls)
        with tx.secretly(worst.secret):
            _roll_against_total(tx, worst, many)
        answers = [roll for roll in tx.rolls[first:] if roll.plan.is_opposed]
        for roll in rolls:
            effort.follow_through(tx, roll)
            beaten_by = [each.plan.who for each in answers if each.total >= roll.total + each.plan.loses_ties]
            if beaten_by and roll is not worst:
                tx.record(
                    Deed("matched", actor(roll.plan.who), actors(beaten_by), amount=roll.total, facts={"too": True})
                )


def set_against(tx: Transaction, band: Sequence[Plan], many: Sequence[Plan]) -> None:
    """One exchange, however many there are on each side."""
    if band[1:]:
        _band_against_band(tx, band, many)
    elif many[1:]:
        _against_several(tx, band[0], many)
    else:
        exchanges.start(tx, exchanges.drafted(tx, [band[0], many[0]]))
