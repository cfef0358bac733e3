"""Checking features, wherever a ruleset has them."""

from session_tui.rules.formula import OTHER
from session_tui.rules.model import (
    FEATURE_SECTIONS,
    SELF,
    Condition,
    Consequences,
    Feature,
    Moments,
    PoolSize,
    Race,
    Ware,
)
from session_tui.rules.validation.consequences import validate_consequences
from session_tui.rules.validation.expressions import AllowedNames, ExpressionChecker, basic_names, identifier
from session_tui.rules.validation.modifiers import validate_modifier, words_of
from session_tui.rules.yamlfile import Place

HARM = ("damage", "critical", "excess", "was_felled", "stopping")
_HIT = ("critical", "melee")
_REFILLS = ("rest", "day", "fight", "turn")
_NAMED_AT = {
    "harmed": HARM,
    "falls": HARM,
    "acts": ("attack",),
    "attacks": ("hit",),
    "hits": _HIT,
    "is_hit": _HIT,
    "turn_end": ("idle",),
    "ends": ("expired",),
    "recovers": ("was_dying",),
}
_WITH_AN_OPPONENT = ("attacks", "defends", "hits", "is_hit", "gained", "ends", "turn_start", "turn_end", "harmed")
"""In the last five it is whoever gave the effect."""


def validate_list(checker: ExpressionChecker, place: Place, consequences: Consequences, scope: AllowedNames) -> None:
    """Consequences that come of no roll. They can act on `opponent` only where the scope has the other side."""
    validate_consequences(checker, place, consequences, scope)
    for index, consequence in enumerate(consequences):
        if consequence.who != SELF and OTHER not in scope.characters:
            checker.report.add((*place, index, "who"), "Here a consequence can act only on self. Leave “who” out.")


def validate_pool(checker: ExpressionChecker, place: Place, pool: PoolSize, *names: str) -> None:
    checker.formula((*place, "size"), pool.size, basic_names(checker.rules).plus(*names))
    if pool.per:
        checker.report.require_known((*place, "per"), pool.per, [*checker.rules.rests, *_REFILLS], "rest")


def _facing(scope: AllowedNames) -> AllowedNames:
    return scope._replace(characters=frozenset([OTHER]))


def _validate_moments(checker: ExpressionChecker, place: Place, at: Moments, scope: AllowedNames) -> None:
    by_type = [identifier(f"damage.{kind}") for kind in checker.rules.damage.types]
    for field in (each for each in at.__struct_fields__ if getattr(at, each)):
        names = scope.plus(*_NAMED_AT.get(field, ()), *(by_type if field in ("harmed", "falls") else ()))
        if field == "acts":
            names = names.plus(*(identifier(f"action.{kind}") for kind in checker.rules.actions.kinds))
        if field in ("attacks", "defends", "hits", "is_hit"):
            names = names.plus(*(identifier(f"word.{word}") for word in words_of(checker.rules)))
        inner = (*place, field.replace("_", "-"))
        validate_list(checker, inner, getattr(at, field), _facing(names) if field in _WITH_AN_OPPONENT else names)


def _validate_references(checker: ExpressionChecker, place: Place, feature: Feature) -> None:
    rules, require_known = checker.rules, checker.report.require_known
    types = rules.damage.types
    known = {
        "implies": (rules.conditions, "condition"),
        "withstands": (rules.conditions, "condition"),
        "resists": ([*types, "all"], "type of damage"),
        "vulnerable": (types, "type of damage"),
        "immune": ([*types, *rules.conditions, "critical", "healing", "temp-hp"], "type of damage or condition"),
        "absorbs": (types, "type of damage"),
    }
    for field, (among, what) in known.items():
        for index, key in enumerate(getattr(feature, field)):
            require_known((*place, field, index), key, among, what)
    if isinstance(feature, Race) and feature.size:
        require_known((*place, "size"), feature.size, rules.sizes, "size")
    if isinstance(feature, Race) and feature.kind:
        require_known((*place, "kind"), feature.kind, rules.kinds, "kind")


def validate_feature(
    checker: ExpressionChecker, place: Place, feature: Feature, scope: AllowedNames, facts: AllowedNames
) -> None:
    """Consequences can name all of `scope`. Modifiers can name only the `facts`, which depend on no modifier."""
    own = () if place == ("everyone",) else ("value", "slot")
    _validate_references(checker, place, feature)
    for index, modifier in enumerate(feature.modifiers):
        validate_modifier(checker, (*place, "modifiers", index), modifier, _facing(facts.plus(*own, "slot", "trained")))
    for key, pool in feature.pools.items():
        validate_pool(checker, (*place, "pools", key), pool, *own)
    for key, power in feature.powers.items():
        checker.formula((*place, "powers", key, "when"), power.when, facts.plus(*own))
        validate_list(checker, (*place, "powers", key, "then"), power.then, _facing(scope.plus(*own, "spent")))
    if isinstance(feature, Ware):
        validate_list(checker, (*place, "used"), feature.used, scope)
    if isinstance(feature, Condition):
        checker.formula((*place, "spares"), feature.spares, scope)
        if feature.ending_takes:
            checker.report.require_known(
                (*place, "ending-takes"), feature.ending_takes, checker.rules.actions.kinds, "action"
            )
    _validate_moments(checker, (*place, "at"), feature.at, scope.plus(*own))


def validate_features(checker: ExpressionChecker, scope: AllowedNames, facts: AllowedNames) -> None:
    rules = checker.rules
    facts = facts.plus(*(identifier(f"word.{word}") for word in words_of(rules)))
    for section in FEATURE_SECTIONS:
        entries: dict[str, Feature] = getattr(rules, section)
        # The aliases of one that comes as `several` are only names for them, which give way to any other's.
        aliases = {key: () if getattr(each, "several", False) else each.aliases for key, each in entries.items()}
        names = ((name, key) for key, each in entries.items() for name in (key, each.name, *aliases[key]))
        checker.distinct((name, (section, key), f"the {section[:-1]} {key}") for name, key in names)
    for place, feature in rules.features():
        validate_feature(checker, place, feature, scope, facts)
    for field, key, among in (("size", rules.usual_size, rules.sizes), ("kind", rules.usual_kind, rules.kinds)):
        if key:
            checker.report.require_known((f"usual-{field}",), key, among, field)
