"""Checking a modifier: what it is aimed at, its formulas, and that each of its keys can do something there."""

from session_tui.rules.aims import AS_A_CHECK, named_aims
from session_tui.rules.model import Modifier, Ruleset
from session_tui.rules.validation.expressions import AllowedNames, ExpressionChecker, identifier
from session_tui.rules.yamlfile import Place

_FORMULAS = ("when", "implied", "add", "base", "least", "target", "target-times", "time-times")


def words_of(rules: Ruleset) -> set[str]:
    """Every circumstance, speciality and property of a weapon that a check can be made with."""
    skills = (rules.skills | rules.checks).values()
    words = {word for skill in skills for use in (skill, *skill.uses.values()) for word in use.circumstances}
    specialities = (name for skill in skills if skill.specialities for name in skill.specialities.names)
    properties = rules.attack.properties if rules.attack else ()
    return {"melee", "ranged", *rules.circumstances, *words, *specialities, *properties}


def _validate_aim(checker: ExpressionChecker, place: Place, aim: str) -> None:
    """After a skill can come one of its uses, abilities, circumstances or specialities."""
    rules = checker.rules
    key, _, word = aim.removeprefix(AS_A_CHECK).partition(" ")
    if aim in named_aims(rules):
        return
    if (skill := rules.rollable(key)) is None:
        known = [*rules.skills, *rules.checks, *(name for name in named_aims(rules) if name.islower())]
        checker.report.require_known(place, key, known, "skill or check")
    elif word and not (skill.specialities and skill.specialities.own_ranks):
        words = [*skill.uses, *skill.abilities, *rules.circumstances]
        words += [each for use in (skill, *skill.uses.values()) for each in use.circumstances]
        words += skill.specialities.names if skill.specialities else ()
        checker.report.require_known(place, word, words, f"{skill.key} word")


def validate_modifier(checker: ExpressionChecker, place: Place, modifier: Modifier, scope: AllowedNames) -> None:
    for field in _FORMULAS:
        checker.formula((*place, field), getattr(modifier, identifier(field)), scope)
    checker.span((*place, "time"), modifier.time, scope)
    checker.template((*place, "note"), modifier.note, scope)
    checker.template((*place, "forbids"), modifier.forbids, scope)
    if modifier.dice:
        checker.amount((*place, "dice"), modifier.dice, scope)
    for index, aim in enumerate(modifier.to):
        _validate_aim(checker, (*place, "to", index), aim)
    if modifier.deals:
        checker.report.require_known((*place, "deals"), modifier.deals, checker.rules.damage.types, "type of damage")
    if modifier.action:
        checker.report.require_known(
            (*place, "action"), modifier.action, [*checker.rules.actions.kinds, "none"], "action"
        )
    if modifier.word:
        checker.report.require_known((*place, "word"), modifier.word, words_of(checker.rules), "circumstance")
