"""The damage of a hit, where that depends on how the attack was made or how the two sides stand."""

from session_tui.game.model.characters import Character
from session_tui.game.model.combat import Blow
from session_tui.game.model.powers import ADVANTAGE, BLOODIED, FOE_BLOODIED, HOLDING
from session_tui.game.plans.plan import Plan
from session_tui.game.powers import damage


def _is_bloodied(who: Character) -> bool:
    return who.hp is not None and who.max_hp is not None and who.hp * 2 <= who.max_hp


def _holds(case: str, attack: Plan, defender: Character) -> bool:
    return {
        ADVANTAGE: attack.advantage > 0,
        BLOODIED: _is_bloodied(attack.who),
        FOE_BLOODIED: _is_bloodied(defender),
        HOLDING: any(each.by == attack.who.id and not each.concentration for each in defender.effects),
    }[case]


def damage_of(attack: Plan, defender: Character, blow: Blow) -> str:
    """Only the first part varies, which is the weapon's own."""
    rule, words, power = attack.rules.health.nonlethal, attack.check.words, blow.power
    if not ((power and power.instead) or (rule and words)):
        return blow.damage
    first, *rest = damage.parts_of(blow.damage)
    if power and power.instead and _holds(power.case, attack, defender):
        first = first._replace(dice=power.instead)
    if rule and rule.type in words:
        first = first._replace(type=rule.type)
    elif rule and rule.lethal in words and first.type == rule.type:
        first = first._replace(type="")
    return damage.written([first, *rest])
