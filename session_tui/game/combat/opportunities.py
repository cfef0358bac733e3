"""The attack that a foe is offered when someone leaves their zone, in a game that has one."""

from collections.abc import Iterable

from session_tui.game.attacks import reactions
from session_tui.game.characters import actions
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import LEAVES
from session_tui.game.sheets import places
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules.model import Ruleset
from session_tui.text import listed


def is_spared(state: State, rules: Ruleset, who: Character) -> bool:
    """Whether an effect of theirs, or an action of this turn, is named for one of the ruleset's ways to slip away."""
    stems = tuple(fold(way).removesuffix("e") for way in rules.attack.spared_by) if rules.attack else ()
    turn = state.shown_turn if state.shown_turn and state.shown_turn.who == who.id else state.turn
    notes = state.combatants[who.id].spent_on if turn and turn.who == who.id else ()
    return any(fold(text).startswith(stems) for text in (*notes, *(each.name for each in who.effects)))


def threats_to(state: State, rules: Ruleset, who: Character) -> list[Character]:
    """The foes in their zone who could attack them if they left it now."""
    zone, kind = places.zone_of(state, who), rules.attack and rules.attack.reaction
    if not (zone and kind and who.id in state.combatants) or is_spared(state, rules, who):
        return []
    foes = (each for each in places.people_in(state, zone) if each.npc != who.npc and each.id in state.combatants)
    ready = (each for each in foes if kind in actions.affordable(rules, state.combatants[each.id].spent))
    return [each for each in ready if reactions.can_act(rules, each)]


def offer(tx: Transaction, foes: Iterable[Character], against: CharacterId) -> None:
    """Ask each foe whether they attack. A preview only tells of them."""
    mover = tx.character(against)
    armed = [] if mover.unseen else list(foes)
    if tx.previewing and armed:
        tx.warn_sender(f"{listed((foe.name for foe in armed), most=4)} may attack {mover.name} for leaving.")
    for foe in armed:
        reactions.offer(tx, foe.id, against, LEAVES)
