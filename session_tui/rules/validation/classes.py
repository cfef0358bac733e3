"""Checking what classes, species and feats have beyond their features."""

from session_tui.rules import library
from session_tui.rules.model import Choosing, Feat, Grant
from session_tui.rules.validation.expressions import NO_NAMES, ExpressionChecker, basic_names
from session_tui.rules.yamlfile import Place

_VALUE = NO_NAMES.plus("value")


def _validate_choice(checker: ExpressionChecker, place: Place, choice: Choosing) -> None:
    rules, report, feats = checker.rules, checker.report, library.classes(checker.rules).feats
    checker.formula((*place, "count"), choice.count, _VALUE)
    if not (choice.feats or choice.tier or choice.points):
        report.add(place, "There is nothing to choose. Give feats, tier or points.")
    if choice.tier:
        report.require_known((*place, "tier"), choice.tier, rules.ranks.tiers, "tier")
    groups = sorted({feat.group for feat in feats.values()})
    for field, among, what in (("feats", groups, "group"), ("usual", feats, "feat"), ("among", rules.skills, "skill")):
        for index, key in enumerate(getattr(choice, field)):
            report.require_known((*place, field, index), key, among, what)


def _validate_spells(checker: ExpressionChecker, place: Place, names: tuple[str, ...]) -> None:
    known = [*library.spells(checker.rules.library), *checker.rules.spells.known] if names else []
    for index, name in enumerate(names):
        checker.report.require_known((*place, index), name, known, "listed spell")


def _validate_grant(checker: ExpressionChecker, place: Place, grant: Grant) -> None:
    rules, require_known = checker.rules, checker.report.require_known
    checker.template((*place, "about"), grant.about, basic_names(rules).plus("value"))
    for tier, keys in grant.trains.items():
        require_known((*place, "trains", tier), tier, rules.ranks.gives, "list under ranks.gives")
        for index, key in enumerate(keys):
            require_known((*place, "trains", tier, index), key, [*rules.skills, *rules.checks], "skill or check")
    for level, names in grant.spells.items():
        _validate_spells(checker, (*place, "spells", str(level)), names)
    _validate_spells(checker, (*place, "at-will"), grant.at_will)
    if grant.choose:
        _validate_choice(checker, (*place, "choose"), grant.choose)
    if isinstance(grant, Feat):
        checker.formula((*place, "needs"), grant.needs, basic_names(rules).plus("feature.*"))
        if grant.of:
            require_known((*place, "of"), grant.of, library.classes(rules).classes, "class")


def validate_classes(checker: ExpressionChecker) -> None:
    rules, require_known = checker.rules, checker.report.require_known
    checker.formula(("levels", "hit-points"), rules.levels.hit_points, basic_names(rules))
    for index, key in enumerate(rules.spells.abilities):
        require_known(("spells", "abilities", index), key, rules.abilities.names, "ability")
    for key, rule in rules.classes.items():
        place = ("classes", key)
        checker.formula((*place, "needs"), rule.needs, basic_names(rules))
        checker.formula((*place, "caster-level"), rule.caster_level, _VALUE)
        checker.formula((*place, "highest-spell"), rule.highest_spell, _VALUE)
        _validate_spells(checker, (*place, "spells"), rule.spells)
        if rule.casts:
            require_known((*place, "casts"), rule.casts, rules.abilities.names, "ability")
    for key, species in rules.species.items():
        if species.size:
            require_known(("species", key, "size"), species.size, rules.sizes, "size")
    for path, feature in rules.features():
        if isinstance(feature, Grant):
            _validate_grant(checker, path, feature)
