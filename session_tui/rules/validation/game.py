"""Checking that the parts of a resolved ruleset fit together."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import product

from session_tui.errors import Refusal
from session_tui.names import fold
from session_tui.rules import library, variants
from session_tui.rules.formula import DATE_PARTS, FUNCTIONS, OTHER, Lookup, evaluate, fill
from session_tui.rules.model import NO_ACTION, Formula, Ruleset, Skill, Stat, Time
from session_tui.rules.spans import is_unit
from session_tui.rules.validation.calendar import calendar_faults
from session_tui.rules.validation.classes import validate_classes
from session_tui.rules.validation.expressions import (
    NO_NAMES,
    AllowedNames,
    ClaimedWord,
    ExpressionChecker,
    basic_names,
    identifier,
)
from session_tui.rules.validation.features import validate_features
from session_tui.rules.validation.fighting import validate_fighting
from session_tui.rules.validation.modifiers import validate_modifier, words_of
from session_tui.rules.validation.report import Report, cited
from session_tui.rules.validation.skills import COMMAND_WORDS, validate_skill
from session_tui.rules.yamlfile import Place

MAX_ACTIONS_A_TURN = 12
MAX_TABLES = 50

_STATE = ("level", "penalties", "hp", "dying")
_GENERAL_FIELDS = "name level race armor hp maxhp notes picks gear bonus purse"
_FIELDS = {
    **dict.fromkeys(("penalties", "dying", "ranks", "skill", "word"), "a name in formulas"),
    **dict.fromkeys(_GENERAL_FIELDS.split(), "a field of every sheet"),
}


def _sheet(rules: Ruleset, with_modifiers: bool = True) -> frozenset[str]:
    """What a formula can name of a character. Only that of a check or a consequence can ask what a skill comes to."""
    names = [
        *_STATE,
        "improvised",
        "npc",
        "dead",
        "armor",
        "masterwork",
        "max_hp",
        *rules.abilities.names,
        *rules.stats,
    ]
    names += [f"{key}.*" for key in ("effect", "trait", "value", "dc", "pool", "holds", "wears", "immune", "race")]
    names += ["feature.*", "level.*", "casting"]
    names += (
        [f"kind.{key}" for key in rules.kinds] + [f"size.{key}" for key in rules.sizes] + ["size"] * bool(rules.sizes)
    )
    names += ["nonlethal"] if rules.health.nonlethal else []
    names += [f"score.{key}" for key in rules.abilities.names]
    for key, skill in (rules.skills | rules.checks).items():
        names += [f"ranks.{key}", *([f"skill.{key}"] if with_modifiers else [])]
        if skill.specialities:
            names += [f"ranks.{key}.{name}" for name in skill.specialities.names]
            names += [f"ranks.{key}.*"] if skill.specialities.own_ranks else []
    return frozenset(map(identifier, names))


def _situation(rules: Ruleset) -> list[str]:
    """What a formula can name of the date and of the roll that is being made."""
    names = [f"date.{part}" for part in DATE_PARTS] + [f"uses.{key}" for key in rules.abilities.names] + ["given.*"]
    words = ("melee", "ranged", *(rules.attack.properties if rules.attack else ()))
    return [*names, "moon.*", "weapon.*", *(identifier(f"word.{word}") for word in words)]


def _names(section: str, what: str, entries: Iterable[tuple[str, Skill | Stat]]) -> Iterator[ClaimedWord]:
    for key, entry in entries:
        meaning = f"the {what} {key}"
        yield key, (section, key), meaning
        yield entry.name, (section, key, "name"), meaning
        yield from ((alias, (section, key, "aliases", index), meaning) for index, alias in enumerate(entry.aliases))


def _validate_names(checker: ExpressionChecker) -> None:
    rules = checker.rules
    abilities = [
        (word, ("abilities", "names", key), f"the ability {key}")
        for key, name in rules.abilities.names.items()
        for word in (key, name)
    ]
    tiers = [(key, ("ranks", "tiers", key), f"the tier {key}") for key in rules.ranks.tiers]
    skills = list(_names("skills", "skill", rules.skills.items()))
    checker.distinct([*abilities, *tiers, *_names("stats", "stat", rules.stats.items()), *skills], _FIELDS)
    checker.distinct([*skills, *_names("checks", "check", rules.checks.items())])
    checker.distinct([(rules.name, ("name",), "its name")])
    terms: list[ClaimedWord] = [(rules.target_term, ("target-term",), "the term for a target")]
    if rules.time_classes:
        terms.append((rules.time_classes.term, ("time-classes", "term"), "the term for a time class"))
    checker.distinct(terms)


def _try_out(
    checker: ExpressionChecker, place: Place, work: Callable[[Lookup], object], samples: Iterable[Lookup]
) -> None:
    """What every sheet shows must work out for any character, not only for the one who is rolling."""
    try:
        for sample in samples:
            work(sample)
    except Refusal as refusal:
        checker.report.add(place, f"{refusal} Make it work for every level and ability.")


def _character(level: int, others: int) -> Lookup:
    return lambda name: level if name == "level" else others


def _validate_sheet(checker: ExpressionChecker) -> None:
    rules, abilities = checker.rules, checker.rules.abilities
    if abilities.lowest > abilities.highest:
        checker.report.add(("abilities",), "The lowest ability is above the highest. Swap them.")
    for key in abilities.names:
        if "-" in key:
            checker.report.add(
                ("abilities", "names", key), f"{cited(key)} cannot be an ability's key. Use one short word."
            )
    scope = basic_names(rules)
    characters = [_character(level, bonus) for level, bonus in product((1, 20), (-5, 0, 5))]

    def validate_formula(place: Place, formula: Formula | None, scope: AllowedNames, samples: list[Lookup]) -> None:
        if formula is not None and checker.formula(place, formula, scope):
            _try_out(checker, place, lambda lookup: evaluate(formula, lookup, rules.tables), samples)

    def validate_span(
        place: Place, span: str, scope: AllowedNames, samples: list[Lookup], required: bool = False
    ) -> None:
        if checker.span(place, span, scope, required) and span:
            _try_out(checker, place, lambda lookup: fill(span, lookup, rules.tables), samples)

    scores = [_character(1, score) for score in range(abilities.lowest, abilities.highest + 1)]
    validate_formula(("abilities", "bonus"), abilities.bonus, NO_NAMES.plus("score"), scores)
    for key, stat in rules.stats.items():
        validate_formula(("stats", key, "default"), stat.default, scope, characters)
        if stat.passive and (use := checker.check(("stats", key, "passive"), stat.passive)) and use.stat == key:
            checker.report.add(("stats", key, "passive"), "A stat cannot be the passive score of its own check.")
    for key, given in rules.ranks.gives.items():
        validate_formula(("ranks", "gives", key), given, scope, characters)
    validate_formula(("ranks", "cap"), rules.ranks.cap, scope, characters)
    validate_formula(("ranks", "budget"), rules.ranks.budget, scope, characters)
    for key, cap in rules.ranks.tiers.items():
        validate_formula(("ranks", "tiers", key), cap, scope, characters)
    if rules.ranks.default_tier:
        checker.report.require_known(("ranks", "default-tier"), rules.ranks.default_tier, rules.ranks.tiers, "tier")
    for key, wound in rules.health.wounds.items():
        validate_span(("health", "wounds", key, "heals"), wound.heals, scope.plus("penalty"), characters, required=True)
        validate_span(("health", "wounds", key, "treatment"), wound.treatment, scope.plus("margin"), characters)


def _validate_actions(checker: ExpressionChecker) -> None:
    actions, report = checker.rules.actions, checker.report
    if not actions.kinds or not actions.turns or not all(actions.turns):
        report.add(("actions",), "A turn affords nothing. Give kinds: {full: {seconds: 6}} and turns: [[full]].")
    checker.distinct(
        ((key, ("actions", "kinds", key), f"the action {key}") for key in actions.kinds), {NO_ACTION: "no action"}
    )
    for index, turn in enumerate(actions.turns):
        if len(turn) > MAX_ACTIONS_A_TURN:
            report.add(("actions", "turns", index), f"A turn holds at most {MAX_ACTIONS_A_TURN} actions. Remove some.")
        for kind in turn:
            report.require_known(("actions", "turns", index), kind, actions.kinds, "action")
    usable = {kind for turn in actions.turns for kind in turn}
    for key, action in actions.kinds.items():
        if key not in usable and not action.unlimited and not action.off_turn:
            report.add(
                ("actions", "kinds", key), f"No turn affords {cited(key)}. Add it to turns, or make it unlimited."
            )
    for key, time in (checker.rules.taking.action_times if checker.rules.taking else {}).items():
        place = ("taking", "action-times", key)
        report.require_known(place, key, [*actions.kinds, NO_ACTION], "action")
        checker.span(place, time, NO_NAMES, required=True)


def _validate_time(checker: ExpressionChecker) -> None:
    rules, report, calendar = checker.rules, checker.report, checker.rules.calendar
    for unit in rules.time.units:
        if is_unit(unit, Time()):
            report.add(("time", "units", unit), f"{cited(unit)} is a unit already. Choose another name.")
    if rules.time_classes and not 1 <= len(rules.time_classes.names) <= 10:
        report.add(("time-classes", "names"), "There can be from 1 to 10 time classes. Name each, the shortest first.")
    for place, fault in calendar_faults(calendar):
        report.add(("calendar", *place), fault)


def _validate_goods(checker: ExpressionChecker) -> None:
    rules, report = checker.rules, checker.report
    if rules.library:
        report.require_known(("library",), rules.library, library.names(), "library")
    checker.formula(("trade", "sells-for"), rules.trade.sells_for, NO_NAMES)
    for key in ("forage", "navigate", "watch"):
        if name := getattr(rules.travel, key):
            checker.check(("travel", key), name)
    watch = rules.rollable(rules.travel.watch.partition(" ")[0])
    for index, sense in enumerate(rules.travel.senses):
        report.require_known(("travel", "senses", index), sense, watch.circumstances if watch else (), "circumstance")
    for key, ware in rules.goods.items():
        found = re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]{1,4})? ?([a-z-]+)", ware.price)
        if found:
            report.require_known(("goods", key, "price"), found[1], rules.coins, "coin")
        elif ware.price:
            report.add(("goods", key, "price"), f"{cited(ware.price)} is not a price. Write it like 15gp.")
        if ware.heals:
            checker.amount(("goods", key, "heals"), ware.heals, NO_NAMES)
        if ware.regains:
            checker.amount(("goods", key, "regains"), ware.regains.replace("{", "(("), NO_NAMES)
        is_for_spells = any(each.startswith(variants.SPELL_OF_LEVEL) for each in ware.of)
        if ware.of and not is_for_spells and not any(key == each for each, _ in library.wares(rules)):
            report.add(("goods", key, "of"), "No ware fits this. Name a key, a sort, a property or weapon.")
        for name in ware.casts:
            spells = [*([variants.BASE] if is_for_spells else []), *library.spells(rules.library), *rules.spells.known]
            report.require_known(("goods", key, "casts", name), name, spells, "spell")
        if ware.lasts:
            checker.span(("goods", key, "lasts"), ware.lasts, NO_NAMES)
        if ware.action:
            report.require_known(("goods", key, "action"), ware.action, rules.actions.kinds, "action")
        for index, word in enumerate(ware.properties):
            report.require_known(("goods", key, "properties", index), word, words_of(rules), "property of a weapon")
        for index, name in enumerate(ware.on):
            checker.check(("goods", key, "helps", index), name)
    for key, recipe in rules.recipes.items():
        checker.check(("recipes", key, "task"), recipe.task.partition(" ")[0])


def _validate_tables(checker: ExpressionChecker) -> bool:
    """Whether formulas can be worked out."""
    if len(checker.rules.tables) > MAX_TABLES:
        checker.report.add(("tables",), f"A ruleset can have at most {MAX_TABLES} tables. Remove some.")
        return False
    for key, rows in checker.rules.tables.items():
        if key in FUNCTIONS:
            checker.report.add(("tables", key), f"{cited(key)} is a function already. Choose another name.")
        if not rows:
            checker.report.add(("tables", key), f"{cited(key)} has no rows. Give some, such as {{1: 0, 10: 2}}.")
    return all(checker.rules.tables.values())


def validate_ruleset(rules: Ruleset, report: Report) -> None:
    checker = ExpressionChecker(rules, report)
    if not _validate_tables(checker):
        return
    for part in (
        _validate_names,
        _validate_sheet,
        _validate_actions,
        _validate_time,
        _validate_goods,
        validate_classes,
    ):
        part(checker)
    words: list[ClaimedWord] = [(key, ("abilities", "names", key), "an ability") for key in rules.abilities.names]
    words += [(key, ("circumstances", key), "a circumstance") for key in rules.circumstances]
    targets = [(key, ("difficulties", key), "a target") for key in rules.difficulties]
    checker.distinct([*words, *targets], COMMAND_WORDS)
    taken = {fold(word): meaning for word, _, meaning in (*words, *targets)} | COMMAND_WORDS
    unrolled = AllowedNames(frozenset(_situation(rules)), _sheet(rules))
    general = unrolled.plus("repeats", "speciality", *(identifier(f"word.{key}") for key in rules.circumstances))
    general = general._replace(characters=frozenset([OTHER]))
    validate_fighting(checker, unrolled)
    validate_features(checker, unrolled, unrolled._replace(sheet=_sheet(rules, with_modifiers=False)))
    for key, members in rules.groups.items():
        for index, name in enumerate(members):
            checker.check(("groups", key, index), name)
    for key, modifier in rules.circumstances.items():
        validate_modifier(checker, ("circumstances", key), modifier, general)
    for section, skills in (("skills", rules.skills), ("checks", rules.checks)):
        for key, skill in skills.items():
            validate_skill(checker, (section, key), skill, general, taken)
