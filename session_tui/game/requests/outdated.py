"""Requests that a change of rules has left with no meaning."""

from session_tui.game.model.changes import AnyChange, Deal, NewTask, NewWound, Payment, SheetEdit, Threat, Withdrawal
from session_tui.game.model.requests import (
    AnyRequest,
    DefenceRequest,
    DieRequest,
    HitRequest,
    JointRequest,
    Proposal,
    ReactionRequest,
    RollRequest,
)
from session_tui.game.requests.asking import drop
from session_tui.game.sheets.field_table import field_for
from session_tui.game.sheets.skills import is_in_rules
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


def drop_broken(tx: Transaction, new: Ruleset) -> None:
    """Settle the requests that cannot be answered under other rules, and say so."""
    for request in list(tx.state.requests.values()):
        if isinstance(request, HitRequest) and request.wound not in new.health.wounds:
            tx.state.requests[request.id] = replace(request, wound="")
        elif request.id in tx.state.requests and not _holds_under(tx.state, new, request):
            drop(tx, replace(request, answers=None) if isinstance(request, Proposal) else request)
            tx.warn(f"A request for {tx.character(request.who).name} made no sense under these rules, and is dropped.")


def _holds_under(state: State, rules: Ruleset, request: AnyRequest) -> bool:
    match request:
        case RollRequest():
            are_known = all(is_in_rules(rules, each) for each in (request.check, *request.instead))
            return are_known and (not request.threat or _can_come_about(rules, request.threat))
        case DefenceRequest():
            can_defend = rules.attack is not None and bool(rules.attack.defences)
            return can_defend and is_in_rules(rules, request.check) and _can_land(rules, request.blow.wound)
        case DieRequest():
            return is_in_rules(rules, state.tasks[request.task].check)
        case JointRequest():
            can_attack = request.blow is None or (rules.attack is not None and _can_land(rules, request.blow.wound))
            return can_attack and all(is_in_rules(rules, check) for check in (request.check, request.opposing) if check)
        case ReactionRequest():
            return all(_can_come_about(rules, change) for change in (request.hit.lands if request.hit else ()))
        case Proposal():
            can_ask_again = request.answers is None or _holds_under(state, rules, request.answers)
            return can_ask_again and all(_can_come_about(rules, change) for change in request.changes)
    return True


def _can_land(rules: Ruleset, wound: str) -> bool:
    return not wound or wound in rules.health.wounds


def _can_come_about(rules: Ruleset, change: AnyChange) -> bool:
    match change:
        case NewTask():
            return is_in_rules(rules, change.task.check)
        case Threat():
            return is_in_rules(rules, change.save) and all(_can_come_about(rules, each) for each in change.lands)
        case NewWound():
            return _can_land(rules, change.kind)
        case SheetEdit():
            return all(field_for(rules, key) for key in change.fields)
        case Deal() | Withdrawal():
            return all(coin in rules.coins for coin in change.coins or ())
        case Payment():
            return change.coin in rules.coins
    return True
