"""Whose turn it is, and what players take it to be while a hidden creature acts."""

from session_tui.errors import Refusal
from session_tui.game.attacks import reacting, reactions
from session_tui.game.characters import effects
from session_tui.game.combat import initiative, surrounding
from session_tui.game.deeds.model import Deed, actor
from session_tui.game.harm import moments, saves
from session_tui.game.model.characters import Effect
from session_tui.game.model.combat import Turn
from session_tui.game.model.ids import NO_ONE, CharacterId
from session_tui.game.sheets import sheet
from session_tui.game.state import State
from session_tui.game.time import clock
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def current(state: State) -> Turn:
    if state.turn is None:
        raise Refusal("There is no fight. The GM starts one with fight.")
    return state.turn


def _is_out(tx: Transaction, who: CharacterId) -> bool:
    return sheet.is_out(tx.rules, tx.character(who))


def pass_turn(tx: Transaction, finished: bool = True, with_offers: bool = True) -> None:
    """Unless `finished`, the character is holding their turn, so effects that last through it go on.

    `with_offers` is whether those who can act as a turn ends are asked to.
    """
    state, turn = tx.state, current(tx.state)
    if tx.seat.character not in ("", turn.who):
        tx.update(replace(state.combatants[tx.seat.character], passed=True))
        tx.record(Deed("turn-taken", tx.actor(tx.seat.character)))
        return
    if state.requests:
        reacting.let_all_pass(tx)
    if state.requests and tx.seat.is_gm:
        saves.let_failures_stand(tx)
        moments.settle(tx)
    if tx.seat.is_gm and all(_is_out(tx, who) for who in state.order):
        raise Refusal("Everyone is down. Bring someone up, or end the fight.")
    if finished:
        surrounding.catch_as_a_turn_ends(tx, turn.who)
        moments.end_turn(tx, turn.who)
        effects.end_where(tx, lambda effect: effect.until == turn.who and effect.last_turn)
    if finished and with_offers:
        reactions.offer_as_a_turn_ends(tx, turn.who)
        reacting.settle(tx)
    go_on_from(tx, state.order.index(turn.who) + 1, turn.round)


def go_on_from(tx: Transaction, place: int, round_number: int) -> None:
    """Give the turn to the first from this place who is not down, or failing that to whoever is there."""
    state = tx.state
    anyone_up = not all(_is_out(tx, who) for who in state.order)
    while True:
        if place == len(state.order):
            place, round_number = 0, round_number + 1
            _begin_round(tx, round_number)
        who = state.order[place]
        if state.combatants[who].acted == round_number:
            _skip_one_who_has_acted(tx, place)
            place += 1
            continue
        is_surprised = state.combatants[who].surprised
        if state.combatants[who].passed:
            tx.update(replace(state.combatants[who], passed=False, interrupted=False, began=round_number))
            moments.begin_turn(tx, who)
            moments.end_turn(tx, who)
        elif is_surprised:
            character = tx.character(tx.update(replace(state.combatants[who], surprised=False)).id)
            tx.record(Deed("surprised", actor(character)))
        elif not _is_out(tx, who) or not anyone_up:
            begin(tx, Turn(round=round_number, who=who))
            return
        _end_effects_due(tx, place, skipped=who, is_surprised=is_surprised)
        place += 1


def _skip_one_who_has_acted(tx: Transaction, place: int) -> None:
    """Their turn began when they acted with others, and ends here."""
    who = tx.update(replace(tx.state.combatants[tx.state.order[place]], interrupted=False)).id
    _end_effects_due(tx, place)
    if not _is_out(tx, who):
        surrounding.catch_as_a_turn_ends(tx, who)
        moments.end_turn(tx, who)
    effects.end_where(tx, lambda effect: effect.until == who and effect.last_turn)


def _begin_round(tx: Transaction, round_number: int) -> None:
    tx.record(Deed("round", amount=round_number))
    for fighter in list(tx.state.combatants.values()):
        if fighter.repeats:
            tx.update(replace(tx.state.combatants[fighter.id], repeats={}))
    clock.pass_round(tx)
    if tx.rules.initiative.each_round:
        initiative.roll_anew(tx)


def _end_effects_due(tx: Transaction, place: int, skipped: CharacterId = NO_ONE, is_surprised: bool = False) -> None:
    """End the effects that have run out by this place in the order. No turn has begun for one who `is_surprised`."""
    state = tx.state
    reached, now = set(state.order[: place + 1]), state.clock

    def is_over(effect: Effect) -> bool:
        if effect.until:
            return effect.until == skipped and not (is_surprised and effect.early)
        last_chance = now if effect.anchor in reached else now - tx.rules.time.round
        return bool(effect.anchor) and (effect.ends or 0) <= last_chance

    effects.end_where(tx, is_over)


def begin(tx: Transaction, turn: Turn, fresh: bool = True) -> None:
    """A turn that is not `fresh`, or that was interrupted, keeps what it has spent."""
    state = tx.state
    character, fighter = tx.character(turn.who), state.combatants[turn.who]
    shown = state.shown_turn or state.turn
    is_news = turn != state.shown_turn
    state.turn, state.shown_turn = turn, shown if character.unseen else None
    if character.unseen and shown is None:
        _show_first_visible(tx, turn.round)
    elif character.unseen and shown and shown.who not in state.order and shown.round == turn.round:
        _show_first_visible(tx, turn.round, state.order.index(turn.who))  # The one whose turn they saw has left.
    if not character.unseen and shown and shown.round != turn.round:
        tx.record_for_players(Deed("round", amount=turn.round))
    spent = () if fresh and not fighter.interrupted else fighter.spent
    is_new = fighter.began != turn.round
    ready = replace(fighter, spent=spent, holding="", note="", interrupted=False, passed=False, began=turn.round)
    ready = ready if spent else replace(ready, spent_on=(), fought=False)
    tx.update(replace(ready, routine="", made=0, attacks_left=0, spare=()) if is_new else ready)
    tx.record(Deed("turn", actor(character)), secret=not is_news)
    _end_effects_due(tx, state.order.index(turn.who))
    if not fighter.interrupted:
        effects.begin_turn_of(tx, turn.who)
    if is_new:
        moments.begin_turn(tx, turn.who)
    reactions.offer_to_the_readied(tx, turn.who)
    if tx.rules.health.dying_note and sheet.is_dying(tx.rules, character):
        tx.record(Deed("dying-turn", actor(character), text=tx.rules.health.dying_note))


def _show_first_visible(tx: Transaction, round_number: int, place: int = 0) -> None:
    later = map(tx.character, tx.state.order[place:])
    first = next((who for who in later if not who.unseen and not _is_out(tx, who.id)), None)
    if first:
        tx.state.shown_turn = Turn(round=round_number, who=first.id)
        tx.record_for_players(Deed("turn", actor(first)))


def settle_shown_turn(state: State) -> None:
    """Keep `shown_turn` on someone visible, after hiding, revealing or leaving."""
    turn, shown = state.turn, state.shown_turn
    if turn is None or not state.characters[turn.who].unseen:
        state.shown_turn = None
        return
    visible = [who for who in state.order if not state.characters[who].unseen]
    if shown is None or shown.who not in visible:
        earlier = [who for who in state.order[: state.order.index(turn.who)] if who in visible]
        stand_in = earlier[-1] if earlier else visible[-1 if shown else 0] if visible else NO_ONE
        state.shown_turn = Turn(round=(shown or turn).round, who=stand_in)
