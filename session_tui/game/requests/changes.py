"""Bringing about what a roll or a player calls for. From a player it is a proposal until the GM accepts it."""

from collections.abc import Sequence

from session_tui.errors import Refusal
from session_tui.game.characters import effects, health
from session_tui.game.checks.skills import check_title, is_in_rules
from session_tui.game.downtime import tasks
from session_tui.game.goods.money import pay
from session_tui.game.requests.model import (
    AnyChange,
    AnyRequest,
    FreshStart,
    HitPoints,
    NewEffect,
    NewTask,
    NewWound,
    Payment,
    Proposal,
    Stabilizing,
    Treatment,
)
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.text import listed, signed

MAX_REQUESTS_EACH = 20


def add_request(tx: Transaction, request: AnyRequest) -> None:
    """Secret ones are counted apart, so that the limit tells a player nothing."""
    waiting = [each for each in tx.state.requests.values() if each.who == request.who]
    if sum(each.secret == request.secret for each in waiting) >= MAX_REQUESTS_EACH:
        raise Refusal(f"{MAX_REQUESTS_EACH} requests already wait for {tx.character(request.who).name}.")
    tx.state.requests[request.id] = request


def apply(tx: Transaction, change: AnyChange) -> None:
    if change.who not in tx.state.characters:
        return
    match change:
        case Payment():
            pay(tx, change.who, change.coin, change.amount)
        case NewEffect():
            effects.give(tx, change.who, change.effect, change.seconds)
        case HitPoints() if tx.character(change.who).hp is None:
            tx.warn(f"{tx.character(change.who).name} has no hit points to take {signed(change.amount)}.")
        case HitPoints():
            health.change_hit_points(tx, change.who, change.amount)
        case Stabilizing():
            health.stabilize(tx, change.who)
        case FreshStart():
            repeats = tx.character(change.who).repeats
            tx.update(
                replace(
                    tx.character(change.who),
                    repeats={key: count for key, count in repeats.items() if key != change.counter},
                )
            )
        case Treatment():
            health.treat(tx, change.who, change.margin)
        case NewWound():
            health.inflict(tx, change)
        case NewTask():
            tasks.start(tx, change.task)


def describe(state: State, rules: Ruleset, change: AnyChange, for_gm: bool = False) -> str:
    name = state.characters[change.who].name if change.who in state.characters else "someone"
    match change:
        case Payment():
            return f"{name} gets {change.amount:,} {change.coin}"
        case NewEffect():
            return f"{name} gains {change.effect.name}"
        case HitPoints():
            return f"{signed(change.amount)} hp for {name}"
        case Stabilizing():
            return f"{name} is stabilized"
        case FreshStart():
            return f"{name}'s count of tries starts over"
        case Treatment():
            return f"{name}'s wound is treated"
        case NewWound():
            return f"{name} takes a {change.kind} wound"
        case NewTask() if for_gm and is_in_rules(rules, change.task.check):
            terms = tasks.summary(change.task, tasks.plan_task(state, rules, change.task), with_target=True)
            return f"the task {change.task.title} ({terms})"
        case NewTask():
            return f"the task {change.task.title} ({check_title(rules, change.task.check)})"


def bring_about(tx: Transaction, changes: Sequence[AnyChange], sanctioned: bool = False) -> None:
    """`sanctioned` changes come from a roll that the GM called for."""
    if tx.seat.is_gm or sanctioned:
        for change in changes:
            apply(tx, change)
    elif changes:
        proposer = tx.character(tx.seat.character)
        add_request(tx, Proposal(who=proposer.id, changes=tuple(changes), secret=tx.secret, **tx.identity()))
        full, known = (listed(describe(tx.state, tx.rules, c, gm) for c in changes) for gm in (True, False))
        shared = f"{proposer.name} proposes to the GM: {known}"
        tx.announce(f"{proposer.name} proposes: {full}", proposer, shared=shared, tone="note")
