"""Spell resistance: a caster rolls once against each foe who has it, before the spell does anything to them."""

from session_tui.dice.notation import parse_dice
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.model.characters import Character
from session_tui.game.model.requests import HeldUse
from session_tui.game.sheets import features, modifiers
from session_tui.game.transaction import Transaction
from session_tui.rules.model.fights import Ward
from session_tui.structs import replace


def _turns_away(tx: Transaction, rule: Ward, caster: Character, whom: Character, spell: str) -> bool:
    held = features.of(tx.rules, whom).held
    numbers = [each.value for each in held if (each.source, each.key) == ("trait", rule.trait)]
    if not numbers or caster.npc == whom.npc:
        return False
    with tx.cup.withholding_typed():  # A typed die is meant for the attack, the save or the damage.
        die = tx.cup.throw(parse_dice("d20"), caster.id).total
    bonus = modifiers.stat(tx.rules, caster, rule.stat) or 0
    sums = f"{die} {bonus:+} against {whom.name}'s {tx.rules.traits[rule.trait].name} {max(numbers)}"
    tx.record(Deed("remarked", actor(caster), text=sums), secret=True)
    if is_turned := die + bonus < max(numbers):
        tx.record(Deed("immune", actor(whom), name=f"reached by {spell}"))
    return is_turned


def tested(tx: Transaction, use: HeldUse) -> HeldUse:
    """The use, with those whom it fails to reach. One that goes on after a pause has been tested already."""
    rule, power = tx.rules.spells.ward, use.power
    if rule is None or not power.is_spell or use.made or tx.previewing or tx.force:
        return use
    if rule.passed_by in power.qualities:  # It is taken off, since a spell with a quality meets damage reduction.
        return replace(use, power=replace(power, qualities=tuple(q for q in power.qualities if q != rule.passed_by)))
    caster, targets = tx.character(use.who), map(tx.character, dict.fromkeys(use.targets))
    return replace(use, warded=tuple(each.id for each in targets if _turns_away(tx, rule, caster, each, power.name)))
