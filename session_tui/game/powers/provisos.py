"""What the ruleset says of one attack or spell by its name: when it may be added, and whom it treats otherwise."""

from collections.abc import Mapping

from session_tui.game.model.characters import Character
from session_tui.game.model.combat import MadeAttack
from session_tui.game.model.powers import Power
from session_tui.game.powers import damage
from session_tui.game.sheets import modifiers
from session_tui.game.sheets.facts import Situation
from session_tui.game.sheets.formula_scope import FormulaScope, sheet_scope
from session_tui.names import fold
from session_tui.rules.aims import SPELL_DAMAGE
from session_tui.rules.model import Proviso, Ruleset, once_per_ruleset
from session_tui.structs import replace

NONE = Proviso()


@once_per_ruleset
def _by_name(rules: Ruleset) -> Mapping[str, Proviso]:
    return {fold(name): each for name, each in rules.attack.provisos.items()} if rules.attack else {}


def of(rules: Ruleset, power: Power) -> Proviso:
    return named(rules, power.name)


def named(rules: Ruleset, name: str) -> Proviso:
    """What a thing or a creature casts has the spell's name before its brackets."""
    known = _by_name(rules)
    return known.get(fold(name.partition(" (")[0]), NONE) if known else NONE


@once_per_ruleset
def guards(rules: Ruleset) -> frozenset[str]:
    """The folded names of the reactions that stop some spell."""
    return frozenset(fold(each.guarded_by) for each in _by_name(rules).values() if each.guarded_by)


def is_guarded(rules: Ruleset, whom: Character, spell: str) -> bool:
    """Whether the guard that stops that spell is up."""
    guard = named(rules, spell).guarded_by
    return bool(guard) and any(fold(each.name) == fold(guard) for each in whom.effects)


def facing(rules: Ruleset, user: Character, target: Character) -> FormulaScope:
    """For a proviso's formulas."""
    return replace(sheet_scope(rules, user), at=Situation(other=target))


def _needs(rules: Ruleset, user: Character, extra: Power, attack: MadeAttack) -> dict[str, bool | None]:
    """Whether each is met, by its wording. None if that takes zones to tell."""
    scope = sheet_scope(rules, user, spell=int(attack.is_spell), advantage=attack.advantage)
    scope = replace(scope, at=Situation(check=attack.check))
    cases = [scope.plus(beside=int(each)) for each in (True, False) if attack.beside in (None, each)]
    found = {what: {bool(e.number_or(rule, True)) for e in cases} for what, rule in of(rules, extra).needs.items()}
    return {what.replace("-", " "): None if len(met) > 1 else met.pop() for what, met in found.items()}


def against_adding(rules: Ruleset, user: Character, extra: Power, attack: MadeAttack) -> list[str]:
    """Why this extra damage cannot be added to that attack."""
    return [f"{extra.name} needs {what}." for what, met in _needs(rules, user, extra, attack).items() if met is False]


def left_to_judge(rules: Ruleset, user: Character, extra: Power, attack: MadeAttack) -> list[str]:
    """What it needs that only the GM can tell."""
    needs = _needs(rules, user, extra, attack)
    return [f"{extra.name} needs {what}: that is yours to judge." for what, met in needs.items() if met is None]


def damage_to(rules: Ruleset, user: Character, extra: Power, target: Character) -> str:
    """Its damage, with any more that this target takes."""
    rule = of(rules, extra)
    applies = facing(rules, user, target).number_or(rule.more_when, 0) if rule.more else 0
    if not applies:
        return extra.damage
    return damage.written(
        [*damage.parts_of(extra.damage), damage.DamagePart(rule.more, damage.first_type(extra.damage))]
    )


def always_halves(rules: Ruleset, user: Character, power: Power) -> bool:
    """Whether a miss or a successful save still lets half its damage through."""
    found = modifiers.for_a_power(rules, user, SPELL_DAMAGE, Situation(slot=power.level)) if power.is_spell else ()
    return of(rules, power).halves or any(each.rule.halves and not each.held.secret for each in found)
