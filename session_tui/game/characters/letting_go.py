"""A player ending what is theirs to end: a condition such as prone, or an effect that their character keeps up."""

from session_tui.errors import Refusal
from session_tui.game.characters import actions, effects
from session_tui.game.model.characters import Effect
from session_tui.game.model.ids import CharacterId
from session_tui.game.sheets import conditions, sheet
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules.model import Ruleset


def _seen(state: State, bearer: CharacterId, name: str) -> list[Effect]:
    return [each for each in state.characters[bearer].effects if fold(each.name) == fold(name) and not each.secret]


def _is_shed(rules: Ruleset, own: CharacterId, bearer: CharacterId, effect: Effect) -> bool:
    rule = rules.conditions.get(effect.condition)
    return own == bearer and rule is not None and rule.ends_at_will and not effect.by


def obstacle(known: State, rules: Ruleset, own: CharacterId, bearer: CharacterId, name: str) -> str:
    """Why this character's player cannot end the bearer's effect now, by what they know. Empty if they can."""
    held, who = _seen(known, bearer, name), known.characters[own]
    if any(each.by == own for each in held):
        return ""
    if not any(_is_shed(rules, own, bearer, each) for each in held):
        return f"Only the GM can end {name}. You can end what you keep up, or what ends at will."
    if sheet.is_felled(rules, who) or sheet.is_out(rules, who) or conditions.helpless_by(rules, who, secrets=False):
        return f"{who.name} cannot act."
    is_waiting = own in known.combatants and known.turn is not None and known.turn.who != own
    return "It is not your turn." if is_waiting else ""


def end(tx: Transaction, known: State, bearer: CharacterId, name: str) -> None:
    """End it for the player who sent the command, and spend any action that this takes."""
    own = tx.seat.character
    if reason := obstacle(known, tx.rules, own, bearer, name):
        raise Refusal(reason)
    held = _seen(tx.state, bearer, name)
    if not (theirs := [each for each in held if each.by == own]):
        theirs = [each for each in held if _is_shed(tx.rules, own, bearer, each)]
        for effect in theirs[:1]:
            actions.spend_on_own_turn(tx, own, tx.rules.conditions[effect.condition].ending_takes, f"ending {name}")
    effects.end_where(tx, theirs.__contains__, only=bearer)
