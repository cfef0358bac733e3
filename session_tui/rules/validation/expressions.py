"""Checking the small languages inside a ruleset's text: formulas, templates, times, dice and the names of checks."""

import ast
from collections.abc import Iterable
from typing import NamedTuple

from session_tui.dice.notation import parse_dice
from session_tui.dice.odds import distribution
from session_tui.errors import Refusal
from session_tui.names import fold
from session_tui.rules import library
from session_tui.rules.formula import FUNCTIONS, OTHER, PLACEHOLDER, evaluate, parse_formula
from session_tui.rules.model import FollowUp, Formula, Ruleset, Use
from session_tui.rules.spans import parse_span
from session_tui.rules.validation.report import Report, advice, cited
from session_tui.rules.yamlfile import Place

MAX_KINDS_OF_DICE = 20
MAX_PLACEHOLDERS = 10

ClaimedWord = tuple[str, Place, str]
"""Something that can be typed, its place, and what it means."""


def identifier(key: str) -> str:
    return key.replace("-", "_")


class AllowedNames(NamedTuple):
    """What a formula can name."""

    names: frozenset[str]
    sheet: frozenset[str] = frozenset()
    """Of the roller, and after a dot of each of `characters`."""
    characters: frozenset[str] = frozenset()

    def plus(self, *names: str) -> "AllowedNames":
        return self._replace(names=self.names.union(names))

    def has(self, name: str) -> bool:
        owner, _, rest = name.partition(".")
        if name in self.names or name in self.sheet:
            return True
        if owner in self.characters:
            return rest in ("", "other_race", "self", *(["source"] if owner == OTHER else [])) or AllowedNames(
                frozenset(), self.sheet
            ).has(rest)
        # Some take any name after their dot, as effects do.
        any_name = f"{name.rpartition('.')[0]}.*"
        return any_name in self.sheet or any_name in self.names


NO_NAMES = AllowedNames(frozenset())


def basic_names(rules: Ruleset) -> AllowedNames:
    """For a formula that must work out from any sheet."""
    return NO_NAMES.plus("level", "level.*", "casting", *rules.abilities.names)


class ExpressionChecker:
    """Checks one piece of text at a time against a ruleset, and reports what is wrong with it."""

    def __init__(self, rules: Ruleset, report: Report) -> None:
        self.rules = rules
        self.report = report
        self._dice: set[str] = set()
        self._sound_secondaries: set[str] = set()
        self._claimed: dict[tuple[str, str], Place] = {}

    def formula(self, place: Place, formula: Formula | None, scope: AllowedNames) -> bool:
        """Whether it is sound."""
        if not isinstance(formula, str):
            return True
        try:
            nodes = list(ast.walk(parse_formula(formula)))
            calls = [node for node in nodes if isinstance(node, ast.Call)]
            called = [call.func for call in calls]
            names = [node.id for node in nodes if isinstance(node, ast.Name) and node not in called]
            sound = [self._call(place, call) for call in calls] + [self._name(place, name, scope) for name in names]
            if all(sound) and not names:
                evaluate(formula, lambda name: 0, self.rules.tables)
        except Refusal as refusal:
            self.report.add(place, str(refusal))
            return False
        return all(sound)

    def _name(self, place: Place, name: str, scope: AllowedNames) -> bool:
        if scope.has(name):
            *before, last = name.split(".")
            if before[-1:] != ["level"] or not self.report.is_written(place):
                return True
            classes = [identifier(key) for key in library.classes(self.rules).classes]
            return self.report.require_known(place, last, classes, "class")
        owner = name.partition(".")[0]
        known = [each for each in (*sorted(scope.names), *sorted(scope.sheet)) if not each.endswith("*")]
        if owner in scope.characters:
            known = [f"{owner}.{known}" for known in (*known, "other_race", "self")]
        how = advice(name, known, "Declare it under inputs, or see the guide to rulesets for the names.")
        self.report.add(place, f"A formula cannot name {cited(name)} here. {how}")
        return False

    def _call(self, place: Place, call: ast.Call) -> bool:
        name = ast.unparse(call.func)
        if not self.report.require_known(place, name, [*FUNCTIONS, *self.rules.tables], "function or table"):
            return False
        compares = name in ("min", "max")
        if len(call.args) >= 2 if compares else len(call.args) == 1:
            return True
        self.report.add(
            place, f"{name} is given the wrong number of values. Write {name}({'a, b' if compares else 'a'})."
        )
        return False

    def template(self, place: Place, template: str, scope: AllowedNames) -> bool:
        if {"{", "}"} & set(PLACEHOLDER.sub("", template)):
            self.report.add(place, f"{cited(template)} has a brace without its partner. Write {{formula}}.")
            return False
        formulas = PLACEHOLDER.findall(template)
        if len(formulas) > MAX_PLACEHOLDERS:
            self.report.add(place, f"A text can hold at most {MAX_PLACEHOLDERS} formulas. Remove some.")
            return False
        sound = [self.formula(place, formula, scope) for formula in formulas]
        return all(sound)

    def span(self, place: Place, span: str, scope: AllowedNames, required: bool = False) -> bool:
        if required and not span:
            self.report.add(place, "Give a time, such as 8h.")
            return False
        if not self.template(place, span, scope):
            return False
        try:
            if span:
                parse_span(PLACEHOLDER.sub("1", span), self.rules.time, lambda dice: dice.highest)
        except Refusal as refusal:
            self.report.add(place, str(refusal))
            return False
        return True

    def amount(self, place: Place, template: str, scope: AllowedNames) -> None:
        """Dice or a number, once its formulas are worked out."""
        if self.template(place, template, scope):
            try:
                parse_dice(PLACEHOLDER.sub("1", template))
            except Refusal as refusal:
                self.report.add(place, str(refusal))

    def dice(self, place: Place, text: str) -> None:
        """The dice of a check, whose exact odds are worked out as a line is typed."""
        if text not in self._dice and len(self._dice) == MAX_KINDS_OF_DICE:
            self.report.add(place, f"Checks can roll at most {MAX_KINDS_OF_DICE} kinds of dice. Use one of the others.")
            return
        self._dice.add(text)
        try:
            if len(distribution(parse_dice(text))) == 1:
                self.report.add(place, f"{cited(text)} always gives the same total. Give dice such as d20 or 2d6.")
        except Refusal as refusal:
            self.report.add(place, str(refusal))

    def check(self, place: Place, name: str) -> Use | None:
        """The use that a name such as `resist wis` stands for."""
        key, _, word = name.partition(" ")
        skill = self.rules.rollable(key)
        if skill is None:
            self.report.require_known(place, key, [*self.rules.skills, *self.rules.checks], "skill or check")
            return None
        words = [*skill.uses, *skill.abilities]
        if word and not self.report.require_known(place, word, words, f"{key} use or ability"):
            return None
        return skill.uses.get(word, skill)

    def secondary_check(self, place: Place, name: str) -> Use | None:
        """As `check`, for one that another calls for. It must not call for a third, or they might never end."""
        use = self.check(place, name)
        if use is None or name in self._sound_secondaries:
            return use
        consequences = [
            *use.finish,
            *(consequence for outcome in use.outcomes.values() for consequence in outcome.then),
        ]
        if use.first or any(isinstance(consequence, FollowUp) for consequence in consequences):
            problem = f"{cited(name)} calls for another check in turn, which could go on for ever."
            self.report.add(place, f"{problem} Name one without “first” or a follow-up.")
        else:
            self._sound_secondaries.add(name)
        return use

    def distinct(self, words: Iterable[ClaimedWord], taken: dict[str, str] | None = None) -> None:
        """What is typed must have one meaning."""
        meanings: dict[str, str] = {}
        for word, place, meaning in words:
            folded = fold(word)
            earlier = (taken or {}).get(folded) or meanings.setdefault(folded, meaning)
            self._claimed[folded, meaning] = place
            if not folded:
                self.report.add(place, "A name is empty here. Give it some letters.")
            elif earlier != meaning:
                problem = f"{cited(word)} is both {earlier} and {meaning}. Rename one of them."
                self.report.add_clash(place, self._claimed.get((folded, earlier)), problem)
