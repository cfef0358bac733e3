"""What comes by itself: as a turn begins or ends, after harm, and when a pool runs out."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from session_tui.errors import Refusal
from session_tui.game.changes import changes
from session_tui.game.characters import effects, maximum
from session_tui.game.checks import outcomes
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.harm import blows, saves
from session_tui.game.model.changes import Threat
from session_tui.game.model.characters import Character
from session_tui.game.model.checks import Check
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.moments import Moment, MomentName
from session_tui.game.model.powers import TURN
from session_tui.game.model.requests import RollRequest
from session_tui.game.plans.legality import why_unable
from session_tui.game.plans.plan import plan_check
from session_tui.game.powers import pools
from session_tui.game.sheets import conditions, features, modifiers, sheet
from session_tui.game.sheets.formula_scope import sheet_scope
from session_tui.game.sheets.skills import against_a_spell, is_in_rules, named_check, rollables, skill_and_use
from session_tui.game.transaction import Transaction
from session_tui.names import fold
from session_tui.rules.model import Consequences
from session_tui.structs import replace

_OF_A_TURN: tuple[MomentName, ...] = ("turn-start", "turn-end")


class _Attached(NamedTuple):
    """What one feature does at a moment."""

    consequences: Consequences
    own: str = ""
    value: int = 1
    secret: bool = False
    giver: CharacterId = NO_ONE
    slot: int | None = None
    idle: bool = False


def carry_out(
    tx: Transaction,
    who: CharacterId,
    consequences: Consequences,
    known: Mapping[str, int] = {},
    *,
    opponent: CharacterId = NO_ONE,
    own: str = "",
    sanctioned: bool = True,
    attack: Check | None = None,
) -> None:
    """Carry out consequences that come of no roll. `known` gives values that their formulas can name."""
    if consequences:
        scope = sheet_scope(tx.rules, tx.character(who), tx.state, **known)
        if attack and is_in_rules(tx.rules, attack):
            use = skill_and_use(tx.rules, attack)[1]
            scope = replace(scope, at=modifiers.with_ability(tx.rules, scope.who, use, scope.at._replace(check=attack)))
        # Most moments bring nothing to most people.
        if opponent or any(scope.is_true(each.when) for each in consequences):
            outcomes.carry_out(tx, None, consequences, scope, opponent, sanctioned, own)


def _is_idle(tx: Transaction, who: Character, held: features.HeldFeature) -> bool:
    """Whether they are in a fight, and have spent this turn neither on fighting nor on one of the feature's powers."""
    fighter = tx.state.combatants.get(who.id)
    if fighter is None or fighter.fought:
        return False
    return {fold(each.name) for each in held.rule.powers.values()}.isdisjoint(map(fold, fighter.spent_on))


def _attached(tx: Transaction, who: Character, moment: Moment) -> Iterator[_Attached]:
    if moment.name == "empty":
        yield from [_Attached(rule.empty)] if (rule := pools.rule_of(tx.rules, moment.pool)) else []
    elif moment.name == "ends":
        ended = features.lasting(tx.rules, moment.condition)
        yield from [_Attached(ended.at.ends, secret=moment.is_secret)] if ended else []
    elif moment.name == "gained" and (given := features.lasting(tx.rules, moment.condition)) and given.instant:
        yield _Attached(given.at.gained)
    elif features.await_moment(tx.rules, who, moment.name):
        field = moment.name.replace("-", "_")
        for held in features.of(tx.rules, who).held:
            listed = getattr(held.rule.at, field)
            if listed and (not moment.condition or (held.effect and moment.condition == held.key)):
                giver = held.effect.giver or held.effect.by if held.effect else NO_ONE
                slot = held.effect.slot if held.effect else None
                yield _Attached(listed, held.key, held.value, held.secret, giver, slot, _is_idle(tx, who, held))


def set_off(tx: Transaction, moment: Moment) -> None:
    """Have it settled before the command ends, if any of their features does something then."""
    if features.await_moment(tx.rules, tx.character(moment.who), moment.name):
        tx.pending.append(moment)


def drop_forbidden_rolls(tx: Transaction, who: Character) -> None:
    """Such as a death save that still waits for someone who is up again."""
    rolls = [each for each in tx.state.requests.values() if isinstance(each, RollRequest) and each.who == who.id]
    for request in (each for each in rolls if not each.threat):
        if (
            is_in_rules(tx.rules, request.check)
            and plan_check(tx.state, tx.rules, who, request.check, "check").forbidden
        ):
            del tx.state.requests[request.id]


def _happen(tx: Transaction, event: Threat | Moment) -> None:
    if event.who not in tx.state.characters:
        return
    try:
        if isinstance(event, Threat):
            saves.make(tx, event)
            return
        if event.name == "recovers":
            drop_forbidden_rolls(tx, tx.character(event.who))
        who = _as_turns_find(tx, event.who) if event.name in _OF_A_TURN else tx.character(event.who)
        for each in [each for each in _attached(tx, who, event) if each.consequences]:
            known, opponent = {"value": each.value, "idle": int(each.idle), **event.values}, event.other or each.giver
            known |= {} if each.slot is None else {"slot": each.slot}
            with tx.secretly(each.secret or event.is_secret):
                carry_out(tx, event.who, each.consequences, known, opponent=opponent, own=each.own, attack=event.attack)
    except Refusal as refusal:  # What caused it has happened, and a player must not learn of it by being refused.
        tx.alert(Deed("rule-failed", tx.actor(event.who), text=str(refusal)))


def _end_what_nobody_sustains(tx: Transaction) -> None:
    people = tx.state.characters

    def has_let_go(who: CharacterId) -> bool:
        return who not in people or bool(why_unable(tx.rules, people[who]))

    sustainers = {effect.by for who in people.values() for effect in who.effects if effect.by}
    if gone := set(filter(has_let_go, sustainers)):
        effects.end_where(tx, lambda effect: effect.by in gone)
    for who in sorted(sustainers - gone):
        if features.of(tx.rules, people[who]).stopping_spells:
            effects.stop_concentrating(tx, who)


def _carry_out_pending(tx: Transaction) -> None:
    waiting = [(event, set[tuple[str, ...]]()) for event in tx.pending]
    while waiting:
        (event, done), tx.pending = waiting.pop(0), []
        key = (event.who, event.name, *((event.condition, event.pool) if isinstance(event, Moment) else ()))
        if key not in done:
            done.add(key)
            _happen(tx, event)
        waiting += [(each, done) for each in tx.pending]
    tx.pending = []


def settle(tx: Transaction) -> None:
    """Carry out all that is pending, and what follows from that. Within one cause nothing happens twice."""
    people = tx.state.characters
    for who in [
        who for who in tx.touched if who in people and (people[who].items or people[who].added_hp or people[who].traits)
    ]:
        maximum.keep_in_step(tx, who)
    if not tx.pending and not any(who.effects for who in tx.state.characters.values()):
        return
    with tx.as_the_world():
        _carry_out_pending(tx)
        _end_what_nobody_sustains(tx)
        if tx.pending:
            _carry_out_pending(tx)


def _has_rules(tx: Transaction, who: Character) -> bool:
    return bool(who.effects or who.spent) or not features.of(tx.rules, who).moments.isdisjoint(_OF_A_TURN)


def _as_turns_find(tx: Transaction, who: CharacterId) -> Character:
    """The character, with only those effects that act on turns where they now are."""
    character = tx.character(who)
    if who in tx.state.combatants or not character.effects:
        return character
    acting = tuple(each for each in character.effects if each.outside_fights or each.ends is not None)
    return character if len(acting) == len(character.effects) else replace(character, effects=acting)


def has_turn_rules(tx: Transaction, who: Character) -> bool:
    """Whether anything would be tried if a turn of theirs began and ended now."""
    if not _has_rules(tx, who):
        return False
    who = _as_turns_find(tx, who.id)
    spent = (pool for key, pool in pools.pools_of(tx.rules, who).items() if key in who.spent) if who.spent else ()
    if any(e.damage or e.heals or e.save for e in who.effects) or any(p.recharge or p.per == TURN for p in spent):
        return True
    return any(
        sheet_scope(tx.rules, who, tx.state, value=each.value, idle=0).number_or(consequence.when, 0)
        for name in _OF_A_TURN
        for each in _attached(tx, who, Moment(who.id, name))
        for consequence in each.consequences
    )


def begin_turn(tx: Transaction, who: CharacterId) -> None:
    """Do what comes as someone's turn begins. Outside a fight, `time/rounds.py` gives them one each round."""
    character = _as_turns_find(tx, who)
    if not _has_rules(tx, character) or sheet.is_dead(tx.rules, character):
        return
    with tx.as_the_world():
        if character.spent:
            pools.recharge(tx, who)
        for effect in character.effects:
            for text, heals in ((effect.damage, False), (effect.heals, True)):
                if text and not sheet.is_dead(tx.rules, tx.character(who)):
                    with tx.secretly(effect.secret):
                        tx.record(Deed("effect-acted", actor(character), name=effect.name))
                        amount = blows.roll_once(tx, text, heals=heals)
                    changes.apply(tx, replace(amount, who=who))
    set_off(tx, Moment(who, "turn-start"))
    settle(tx)


def end_turn(tx: Transaction, who: CharacterId) -> None:
    character = _as_turns_find(tx, who)
    if not _has_rules(tx, character):
        return
    for effect in character.effects:
        if effect.save.partition(" ")[0] in rollables(tx.rules):
            save = replace(named_check(tx.rules, effect.save), target=effect.dc, forced=True)
            if effect.slot is not None and is_in_rules(tx.rules, save):
                save = against_a_spell(tx.rules, save)
            save = conditions.save_to_avoid(tx.rules, character, save, [effect])
            threat = Threat(
                who=who, name=effect.name, save=save, ends=effect, secret=effect.secret, is_evident=not effect.secret
            )
            tx.pending += [threat] if is_in_rules(tx.rules, save) else []
    set_off(tx, Moment(who, "turn-end"))
    settle(tx)
