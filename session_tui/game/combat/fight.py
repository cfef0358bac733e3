"""Starting and ending a fight, and changing its order without disturbing the turn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from msgspec.structs import replace

from session_tui.dice.notation import parse_dice
from session_tui.errors import Refusal
from session_tui.game.characters import effects, sheet
from session_tui.game.characters.model import Effect
from session_tui.game.checks.narration import sum_text
from session_tui.game.combat import turns
from session_tui.game.combat.model import Combatant, Turn
from session_tui.game.downtime import clock
from session_tui.game.state import State
from session_tui.game.transaction import Play
from session_tui.text import listed


def place_of(play: Play, who: str) -> int:
    turns.current(play.state)
    if who not in play.state.combatants:
        raise Refusal(f"{play.character(who).name} is not in the fight. Bring them in with join.")
    return play.state.order.index(who)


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


def _roll_in(play: Play, who: str) -> None:
    character, dice = play.update(who, benched=False), parse_dice(play.rules.initiative.dice)
    terms = sheet.initiative_terms(play.rules, character)
    modifier, seen = sheet.total_of(terms), tuple(term for term in terms if not term.secret)
    called = play.cup.take_called_total(who)
    thrown = play.cup.throw(dice, who, f"{character.name}'s initiative") if called is None else None
    die = thrown.total if thrown else (called or 0) - sheet.total_of(seen)
    how = "rolled" if thrown and not thrown.typed else "typed"
    serial = play.identity()["serial"]
    play.state.combatants[who] = Combatant(id=who, serial=serial, initiative=die + modifier, modifier=modifier)
    _put_by_initiative(play.state, who)
    text, shared = (
        f"{character.name}: {how} {die}" + f" {sum_text(each)} = {die + sheet.total_of(each)}" * bool(each)
        for each in (terms, seen)
    )
    play.announce(text, character, shared="" if character.npc else shared, tone="detail")


def _are_all_hidden(play: Play, people: Sequence[str]) -> bool:
    return all(play.character(who).hidden for who in people)


def start(play: Play, people: Sequence[str]) -> None:
    state = play.state
    if state.turn:
        raise Refusal("A fight is under way. Add to it with join, or stop it with end.")
    if not people:
        raise Refusal("There is nobody to fight. Add characters first, with add or npc.")
    with play.secretly(_are_all_hidden(play, people)):
        play.announce("A fight begins: round 1", tone="heading")
    for who in sorted(people, key=lambda who: play.character(who).serial):
        _roll_in(play, who)
    turns.go_on_from(play, 0, 1)


def join(play: Play, who: str) -> None:
    character = play.character(who)
    turns.current(play.state)
    if who in play.state.combatants:
        raise Refusal(f"{character.name} is already in the fight.")
    play.announce(f"{character.name} joins the fight", character)
    _roll_in(play, who)


def leave(play: Play, people: Sequence[str]) -> None:
    """Whoever has the turn goes last, so that it passes once, to someone who stays."""
    turn = turns.current(play.state)
    for who in sorted(people, key=lambda who: who == turn.who):
        _leave(play, who, turn)


def _leave(play: Play, who: str, turn: Turn) -> None:
    state, place = play.state, place_of(play, who)
    if len(state.order) == 1:
        end(play)
        return
    heir = state.order[place + 1] if place + 1 < len(state.order) else ""
    round_seconds, is_ahead = play.rules.time.round, place > state.order.index(turn.who)

    def at_their_place(effect: Effect) -> Effect:
        if effect.until == who:
            ends = state.clock + (0 if is_ahead or (effect.last_turn and who == turn.who) else round_seconds)
            effect = replace(effect, until="", last_turn=False, ends=ends)
        # After the last place comes the wrap, which the clock marks.
        return replace(effect, anchor=heir, ends=(effect.ends or 0) + (0 if heir else round_seconds))

    effects.change_where(play, lambda effect: who in (effect.anchor, effect.until), at_their_place)
    _take_out(state, who)
    del state.combatants[who]
    if who == turn.who:
        turns.go_on_from(play, place, turn.round)


def end(play: Play) -> None:
    state, turn = play.state, turns.current(play.state)
    with play.secretly(_are_all_hidden(play, state.order)):
        play.announce(f"The fight ends in round {turn.round}", shared="The fight ends", tone="heading")
    effects.end_where(play, lambda effect: bool(effect.until))
    effects.change_where(play, lambda effect: bool(effect.anchor), lambda effect: replace(effect, anchor=""))
    state.turn, state.shown_turn, state.order, state.combatants = None, None, (), {}
    clock.pass_round(play)


@contextmanager
def warning_of_lost_turns(play: Play) -> Iterator[None]:
    """Around a change of order by hand, which leaves the turn where it is."""

    def still_to_act() -> tuple[str, ...]:
        return play.state.order[place_of(play, turns.current(play.state).who) + 1 :]

    before = still_to_act()
    yield
    if lost := [play.character(who).name for who in before if who not in still_to_act()]:
        play.warn(f"{listed(lost)} would now miss this round. Use go to let someone act now.")


def set_initiative(play: Play, who: str, initiative: int) -> None:
    place_of(play, who)
    turns.update(play.state, who, initiative=initiative)
    _take_out(play.state, who)
    _put_by_initiative(play.state, who)
    play.tell_gm(f"{play.character(who).name}'s initiative is {initiative}")


def move(play: Play, who: str, neighbour: str, after: bool) -> None:
    """They take their neighbour's initiative, so that later arrivals still sort in."""
    state = play.state
    if place_of(play, who) == place_of(play, neighbour):
        raise Refusal("Name two different characters.")
    beside = state.combatants[neighbour]
    turns.update(state, who, initiative=beside.initiative, modifier=beside.modifier)
    _take_out(state, who)
    _put(state, who, state.order.index(neighbour) + after)


def hold(play: Play, how: Literal["delay", "ready"], note: str = "") -> None:
    character = play.character(play.seat.character or turns.current(play.state).who)
    turns.update(play.state, character.id, holding=how, note=note)
    text = f"{character.name} {'delays' if how == 'delay' else 'readies an action'}"
    told = f"{text}: {note}" if note else text
    play.announce(told, character, shared=text if character.npc else told)
    turns.pass_turn(play, finished=False)


def go(play: Play, who: str) -> None:
    """Act now, just ahead of the one whose turn it is, and keep that place."""
    state, turn = play.state, turns.current(play.state)
    place_of(play, who)
    if who == turn.who:
        raise Refusal(f"It is {play.character(who).name}'s turn already.")
    was_holding = bool(state.combatants[who].holding)
    move(play, who, turn.who, after=False)
    turns.update(state, turn.who, interrupted=True)
    turns.begin(play, Turn(round=turn.round, who=who), fresh=not was_holding)
