"""Changes that wait as a proposal, in words."""

from session_tui.game.characters import counts, fields
from session_tui.game.characters.model import Character
from session_tui.game.checks.model import Check
from session_tui.game.checks.skills import check_title, is_in_rules
from session_tui.game.downtime import tasks
from session_tui.game.goods import items
from session_tui.game.goods.purses import coins_text
from session_tui.game.powers import pools
from session_tui.game.requests.model import (
    AnyChange,
    Deal,
    Death,
    FreshStart,
    HitPoints,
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
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import short_span
from session_tui.text import listed, signed


def edit_text(rules: Ruleset, who: Character, edit: SheetEdit) -> str:
    written = fields.fields_of(rules, who)

    def old(key: str) -> object:
        number = counts.number_in(rules, who, key)
        return written.get(key, "none" if number is None else number)

    return ", ".join(f"{key} {old(key)} → {text or 'none'}" for key, text in edit.fields.items())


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
            return f"{name}'s {edit_text(rules, state.characters[change.who], change)}"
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


def describe_proposal(state: State, rules: Ruleset, proposal: Proposal, for_gm: bool) -> str:
    text = listed(describe(state, rules, change, for_gm) for change in proposal.changes)
    return f"{text} ({proposal.basis})" if for_gm and proposal.basis else text
