"""Checking what a ruleset says of attacks, damage, conditions, pools, rests, spells and experience."""

from session_tui.rules.aims import named_aims
from session_tui.rules.model import Condition, Consequences, Influence, Moments
from session_tui.rules.validation.expressions import NO_NAMES, AllowedNames, ExpressionChecker, basic_names
from session_tui.rules.validation.report import cited
from session_tui.rules.validation.shape import is_word, word_advice
from session_tui.rules.validation.skills import validate_consequence
from session_tui.rules.yamlfile import Place

_HARM = ("damage", "critical", "excess", "was_felled")
_REFILLS = ("rest", "day", "fight", "turn")


def _validate_list(checker: ExpressionChecker, place: Place, consequences: Consequences, scope: AllowedNames) -> None:
    for index, consequence in enumerate(consequences):
        validate_consequence(checker, (*place, index), consequence, scope)
        if consequence.who != "self":
            checker.report.add((*place, index, "who"), "Here a consequence can act only on self. Leave “who” out.")


def _validate_moments(checker: ExpressionChecker, place: Place, at: Moments, scope: AllowedNames) -> None:
    for field in at.__struct_fields__:
        names = scope.plus(*_HARM) if field in ("harmed", "falls") else scope
        _validate_list(checker, (*place, field.replace("_", "-")), getattr(at, field), names)


def _validate_influence(checker: ExpressionChecker, place: Place, influence: Influence) -> None:
    rules = checker.rules
    for index, aim in enumerate(influence.to):
        if aim not in named_aims(rules):
            checker.check((*place, "to", index), aim)
    checker.formula((*place, "add"), influence.add, basic_names(rules).plus("value"))
    if influence.dice:
        checker.amount((*place, "dice"), influence.dice, NO_NAMES)
    if sum(map(bool, (influence.add, influence.dice, influence.advantage))) > 1:
        checker.report.add(place, "One modifier takes one of add, dice and advantage. Write another for the rest.")
    if influence.word:
        uses = [use for skill in (rules.skills | rules.checks).values() for use in (skill, *skill.uses.values())]
        words = {"melee", "ranged", *rules.circumstances, *(word for use in uses for word in use.circumstances)}
        checker.report.require_known((*place, "word"), influence.word, words, "circumstance")


def _validate_condition(checker: ExpressionChecker, place: Place, condition: Condition, scope: AllowedNames) -> None:
    rules, report = checker.rules, checker.report
    for index, key in enumerate(condition.implies):
        report.require_known((*place, "implies", index), key, rules.conditions, "condition")
    for kind in condition.resists:
        report.require_known((*place, "resists"), kind, [*rules.damage.types, "all"], "type of damage")
    for index, influence in enumerate(condition.modifiers):
        _validate_influence(checker, (*place, "modifiers", index), influence)
    _validate_moments(checker, (*place, "at"), condition.at, scope.plus("value"))


def _validate_damage(checker: ExpressionChecker) -> None:
    damage, report = checker.rules.damage, checker.report
    for field in ("types", "qualities"):
        for word in getattr(damage, field):
            if not is_word(word) or len(word) < 3 or any(letter.isdigit() for letter in word):
                report.add(("damage", field), f"{cited(word)} could be taken for dice. {word_advice(word)}")
    for kind in damage.physical:
        report.require_known(("damage", "physical"), kind, damage.types, "type of damage")
    checker.formula(("damage", "vulnerable"), damage.vulnerable, NO_NAMES)


def _validate_rolls(checker: ExpressionChecker) -> None:
    rules, report = checker.rules, checker.report
    checker.dice(("initiative", "dice"), rules.initiative.dice)
    if rules.initiative.ability:
        report.require_known(("initiative", "ability"), rules.initiative.ability, rules.abilities.names, "ability")
    if attack := rules.attack:
        checker.check(("attack", "melee"), attack.melee)
        checker.check(("attack", "ranged"), attack.ranged)
        for key, defence in attack.defences.items():
            checker.check(("attack", "defences", key, "check"), defence.check)
        if attack.against:
            report.require_known(("attack", "against"), attack.against, rules.stats, "stat")
        elif not attack.defences:
            report.add(("attack",), "An attack has nothing to beat. Give “against” or “defences”.")
    for field, name in (("steadying", rules.health.steadying), ("keep-focus", rules.health.keep_focus)):
        use = checker.secondary_check(("health", field), name) if name else None
        if use and use.target is None:
            report.add(("health", field), f"{cited(name)} has no target, so nobody could pass it. Give it one.")


def _validate_attacks(checker: ExpressionChecker) -> None:
    attack, report = checker.rules.attack, checker.report
    reactions = [key for key, kind in checker.rules.actions.kinds.items() if kind.off_turn]
    for way, kind in attack.spared_by.items() if attack else ():
        report.require_known(("attack", "spared-by", way), kind, checker.rules.actions.kinds, "action")
    for key in ("reaction", "readied"):
        if attack and getattr(attack, key):
            report.require_known(("attack", key), getattr(attack, key), reactions, "off-turn action")
    if (
        attack
        and attack.critical
        and attack.critical.outcome
        and (use := checker.check(("attack", "melee"), attack.melee))
    ):
        report.require_known(("attack", "critical", "outcome"), attack.critical.outcome, use.outcomes, "outcome")


def validate_fighting(checker: ExpressionChecker, scope: AllowedNames) -> None:
    rules, report = checker.rules, checker.report
    _validate_rolls(checker)
    _validate_damage(checker)
    _validate_attacks(checker)
    for section, conditions in (("conditions", rules.conditions), ("traits", rules.traits)):
        names = ((name, key) for key, each in conditions.items() for name in (key, each.name, *each.aliases))
        checker.distinct((name, (section, key), f"the {section[:-1]} {key}") for name, key in names)
        for key, condition in conditions.items():
            _validate_condition(checker, (section, key), condition, scope)
    for index, key in enumerate(rules.health.felled):
        report.require_known(("health", "felled", index), key, rules.conditions, "condition")
    _validate_moments(checker, ("health", "at"), rules.health.at, scope)
    if concentration := rules.health.concentration:
        checker.secondary_check(("health", "concentration", "check"), concentration.check)
        checker.formula(("health", "concentration", "target"), concentration.target, scope.plus(*_HARM))
    for key, pool in rules.pools.items():
        checker.formula(("pools", key, "size"), pool.size, basic_names(rules))
        if pool.per:
            report.require_known(("pools", key, "per"), pool.per, [*rules.rests, *_REFILLS], "rest")
        _validate_list(checker, ("pools", key, "used"), pool.used, scope)
        _validate_list(checker, ("pools", key, "empty"), pool.empty, scope)
    for key, rest in rules.rests.items():
        checker.span(("rests", key, "time"), rest.time, NO_NAMES, required=True)
        _validate_list(checker, ("rests", key, "then"), rest.then, scope.plus("busy"))
    if rules.spells.word:
        report.require_known(("spells", "word"), rules.spells.word, rules.circumstances, "circumstance")
    for name, table in (rules.experience.budgets if rules.experience else {}).items():
        if not table:
            report.add(("experience", "budgets", name), f"{cited(name)} has no rows. Give some, such as {{1: 50}}.")
