"""How long a check takes."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from session_tui.dice.model import Dice
from session_tui.errors import Refusal
from session_tui.game.model.checks import Check
from session_tui.game.plans.adjustments import Adjustments
from session_tui.game.sheets.formula_scope import FormulaScope
from session_tui.rules.formula import Number
from session_tui.rules.model import Ruleset, Taking, Use, remembered
from session_tui.rules.spans import DAY, MAX_SPAN, YEAR, long_span, lowest, parse_span


@remembered
def _shortest(rules: Ruleset, span: str) -> int:
    return parse_span(span, rules.time, lowest)


class CheckDuration(NamedTuple):
    span: str
    """It may hold dice, which are rolled only when the check is made."""
    times: Number = 1

    def seconds(self, rules: Ruleset, roll: Callable[[Dice], int] = lowest) -> int:
        span = _shortest(rules, self.span) if roll is lowest else parse_span(self.span, rules.time, roll)
        seconds = int(span * max(0, self.times))
        if seconds > MAX_SPAN:
            raise Refusal(f"That would take more than {MAX_SPAN // YEAR} years.")
        return seconds


def _class_that_counts(use: Use, check: Check) -> int | None:
    """The typed time class, unless the use has a class of its own and no time for each class."""
    return check.time_class if use.time_class is None or use.class_times else None


def duration(scope: FormulaScope, adjusted: Adjustments, opposed: bool) -> CheckDuration:
    rules, use, check = scope.rules, scope.use, scope.check
    if check.time is not None:
        return CheckDuration(f"{check.time}s", adjusted.time_times)
    stated = adjusted.time or scope.text_or_nothing(use.time)
    action = rules.actions.kinds.get(use.action)
    span, times = stated or f"{action.seconds if action else 0}s", adjusted.time_times
    time_class = None if opposed else _class_that_counts(use, check)
    if time_class is not None and time_class < len(use.class_times):
        stated = span = scope.text_or_nothing(use.class_times[time_class]) or span
    elif time_class and rules.time_classes:
        times *= rules.time_classes.factor**time_class
        stated = span = span if parse_span(span, rules.time) >= rules.time.round else "1r"
    elif not opposed and check.time_class is not None and use.time_class is not None and rules.time_classes:
        times *= Fraction(rules.time_classes.factor) ** (check.time_class - use.time_class)
    if check.take == 20:
        taking = rules.taking or Taking()
        if not stated and use.action in taking.action_times:
            return CheckDuration(scope.text(taking.action_times[use.action]), times)
        times *= taking.times
    return CheckDuration(span, times)


def doubts_about(scope: FormulaScope, lasts: CheckDuration, opposed: bool) -> tuple[str, ...]:
    """A warning, if the longest time class has multiplied so short a usual time that it is not long at all."""
    classes, check = scope.rules.time_classes, scope.check
    if not check.time_class or classes is None or opposed or check.time is not None or scope.use.class_times:
        return ()
    if check.time_class != len(classes.names) - 1 or (seconds := lasts.seconds(scope.rules)) >= 7 * DAY:
        return ()
    name = f"{classes.term} {check.time_class} is for {classes.names[-1]} work"
    return (f"{name}, but this takes only {long_span(seconds)}. Say how long with time=.",)


def shown_time_class(scope: FormulaScope) -> int | None:
    """The class for the notation TN 22 (3): the one typed, the use's own, or the one that its usual time has."""
    use, check = scope.use, scope.check
    usual = use.class_times.index(use.time) if check.time is None and use.time in use.class_times else None
    return next((each for each in (check.time_class, use.time_class, usual) if each is not None), None)
