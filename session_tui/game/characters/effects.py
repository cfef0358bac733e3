"""Effects, which count rounds in a fight and run on the clock outside it."""

from collections.abc import Callable

from session_tui.errors import Refusal
from session_tui.game.characters import maximum
from session_tui.game.deeds.model import Deed, Shift, actor, given
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.moments import Moment
from session_tui.game.sheets import conditions, describing, features, places
from session_tui.game.sheets.formula_scope import sheet_scope
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import MINUTE, short_span
from session_tui.structs import replace
from session_tui.text import listed

MAX_EFFECTS = 50
# Beyond this a count of rounds is harder to read than the time.
MAX_ROUNDS_SHOWN = 5 * MINUTE


def is_spared(tx: Transaction, who: CharacterId, effect: Effect) -> bool:
    """Whether they are immune to it, or its own rule spares them."""
    character, rule = tx.character(who), features.lasting(tx.rules, effect.condition)
    return rule is not None and (
        features.is_immune(tx.rules, character, effect.condition)
        or any(effect.condition in held.rule.immune for _, held in places.auras_on(tx.state, tx.rules, character))
        or bool(sheet_scope(tx.rules, character, tx.state).number_or(rule.spares, 0))
    )


def _is_part_of(part: Effect, whole: Effect) -> bool:
    return (fold(part.part_of), part.by) == (fold(whole.name), whole.by)


def _beside_its_whole(tx: Transaction, who: CharacterId, part: Effect) -> Effect | None:
    """One save ends all that came together. If they were spared the first, the rest stand alone, but for a hold's."""
    if any(_is_part_of(part, each) for each in tx.character(who).effects):
        return replace(part, save="", dc=0)
    whole = features.lasting(tx.rules, conditions.recognised(tx.rules, Effect(name=part.part_of)).condition)
    return None if whole and whole.sustained else replace(part, part_of="")


def give(tx: Transaction, who: CharacterId, effect: Effect, seconds: int | None, may_lower: bool = False) -> None:
    """Add an effect. Several of one name can run at once, but of two that differ only in time the longer is kept.

    Of two values of a condition the higher stays, unless the new one `may_lower` it.
    """
    if is_spared(tx, who, effect) and not tx.force:
        tx.record(Deed("immune", tx.actor(who), name=effect.name))
    elif (rule := features.lasting(tx.rules, effect.condition)) and rule.instant:
        values, secret = {"slot": effect.slot or 0, "value": effect.value or 1}, effect.secret or tx.secret
        tx.pending.append(Moment(who, "gained", values, effect.condition, effect.giver, is_secret=secret))
    elif given := _beside_its_whole(tx, who, effect) if effect.part_of else effect:
        _add(tx, who, given, seconds, may_lower)
        maximum.keep_in_step(tx, who)


def _add(tx: Transaction, who: CharacterId, effect: Effect, seconds: int | None, may_lower: bool) -> None:
    state, character = tx.state, tx.character(who)
    if effect.concentration:
        stop_concentrating(tx, effect.by, effect.secret or tx.secret, sparing=effect.concentration)
    if effect.until and effect.until not in state.combatants:  # With no turns to count, a round stands for one.
        effect, seconds = replace(effect, until=NO_ONE, early=False), tx.rules.time.round
    held = tx.character(who).effects
    if seconds is not None:
        effect = replace(effect, ends=state.clock + seconds, anchor=state.turn.who if state.turn else NO_ONE)
    effect = replace(effect, secret=effect.secret or tx.secret, outside_fights=True)
    rule, giver = features.lasting(tx.rules, effect.condition), effect.giver
    effect = effect if rule and rule.personal else replace(effect, giver=NO_ONE)
    tx.pending += [Moment(who, "gained", condition=effect.condition, other=giver)] if rule and rule.at.gained else []
    if rule and rule.valued and not rule.several:
        earlier = [each for each in held if (each.condition, each.secret) == (effect.condition, effect.secret)]
        was = max((each.value for each in earlier), default=0)
        effect = replace(effect, value=effect.value or (was + 1 if rule.stacks else 1))
        if effect.value < was and not may_lower:
            stronger = _gain(tx, character, max(earlier, key=lambda each: each.value))
            tx.record(replace(stronger, how="kept", parts=(_gain(tx, character, effect),)), effect.secret)
            return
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
        unaimed=any(each.gives_terms and not each.to for each in effect.modifiers),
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
    parts.append(effect.save and effect.worsens and f"a failure leaves them {effect.worsens}")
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


def named(who: Character, name: str) -> list[Effect]:
    """Their effects that have this name, or whose condition has this key."""
    return [each for each in who.effects if fold(name) in (fold(each.name), fold(each.condition))]


def lessen(tx: Transaction, who: CharacterId, name: str, by: int | None) -> None:
    """Lower a condition's value, or without `by` end it."""
    character = tx.character(who)
    for effect in named(character, name):
        if by is None or effect.value <= by:
            end_where(tx, effect.__eq__, only=who)
            continue
        lowered = tuple(replace(e, value=e.value - by) if e == effect else e for e in tx.character(who).effects)
        tx.update(replace(tx.character(who), effects=lowered))
        change = Shift("value", effect.value, effect.value - by)
        tx.record(Deed("lessened", actor(character), name=effect.name, shifts=(change,)), effect.secret)


def shorten(tx: Transaction, who: CharacterId, name: str, seconds: int, value: int = 0) -> None:
    """Take time off an effect, which ends if none is left. Of several, it is the one of that value, or the highest."""
    held = named(tx.character(who), name)
    if held and (rule := features.lasting(tx.rules, held[0].condition)) and rule.several:
        held = [max(held, key=lambda each: (bool(value) and each.value == value, not each.secret, each.value))]
    for effect in held:
        if effect.ends is None:
            if not effect.secret:
                tx.warn(f"{tx.character(who).name}'s {effect.name} has no set time to shorten.")
        elif effect.ends - seconds <= tx.state.clock:
            end_where(tx, effect.__eq__, only=who)
        else:
            shorter, character = replace(effect, ends=effect.ends - seconds), tx.character(who)
            tx.update(replace(character, effects=tuple(shorter if e == effect else e for e in character.effects)))
            was, left = (time_left(tx.state, tx.rules, each) for each in (effect, shorter))
            tx.record(
                Deed("lessened", actor(character), name=effect.name, shifts=(Shift("left", was, left),)), effect.secret
            )


def modifier_text(rules: Ruleset, effect: Effect) -> str:
    """Such as “+4 to AC”."""
    parts = [describing.terms_text(rules, each, "next" if effect.once else "to") for each in effect.modifiers]
    return ", ".join(filter(None, [*parts, (effect.resists and f"resists {listed(effect.resists)}") or ""]))


def time_left(state: State, rules: Ruleset, effect: Effect) -> str:
    if effect.until in state.characters:
        return f"{'until' if effect.early else 'through'} {state.characters[effect.until].name}'s turn"
    if effect.ends is None:
        return ""
    seconds = effect.ends - state.clock
    if state.turn is None or seconds > MAX_ROUNDS_SHOWN:
        return short_span(max(seconds, 0))
    order = state.order
    is_ahead = effect.anchor in order and state.turn.who in order[: order.index(effect.anchor)]
    return f"{max(1, -(-seconds // rules.time.round) + is_ahead)}r"


def _with_their_parts(held: tuple[Effect, ...], ended: list[Effect]) -> list[Effect]:
    wholes = [each for each in held if each not in ended]
    parts = (each for each in wholes if each.part_of and not any(_is_part_of(each, whole) for whole in wholes))
    return [*ended, *parts]


def _record_end(tx: Transaction, who: Character, effect: Effect) -> None:
    goes_on = any((fold(e.name), e.secret) == (fold(effect.name), effect.secret) for e in who.effects)
    tx.record(Deed("effect-ended", actor(who), name=effect.name, how="one" if goes_on else ""), effect.secret)
    if not goes_on and (rule := features.lasting(tx.rules, effect.condition)) and rule.at.ends:
        values = {"expired": int(effect.ends is not None and effect.ends <= tx.state.clock), "value": effect.value or 1}
        values |= {"slot": effect.slot or 0}
        tx.pending.append(Moment(who.id, "ends", values, effect.condition, effect.giver, is_secret=effect.secret))


def end_where(tx: Transaction, is_over: Callable[[Effect], bool], only: CharacterId = NO_ONE) -> None:
    """End those effects, and all that came as part of them."""
    for character in [tx.character(only)] if only else [who for who in tx.state.characters.values() if who.effects]:
        if ended := [effect for effect in character.effects if is_over(effect)]:
            ended = _with_their_parts(character.effects, ended)
            after = tx.update(replace(character, effects=tuple(e for e in character.effects if e not in ended)))
            for effect in {(fold(each.name), each.secret): each for each in ended}.values():
                _record_end(tx, after, effect)
            maximum.keep_in_step(tx, character.id)


def begin_turn_of(tx: Transaction, who: CharacterId) -> None:
    """End the effects that lasted until this turn, and mark those that last through it."""
    end_where(tx, lambda effect: effect.until == who and effect.early)
    change_where(tx, lambda effect: effect.until == who, lambda effect: replace(effect, last_turn=True))


def change_where(tx: Transaction, applies: Callable[[Effect], bool], change: Callable[[Effect], Effect]) -> None:
    for character in list(tx.state.characters.values()):
        if character.effects and any(map(applies, character.effects)):
            tx.update(replace(character, effects=tuple(change(e) if applies(e) else e for e in character.effects)))
