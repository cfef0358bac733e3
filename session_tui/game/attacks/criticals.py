"""Whether a hit is a critical one, and the exact chance that an attack will be."""

from fractions import Fraction

from session_tui.game.contests import opposed
from session_tui.game.deeds.model import Bar, Deed, Judgement, Sum, actor
from session_tui.game.model.characters import CRITICAL, Character
from session_tui.game.model.powers import Power
from session_tui.game.plans import odds
from session_tui.game.plans.plan import Plan
from session_tui.game.plans.roll import Roll
from session_tui.game.rolls import rolling
from session_tui.game.sheets import features, modifiers
from session_tui.game.sheets.facts import Situation
from session_tui.game.transaction import Transaction
from session_tui.rules.aims import CRITICAL_RANGE
from session_tui.rules.model import Critical, Ruleset
from session_tui.structs import replace


def rule_for(rules: Ruleset, power: Power | None) -> Critical | None:
    """The ruleset's rule for critical hits with the weapon's own numbers, which work even if it has no such rule."""
    rule = rules.attack.critical if rules.attack else None
    if power is None or not (power.threat or power.times):
        return rule
    rule = rule or Critical()
    return replace(rule, threat=power.threat or rule.threat, times=power.times or rule.times)


def _threatens(plan: Plan, rule: Critical, die: int, outcome: str) -> bool:
    if rule.outcome and rule.threat is None:
        return outcome == rule.outcome
    wider = modifiers.added_to(plan.rules, plan.who, CRITICAL_RANGE, Situation(check=plan.check))
    return plan.check.take is None and die >= (rule.threat or plan.dice.highest) - wider


def judge(tx: Transaction, hit: Roll, defender: Character, power: Power | None) -> Critical | None:
    """The rule to deal its damage by, if it is one."""
    rule, plan = None if features.is_immune(tx.rules, defender, CRITICAL) else rule_for(tx.rules, power), hit.plan
    if rule is None or plan.makes_critical:
        return rule
    if not _threatens(plan, rule, hit.thrown.total, hit.reading.outcome if hit.reading else ""):
        return None
    if not rule.confirm or plan.target is None:
        return rule
    second = rolling.throw(tx, plan, hit.extras)
    total, verdict = Sum(total=second.total), Judgement(success=second.success)
    tx.record(Deed("threatened", actor(plan.who), roll=total, bar=Bar(value=plan.target), verdict=verdict))
    opposed.narrate_sums(tx, second)
    return rule if second.success else None


def chance(plan: Plan, defender: Character, power: Power | None) -> Fraction:
    """For an attack on a number."""
    rule, target = rule_for(plan.rules, power), plan.target
    if rule is None or target is None or features.is_immune(plan.rules, defender, CRITICAL):
        return odds.NEVER
    if plan.makes_critical:
        return odds.success_chance(plan)
    total = odds.NEVER
    for settled, share in odds.after_preludes(plan):
        readings = [(die, settled.read(die, mod, target), each) for die, mod, each in odds.results(settled)]
        hits = [(each, _threatens(plan, rule, die, read.outcome)) for die, read, each in readings if read.success]
        threat = sum((each for each, threatens in hits if threatens), odds.NEVER)
        total += share * threat * (sum((each for each, _ in hits), odds.NEVER) if rule.confirm else 1)
    return total * Fraction(100 - plan.miss_chance, 100)
