"""Effects, which count rounds in a fight and run on the clock outside it."""

from collections.abc import Callable

from session_tui.errors import Refusal
from session_tui.game.characters.model import Effect
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import MINUTE, short_span
from session_tui.structs import replace
from session_tui.text import signed

MAX_EFFECTS = 50
# Beyond this a count of rounds is harder to read than the time.
MAX_ROUNDS_SHOWN = 5 * MINUTE


def give(tx: Transaction, who: str, effect: Effect, seconds: int | None) -> None:
    """A new effect replaces one of the same name."""
    state = tx.state
    if seconds is not None:
        effect = replace(effect, ends=state.clock + seconds, anchor=state.turn.who if state.turn else "")
    effect = replace(effect, secret=effect.secret or tx.secret)
    identity = (fold(effect.name), effect.secret)
    others = tuple(e for e in tx.character(who).effects if (fold(e.name), e.secret) != identity)
    if len(others) >= MAX_EFFECTS:
        raise Refusal(f"A character can have at most {MAX_EFFECTS} effects. Clear one first.")
    character = tx.update(replace(tx.character(who), effects=(*others, effect)))
    gains = f"{character.name} gains {effect.name}"
    terms = [modifier_text(tx.rules, effect), time_left(state, tx.rules, effect)]
    until_hidden = bool(effect.until) and tx.character(effect.until).hidden
    shared = ["" if character.npc else terms[0], "" if until_hidden else terms[1]]
    with tx.secretly(effect.secret):
        tx.announce(_with_terms(gains, terms), character, shared=_with_terms(gains, shared))


def _with_terms(text: str, terms: list[str]) -> str:
    return f"{text} ({', '.join(filter(None, terms))})" if any(terms) else text


def modifier_text(rules: Ruleset, effect: Effect) -> str:
    if not effect.modifier:
        return ""
    skill = rules.rollable(effect.skill)
    scope = f"{skill.name if skill else effect.skill} {effect.use}".strip()
    return signed(effect.modifier) + (f" {'next' if effect.once else 'to'} {scope}" if scope else "")


def time_left(state: State, rules: Ruleset, effect: Effect) -> str:
    if effect.until in state.characters:
        return f"through {state.characters[effect.until].name}'s turn"
    if effect.ends is None:
        return ""
    seconds = effect.ends - state.clock
    if state.turn is None or seconds > MAX_ROUNDS_SHOWN:
        return short_span(max(seconds, 0))
    order = state.order
    is_ahead = effect.anchor in order and state.turn.who in order[: order.index(effect.anchor)]
    return f"{max(1, -(-seconds // rules.time.round) + is_ahead)}r"


def end_where(tx: Transaction, is_over: Callable[[Effect], bool], only: str = "") -> None:
    for character in [tx.character(only)] if only else list(tx.state.characters.values()):
        if ended := [effect for effect in character.effects if is_over(effect)]:
            tx.update(replace(character, effects=tuple(effect for effect in character.effects if effect not in ended)))
            for effect in ended:
                with tx.secretly(effect.secret):
                    tx.announce(f"{character.name}: {effect.name} ends", character)


def change_where(tx: Transaction, applies: Callable[[Effect], bool], change: Callable[[Effect], Effect]) -> None:
    for character in list(tx.state.characters.values()):
        if character.effects and any(map(applies, character.effects)):
            tx.update(replace(character, effects=tuple(change(e) if applies(e) else e for e in character.effects)))
