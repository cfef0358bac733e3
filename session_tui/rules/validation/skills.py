"""Checking what a skill and its uses say against the rest of the ruleset."""

from collections.abc import Iterator, Mapping
from itertools import islice
from keyword import iskeyword
from typing import Any

from session_tui.names import fold
from session_tui.rules import model
from session_tui.rules.model import Skill, Use
from session_tui.rules.validation.consequences import validate_consequences
from session_tui.rules.validation.expressions import NO_NAMES, AllowedNames, ClaimedWord, ExpressionChecker, identifier
from session_tui.rules.validation.modifiers import validate_modifier
from session_tui.rules.validation.report import cited
from session_tui.rules.validation.shape import is_word, word_advice
from session_tui.rules.yamlfile import Place

COMMAND_WORDS = dict.fromkeys(
    ("gear", "take10", "take20", "force", "secret", "ranged", "manual", "ask", "vs"), "a word of the commands"
)
_COMMAND_KEYS = "die total tn dc aid keep against time successes materials for wins title"
_RESULT = ("target", "total", "margin")
_TAKEN_KEYS = {
    **dict.fromkeys((*_RESULT, "amount", "natural", "rolled", "repeats", "word", "skill"), "a name in formulas"),
    **dict.fromkeys((model.SELF, model.OPPONENT), "a name for who a consequence acts on"),
    **dict.fromkeys(_COMMAND_KEYS.split(), "a key of the commands"),
}
_BLANK = Use()


def _scope(checker: ExpressionChecker, skill: Skill, uses: list[Use], general: AllowedNames) -> AllowedNames:
    words = [*(skill.specialities.names if skill.specialities else ()), *(w for use in uses for w in use.circumstances)]
    names = [f"word.{word}" for word in words] + [key for use in uses for key in (*use.inputs, *use.choices)]
    characters = set(general.characters)
    for key, given in (entry for use in uses for entry in use.inputs.items()):
        if given.kind == "price":
            names += [f"{key}.{part}" for part in ("amount", "coin", *checker.rules.coins)]
        elif given.kind == "character":
            characters.add(identifier(key))
    return general.plus(*map(identifier, names))._replace(characters=frozenset(characters))


class _UseValidator:
    """Checks only what a use says itself, so that a fault which it inherits is reported once."""

    def __init__(
        self, checker: ExpressionChecker, place: Place, use: Use, parent: Use, scope: AllowedNames, yields: bool
    ) -> None:
        self.checker = checker
        self.report = checker.report
        self.place = place
        self.use = use
        self.parent = parent
        self.scope = scope
        self.yields = yields

    def own(self, *fields: str) -> Iterator[tuple[Place, Any]]:
        for field in fields:
            value = getattr(self.use, identifier(field))
            if value != getattr(self.parent, identifier(field)):
                yield (*self.place, field), value

    def own_entries(self, *fields: str) -> Iterator[tuple[Place, Any]]:
        for field in fields:
            inherited: Mapping[str, Any] = getattr(self.parent, field)
            for key, entry in getattr(self.use, field).items():
                if entry != inherited.get(key):
                    yield (*self.place, field, key), entry

    def run(self) -> None:
        self.references()
        self.formulas()
        self.inputs()
        for place, _ in self.own("outcomes"):
            self.bands(place)

    def references(self) -> None:
        checker, rules, require_known = self.checker, self.checker.rules, self.report.require_known
        for place, dice in self.own("dice"):
            checker.dice(place, dice)
        for place, abilities in self.own("abilities"):
            for ability in abilities:
                require_known(place, ability, rules.abilities.names, "ability")
        for place, _ in islice(self.own("default-ability", "abilities"), 1):
            if self.use.default_ability not in ("", *self.use.abilities):
                problem = f"The default ability {cited(self.use.default_ability)} is not among the abilities."
                self.report.add(place, f"{problem} Add it, or set default-ability to null.")
        for place, action in self.own("action"):
            require_known(place, action, [*rules.actions.kinds, model.NO_ACTION], "action")
        for place, name in self.own("stat", "total", "opposed-by", "first"):
            if name and place[-1] in ("stat", "total"):
                require_known(place, name, rules.stats, "stat")
            elif name and place[-1] == "first":
                checker.secondary_check(place, name)
            elif name:
                checker.check(place, name)
        for place, strain in self.own("strain"):
            if strain:
                checker.secondary_check((*place, "check"), strain.check)
                checker.span((*place, "every"), strain.every, NO_NAMES, required=True)
        classes = len(rules.time_classes.names) if rules.time_classes else 0
        for place, number in self.own("time-class"):
            if number is not None and number >= classes:
                self.report.add(place, f"There is no time class {number}. Name it under time-classes; the first is 0.")
        for place, times in self.own("class-times"):
            if times and len(times) != classes:
                self.report.add(place, f"There are {len(times)} times for {classes} time classes. Give one for each.")
            for index, time in enumerate(times):
                checker.span((*place, index), time, self.scope, required=True)

    def formulas(self) -> None:
        checker, scope = self.checker, self.scope
        rolled = scope.plus(*_RESULT)
        result = rolled.plus("amount", "die") if self.yields else rolled.plus("die")
        result = result.plus("natural") if self.use.naturals else result
        for place, formula in self.own("target", "successes", "wound-penalty", "materials"):
            checker.formula(place, formula, scope)
        for place, formula in self.own("untrained"):
            checker.formula(place, formula, scope.plus("target"))
        for place, formula in self.own("yields"):
            checker.formula(place, formula, rolled)
        for place, time in self.own("time", "lapses"):
            checker.span(place, time, scope)
        for index, note in enumerate(self.use.notes):
            checker.template((*self.place, "notes", index), note, result)
        for place, modifier in self.own_entries("circumstances", "modifiers"):
            validate_modifier(checker, place, modifier, scope)
        for place, progress in self.own("progress"):
            if progress:
                checker.formula((*place, "goal"), progress.goal, scope)
                checker.formula((*place, "gain"), progress.gain, result)
                checker.formula((*place, "materials"), progress.materials, scope)
        for place, outcome in self.own_entries("outcomes"):
            checker.template((*place, "text"), outcome.text, result)
            checker.formula((*place, "damage"), outcome.damage, result)
            validate_consequences(checker, (*place, "then"), outcome.then, result)
        for place, consequences in self.own("finish"):
            validate_consequences(checker, place, consequences, scope)

    def inputs(self) -> None:
        keys = [(key, (*self.place, "inputs", key), "an input") for key in self.use.inputs]
        keys += [(key, (*self.place, "choices", key), "a choice") for key in self.use.choices]
        if any(self.own_entries("inputs", "choices")):
            self.checker.distinct(keys, _TAKEN_KEYS)
        for place, given in self.own_entries("inputs"):
            if iskeyword(str(place[-1])):
                self.report.add(place, f"No formula could name {cited(place[-1])}. Choose another key.")
            self.checker.span((*place, "unit"), given.unit, NO_NAMES)
            if given.kind == "price" and not self.checker.rules.coins:
                self.report.add(place, "A price needs coins. Declare them, such as coins: {cp: 1, sp: 10}.")
            if given.kind in ("price", "character") and given.default is not None:
                self.report.add((*place, "default"), f"A {given.kind} cannot have a default. Remove it.")
        for place, choice in self.own_entries("choices"):
            if not choice.options:
                self.report.add(place, "This choice has no options. Give some, such as {low: -2, high: 2}.")
            for alias, option in choice.aliases.items():
                self.report.require_known((*place, "aliases", alias), option, choice.options, "option")
            self.checker.distinct((key, (*place, "options", key), f"the option {key}") for key in choice.options)

    def bands(self, place: Place) -> None:
        starts: dict[int, str] = {}
        for key, band in self.use.outcomes.items():
            if (band.beat_by is None) == (band.fail_by is None):
                self.report.add((*place, key), f"{cited(key)} has no one place. Give either beat-by or fail-by.")
            start = -band.fail_by if band.fail_by else band.beat_by
            if start is not None and starts.setdefault(start, key) != key:
                problem = f"{cited(starts[start])} and {cited(key)} begin at the same margin."
                self.report.add((*place, key), f"{problem} Move one, or remove it with null.")
        for margin, start_key in ((0, "beat-by: 0"), (-1, "fail-by: 1")):
            if margin not in starts:
                self.report.add(place, f"No outcome covers a margin of {margin}. Give one {start_key}.")


def _shared_words(checker: ExpressionChecker, place: Place, skill: Skill) -> Iterator[ClaimedWord]:
    """What can follow the skill's name whatever the use."""
    for index, name in enumerate(skill.specialities.names if skill.specialities else ()):
        inner = (*place, "specialities", "names", index)
        if not is_word(name):
            checker.report.add(inner, f"{cited(name)} cannot be a speciality. {word_advice(name)}")
        yield name, inner, f"the speciality {name}"
    for key, use in skill.uses.items():
        for word in (key, use.name, *use.aliases):
            yield word, (*place, "uses", key), f"the use {key}"


def _own_words(place: Place, use: Use, parent: Use) -> Iterator[ClaimedWord]:
    for key in use.circumstances:
        yield key, (*(place[:2] if key in parent.circumstances else place), "circumstances", key), "a circumstance"
    for key in use.targets:
        yield key, (*place, "targets", key), "a target"


def validate_skill(
    checker: ExpressionChecker, place: Place, skill: Skill, general: AllowedNames, taken: dict[str, str]
) -> None:
    """`taken` holds the words that have a meaning in every check."""
    shared = list(_shared_words(checker, place, skill))
    checker.distinct(shared, taken)
    taken = taken | {fold(word): meaning for word, _, meaning in shared}
    everything = [skill, *skill.uses.values()]
    # The skill speaks for its uses too, so it may name what only one of them has.
    scope = _scope(checker, skill, everything, general)
    _UseValidator(checker, place, skill, _BLANK, scope, any(use.yields is not None for use in everything)).run()
    checker.distinct(_own_words(place, skill, _BLANK), taken)
    if skill.tier:
        checker.report.require_known((*place, "tier"), skill.tier, checker.rules.ranks.tiers, "tier")
    for use in (use for use in everything if use.examined_by):
        inner = (*place, "examined-by") if use is skill else (*place, "uses", use.key, "examined-by")
        checker.report.require_known(inner, use.examined_by, skill.uses, "use")
    for key, use in skill.uses.items():
        inner = (*place, "uses", key)
        _UseValidator(checker, inner, use, skill, _scope(checker, skill, [use], general), use.yields is not None).run()
        checker.distinct(_own_words(inner, use, skill), taken)
