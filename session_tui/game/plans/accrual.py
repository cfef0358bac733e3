"""Inputs that count the time spent, such as hours of research, which add up over the attempts of a task."""

from session_tui.game.model.checks import Check
from session_tui.game.plans.adjustments import adjustments
from session_tui.game.plans.plan import Plan
from session_tui.game.terms import stacked, total_of
from session_tui.rules.model import Use
from session_tui.structs import replace


def accrues(use: Use) -> bool:
    return any(each.unit for each in use.inputs.values())


def check_after(plan: Plan, attempts: int) -> Check:
    """The plan's check, with the time of so many earlier attempts counted in."""
    units = (key for key, each in plan.use.inputs.items() if each.unit)
    spent = {key: float(plan.scope.number_or(key.replace("-", "_"), 0) * (attempts + 1)) for key in units}
    return replace(plan.check, numbers=plan.check.numbers | spent)


def plan_after(plan: Plan, attempts: int) -> Plan:
    """The plan of a first attempt, with the modifier of a later one. It is good for odds, and not for rolling."""
    if not accrues(plan.use):
        return plan
    later = replace(plan.scope, at=plan.scope.at._replace(check=check_after(plan, attempts)))
    now, then = (total_of(stacked(adjustments(scope).roll)) for scope in (plan.scope, later))
    return replace(plan, modifier=plan.modifier + then - now)
