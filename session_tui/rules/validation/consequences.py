"""Checking what a ruleset makes happen."""

import re

from session_tui.rules import library, model
from session_tui.rules.formula import OTHER
from session_tui.rules.model import AnyConsequence, Consequences, Ruleset
from session_tui.rules.validation.expressions import AllowedNames, ExpressionChecker
from session_tui.rules.validation.modifiers import validate_modifier
from session_tui.rules.yamlfile import Place
from session_tui.structs import replace


def _pools(rules: Ruleset) -> list[str]:
    book = library.classes(rules) if rules.classes or rules.feats else model.ClassBook()
    listed = replace(rules, classes=book.classes, species=book.species, feats=book.feats)
    return [*rules.pools, *(key for _, feature in listed.features() for key in feature.pools)]


def _validate_effect(checker: ExpressionChecker, place: Place, effect: model.GiveEffect, scope: AllowedNames) -> None:
    checker.distinct([(effect.name, (*place, "name"), "an effect")])
    checker.span((*place, "time"), effect.time, scope)
    checker.formula((*place, "value"), effect.value, scope)
    checker.formula((*place, "restores"), effect.restores, scope)
    if effect.time and effect.until:
        checker.report.add(place, "An effect takes a time or until, not both. Remove one.")
    for index, modifier in enumerate(effect.modifiers):
        validate_modifier(checker, (*place, "modifiers", index), modifier, scope.plus("word.*"))


def _validate(checker: ExpressionChecker, place: Place, consequence: AnyConsequence, scope: AllowedNames) -> None:
    rules, report = checker.rules, checker.report
    inputs = (name.replace("_", "-") for name in sorted(scope.characters - {OTHER}))
    report.require_known((*place, "who"), consequence.who, [model.SELF, model.OPPONENT, *inputs], "character input")
    checker.formula((*place, "when"), consequence.when, scope)
    match consequence:
        case model.Earn():
            report.require_known((*place, "coin"), consequence.coin, rules.coins, "coin")
            if consequence.dice:
                checker.amount((*place, "dice"), consequence.dice, scope)
            elif not scope.has("amount"):
                report.add(place, "There is nothing to earn. Give the use “yields”, or this consequence “dice”.")
        case model.GiveEffect():
            _validate_effect(checker, place, consequence, scope)
        case model.ClearEffect():
            checker.formula((*place, "by"), consequence.by, scope)
            checker.formula((*place, "value"), consequence.value, scope)
            checker.span((*place, "time"), consequence.time, scope)
            if consequence.time and consequence.by is not None:
                report.add(place, "This takes by or a time, not both. Remove one.")
            if not (consequence.name or scope.has("value")):
                report.add(place, "This does not say what to clear. Give its name.")
        case model.ChangeHitPoints():
            checker.amount((*place, "amount"), consequence.amount, scope)
            checker.formula((*place, "least"), consequence.least, scope)
            if consequence.type:
                report.require_known((*place, "type"), consequence.type, rules.damage.types, "type of damage")
        case model.GiveTemporary():
            checker.amount((*place, "amount"), consequence.amount, scope)
        case model.GiveWound():
            report.require_known((*place, "kind"), consequence.kind, rules.health.wounds, "kind of wound")
        case model.ChangePool():
            report.require_known((*place, "name"), consequence.name, _pools(rules), "pool")
            if consequence.dice:
                checker.amount((*place, "dice"), consequence.dice, scope)
            if bool(consequence.dice) == (consequence.amount is not None):
                report.add(place, "This takes either an amount or dice. Give one.")
            elif re.search(r"(?<![\w.])\d+d\d", str(consequence.amount)):
                report.add((*place, "amount"), "An amount is a formula, and cannot hold dice. Give them as “dice”.")
            else:
                checker.formula((*place, "amount"), consequence.amount, scope)
        case model.ChangeItem():
            checker.distinct([(consequence.name, (*place, "name"), "an item")])
            checker.formula((*place, "amount"), consequence.amount, scope)
        case model.GainAction() | model.Forfeit() if consequence.kind or isinstance(consequence, model.GainAction):
            report.require_known((*place, "kind"), consequence.kind, rules.actions.kinds, "kind of action")
        case model.Note():
            checker.template((*place, "text"), consequence.text, scope)
        case model.AskForCheck():
            checker.check((*place, "check"), consequence.check)
        case model.Waste():
            checker.formula((*place, "share"), consequence.share, scope)
        case model.FollowUp():
            checker.secondary_check((*place, "check"), consequence.check)
            checker.formula((*place, "target"), consequence.target, scope)
        case model.RollDice():
            checker.amount((*place, "dice"), consequence.dice, scope)
            checker.template((*place, "text"), consequence.text, scope.plus("rolled"))


def validate_consequences(checker: ExpressionChecker, place: Place, listed: Consequences, scope: AllowedNames) -> None:
    """Report the faults in a list of consequences. Those after a roll can name how it went."""
    for index, consequence in enumerate(listed):
        _validate(checker, (*place, index), consequence, scope)
        if isinstance(consequence, model.FollowUp | model.RollDice):
            scope = scope.plus("passed" if isinstance(consequence, model.FollowUp) else "rolled")
