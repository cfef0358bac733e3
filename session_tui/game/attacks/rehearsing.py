"""Planning an attack once for all the trial fights in which it comes up alike."""

import ast
from collections.abc import Callable

from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.plans.plan import Plan
from session_tui.game.sheets import features
from session_tui.game.sheets.features import AllFeatures
from session_tui.game.sheets.skills import circumstances_of
from session_tui.game.transaction import Transaction
from session_tui.rules.formula import FUNCTIONS, OTHER, PLACEHOLDER, parse_formula
from session_tui.rules.model import Modifier, Ruleset, remembered
from session_tui.structs import replace

MAX_KEPT = 2000
_LASTING = [
    "level",
    "npc",
    "improvised",
    "race",
    "size",
    "kind",
    "trait",
    "effect",
    "value",
    "source",
    "word",
    "uses",
    "weapon",
    "wears",
    "holds",
    "ranks",
    "immune",
]


@remembered
def _is_fixed(rules: Ruleset, rule: Modifier) -> bool:
    """Whether its formulas name only what a fight does not change, or changes only by a change of features."""
    formulas = [getattr(rule, field) for field in ("when", "implied", "add", "base", "target", "target_times")]
    formulas += PLACEHOLDER.findall(rule.dice + rule.time + rule.forbids)
    trees = (parse_formula(each) for each in formulas if isinstance(each, str))
    names = (node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name))
    lasting = {*_LASTING, *FUNCTIONS, *rules.tables, *rules.abilities.names}
    return all(name.removeprefix(f"{OTHER}.").partition(".")[0] in lasting for name in names)


def _holds_for_good(plan: Plan, sides: tuple[AllFeatures, ...]) -> bool:
    """Whether nothing in it depends on what changes in a fight but the two sides' features, as hit points do."""
    circumstances = circumstances_of(plan.rules, plan.use).items()
    rules = [rule for word, rule in circumstances if rule.implied or word in plan.scope.check.words]
    rules += plan.use.modifiers.values()
    rules += (rule for side in sides for held in side.held for rule in held.modifiers)
    return not (plan.use.repeats or plan.steadying or plan.first) and all(_is_fixed(plan.rules, each) for each in rules)


def planned(tx: Transaction, who: Character, whom: Character, check: Check, work_out: Callable[[], Plan]) -> Plan:
    """What `work_out` gives. In a trial fight it may be an earlier plan, put in the hands of the sheets as they are."""
    if tx.rehearsed is None:
        return work_out()
    sides = features.of(tx.rules, who), features.of(tx.rules, whom)
    key = (who.id, whom.id, *map(id, sides), who.wounds, check.weapon, check.ranged, check.modifiers, check.words)
    if key not in tx.rehearsed:
        if len(tx.rehearsed) >= MAX_KEPT:
            tx.rehearsed.clear()
        plan = work_out()
        tx.rehearsed[key] = plan if _holds_for_good(plan, sides) else None, sides
        return plan
    if (kept := tx.rehearsed[key][0]) is None:
        return work_out()
    kept.who, kept.scope = who, replace(kept.scope, who=who, at=kept.scope.at._replace(state=tx.state, other=whom))
    return kept
