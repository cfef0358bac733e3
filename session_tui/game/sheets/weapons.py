"""Which of the weapons that someone holds is the one in use, and what the quality of their gear adds to a check."""

from collections.abc import Collection

from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.goods import Item
from session_tui.game.sheets import features
from session_tui.game.sheets.features import HeldFeature
from session_tui.game.terms import Term
from session_tui.names import are_one_name, fold
from session_tui.rules.model import Ruleset, Use, once_per_ruleset


@once_per_ruleset
def _fighting_skills(rules: Ruleset) -> frozenset[str]:
    return (
        frozenset(name.split()[0] for name in (rules.attack.melee, rules.attack.ranged))
        if rules.attack
        else frozenset()
    )


def _is_for(held: HeldFeature, aims: Collection[str]) -> bool:
    own = (*(held.item.on if held.item else ()), *(aim for each in held.modifiers for aim in each.to))
    return any(aim in aims for aim in own)


def in_use(rules: Ruleset, who: Character, check: Check, aims: Collection[str]) -> Item | None:
    """The best that has the attack's name. If none is named, the one that they last used, or else their best for it."""
    arms = [each for each in features.of(rules, who).held if each.is_weapon and each.item]
    fitting = [each.item for each in arms if each.item and (check.weapon or _is_for(each, aims))]
    named = [item for item in fitting if are_one_name(item.name, check.weapon or who.last_attack)]
    return max(
        named if check.weapon else named or fitting,
        key=lambda item: (-item.damage, item.has_modifier, item.masterwork),
        default=None,
    )


def is_idle(rules: Ruleset, who: Character, held: HeldFeature, check: Check, aims: Collection[str]) -> bool:
    """Whether it is a weapon, and their check is made with another. One that guards them counts against any attack."""
    is_armed = check.defender != who.id and bool(
        check.weapon or check.defender or check.skill in _fighting_skills(rules)
    )
    return held.is_weapon and is_armed and held.item != in_use(rules, who, check, aims)


def quality_terms(rules: Ruleset, who: Character, use: Use, check: Check, aims: Collection[str]) -> list[Term]:
    """The bonus for a masterwork, and the penalty for a damaged thing, among those that the check is made with."""
    terms = []
    for held in features.of(rules, who).held:
        if (item := held.item) is None or not (item.masterwork or item.damage):
            continue
        if held.is_weapon and use.speciality and use.speciality not in item.attack:
            continue
        is_named = bool(check.weapon) and held.is_weapon
        if is_idle(rules, who, held, check, aims) or not (is_named or any(aim in aims for aim in item.on)):
            continue
        if item.damage:
            terms.append(Term(f"damaged {item.name}", -item.damage, f"damaged {fold(item.name)}", item.secret))
        else:
            terms.append(Term(f"masterwork {item.name}", use.gear, "gear", item.secret))
    return terms
