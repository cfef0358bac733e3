"""Rolling initiative, and keeping the order by it."""

from collections.abc import Collection, Sequence

from session_tui.dice.cup import Thrown
from session_tui.dice.notation import parse_dice
from session_tui.game.deeds.model import Deed, Sum, actor, addends
from session_tui.game.model.characters import Character
from session_tui.game.model.combat import Combatant
from session_tui.game.model.ids import CharacterId
from session_tui.game.rolls import rolling
from session_tui.game.sheets import modifiers
from session_tui.game.sheets.facts import Situation
from session_tui.game.state import State
from session_tui.game.terms import Term, advantage_of, dice_among, total_of
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def _rank(fighter: Combatant) -> tuple[int, int]:
    return fighter.initiative, fighter.modifier


def put(state: State, who: CharacterId, place: int) -> None:
    state.order = (*state.order[:place], who, *state.order[place:])


def take_out(state: State, who: CharacterId) -> None:
    state.order = tuple(other for other in state.order if other != who)


def put_by_initiative(state: State, who: CharacterId) -> None:
    """Among equals, whoever was there first stays ahead."""
    rank = _rank(state.combatants[who])
    lower = (place for place, other in enumerate(state.order) if _rank(state.combatants[other]) < rank)
    put(state, who, next(lower, len(state.order)))


def _band_of(who: Character) -> tuple[str, bool]:
    """A key that those who can share a roll have in common: copies of one NPC, with the hidden ones apart."""
    return (who.plain_name, who.unseen) if who.plain_name != who.name else (who.id, False)


def _roll(tx: Transaction, character: Character, is_startled: bool, shared: Thrown | None) -> Thrown | None:
    who, terms = character.id, modifiers.initiative_terms(tx.rules, character, Situation(tx.state))
    terms += (Term("surprised", advantage=-1),) if is_startled else ()
    called = tx.cup.take_called_total(who)
    thrown = None
    if called is None:
        dice, purpose = parse_dice(tx.rules.initiative.dice), f"{character.name}'s initiative"
        luck = modifiers.rerolls_initiative(tx.rules, character)
        thrown = shared or rolling.throw_keeping(tx, dice, advantage_of(terms), who, purpose, luck)[0]
        terms = (*(term for term in terms if not term.dice), *rolling.throw_bonus_dice(tx, dice_among(terms), who))
    modifier, seen = total_of(terms), tuple(term for term in terms if not term.secret)
    die = thrown.total if thrown else (called or 0) - total_of(seen)
    fighter = tx.state.combatants.get(who) or Combatant(
        id=who, serial=tx.identity(CharacterId)["serial"], initiative=0, modifier=0
    )
    tx.update(replace(fighter, initiative=die + modifier, modifier=modifier))
    typed, unseen = not thrown or thrown.typed, modifier - total_of(seen)
    roll = Sum(total=die + modifier, typed=typed, die=die, terms=addends(terms), unseen=unseen)
    tx.record(Deed("initiative", actor(character), roll=roll))
    return thrown


def roll_in(
    tx: Transaction,
    people: Sequence[CharacterId],
    together: bool | None = None,
    surprised: Collection[CharacterId] = (),
) -> None:
    rule = tx.rules.initiative
    dice: dict[tuple[str, bool, bool], Thrown | None] = {}
    for who in people:
        character = tx.update(replace(tx.character(who), benched=False))
        band = (*_band_of(character), who in surprised)
        shared = dice.get(band) if (rule.together if together is None else together) else None
        dice[band] = _roll(tx, character, who in surprised and rule.surprise == "disadvantage", shared)
        if who in surprised and rule.surprise == "lose-turn":
            tx.update(replace(tx.state.combatants[who], surprised=True))
    _put_in_order(tx.state, people)


def _put_in_order(state: State, people: Sequence[CharacterId]) -> None:
    """An order that exists may have been rearranged, so it is not sorted again."""
    if not state.order:
        state.order = tuple(sorted(people, key=lambda who: _rank(state.combatants[who]), reverse=True))
        return
    for who in people:
        put_by_initiative(state, who)


def roll_anew(tx: Transaction) -> None:
    people, tx.state.order = sorted(tx.state.order, key=lambda who: tx.character(who).serial), ()
    with tx.as_the_world():
        roll_in(tx, people)
