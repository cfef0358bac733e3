"""What circumstances, tables and formulas do to a check."""

from contextlib import suppress

from msgspec import Struct

from session_tui.game.sheets import modifiers
from session_tui.game.sheets.formula_scope import FormulaScope
from session_tui.game.sheets.skills import circumstances_of
from session_tui.game.terms import Term
from session_tui.rules.formula import NotGiven, Number
from session_tui.rules.model import Modifier


class Adjustments(Struct):
    """All that they change, gathered for one plan."""

    roll: list[Term] = []
    target: list[Term] = []
    target_times: Number = 1
    time: str = ""
    time_times: Number = 1
    notes: list[str] = []
    warnings: list[str] = []
    """Of what was typed but has no effect."""
    forbidden: list[str] = []
    """Why the rules do not allow it."""
    must_roll: str = ""
    """The circumstance that rules out taking 10 or 20."""
    doomed: Term | None = None
    """What makes it fail."""
    is_assured: bool = False
    needs_steadying: bool = False
    misses: int = 0

    def add(self, key: str, rule: Modifier, scope: FormulaScope) -> None:
        """One of the check's own."""
        blank = Term(rule.label or key.replace("-", " "), type=rule.type)
        try:
            if scope.exactly(rule.when) and (not rule.word or scope.lookup(f"word.{rule.word}")):
                terms = modifiers.terms_of(rule, blank, scope.lookup, scope.rules)
                self._adjust(blank, rule, scope)
                self.roll += terms
                self.misses = max(self.misses, rule.misses)
        except NotGiven as absent:
            formulas = f"{rule.add} {rule.target}".replace("_", "-")
            if typed := next((each for each in (*scope.check.numbers, *scope.check.choices) if each in formulas), ""):
                self.warnings.append(f"{typed}= counts for nothing without {absent}=.")
            elif str(absent) in scope.use.choices and str(absent) in formulas:
                self.warnings.append(f"With no {absent}= there is no bonus for {blank.label}.")

    def add_feature(self, found: modifiers.Applied, scope: FormulaScope) -> None:
        """What a feature does beside adding to the roll. A secret one does only what cannot be seen."""
        rule, held = found.rule, found.held
        self.misses = max(self.misses, rule.misses)
        if rule.adjusts_check or rule.fails:
            unseen = Modifier(target=rule.target, fails=rule.fails)
            blank = Term(rule.label or held.name, secret=held.secret)
            with suppress(NotGiven):
                self._adjust(blank, unseen if held.secret else rule, scope.plus(value=held.value))

    def _adjust(self, blank: Term, rule: Modifier, scope: FormulaScope) -> None:
        target = scope.number(rule.target)
        target_times, time_times = scope.exactly(rule.target_times), scope.exactly(rule.time_times)
        time, forbids = scope.text(rule.time), scope.text(rule.forbids)
        self.target.append(blank._replace(value=target, type=""))
        self.doomed = self.doomed or (blank if rule.fails else None)
        self.is_assured |= rule.passes
        self.needs_steadying |= rule.steadying
        self.target_times *= target_times
        self.time_times *= time_times
        self.time = time or self.time
        if rule.note:
            self.notes.append(rule.note)
        if forbids:
            self.forbidden.append(forbids)
        if rule.must_roll:
            self.must_roll = blank.label


def _circumstances(scope: FormulaScope) -> list[tuple[str, Modifier]]:
    """Those that are typed, and those that are implied. Of a group, the typed one counts, or else the last implied."""
    rules = circumstances_of(scope.rules, scope.use).items()
    implied = [(word, rule) for word, rule in rules if rule.implied and scope.number_or(rule.implied, 0)]
    typed = [(word, rule) for word, rule in rules if word in scope.check.words]
    return list(({rule.group or word: (word, rule) for word, rule in implied + typed}).values())


def adjustments(scope: FormulaScope) -> Adjustments:
    use, check = scope.use, scope.check
    found = Adjustments()
    for word, rule in _circumstances(scope):
        found.add(word, rule, scope)
    for key, option in check.choices.items():
        choice = use.choices.get(key)
        if choice and choice.to != "formulas":
            terms = found.roll if choice.to == "roll" else found.target
            terms.append(Term(f"{key} {option}", choice.options.get(option, 0)))
    for key, rule in use.modifiers.items():
        found.add(key, rule, scope)
    found.roll += [Term("", value) for value in check.modifiers]
    found.roll += [Term("", dice=dice) for dice in check.bonus_dice] + [Term("", advantage=check.advantage)]
    return found
