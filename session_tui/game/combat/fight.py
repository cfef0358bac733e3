"""Starting and ending a fight, and changing its order without disturbing the turn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from session_tui.errors import Refusal
from session_tui.game.attacks import reacting
from session_tui.game.characters import effects, health
from session_tui.game.combat import initiative, turns
from session_tui.game.deeds.model import Deed, Shift, actor, actors
from session_tui.game.harm import moments
from session_tui.game.model.changes import HitPoints, NewWound, Threat
from session_tui.game.model.characters import Character, Effect
from session_tui.game.model.combat import Turn
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.model.moments import Moment
from session_tui.game.model.powers import FIGHT, TURN
from session_tui.game.model.requests import Proposal
from session_tui.game.powers import pools
from session_tui.game.sheets import conditions, features, sheet
from session_tui.game.tasks import halting
from session_tui.game.time import clock, rounds
from session_tui.game.transaction import Transaction
from session_tui.quoting import command
from session_tui.rules.model import ChangeHitPoints
from session_tui.structs import replace
from session_tui.text import listed


def place_of(tx: Transaction, who: CharacterId) -> int:
    turns.current(tx.state)
    if who not in tx.state.combatants:
        raise Refusal(f"{tx.character(who).name} is not in the fight. Bring them in with join.")
    return tx.state.order.index(who)


def _are_all_hidden(tx: Transaction, people: Sequence[CharacterId]) -> bool:
    return all(tx.character(who).unseen for who in people)


def start(
    tx: Transaction, people: Sequence[CharacterId], together: bool | None = None, surprised: Sequence[CharacterId] = ()
) -> None:
    state = tx.state
    if state.turn:
        raise Refusal("A fight is under way. Add to it with join, or stop it with end.")
    if not people:
        raise Refusal("There is nobody to fight. Add characters first, with add or npc.")
    tx.record(Deed("fight-began"), _are_all_hidden(tx, people))
    initiative.roll_in(tx, sorted(people, key=lambda who: tx.character(who).serial), together, surprised)
    for who in people:
        moments.set_off(tx, Moment(who, "fight-start"))
    moments.settle(tx)
    turns.go_on_from(tx, 0, 1)


def join(tx: Transaction, who: CharacterId) -> None:
    character = tx.character(who)
    turns.current(tx.state)
    if who in tx.state.combatants:
        raise Refusal(f"{character.name} is already in the fight.")
    tx.record(Deed("joined", actor(character)))
    initiative.roll_in(tx, [who])
    moments.set_off(tx, Moment(who, "fight-start"))


def leave(tx: Transaction, people: Sequence[CharacterId]) -> None:
    """Take them out of the fight. Whoever has the turn is taken last, so that it passes to someone who stays."""
    turn = turns.current(tx.state)
    for who in sorted(people, key=lambda who: who == turn.who):
        _leave(tx, who, turn)


def _leave(tx: Transaction, who: CharacterId, turn: Turn) -> None:
    state, place = tx.state, place_of(tx, who)
    if len(state.order) == 1:
        end(tx)
        return
    heir = state.order[place + 1] if place + 1 < len(state.order) else NO_ONE
    round_seconds, is_ahead = tx.rules.time.round, place > state.order.index(turn.who)

    def at_their_place(effect: Effect) -> Effect:
        if effect.until == who:
            ends = state.clock + (0 if is_ahead or (effect.last_turn and who == turn.who) else round_seconds)
            effect = replace(effect, until=NO_ONE, early=False, last_turn=False, ends=ends)
        # If they were last in the order, the effect ends on the clock as the next round begins.
        return replace(effect, anchor=heir, ends=(effect.ends or 0) + (0 if heir else round_seconds))

    effects.change_where(tx, lambda effect: who in (effect.anchor, effect.until), at_their_place)
    initiative.take_out(state, who)
    del state.combatants[who]
    tx.update(replace(tx.character(who), disturbed_at=state.clock))
    if who == turn.who:
        turns.go_on_from(tx, place, turn.round)


def _tell_the_outcome(tx: Transaction, rounds: int) -> None:
    """Say who fell and who stands. It names no winner, since an NPC in a fight may be a friend or a captive."""

    def is_fallen(who: Character) -> bool:
        is_at_mercy = who.npc and bool(conditions.helpless_by(tx.rules, who, False))
        return is_at_mercy or sheet.is_out(tx.rules, who) or (who.hp is not None and who.hp <= 0)

    def fate(who: Character) -> Deed:
        fell = is_fallen(who) or (not who.npc and tx.state.combatants[who.id].fell)
        kind = "" if who.plain_name == who.name else who.plain_name
        return Deed("fighter", actor(who), name=kind, how="fell" if fell else "stands")

    # The party comes first, so that a long list of foes never crowds one of them out.
    fighters = sorted(map(tx.character, tx.state.order), key=lambda who: (who.npc, who.serial))
    fates = tuple(each for each in map(fate, fighters) if each.who.npc or each.how == "fell")
    tx.record(Deed("fight-summed-up", amount=rounds, parts=fates))


def _harms_each_turn(tx: Transaction, effect: Effect) -> bool:
    rule = features.lasting(tx.rules, effect.condition)
    ruled = (*rule.at.turn_start, *rule.at.turn_end) if rule else ()
    harms = effect.damage or any(isinstance(each, ChangeHitPoints) and each.amount.startswith("-") for each in ruled)
    return bool(harms) and not (effect.secret or effect.until)


def _tell_what_is_left(tx: Transaction) -> None:
    fighters = [tx.character(who) for who in tx.state.order]
    party = [who for who in fighters if not who.npc]
    won = sum(who.xp for who in fighters if who.npc and sheet.is_out(tx.rules, who))
    if won and party:
        sharers = [who for who in party if not sheet.is_dead(tx.rules, who)] or party  # Those whom `xp party` names.
        tx.record(Deed("bounty", amount=won, facts={"each": won // len(sharers)}))
    for who in party:
        if harming := [each.name for each in who.effects if _harms_each_turn(tx, each)]:
            tx.warn(
                f"{who.name} will go on being harmed by {listed(harming)} as time passes.",
                f"To end it: {command('clear', who.name, harming[0])}",
            )
    proposals = (each for each in tx.state.requests.values() if isinstance(each, Proposal))
    if any(isinstance(change, HitPoints | NewWound | Threat) for each in proposals for change in each.changes):
        tx.warn("What a player's attack or spell did still waits for you. accept it, or drop it.")


def end(tx: Transaction) -> None:
    state, turn = tx.state, turns.current(tx.state)
    reacting.let_all_pass(tx)
    with tx.secretly(_are_all_hidden(tx, state.order)):
        tx.record(Deed("fight-ended", amount=turn.round))
        _tell_the_outcome(tx, turn.round)
    _tell_what_is_left(tx)
    for who in state.order:
        pools.refill(tx, who, lambda pool: pool.per in (FIGHT, TURN) or bool(pool.recharge), aloud=False)
    halting.drop_half_cast_spells(tx)
    rounds.leave_off_fighting(tx)
    effects.end_where(tx, lambda effect: bool(effect.until))
    effects.change_where(tx, lambda effect: bool(effect.anchor), lambda effect: replace(effect, anchor=NO_ONE))
    fighters = state.order
    state.turn, state.shown_turn, state.order, state.combatants = None, None, (), {}
    clock.pass_round(tx, fighters)
    if party := [who for who in health.dying(state, tx.rules) if not who.npc]:
        tx.alert(Deed("dying", whom=actors(party)))


@contextmanager
def warning_of_lost_turns(tx: Transaction) -> Iterator[None]:
    """Warn the GM if a change of order made within it costs anyone their turn this round."""

    def still_to_act() -> tuple[CharacterId, ...]:
        return tx.state.order[place_of(tx, turns.current(tx.state).who) + 1 :]

    before = still_to_act()
    yield
    if lost := [tx.character(who).name for who in before if who not in still_to_act()]:
        tx.warn(f"{listed(lost)} would now miss this round. Use go to let someone act now.")


def set_initiative(tx: Transaction, who: CharacterId, number: int) -> None:
    place_of(tx, who)
    before = tx.state.combatants[who]
    tx.update(replace(before, initiative=number))
    initiative.take_out(tx.state, who)
    initiative.put_by_initiative(tx.state, who)
    tx.record(Deed("initiative-set", tx.actor(who), shifts=(Shift("initiative", before.initiative, number),)))


def move(tx: Transaction, who: CharacterId, neighbour: CharacterId, after: bool) -> None:
    """Put them before or after a neighbour. They take that one's initiative, so that later arrivals still sort in."""
    state = tx.state
    if place_of(tx, who) == place_of(tx, neighbour):
        raise Refusal("Name two different characters.")
    beside = state.combatants[neighbour]
    tx.update(replace(state.combatants[who], initiative=beside.initiative, modifier=beside.modifier))
    initiative.take_out(state, who)
    initiative.put(state, who, state.order.index(neighbour) + after)


def hold(tx: Transaction, how: Literal["delay", "ready"], note: str = "") -> None:
    character = tx.character(tx.seat.character or turns.current(tx.state).who)
    tx.update(replace(tx.state.combatants[character.id], holding=how, note=note))
    tx.record(Deed("held", actor(character), how=how, text=note))
    turns.pass_turn(tx, finished=False)


def go(tx: Transaction, who: CharacterId) -> None:
    """Act now, just ahead of the one whose turn it is, and keep that place."""
    state, turn = tx.state, turns.current(tx.state)
    place_of(tx, who)
    if who == turn.who:
        raise Refusal(f"It is {tx.character(who).name}'s turn already.")
    if sheet.is_dead(tx.rules, tx.character(who)):
        tx.insist([f"{tx.character(who).name} is dead."])
    was_holding = bool(state.combatants[who].holding)
    move(tx, who, turn.who, after=False)
    tx.update(replace(state.combatants[turn.who], interrupted=True))
    turns.begin(tx, Turn(round=turn.round, who=who), fresh=not was_holding)
