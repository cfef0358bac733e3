"""Checking what a ruleset says of attacks, damage, conditions, pools, rests, spells and experience."""

from session_tui.rules.formula import OTHER
from session_tui.rules.validation.expressions import NO_NAMES, AllowedNames, ExpressionChecker, identifier
from session_tui.rules.validation.features import HARM, validate_list, validate_pool
from session_tui.rules.validation.modifiers import words_of
from session_tui.rules.validation.report import cited
from session_tui.rules.validation.shape import is_word, word_advice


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
        if attack.thrown:
            checker.check(("attack", "thrown"), attack.thrown)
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
    for word in (each for each in attack.properties if not is_word(each)) if attack else ():
        report.add(("attack", "properties"), f"{cited(word)} cannot be typed as one word. {word_advice(word)}")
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


def _validate_provisos(checker: ExpressionChecker, scope: AllowedNames) -> None:
    rules, facing = checker.rules, scope._replace(characters=frozenset([OTHER]))
    for name, proviso in rules.attack.provisos.items() if rules.attack else ():
        place = ("attack", "provisos", name)
        for what, rule in proviso.needs.items():
            words = (identifier(f"word.{word}") for word in words_of(rules))
            checker.formula((*place, "needs", what), rule, scope.plus("spell", "advantage", "beside", *words))
        for key in ("more-when", "save-advantage", "save-fails"):
            checker.formula((*place, key), getattr(proviso, identifier(key)), facing)
        if proviso.more:
            checker.dice((*place, "more"), proviso.more)


def validate_fighting(checker: ExpressionChecker, scope: AllowedNames) -> None:
    rules, report = checker.rules, checker.report
    _validate_rolls(checker)
    _validate_damage(checker)
    _validate_attacks(checker)
    _validate_provisos(checker, scope)
    for key, defence in rules.attack.defences.items() if rules.attack else ():
        checker.formula(("attack", "defences", key, "automatic"), defence.automatic, scope)
    for key, wound in rules.health.wounds.items():
        if wound.word:
            report.require_known(("health", "wounds", key, "word"), wound.word, words_of(rules), "circumstance")
    for index, key in enumerate(rules.health.felled):
        report.require_known(("health", "felled", index), key, rules.conditions, "condition")
    if rule := rules.health.nonlethal:
        checker.formula(("health", "nonlethal", "hourly"), rule.hourly, scope)
        for field, among in (("equal", rules.conditions), ("above", rules.conditions), ("regenerating", rules.traits)):
            if key := getattr(rule, field):
                what = "trait" if among is rules.traits else "condition"
                report.require_known(("health", "nonlethal", field), key, among, what)
    if full := rules.attack and rules.attack.full:
        report.require_known(("attack", "full", "stat"), full.stat, rules.stats, "stat")
        report.require_known(("attack", "full", "action"), full.action, rules.actions.kinds, "action")
    if concentration := rules.health.concentration:
        checker.secondary_check(("health", "concentration", "check"), concentration.check)
        checker.formula(("health", "concentration", "target"), concentration.target, scope.plus(*HARM))
    for key, pool in rules.pools.items():
        validate_pool(checker, ("pools", key), pool)
        checker.formula(("pools", key, "rerolls"), pool.rerolls, scope)
        validate_list(checker, ("pools", key, "used"), pool.used, scope)
        validate_list(checker, ("pools", key, "empty"), pool.empty, scope)
    for key, rest in rules.rests.items():
        checker.span(("rests", key, "time"), rest.time, NO_NAMES, required=True)
        validate_list(checker, ("rests", key, "then"), rest.then, scope.plus("busy"))
    if resistance := rules.spells.resistance:
        report.require_known(("spells", "resistance", "trait"), resistance.trait, rules.traits, "trait")
        report.require_known(("spells", "resistance", "stat"), resistance.stat, rules.stats, "stat")
        if resistance.passed_by:
            report.require_known(
                ("spells", "resistance", "passed-by"), resistance.passed_by, rules.damage.qualities, "quality"
            )
    if rules.spells.task:
        report.require_known(("spells", "task"), rules.spells.task, [*rules.checks, *rules.skills], "check")
    if rules.spells.ritual:
        checker.span(("spells", "ritual"), rules.spells.ritual, NO_NAMES)
        if not rules.spells.task:
            report.add(("spells", "ritual"), "A ritual is cast as a task, so give “task” too.")
    if rules.spells.word:
        report.require_known(("spells", "word"), rules.spells.word, rules.circumstances, "circumstance")
    for name, table in (rules.experience.budgets if rules.experience else {}).items():
        if not table:
            report.add(("experience", "budgets", name), f"{cited(name)} has no rows. Give some, such as {{1: 50}}.")
