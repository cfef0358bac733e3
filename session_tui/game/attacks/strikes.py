"""What one attack of a saved power is made with: the check that it rolls, and the blow that it lands."""

from fractions import Fraction

from session_tui.game.attacks import aiming
from session_tui.game.characters import actions
from session_tui.game.model.changes import UseOptions
from session_tui.game.model.checks import Check
from session_tui.game.model.combat import Blow
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.powers import arsenal, damage
from session_tui.game.sheets.skills import named_check, speciality_among, with_weapon_words
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset, remembered
from session_tui.structs import replace


def _ranged_roll(rules: Ruleset, power: Power) -> str:
    """A weapon is known by its name for one that is thrown, however it was saved."""
    rule = aiming.attack_rules(rules)
    for name in (power.name, *power.name.split()) if rule.thrown and power.bonus is None else ():
        if weapon := arsenal.from_lists(rules, name, is_spell=False):
            return rule.ranged if weapon.ranged else weapon.roll or rule.thrown
    return rule.ranged


@remembered
def attack_check(rules: Ruleset, power: Power, ranged: bool | None = None) -> Check:
    """The roll that a power makes to hit, as it is saved."""
    rule, is_ranged = aiming.attack_rules(rules), power.ranged if ranged is None else ranged
    check = named_check(rules, power.roll or (_ranged_roll(rules, power) if is_ranged else rule.melee))
    check = replace(check, ranged=is_ranged, weapon=power.name, stated=power.bonus)
    if not power.properties:
        return check
    speciality = speciality_among(rules, check, power.properties)
    return replace(check, speciality=speciality, words=tuple(word for word in power.properties if word != speciality))


def check_for(rules: Ruleset, step: Power, modifier: int, how: UseOptions) -> Check:
    """The roll for one attack of a power, with whatever the line adds to it."""
    own = attack_check(rules, step, how.ranged)
    typed = how.check or own
    kind = typed if typed.skill == own.skill else own
    return replace(
        typed,
        skill=kind.skill,
        use=kind.use,
        ability=kind.ability,
        speciality=typed.speciality or own.speciality,
        words=with_weapon_words(rules, own.words, typed.words) if own.words else typed.words,
        ranged=own.ranged,
        weapon=own.weapon,
        stated=own.stated,
        modifiers=(*typed.modifiers, *([modifier] if modifier else [])),
    )


def changed_by(power: Power, blow: Blow) -> Power:
    """With the line's own damage or wound. Damage that names no type has the power's."""
    usual = damage.first_type(power.damage)
    typed = f"{blow.damage} {usual}".strip() if blow.damage and " " not in blow.damage else blow.damage
    return replace(
        power,
        damage=typed or power.damage,
        instead="" if typed else power.instead,
        wound=blow.wound or power.wound,
        dr=power.dr if blow.dr is None else blow.dr,
        qualities=tuple(dict.fromkeys((*power.qualities, *(blow.power.qualities if blow.power else ())))),
    )


def blow_of(power: Power) -> Blow:
    return Blow(wound=power.wound, damage=power.damage, dr=power.dr, power=power)


def usual_chance_to_hit(tx: Transaction, who: CharacterId, whom: CharacterId) -> Fraction | None:
    """For the first roll in the attack that they usually make. None if that has no roll."""
    character = tx.character(who)
    usual = arsenal.usual_attack(tx.rules, character, barred=actions.ruled_out(tx.state, tx.rules, who))
    steps = arsenal.steps_of(tx.rules, character, usual or Power(name=""))
    for step, modifier in (each for each in steps if each[0].rolls_to_hit):
        return aiming.chance_to_hit(tx, who, whom, check_for(tx.rules, step, modifier, UseOptions()), blow_of(step))
    return None


def needs_the_turn(rules: Ruleset, power: Power) -> bool:
    """Whether a player can use it only in their own turn."""
    if power.action or power.extra:
        return any(actions.needs_the_turn(rules, kind) for kind in power.action)
    return power.is_spell or not (rules.attack and rules.attack.reaction)
