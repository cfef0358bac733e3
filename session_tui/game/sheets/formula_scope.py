"""The names that a ruleset's formulas can use during one check."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.goods import Price
from session_tui.game.sheets import conditions, modifiers, sheet
from session_tui.game.terms import stacked, total_of
from session_tui.names import fold
from session_tui.rules import formula
from session_tui.rules.formula import NotGiven, Number
from session_tui.rules.model import Formula, Ruleset, Template, Use
from session_tui.rules.spans import parse_span

T = TypeVar("T")


class FormulaScope(Struct, frozen=True):
    """Works out a ruleset's formulas for one character's check."""

    rules: Ruleset
    who: Character
    use: Use
    check: Check
    others: Mapping[str, Character]
    """The character inputs."""
    known: Mapping[str, Number] = {}

    def plus(self, **values: int | None) -> "FormulaScope":
        given = {name: value for name, value in values.items() if value is not None}
        return FormulaScope(self.rules, self.who, self.use, self.check, self.others, {**self.known, **given})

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

    def text_or_nothing(self, template: Template) -> str:
        try:
            return self.text(template)
        except NotGiven:
            return ""

    def lookup(self, name: str) -> Number:
        if name in self.known:
            return self.known[name]
        key, _, detail = name.replace("_", "-").partition(".")
        if key == "word":
            return int(detail in (*self.check.words, self.check.speciality))
        if key in self.use.choices and not detail:
            option = self.use.choices[key].options.get(self.check.choices.get(key, ""))
            return _given(option, key)
        # A number has no parts, so `ranks.tumble` still means the roller's where an input is called `ranks`.
        if key in self.use.inputs and not (detail and self.use.inputs[key].kind in ("number", "count")):
            return self._input(key, detail)
        if key == "speciality" and key not in self.rules.stats:
            return int(bool(self.check.speciality))
        return self._of_character(self.who, key, detail)

    def _input(self, key: str, detail: str) -> Number:
        if key in self.others:
            other = self.others[key]
            if detail == "self":
                return int(other.id == self.who.id)
            if detail == "other-race":
                return int(bool(other.race and self.who.race) and other.race != self.who.race)
            return self._of_character(other, *detail.partition(".")[::2]) if detail else 1
        if key in self.check.prices:
            return self._of_price(self.check.prices[key], detail)
        if key in self.check.numbers:
            return Fraction(str(self.check.numbers[key]))
        if (unit := self.use.inputs[key].unit) and self.check.time is not None:
            return self.check.time // max(1, parse_span(unit, self.rules.time))
        return _given(self.use.inputs[key].default, key)

    def _of_price(self, price: Price, detail: str) -> Number:
        coins, amount = self.rules.coins, Fraction(str(price.amount))
        if price.coin not in coins:
            raise NotGiven(price.coin)
        if detail == "coin":
            return list(coins).index(price.coin)
        return amount * coins[price.coin] / coins[detail] if detail in coins else amount

    def _of_character(self, who: Character, key: str, detail: str) -> int:
        rules = self.rules
        skill_key, _, speciality = detail.partition(".")
        if key in (sheet.RANKS, "skill") and (skill := rules.rollable(skill_key)):
            if key == "skill":
                check = Check(skill=skill_key, speciality=speciality)
                return total_of(
                    stacked(modifiers.check_terms(rules, who, skill, skill, check, skill.wound_penalty is not False))
                )
            among = [speciality] if speciality else ["", *sheet.specialities_of(who, skill)]
            # An improvised character counts as trained, and no more than that.
            spent = max(sheet.ranks_in(who, skill, each) for each in among)
            return 1 if who.improvised else spent + sheet.given_ranks(rules, who, skill).value
        if key in rules.stats:
            return _given(modifiers.stat(rules, who, key), key)
        match key:
            case "penalties":
                return who.penalties
            case "hp":
                return _given(who.hp, key)
            case "max-hp":
                return _given(who.max_hp, key)
            case "npc" if key not in rules.abilities.names:
                return int(who.npc)
            case "dying":
                return int(sheet.is_dying(rules, who))
            case "improvised" if key not in rules.abilities.names:
                return int(who.improvised)
            case "effect" if detail:
                named = [each.name for each in who.effects if not each.secret]
                named += [each.key for each in conditions.held_by(rules, who) if not each.secret]
                return int(fold(detail) in map(fold, named))
        return int(sheet.basics(rules, modifiers.as_changed(rules, who))(key))


def sheet_scope(rules: Ruleset, who: Character, **known: int) -> FormulaScope:
    """For a formula that belongs to no check."""
    return FormulaScope(rules, who, Use(), Check(skill=""), {}, known)


def _given(value: int | None, name: str) -> int:
    if value is None:
        raise NotGiven(name)
    return value
