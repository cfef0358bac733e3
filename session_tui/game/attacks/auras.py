"""Spells that surround their caster: who keeps one up, and whom it has struck in this turn."""

from collections.abc import Iterator, Sequence

from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.powers import Power
from session_tui.game.powers import provisos
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


def kept_up(state: State, rules: Ruleset) -> Iterator[tuple[Character, Effect]]:
    """Each one in the fight, as its caster and the effect that stands for it."""
    for caster in (state.characters[who] for who in state.order):
        for effect in caster.effects:
            if effect.slot is not None and not effect.condition and provisos.named(rules, effect.name).aura:
                yield caster, effect


def has_caught(state: State, caster: CharacterId, name: str, whom: CharacterId) -> bool:
    return any(each == (caster, name, state.turn) for each in state.combatants[whom].caught)


def note_caught(tx: Transaction, caster: CharacterId, power: Power, targets: Sequence[CharacterId]) -> None:
    if power.again and (turn := tx.state.turn) and provisos.of(tx.rules, power).aura:
        for fighter in filter(None, map(tx.state.combatants.get, targets)):
            earlier = (each for each in fighter.caught if each[2] == turn)
            tx.update(replace(fighter, caught=(*earlier, (caster, power.name, turn))))
