"""Starting and ending a fight, and changing its order without disturbing the turn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.characters import effects, health, modifiers, sheet
from session_tui.game.characters.model import Character, Effect
from session_tui.game.characters.terms import advantage_of, dice_among, sum_text, total_of
from session_tui.game.checks import rolling
from session_tui.game.combat import turns
from session_tui.game.combat.model import Combatant, Turn
from session_tui.game.downtime import clock
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.structs import replace
from session_tui.text import counted, listed


def place_of(tx: Transaction, who: str) -> int:
    turns.current(tx.state)
    if who not in tx.state.combatants:
        raise Refusal(f"{tx.character(who).name} is not in the fight. Bring them in with join.")
    return tx.state.order.index(who)


def _rank(fighter: Combatant) -> tuple[int, int]:
    return fighter.initiative, fighter.modifier


def _put(state: State, who: str, place: int) -> None:
    state.order = (*state.order[:place], who, *state.order[place:])


def _take_out(state: State, who: str) -> None:
    state.order = tuple(other for other in state.order if other != who)


def _put_by_initiative(state: State, who: str) -> None:
    """Among equals, whoever was there first stays ahead."""
    rank = _rank(state.combatants[who])
    lower = (place for place, other in enumerate(state.order) if _rank(state.combatants[other]) < rank)
    _put(state, who, next(lower, len(state.order)))


def _roll_in(tx: Transaction, who: str) -> None:
    character, dice = tx.update(replace(tx.character(who), benched=False)), parse_dice(tx.rules.initiative.dice)
    terms = modifiers.initiative_terms(tx.rules, character)
    called = tx.cup.take_called_total(who)
    thrown = None
    if called is None:
        thrown, _ = rolling.throw_keeping(tx, dice, advantage_of(terms), who, f"{character.name}'s initiative")
        terms = (*(term for term in terms if not term.dice), *rolling.throw_bonus_dice(tx, dice_among(terms), who))
    modifier, seen = total_of(terms), tuple(term for term in terms if not term.secret)
    die = thrown.total if thrown else (called or 0) - total_of(seen)
    how = "rolled" if thrown and not thrown.typed else "typed"
    serial = tx.identity()["serial"]
    tx.state.combatants[who] = Combatant(id=who, serial=serial, initiative=die + modifier, modifier=modifier)
    _put_by_initiative(tx.state, who)
    text, shared = (
        f"{character.name}: {how} {die}" + (f" {sum_text(each)} = {die + total_of(each)}" if each else "")
        for each in (terms, seen)
    )
    tx.announce(text, character, shared="" if character.npc else shared, tone="detail")


def _are_all_hidden(tx: Transaction, people: Sequence[str]) -> bool:
    return all(tx.character(who).unseen for who in people)


def start(tx: Transaction, people: Sequence[str]) -> None:
    state = tx.state
    if state.turn:
        raise Refusal("A fight is under way. Add to it with join, or stop it with end.")
    if not people:
        raise Refusal("There is nobody to fight. Add characters first, with add or npc.")
    with tx.secretly(_are_all_hidden(tx, people)):
        tx.announce("A fight begins: round 1", tone="heading")
    for who in sorted(people, key=lambda who: tx.character(who).serial):
        _roll_in(tx, who)
    turns.go_on_from(tx, 0, 1)


def join(tx: Transaction, who: str) -> None:
    character = tx.character(who)
    turns.current(tx.state)
    if who in tx.state.combatants:
        raise Refusal(f"{character.name} is already in the fight.")
    tx.announce(f"{character.name} joins the fight", character)
    _roll_in(tx, who)


def leave(tx: Transaction, people: Sequence[str]) -> None:
    """Whoever has the turn goes last, so that it passes once, to someone who stays."""
    turn = turns.current(tx.state)
    for who in sorted(people, key=lambda who: who == turn.who):
        _leave(tx, who, turn)


def _leave(tx: Transaction, who: str, turn: Turn) -> None:
    state, place = tx.state, place_of(tx, who)
    if len(state.order) == 1:
        end(tx)
        return
    heir = state.order[place + 1] if place + 1 < len(state.order) else ""
    round_seconds, is_ahead = tx.rules.time.round, place > state.order.index(turn.who)

    def at_their_place(effect: Effect) -> Effect:
        if effect.until == who:
            ends = state.clock + (0 if is_ahead or (effect.last_turn and who == turn.who) else round_seconds)
            effect = replace(effect, until="", last_turn=False, ends=ends)
        # After the last place comes the wrap, which the clock marks.
        return replace(effect, anchor=heir, ends=(effect.ends or 0) + (0 if heir else round_seconds))

    effects.change_where(tx, lambda effect: who in (effect.anchor, effect.until), at_their_place)
    _take_out(state, who)
    del state.combatants[who]
    if who == turn.who:
        turns.go_on_from(tx, place, turn.round)


def _tell_the_outcome(tx: Transaction, rounds: int) -> None:
    def outcome(fighters: list[Character]) -> str:
        foes = listed((who.name for who in fighters if who.npc), most=6)
        fallen = listed(
            (who.name for who in fighters if sheet.is_out(tx.rules, who) or (who.hp is not None and who.hp <= 0)),
            most=6,
        )
        return f"A fight{f' with {foes}' if foes else ''}: {f'{fallen} fell' if fallen else 'nobody fell'}"

    fighters = [tx.character(who) for who in tx.state.order]
    shared = outcome([who for who in fighters if not who.unseen])
    tx.announce(f"{outcome(fighters)}, in {counted(rounds, 'round')}", shared=shared, tone="detail", topic="fight")


def end(tx: Transaction) -> None:
    state, turn = tx.state, turns.current(tx.state)
    with tx.secretly(_are_all_hidden(tx, state.order)):
        tx.announce(f"The fight ends in round {turn.round}", shared="The fight ends", tone="heading")
        _tell_the_outcome(tx, turn.round)
    effects.end_where(tx, lambda effect: bool(effect.until))
    effects.change_where(tx, lambda effect: bool(effect.anchor), lambda effect: replace(effect, anchor=""))
    state.turn, state.shown_turn, state.order, state.combatants = None, None, (), {}
    clock.pass_round(tx)
    if party := [who.name for who in health.dying(state, tx.rules) if not who.npc]:
        tx.alert(f"{listed(party)} {'are' if party[1:] else 'is'} dying.")


@contextmanager
def warning_of_lost_turns(tx: Transaction) -> Iterator[None]:
    """Around a change of order by hand, which leaves the turn where it is."""

    def still_to_act() -> tuple[str, ...]:
        return tx.state.order[place_of(tx, turns.current(tx.state).who) + 1 :]

    before = still_to_act()
    yield
    if lost := [tx.character(who).name for who in before if who not in still_to_act()]:
        tx.warn(f"{listed(lost)} would now miss this round. Use go to let someone act now.")


def set_initiative(tx: Transaction, who: str, initiative: int) -> None:
    place_of(tx, who)
    before = tx.state.combatants[who]
    tx.update(replace(before, initiative=initiative))
    _take_out(tx.state, who)
    _put_by_initiative(tx.state, who)
    tx.tell_gm(f"{tx.character(who).name}'s initiative: {before.initiative} → {initiative}")


def move(tx: Transaction, who: str, neighbour: str, after: bool) -> None:
    """They take their neighbour's initiative, so that later arrivals still sort in."""
    state = tx.state
    if place_of(tx, who) == place_of(tx, neighbour):
        raise Refusal("Name two different characters.")
    beside = state.combatants[neighbour]
    tx.update(replace(state.combatants[who], initiative=beside.initiative, modifier=beside.modifier))
    _take_out(state, who)
    _put(state, who, state.order.index(neighbour) + after)


def hold(tx: Transaction, how: Literal["delay", "ready"], note: str = "") -> None:
    character = tx.character(tx.seat.character or turns.current(tx.state).who)
    tx.update(replace(tx.state.combatants[character.id], holding=how, note=note))
    text = f"{character.name} {'delays' if how == 'delay' else 'readies an action'}"
    told = f"{text}: {note}" if note else text
    tx.announce(told, character, shared=text if character.npc else told)
    turns.pass_turn(tx, finished=False)


def go(tx: Transaction, who: str) -> None:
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
