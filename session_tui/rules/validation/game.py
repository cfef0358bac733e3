"""Checking that the parts of a resolved ruleset fit together."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from session_tui.errors import Refusal
from session_tui.names import fold
from session_tui.rules.formula import FUNCTIONS, Lookup, evaluate, fill
from session_tui.rules.model import NO_ACTION, Formula, Race, Ruleset, Skill, Stat, Time
from session_tui.rules.spans import is_unit
from session_tui.rules.validation.expressions import Scope, Vetter, Word, identifier
from session_tui.rules.validation.report import Report, quoted
from session_tui.rules.validation.skills import COMMAND_WORDS, vet_modifier, vet_skill
from session_tui.rules.yamlfile import Place

MAX_ACTIONS_A_TURN = 12
MAX_DAYS_A_MONTH = 1000
MAX_TABLES = 50

_STATE = ("level", "penalties", "hp", "dying")
_GENERAL_FIELDS = "name level race armor hp maxhp notes picks gear bonus purse"
_FIELDS = {
    **dict.fromkeys(("penalties", "dying", "ranks", "skill", "word"), "a name in formulas"),
    **dict.fromkeys(_GENERAL_FIELDS.split(), "a field of every sheet"),
}
_NOTHING = Scope(frozenset())


def _sheet(rules: Ruleset) -> frozenset[str]:
    names = [*_STATE, *rules.abilities.names, *rules.stats]
    for key, skill in (rules.skills | rules.checks).items():
        names += [f"ranks.{key}", f"skill.{key}"]
        if skill.specialities:
            names += [f"ranks.{key}.{name}" for name in skill.specialities.names]
            names += [f"ranks.{key}.*"] if skill.specialities.own_ranks else []
    return frozenset(map(identifier, names))


def _names(section: str, what: str, entries: Iterable[tuple[str, Skill | Stat | Race]]) -> Iterator[Word]:
    for key, entry in entries:
        meaning = f"the {what} {key}"
        yield key, (section, key), meaning
        yield entry.name, (section, key, "name"), meaning
        yield from ((alias, (section, key, "aliases", index), meaning) for index, alias in enumerate(entry.aliases))


def _vet_names(vet: Vetter) -> None:
    rules = vet.rules
    abilities = [
        (word, ("abilities", "names", key), f"the ability {key}")
        for key, name in rules.abilities.names.items()
        for word in (key, name)
    ]
    tiers = [(key, ("ranks", "tiers", key), f"the tier {key}") for key in rules.ranks.tiers]
    skills = list(_names("skills", "skill", rules.skills.items()))
    vet.distinct([*abilities, *tiers, *_names("stats", "stat", rules.stats.items()), *skills], _FIELDS)
    vet.distinct([*skills, *_names("checks", "check", rules.checks.items())])
    vet.distinct(_names("races", "race", rules.races.items()))
    vet.distinct([(rules.name, ("name",), "its name")])
    terms: list[Word] = [(rules.target_term, ("target-term",), "the term for a target")]
    if rules.time_classes:
        terms.append((rules.time_classes.term, ("time-classes", "term"), "the term for a time class"))
    vet.distinct(terms)


def _try_out(vet: Vetter, place: Place, work: Callable[[Lookup], object], samples: Iterable[Lookup]) -> None:
    """What every sheet shows must work out for any character, not only for the one who is rolling."""
    try:
        for sample in samples:
            work(sample)
    except Refusal as refusal:
        vet.report.add(place, f"{refusal} Make it work for every level and ability.")


def _character(level: int, others: int) -> Lookup:
    return lambda name: level if name == "level" else others


def _vet_sheet(vet: Vetter) -> None:
    rules, abilities = vet.rules, vet.rules.abilities
    if abilities.lowest > abilities.highest:
        vet.report.add(("abilities",), "The lowest ability is above the highest. Swap them.")
    for key in abilities.names:
        if "-" in key:
            vet.report.add(
                ("abilities", "names", key), f"{quoted(key)} cannot be an ability's key. Use one short word."
            )
    scope = Scope(frozenset(("level", *abilities.names)))
    characters = [_character(level, bonus) for level, bonus in product((1, 20), (-5, 0, 5))]

    def vet_formula(place: Place, formula: Formula | None, scope: Scope, samples: list[Lookup]) -> None:
        if formula is not None and vet.formula(place, formula, scope):
            _try_out(vet, place, lambda lookup: evaluate(formula, lookup, rules.tables), samples)

    def vet_span(place: Place, span: str, scope: Scope, samples: list[Lookup]) -> None:
        if span and vet.span(place, span, scope):
            _try_out(vet, place, lambda lookup: fill(span, lookup, rules.tables), samples)

    scores = [_character(1, score) for score in range(abilities.lowest, abilities.highest + 1)]
    vet_formula(("abilities", "bonus"), abilities.bonus, Scope(frozenset({"score"})), scores)
    for key, stat in rules.stats.items():
        vet_formula(("stats", key, "default"), stat.default, scope, characters)
    vet_formula(("ranks", "cap"), rules.ranks.cap, scope, characters)
    vet_formula(("ranks", "budget"), rules.ranks.budget, scope, characters)
    for key, cap in rules.ranks.tiers.items():
        vet_formula(("ranks", "tiers", key), cap, scope, characters)
    if rules.ranks.default_tier:
        vet.report.require_known(("ranks", "default-tier"), rules.ranks.default_tier, rules.ranks.tiers, "tier")
    for key, wound in rules.health.wounds.items():
        vet_span(("health", "wounds", key, "heals"), wound.heals or "none", scope, characters)
        vet_span(("health", "wounds", key, "treatment"), wound.treatment, scope.plus("margin"), characters)


def _vet_races(vet: Vetter) -> None:
    rollable = [*vet.rules.skills, *vet.rules.checks]
    for key, race in vet.rules.races.items():
        for index, modifier in enumerate(race.modifiers):
            place = ("races", key, "modifiers", index)
            skill = vet.rules.rollable(modifier.skill)
            if skill is None:
                vet.report.require_known((*place, "skill"), modifier.skill, rollable, "skill")
            elif modifier.word and not (skill.specialities and skill.specialities.own_ranks):
                words = [*skill.uses, *(word for use in (skill, *skill.uses.values()) for word in use.circumstances)]
                words += [*vet.rules.circumstances, *(skill.specialities.names if skill.specialities else ())]
                vet.report.require_known((*place, "word"), modifier.word, words, f"{skill.key} word")


def _vet_actions(vet: Vetter) -> None:
    actions, report = vet.rules.actions, vet.report
    if not actions.kinds or not actions.turns or not all(actions.turns):
        report.add(("actions",), "A turn affords nothing. Give kinds: {full: {seconds: 6}} and turns: [[full]].")
    vet.distinct(
        ((key, ("actions", "kinds", key), f"the action {key}") for key in actions.kinds), {NO_ACTION: "no action"}
    )
    for index, turn in enumerate(actions.turns):
        if len(turn) > MAX_ACTIONS_A_TURN:
            report.add(("actions", "turns", index), f"A turn holds at most {MAX_ACTIONS_A_TURN} actions. Remove some.")
        for kind in turn:
            report.require_known(("actions", "turns", index), kind, actions.kinds, "action")
    usable = {kind for turn in actions.turns for kind in turn}
    for key, action in actions.kinds.items():
        if key not in usable and not action.unlimited:
            report.add(
                ("actions", "kinds", key), f"No turn affords {quoted(key)}. Add it to turns, or make it unlimited."
            )
    for key, time in (vet.rules.taking.action_times if vet.rules.taking else {}).items():
        place = ("taking", "action-times", key)
        report.require_known(place, key, [*actions.kinds, NO_ACTION], "action")
        vet.span(place, time or "none", _NOTHING)


def _vet_fights(vet: Vetter) -> None:
    rules, report = vet.rules, vet.report
    vet.dice(("initiative", "dice"), rules.initiative.dice)
    if rules.initiative.ability:
        report.require_known(("initiative", "ability"), rules.initiative.ability, rules.abilities.names, "ability")
    if attack := rules.attack:
        vet.check(("attack", "melee"), attack.melee)
        vet.check(("attack", "ranged"), attack.ranged)
        for key, defence in attack.defences.items():
            vet.check(("attack", "defences", key, "check"), defence.check)
        if attack.against:
            report.require_known(("attack", "against"), attack.against, rules.stats, "stat")
        elif not attack.defences:
            report.add(("attack",), "An attack has nothing to beat. Give “against” or “defences”.")
    for field, name in (("steadying", rules.health.steadying), ("keep-focus", rules.health.keep_focus)):
        use = vet.attendant(("health", field), name) if name else None
        if use and use.target is None:
            report.add(("health", field), f"{quoted(name)} has no target, so nobody could pass it. Give it one.")


def _vet_time(vet: Vetter) -> None:
    rules, report, calendar = vet.rules, vet.report, vet.rules.calendar
    for unit in rules.time.units:
        if is_unit(unit, Time()):
            report.add(("time", "units", unit), f"{quoted(unit)} is a unit already. Choose another name.")
    if rules.time_classes and not 1 <= len(rules.time_classes.names) <= 10:
        report.add(("time-classes", "names"), "There can be from 1 to 10 time classes. Name each, the shortest first.")
    for month, days in calendar.months.items():
        if not 1 <= days <= MAX_DAYS_A_MONTH:
            report.add(
                ("calendar", "months", month), f"A month cannot have {days} days. Give 1 to {MAX_DAYS_A_MONTH:,}."
            )
    if calendar.month:
        report.require_known(("calendar", "month"), calendar.month, calendar.months, "month")
    if calendar.weekday:
        report.require_known(("calendar", "weekday"), calendar.weekday, calendar.weekdays, "weekday")
    last = calendar.months.get(calendar.month or next(iter(calendar.months), ""), calendar.day)
    if not 1 <= calendar.day <= max(last, 1):
        report.add(("calendar", "day"), f"There is no day {calendar.day} to begin on. Count from 1, within the month.")


def _vet_tables(vet: Vetter) -> bool:
    """Whether formulas can be worked out."""
    if len(vet.rules.tables) > MAX_TABLES:
        vet.report.add(("tables",), f"A ruleset can have at most {MAX_TABLES} tables. Remove some.")
        return False
    for key, rows in vet.rules.tables.items():
        if key in FUNCTIONS:
            vet.report.add(("tables", key), f"{quoted(key)} is a function already. Choose another name.")
        if not rows:
            vet.report.add(("tables", key), f"{quoted(key)} has no rows. Give some, such as {{1: 0, 10: 2}}.")
    return all(vet.rules.tables.values())


def vet_ruleset(rules: Ruleset, report: Report) -> None:
    vet = Vetter(rules, report)
    if not _vet_tables(vet):
        return
    for part in (_vet_names, _vet_sheet, _vet_races, _vet_actions, _vet_fights, _vet_time):
        part(vet)
    words: list[Word] = [(key, ("abilities", "names", key), "an ability") for key in rules.abilities.names]
    words += [(key, ("circumstances", key), "a circumstance") for key in rules.circumstances]
    targets = [(key, ("difficulties", key), "a target") for key in rules.difficulties]
    vet.distinct([*words, *targets], COMMAND_WORDS)
    taken = {fold(word): meaning for word, _, meaning in (*words, *targets)} | COMMAND_WORDS
    general = Scope(frozenset(["repeats", *(identifier(f"word.{key}") for key in rules.circumstances)]), _sheet(rules))
    for key, modifier in rules.circumstances.items():
        vet_modifier(vet, ("circumstances", key), modifier, general)
    for section, skills in (("skills", rules.skills), ("checks", rules.checks)):
        for key, skill in skills.items():
            vet_skill(vet, (section, key), skill, general, taken)
