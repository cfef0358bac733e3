"""The names that a ruleset's formulas can use during one check."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.goods import Price
from session_tui.game.sheets import facts, modifiers
from session_tui.game.sheets.facts import Situation, given
from session_tui.game.state import State
from session_tui.game.terms import stacked, total_of
from session_tui.rules import formula
from session_tui.rules.formula import NotGiven, Number
from session_tui.rules.model import Formula, Ruleset, Template, Use
from session_tui.rules.spans import parse_span

T = TypeVar("T")
_OF_HEALTH = ("hp", "max-hp", "dying", "npc")
"""Asked at every turn and every blow, and changed by no modifier."""
_NO_CHECK, _NO_USE = Check(skill=""), Use()


class FormulaScope(Struct, frozen=True):
    """Works out a ruleset's formulas for one character's check."""

    rules: Ruleset
    who: Character
    use: Use
    at: Situation
    others: Mapping[str, Character]
    """The character inputs."""
    known: Mapping[str, Number] = {}

    @property
    def check(self) -> Check:
        return self.at.check or _NO_CHECK

    def plus(self, **values: int | None) -> "FormulaScope":
        known = dict(self.known)
        for name, value in values.items():
            if value is not None:
                known[name] = value
        return FormulaScope(self.rules, self.who, self.use, self.at, self.others, known)

    def number(self, rule: Formula) -> int:
        return formula.evaluate(rule, self.lookup, self.rules.tables)

    def exactly(self, rule: Formula) -> Number:
        return formula.evaluate_exactly(rule, self.lookup, self.rules.tables)

    def text(self, template: Template) -> str:
        return formula.fill(template, self.lookup, self.rules.tables)

    def number_or(self, rule: Formula, otherwise: T) -> int | T:
        try:
            return self.number(rule)
        except NotGiven:
            return otherwise

    def is_true(self, rule: Formula) -> bool:
        """One that names something missing is not."""
        try:
            return rule is True or bool(self.exactly(rule))
        except NotGiven:
            return False

    def text_or_nothing(self, template: Template) -> str:
        try:
            return self.text(template)
        except NotGiven:
            return ""

    def lookup(self, name: str) -> Number:
        if name in self.known:
            return self.known[name]
        key, _, detail = name.replace("_", "-").partition(".")
        if key in _OF_HEALTH and self.use is _NO_USE and key not in self.rules.stats:
            return facts.of_character(self.rules, self.who, key, detail)
        if (
            name == "slot" and self.at.slot is None and key not in self.use.inputs
        ):  # It is an effect that was given by hand.
            return 0
        if key == "damage" and detail and key in self.known:
            return 0
        if key not in self.use.inputs and (found := facts.of_situation(self.rules, self.at, key, detail)) is not None:
            return found
        if key in self.use.choices and not detail:
            choice = self.use.choices[key]
            return given(choice.options.get(self.check.choices.get(key, ""), choice.default), key)
        # A number has no parts, so `ranks.tumble` still means the roller's where an input is called `ranks`.
        if key in self.use.inputs and not (detail and self.use.inputs[key].kind in ("number", "count")):
            return self._input(key, detail)
        if key == "speciality" and key not in self.rules.stats:
            return int(bool(self.check.speciality))
        if key == formula.OTHER and key not in self.rules.stats and self.at.other:
            return self._of_another(self.at.other, detail)
        if name == formula.OTHER and name not in (*self.rules.stats, *self.rules.abilities.names):
            return 0
        return self._of_character(self.who, key, detail)

    def _of_another(self, other: Character, detail: str) -> Number:
        if detail == "self":
            return int(other.id == self.who.id)
        if detail == "other-race":
            return int(bool(other.race and self.who.race) and other.race != self.who.race)
        return self._of_character(other, *detail.partition(".")[::2]) if detail else 1

    def _input(self, key: str, detail: str) -> Number:
        if key in self.others:
            return self._of_another(self.others[key], detail)
        if key in self.check.prices:
            return self._of_price(self.check.prices[key], detail)
        if key in self.check.numbers:
            return Fraction(str(self.check.numbers[key]))
        if (unit := self.use.inputs[key].unit) and self.check.time is not None:
            return self.check.time // max(1, parse_span(unit, self.rules.time))
        return given(self.use.inputs[key].default, key)

    def _of_price(self, price: Price, detail: str) -> Number:
        coins, amount = self.rules.coins, Fraction(str(price.amount))
        if price.coin not in coins:
            raise NotGiven(price.coin)
        if detail == "coin":
            return list(coins).index(price.coin)
        return amount * coins[price.coin] / coins[detail] if detail in coins else amount

    def _of_character(self, who: Character, key: str, detail: str) -> int:
        """As `facts` has it, but with their modifiers counted."""
        rules, alone = self.rules, Situation(self.at.state)
        skill_key, _, speciality = detail.partition(".")
        if key == "skill" and (skill := rules.rollable(skill_key)):
            at = alone._replace(check=Check(skill=skill_key, speciality=speciality))
            brought = modifiers.brought_to(rules, who, skill, skill, at, skill.wound_penalty is not False)
            return total_of(stacked(brought.terms))
        if key in rules.stats and not detail:
            return given(modifiers.stat(rules, who, key, alone), key)
        return facts.of_character(rules, modifiers.as_changed(rules, who), key, detail)


def sheet_scope(rules: Ruleset, who: Character, state: State | None = None, **known: int) -> FormulaScope:
    """For a formula that belongs to no check. Only with the state can it name the date."""
    return FormulaScope(rules, who, _NO_USE, Situation(state), {}, known)
