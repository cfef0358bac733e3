"""Whom a spell fails to reach: those whose guard stops it, and foes whose spell resistance its caster cannot pass."""

from session_tui.dice.notation import parse_dice
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.model.changes import HeldUse
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.powers import provisos
from session_tui.game.sheets import features, modifiers
from session_tui.game.transaction import Transaction
from session_tui.rules.model.fights import SpellResistance
from session_tui.structs import replace


def _resists(tx: Transaction, rule: SpellResistance, caster: Character, whom: Character) -> bool:
    target = features.trait_value(tx.rules, whom, rule.trait)
    if target is None or caster.npc == whom.npc:
        return False
    with tx.cup.withholding_typed():  # A typed die is meant for the attack, the save or the damage.
        die = tx.cup.throw(parse_dice("d20"), caster.id).total
    bonus = modifiers.stat(tx.rules, caster, rule.stat) or 0
    sums = f"{die} {bonus:+} against {whom.name}'s {tx.rules.traits[rule.trait].name} {target}"
    tx.record(Deed("remarked", actor(caster), text=sums), secret=True)
    return die + bonus < target


def tell_unreached(tx: Transaction, whom: CharacterId, spell: str) -> None:
    tx.record(Deed("immune", tx.actor(whom), name=f"reached by {spell}"))


def tested(tx: Transaction, use: HeldUse) -> HeldUse:
    """The use, with those whom it fails to reach. One that goes on after a pause has been tested already."""
    rule, power = tx.rules.spells.resistance, use.power
    if not power.is_spell or use.made or tx.previewing or tx.force:
        return use
    if rule and rule.passed_by in power.qualities:  # It is taken off, or the spell would meet damage reduction.
        qualities = tuple(each for each in power.qualities if each != rule.passed_by)
        use, rule = replace(use, power=replace(power, qualities=qualities)), None
    warded = []
    for whom in map(tx.character, dict.fromkeys(use.targets)):
        if provisos.is_guarded(tx.rules, whom, power.name) or (
            rule and _resists(tx, rule, tx.character(use.who), whom)
        ):
            tell_unreached(tx, whom.id, power.name)
            warded.append(whom.id)
    return replace(use, warded=tuple(warded)) if warded else use
