"""Bringing about what a roll or a player calls for. From a player it is a proposal until the GM accepts it."""

from collections.abc import Sequence

from session_tui.errors import Refusal
from session_tui.game.characters import counts, effects, fields, health, limits
from session_tui.game.characters.model import Character
from session_tui.game.checks import repeats
from session_tui.game.checks.model import Check
from session_tui.game.checks.skills import check_title, is_in_rules
from session_tui.game.downtime import tasks
from session_tui.game.goods import dealing, items, money
from session_tui.game.goods.model import STASH
from session_tui.game.goods.purses import coins_text
from session_tui.game.harm import resistance
from session_tui.game.powers import pools
from session_tui.game.requests import hits
from session_tui.game.requests.model import (
    AnyChange,
    AnyRequest,
    Deal,
    Death,
    FreshStart,
    HitPoints,
    HitRequest,
    Lessening,
    NewEffect,
    NewTask,
    NewWound,
    Payment,
    PoolChange,
    Proposal,
    SheetEdit,
    Stabilizing,
    TemporaryPoints,
    Threat,
    Treatment,
)
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import short_span
from session_tui.text import listed, signed

MAX_REQUESTS_EACH = 20


def has_room(tx: Transaction, who: str, secret: bool = False) -> bool:
    """Secret requests are counted apart, so that the limit tells a player nothing."""
    waiting = (each for each in tx.state.requests.values() if each.who == who and not isinstance(each, HitRequest))
    return sum(each.secret == secret for each in waiting) < MAX_REQUESTS_EACH


def require_room(tx: Transaction, who: str, secret: bool = False) -> None:
    if not has_room(tx, who, secret):
        raise Refusal(f"{MAX_REQUESTS_EACH} requests already wait for {tx.character(who).name}.")


def _harm(tx: Transaction, harm: HitPoints) -> None:
    who = tx.character(harm.who)
    left = resistance.resisted(tx.rules, who, harm)
    if left.amount:
        health.change_hit_points(tx, who.id, -left.amount, harm.critical)
    else:
        tx.announce(f"{who.name} takes no damage", who)
    if left.reasons:
        text = "; ".join(left.reasons)
        tx.announce(text, who, shared="" if who.npc or harm.unseen else text, tone="detail")


def add_request(tx: Transaction, request: AnyRequest) -> None:
    require_room(tx, request.who, request.secret)
    tx.state.requests[request.id] = request


def _edit_text(rules: Ruleset, who: Character, edit: SheetEdit) -> str:
    written = fields.fields_of(rules, who)

    def old(key: str) -> object:
        number = counts.number_in(rules, who, key)
        return written.get(key, "none" if number is None else number)

    return ", ".join(f"{key} {old(key)} → {text or 'none'}" for key, text in edit.fields.items())


def _edit(tx: Transaction, edit: SheetEdit) -> None:
    before = tx.character(edit.who)
    after = fields.with_fields(tx.rules, before, edit.fields.items(), tx.roller("hit points"))
    limits.vet(tx, after, before)
    tx.announce(f"{before.name}: {_edit_text(tx.rules, before, edit)}", tx.update(after))


def apply(tx: Transaction, change: AnyChange) -> None:
    if change.who not in tx.state.characters and change.who != STASH:
        return
    match change:
        case Payment():
            money.pay(tx, change.who, {change.coin: change.amount}, change.why)
        case Deal() if change.coins is None:
            dealing.gain(tx, change.who, change.item)
        case Deal():
            dealing.trade(tx, change.who, change.item, change.coins or {}, change.sells)
        case NewEffect():
            effects.give(tx, change.who, change.effect, change.seconds)
        case HitPoints() if tx.character(change.who).hp is None:
            tx.warn(health.without_hit_points(tx.rules, tx.character(change.who), change.amount))
            if change.amount < 0:
                hits.add(tx, change.who)
        case HitPoints() if change.parts:
            _harm(tx, change)
        case Lessening():
            effects.lessen(tx, change.who, change.name, change.by)
        case PoolChange():
            if pool := pools.named(tx.rules, tx.character(change.who), change.name):
                pools.change(tx, change.who, pool, change.amount)
        case SheetEdit():
            _edit(tx, change)
        case TemporaryPoints():
            health.set_temporary(tx, change.who, change.amount)
        case Death():
            health.kill(tx, change.who)
        case Threat():
            tx.pending.append(change)
        case HitPoints():
            health.change_hit_points(tx, change.who, change.amount)
        case Stabilizing():
            health.stabilize(tx, change.who)
        case FreshStart():
            tx.update(repeats.forgotten(tx.character(change.who), change.counter))
        case Treatment():
            health.treat(tx, change.who, change.margin, change.kind)
        case NewWound() if change.dr is None and health.focus_at_risk(tx.state, tx.rules, change.who):
            hits.add(tx, change.who, wound=change.kind)
            tx.alert(f"{tx.character(change.who).name}'s {change.kind} wound waits for its damage rating.")
        case NewWound():
            health.inflict(tx, change)
        case NewTask():
            tasks.start(tx, change.task)


def describe(state: State, rules: Ruleset, change: AnyChange, for_gm: bool = False) -> str:
    name = state.characters[change.who].name if change.who in state.characters else "someone"
    match change:
        case Payment():
            what = f"{name} {'gets' if change.amount > 0 else 'pays'} {abs(change.amount):,} {change.coin}"
            return f"{what} for {change.why}" if change.why else what
        case Deal():
            how = "gets" if change.coins is None else "sells" if change.sells else "buys"
            cost = "" if change.coins is None else f" for {coins_text(rules, change.coins)}"
            return f"{name} {how} {items.described(rules, change.item)}{cost}"
        case NewEffect():
            return f"{name} gains {change.effect.name}"
        case HitPoints():
            return f"{signed(change.amount - (0 if for_gm else change.unseen))} hp for {name}"
        case Lessening():
            return f"{name}'s {change.name} {'ends' if change.by is None else f'goes down by {change.by}'}"
        case PoolChange():
            rule = pools.rule_of(rules, change.name)
            amount = -change.amount if rule and rule.tally else change.amount
            return f"{signed(amount)} {rule.name if rule else change.name} for {name}"
        case SheetEdit():
            return f"{name}'s {_edit_text(rules, state.characters[change.who], change)}"
        case TemporaryPoints():
            return f"{change.amount} temporary hp for {name}"
        case Death():
            return f"{name} dies"
        case Threat():
            what = listed(describe(state, rules, each, for_gm) for each in change.lands)
            return f"{name} saves against {change.name}" + (f" (or {what})" if what else "")
        case Stabilizing():
            return f"{name} is stabilized"
        case FreshStart():
            return f"{name}'s count of tries starts over"
        case Treatment():
            return f"{name}'s wound is treated"
        case NewWound():
            return f"{name} takes a {change.kind} wound"
        case NewTask() if for_gm and is_in_rules(rules, change.task.check):
            plan = tasks.plan_task(state, rules, change.task)
            partners = [f"with {state.characters[who].name}" for who in change.task.partners if who in state.characters]
            terms = [tasks.summary(change.task, plan, with_target=True), *partners, *typed_into(plan.check)]
            return f"the task {change.task.title} ({' · '.join(terms)})"
        case NewTask():
            return f"the task {change.task.title} ({check_title(rules, change.task.check)})"


def typed_into(check: Check) -> list[str]:
    """What a player added to a check, as they typed it."""
    words = [*(f"{number:+}" for number in check.modifiers), *check.bonus_dice, *check.words]
    words += [f"{key}={option}" for key, option in check.choices.items()]
    words += [f"{key}={number:g}" for key, number in check.numbers.items()]
    words += [f"{key}={price.amount:g}{price.coin}" for key, price in check.prices.items()]
    words += ["adv" if check.advantage > 0 else "dis"] if check.advantage else []
    words += [f"take{check.take}"] if check.take else []
    words += [f"target {check.target}"] if check.open_target else []
    words += [f"time={short_span(check.time)}"] if check.time else []
    return [f"typed {' '.join(words)}"] if words else []


def _basis(tx: Transaction) -> str:
    roll = next((each for each in reversed(tx.rolls) if each.plan.who.id == tx.seat.character), None)
    if roll is None:
        return ""
    return ", ".join([f"{roll.plan.title}: {roll.thrown.told()}, total {roll.total}", *typed_into(roll.plan.check)])


def describe_proposal(state: State, rules: Ruleset, proposal: Proposal, for_gm: bool) -> str:
    text = listed(describe(state, rules, change, for_gm) for change in proposal.changes)
    return f"{text} ({proposal.basis})" if for_gm and proposal.basis else text


def bring_about(tx: Transaction, changes: Sequence[AnyChange], sanctioned: bool = False) -> None:
    """`sanctioned` changes come from a roll that the GM called for.

    A proposal that comes of a roll is never refused for lack of room, which would tell how the roll went.
    """
    if tx.seat.is_gm or sanctioned:
        for change in changes:
            apply(tx, change)
    elif changes:
        proposer = tx.character(tx.seat.character)
        if not tx.rolls:
            require_room(tx, proposer.id, tx.secret)
        proposal = Proposal(
            who=proposer.id, changes=tuple(changes), basis=_basis(tx), secret=tx.secret, **tx.identity()
        )
        tx.state.requests[proposal.id] = proposal
        full, known = (describe_proposal(tx.state, tx.rules, proposal, for_gm) for for_gm in (True, False))
        shared = f"{proposer.name} proposes to the GM: {known}"
        tx.announce(f"{proposer.name} proposes: {full}", proposer, shared=shared, tone="note")
