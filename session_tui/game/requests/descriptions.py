"""Changes that wait as a proposal, in words."""

from session_tui.game.characters import fields, steps
from session_tui.game.characters.model import Character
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
from session_tui.text import listed, signed


def edit_text(rules: Ruleset, who: Character, edit: SheetEdit) -> str:
    written = fields.fields_of(rules, who)

    def old(key: str) -> object:
        number = steps.number_in(rules, who, key)
        return written.get(key, "none" if number is None else number)

    values = edit.fields | steps.taken(rules, who, edit.steps)
    return ", ".join(f"{key} {old(key)} → {text or 'none'}" for key, text in values.items())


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
        case Threat() if change.passed is not None:
            return f"{name} {'passes' if change.passed else 'fails'} the save against {change.name}"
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
            terms = [tasks.summary(change.task, plan, with_target=True), *partners]
            return f"the task {change.task.title} ({' · '.join(terms)})"
        case NewTask():
            return f"the task {change.task.title} ({check_title(rules, change.task.check)})"


def describe_proposal(state: State, rules: Ruleset, proposal: Proposal, for_gm: bool) -> str:
    """What hangs on a roll that the GM asked for is the GM's secret until it lands."""
    if (proposal.answers and not for_gm) or not proposal.changes:
        text = "that the roll stands"
    else:
        text = listed(describe(state, rules, change, for_gm) for change in proposal.changes)
    grounds = ", ".join(filter(None, [proposal.basis, f"typed {' '.join(proposal.typed)}" if proposal.typed else ""]))
    return f"{text} ({grounds})" if for_gm and grounds else text
