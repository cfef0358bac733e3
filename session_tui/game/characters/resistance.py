"""What is left of some damage after a creature's immunities, resistances and damage reduction."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from session_tui.game.deeds.model import Deed, Shift
from session_tui.game.model.changes import HitPoints
from session_tui.game.model.characters import Character
from session_tui.game.sheets import features
from session_tui.rules.formula import Number, evaluate_exactly
from session_tui.rules.model import Ruleset
from session_tui.structs import replace

ALL = "all"
HALF = Fraction(1, 2)


class Resisted(NamedTuple):
    amount: int
    reasons: tuple[Deed, ...]
    """Each thing that changed it."""
    by_type: Mapping[str, int] = {}
    """How much of each type got through, before any damage reduction."""


def _reduced(how: str, name: str, before: int, after: int) -> Deed:
    return Deed("reduced", name=name, how=how, shifts=(Shift("damage", before, after),))


def scaled(harm: HitPoints, share: Number) -> HitPoints:
    """The total is rounded down once, and the first part takes up what the others lose by rounding."""
    total = int(-harm.amount * share // 1)
    parts = [(kind, int(amount * share // 1)) for kind, amount in harm.parts]
    if parts:
        parts[0] = (parts[0][0], parts[0][1] + total - sum(amount for _, amount in parts))
    return replace(harm, amount=-total, unseen=0, parts=tuple(parts))


def _gets_past(reduction: str, qualities: set[str]) -> bool:
    return any(qualities.issuperset(way.split("+")) for way in reduction.split("/")[1:])


def _after_type(rules: Ruleset, who: Character, kind: str, amount: int) -> Resisted:
    held = [each.rule for each in features.of(rules, who).held]
    halves = {each for rule in held for each in rule.resists}
    reasons: list[Deed] = []
    points = who.resists.get(kind)
    steps: list[tuple[bool, str, Callable[[int], int]]] = [
        (features.is_immune(rules, who, kind) or any(kind in rule.absorbs for rule in held), "immune", lambda n: 0),
        (bool(points), "resists", lambda n: max(0, n - (points or 0))),
        (points == 0 or kind in halves or ALL in halves, "resists", lambda n: n // 2),
        (
            kind in who.vulnerable or any(kind in rule.vulnerable for rule in held),
            "vulnerable",
            lambda n: int(n * evaluate_exactly(rules.damage.vulnerable, int, rules.tables)),
        ),
    ]
    for applies, label, change in steps:
        if applies and amount:
            reasons.append(_reduced(label, kind, amount, change(amount)))
            amount = change(amount)
    return Resisted(amount, tuple(reasons))


def resisted(rules: Ruleset, who: Character, harm: HitPoints) -> Resisted:
    if not harm.parts:
        return Resisted(-harm.amount, ())
    by_type: Counter[str] = Counter()
    for kind, amount in harm.parts:
        by_type[kind] += amount
    left = {kind: _after_type(rules, who, kind, max(0, amount)) for kind, amount in by_type.items()}
    total, reasons = sum(each.amount for each in left.values()), [r for each in left.values() for r in each.reasons]
    physical = [kind for kind in left if kind in rules.damage.physical or (not kind and harm.weapon is not None)]
    if (
        who.reduction
        and physical
        and not harm.joins
        and not _gets_past(who.reduction, {*physical, *(harm.weapon or ())})
    ):
        stopped = min(int(who.reduction.partition("/")[0]), sum(left[kind].amount for kind in physical))
        reasons += [_reduced("reduction", who.reduction, total, total - stopped)] if stopped else []
        total -= stopped
    return Resisted(total, tuple(reasons), {kind: each.amount for kind, each in left.items()})


def absorbed(rules: Ruleset, who: Character, harm: HitPoints) -> int:
    """How much of it heals them."""
    kinds = {kind for each in features.of(rules, who).held for kind in each.rule.absorbs}
    return sum(amount for kind, amount in harm.parts if kind in kinds) if kinds else 0


def nonlethal_share(rules: Ruleset, who: Character, harm: HitPoints, left: Resisted) -> int:
    """How much of what got through is nonlethal, by its type or because they regenerate."""
    if (rule := rules.health.nonlethal) is None:
        return 0
    regenerates = features.trait_value(rules, who, rule.regenerating) is not None
    if regenerates and set(who.stopped_by).isdisjoint(harm.weapon or ()):
        return max(0, left.amount - sum(left.by_type.get(kind, 0) for kind in who.stopped_by))
    if rule.type not in left.by_type:
        return 0
    return max(0, left.amount - sum(amount for kind, amount in left.by_type.items() if kind != rule.type))
