"""What a character's features do to the dice of a power: a larger die, or more damage or healing from a spell."""

import re

from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.powers import Power
from session_tui.game.powers import damage
from session_tui.game.sheets import features, modifiers
from session_tui.game.sheets.facts import Situation
from session_tui.game.sheets.skills import named_check
from session_tui.rules.aims import DAMAGE_DIE, SPELL_DAMAGE, SPELL_HEALING
from session_tui.rules.model import Ruleset
from session_tui.structs import replace

_ONE_DIE = re.compile(r"1?d([0-9]+)")


def with_larger_die(rules: Ruleset, who: Character, power: Power, attack: Check | None = None) -> Power:
    """For that attack roll with it, or else for the one that it makes when a line adds nothing."""
    if rules.attack is None or not (die := _ONE_DIE.match(power.damage)):
        return power
    check = replace(named_check(rules, rules.attack.melee), weapon=power.name, words=power.properties)
    found = modifiers.for_a_power(
        rules, who, DAMAGE_DIE, Situation(check=attack or replace(check, ranged=power.ranged))
    )
    sides = max((each.base or 0 for each in found), default=0)
    return replace(power, damage=f"1d{sides}{power.damage[die.end() :]}") if sides > int(die[1]) else power


def _plus(text: str, number: int) -> str:
    """The number is added to its first part."""
    if not (text and number):
        return text
    first, *rest = damage.parts_of(text)
    return damage.written([first._replace(dice=f"{first.dice}{number:+}"), *rest])


def improved(rules: Ruleset, who: Character, power: Power, slot: int) -> Power:
    """For a power whose formulas are worked out."""
    if features.of(rules, who).by_aim.keys().isdisjoint((DAMAGE_DIE, SPELL_DAMAGE, SPELL_HEALING)):
        return power
    if not power.is_spell:
        return with_larger_die(rules, who, power)
    harm, cure = (modifiers.added_to(rules, who, aim, Situation(slot=slot)) for aim in (SPELL_DAMAGE, SPELL_HEALING))
    return replace(power, damage=_plus(power.damage, harm), heals=_plus(power.heals, cure))
