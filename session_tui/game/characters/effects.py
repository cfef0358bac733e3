"""Effects, which count rounds in a fight and run on the clock outside it."""

from collections.abc import Callable

from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed, Shift, actor, given
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.moments import Moment
from session_tui.game.sheets import conditions, modifiers
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules.aims import aim_name
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import MINUTE, short_span
from session_tui.structs import replace

MAX_EFFECTS = 50
# Beyond this a count of rounds is harder to read than the time.
MAX_ROUNDS_SHOWN = 5 * MINUTE


def give(tx: Transaction, who: CharacterId, effect: Effect, seconds: int | None) -> None:
    """Add an effect. Several of one name can run at once, but of two that differ only in time the longer is kept."""
    state, character = tx.state, tx.character(who)
    if effect.condition in character.immune and not tx.force:
        tx.record(Deed("immune", actor(character), name=effect.name))
        return
    if effect.concentration:
        stop_concentrating(tx, effect.by, effect.secret or tx.secret, sparing=effect.concentration)
    if effect.until and effect.until not in state.combatants:  # With no turns to count, a round stands for one.
        effect, seconds = replace(effect, until=NO_ONE), tx.rules.time.round
    held = tx.character(who).effects
    if seconds is not None:
        effect = replace(effect, ends=state.clock + seconds, anchor=state.turn.who if state.turn else NO_ONE)
    effect = replace(effect, secret=effect.secret or tx.secret, outside_fights=True)
    rule = tx.rules.conditions.get(effect.condition)
    tx.pending += [Moment(who, "gained", condition=effect.condition)] if rule and rule.at.gained else []
    if rule and rule.valued:
        earlier = [each for each in held if (each.condition, each.secret) == (effect.condition, effect.secret)]
        was = max((each.value for each in earlier), default=0)
        effect = replace(effect, value=effect.value or (was + 1 if rule.stacks else 1))
        held = tuple(each for each in held if each not in earlier)
        if was:
            character = tx.update(replace(tx.character(who), effects=(*held, effect)))
            tx.record(replace(_gain(tx, character, effect), shifts=(Shift("value", was, effect.value),)), effect.secret)
            return
    twin = next((each for each in held if _untimed(each) == _untimed(effect)), None)
    if twin and (twin.ends is None or (effect.ends is not None and twin.ends > effect.ends)):
        kept, offered = _gain(tx, character, twin), _gain(tx, character, effect)
        tx.record(replace(kept, how="kept", parts=(offered,)), effect.secret)
        return
    others = tuple(each for each in held if each is not twin)
    if sum(each.secret == effect.secret for each in others) >= MAX_EFFECTS:
        raise Refusal(f"A character can have at most {MAX_EFFECTS} effects. Clear one first.")
    character = tx.update(replace(tx.character(who), effects=(*others, effect)))
    tx.record(_gain(tx, character, effect, time_left(state, tx.rules, twin) if twin else ""), effect.secret)


def has_only_in_secret(rules: Ruleset, who: Character, name: str) -> bool:
    """Whether they have an effect or a condition of that name, and players know of none."""
    wanted = fold(conditions.recognised(rules, Effect(name=name)).name)
    return {each.secret for each in who.effects if fold(each.name) == wanted} == {True}


def _untimed(effect: Effect) -> Effect:
    return replace(effect, name=fold(effect.name), ends=None, anchor=NO_ONE, outside_fights=True)


def _gain(tx: Transaction, who: Character, effect: Effect, was_left: str = "") -> Deed:
    """The deed of their getting it, with its terms as their sheet shows them."""
    terms = given(
        modifier=modifier_text(tx.rules, effect),
        unaimed=effect.has_modifier and not effect.on,
        upkeep=upkeep_text(tx.rules, effect),
        left=time_left(tx.state, tx.rules, effect),
        was_left=was_left,
    )
    until = (tx.actor(effect.until),) if effect.until else ()
    return Deed("affected", actor(who), until, effect.name, amount=effect.value or None, facts=terms)


def title(effect: Effect) -> str:
    return f"{effect.name} {effect.value}" if effect.value else effect.name


def upkeep_text(rules: Ruleset, effect: Effect) -> str:
    """What it does each turn, and how it can be shaken off."""
    parts = [effect.damage and f"{effect.damage} damage each turn", effect.heals and f"heals {effect.heals} each turn"]
    parts.append(effect.save and f"{effect.save} {rules.target_term} {effect.dc} ends it")
    return ", ".join(filter(None, parts))


def concentrating_on(state: State, who: CharacterId, secrets: bool = True) -> list[str]:
    """The names of what they concentrate on. Without `secrets`, only those whose effects players can see."""
    bearers = (each for each in state.characters.values() if each.effects and (secrets or not each.unseen))
    own = (effect for each in bearers for effect in each.effects if effect.by == who and (secrets or not effect.secret))
    return list(dict.fromkeys(effect.concentration for effect in own if effect.concentration))


def stop_concentrating(tx: Transaction, who: CharacterId, secretly: bool = False, sparing: str = "") -> None:
    """End what they concentrate on, except the spell named `sparing`. With `secretly`, end only secret effects."""
    kept = ("", fold(sparing))
    end_where(
        tx, lambda each: each.by == who and fold(each.concentration) not in kept and (each.secret or not secretly)
    )


def lessen(tx: Transaction, who: CharacterId, name: str, by: int | None) -> None:
    """Lower a condition's value, or without `by` end it."""
    character = tx.character(who)
    for effect in (each for each in character.effects if fold(name) in (fold(each.name), fold(each.condition))):
        if by is None or effect.value <= by:
            end_where(tx, effect.__eq__, only=who)
            continue
        lowered = tuple(replace(e, value=e.value - by) if e == effect else e for e in tx.character(who).effects)
        tx.update(replace(tx.character(who), effects=lowered))
        change = Shift("value", effect.value, effect.value - by)
        tx.record(Deed("lessened", actor(character), name=effect.name, shifts=(change,)), effect.secret)


def modifier_text(rules: Ruleset, effect: Effect) -> str:
    """Such as “+4 to AC”."""
    terms = " ".join(aimed.term.text for aimed in modifiers.effect_terms(effect))
    aims = ", ".join(aim_name(rules, aim) for aim in effect.on)
    return f"{terms} {'next' if effect.once else 'to'} {aims}" if terms and aims else terms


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


def end_where(tx: Transaction, is_over: Callable[[Effect], bool], only: CharacterId = NO_ONE) -> None:
    for character in [tx.character(only)] if only else [who for who in tx.state.characters.values() if who.effects]:
        if ended := [effect for effect in character.effects if is_over(effect)]:
            kept = tuple(effect for effect in character.effects if effect not in ended)
            tx.update(replace(character, effects=kept))
            for effect in {(fold(each.name), each.secret): each for each in ended}.values():
                goes_on = any((fold(e.name), e.secret) == (fold(effect.name), effect.secret) for e in kept)
                ending = Deed("effect-ended", actor(character), name=effect.name, how="one" if goes_on else "")
                tx.record(ending, effect.secret)


def change_where(tx: Transaction, applies: Callable[[Effect], bool], change: Callable[[Effect], Effect]) -> None:
    for character in list(tx.state.characters.values()):
        if character.effects and any(map(applies, character.effects)):
            tx.update(replace(character, effects=tuple(change(e) if applies(e) else e for e in character.effects)))
