"""A spell that surrounds its caster strikes the foes in their zone: as they come to share it, and as turns end."""

from session_tui.game.attacks import auras
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.harm import moments
from session_tui.game.model.changes import UseOptions
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.ids import CharacterId
from session_tui.game.powers import arsenal
from session_tui.game.sheets import places, sheet
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.quoting import command
from session_tui.structs import replace


def _foes_around(tx: Transaction, state: State, caster: Character) -> list[CharacterId]:
    zone = places.zone_of(state, caster)
    there = (each for each in places.people_in(state, zone) if each.id in state.combatants) if zone else ()
    return [each.id for each in there if each.npc != caster.npc and not sheet.is_out(tx.rules, each)]


def _strike(tx: Transaction, caster: Character, effect: Effect, foes: list[CharacterId]) -> None:
    from session_tui.game.attacks import lingering, using

    power = arsenal.named(tx.rules, caster, effect.name) or arsenal.from_lists(tx.rules, effect.name, is_spell=True)
    targets = [each for each in foes if not auras.has_caught(tx.state, caster.id, effect.name, each)]
    if not (power and targets):
        return
    power, how = replace(lingering.repeated(tx, power, effect), note=""), UseOptions(slot=effect.value, is_again=True)
    for is_unseen in (False, True):
        if some := [each for each in targets if tx.character(each).unseen == is_unseen]:
            with tx.as_the_world(), tx.secretly(effect.secret or is_unseen):
                using.take_effect(tx, caster.id, power, some, how)
    moments.settle(tx)


def catch_newcomers(tx: Transaction, before: State) -> None:
    """Whoever a command has brought into one, by any means."""
    if not (tx.state.zones and tx.state.turn):
        return
    earlier = {(caster.id, effect.name): caster for caster, effect in auras.kept_up(before, tx.rules)}
    for caster, effect in list(auras.kept_up(tx.state, tx.rules)):
        was = earlier.get((caster.id, effect.name))
        within = _foes_around(tx, before, was) if was else []
        _strike(tx, caster, effect, [each for each in _foes_around(tx, tx.state, caster) if each not in within])


def catch_as_a_turn_ends(tx: Transaction, who: CharacterId) -> None:
    for caster, effect in list(auras.kept_up(tx.state, tx.rules)) if tx.is_logged else ():
        foe = tx.character(who)
        if places.zone_of(tx.state, caster) and places.zone_of(tx.state, foe):
            _strike(tx, caster, effect, [who] if who in _foes_around(tx, tx.state, caster) else [])
        elif foe.npc != caster.npc and not (
            sheet.is_out(tx.rules, foe) or auras.has_caught(tx.state, caster.id, effect.name, who)
        ):
            line = command("cast", caster.name, effect.name, foe.name)
            text = f"If {foe.name} ended that turn within {effect.name}: {line}"
            with tx.secretly(True):
                tx.alert(Deed("prompted", actor(caster), text=text))
