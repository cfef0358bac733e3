"""The actions of a turn: which are left, and spending them."""

from collections import Counter
from functools import lru_cache, reduce
from operator import or_

from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed
from session_tui.game.model.combat import Turn
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.moments import Moment
from session_tui.game.sheets import features
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset, remembered
from session_tui.structs import replace

MAX_NAMING = 60
"""How many characters are kept of what an action went on. The log has them all."""


def action_name(kind: str) -> str:
    """Such as “half action”, but “reaction”."""
    return kind if kind.endswith("action") else f"{kind} action"


def an_action(kind: str) -> str:
    return f"{'an' if kind.startswith(tuple('aeiou')) else 'a'} {action_name(kind)}"


@lru_cache(maxsize=256)
def _remainders(turns: tuple[tuple[str, ...], ...], spent: tuple[str, ...]) -> list[Counter[str]]:
    ways = [Counter(turn) for turn in turns]
    used = Counter(spent) & reduce(or_, ways)
    return [way - used for way in ways if used <= way]


def _ways_left(rules: Ruleset, spent: tuple[str, ...]) -> list[Counter[str]]:
    """What remains of each way to fill the turn. Overspending one kind of action costs no other kind."""
    return _remainders(rules.actions.turns, spent)


@remembered
def affordable(rules: Ruleset, spent: tuple[str, ...]) -> tuple[str, ...]:
    left = _ways_left(rules, spent)
    return tuple(
        kind
        for kind, action in rules.actions.kinds.items()
        if action.unlimited or (action.off_turn and kind not in spent) or any(way[kind] for way in left)
    )


def ruled_out(state: State, rules: Ruleset, who: CharacterId) -> set[str]:
    """The kinds of action that others have left no room for in their own turn, as a move does for a full action."""
    if state.turn is None or state.turn.who != who or not (spent := state.combatants[who].spent):
        return set()
    return set(rules.actions.kinds) - {*spent, *affordable(rules, spent)}


def pips(rules: Ruleset, spent: tuple[str, ...]) -> tuple[int, int]:
    """How many more limited actions the turn can hold at most, and how many a fresh turn can."""
    return max((way.total() for way in _ways_left(rules, spent)), default=0), max(map(len, rules.actions.turns))


def _fullest_turn(rules: Ruleset) -> tuple[str, ...]:
    return max(rules.actions.turns, key=len)


def usual_turn(rules: Ruleset) -> tuple[str, ...]:
    """The kinds of action in the fullest way to fill a turn, and then those that are spent off it."""
    off_turn = (kind for kind, action in rules.actions.kinds.items() if action.off_turn)
    return (*_fullest_turn(rules), *off_turn)


def places_taken(rules: Ruleset, spent: tuple[str, ...]) -> list[list[int]]:
    """For each spent action, the places in `usual_turn` that it uses up: both halves, for a full action.

    A free action has none, and neither has one that the turn could not afford.
    """
    free, fullest = dict(enumerate(usual_turn(rules))), Counter(_fullest_turn(rules))
    taken = []
    for kind in spent:
        in_place_of = (fullest - Counter(way) for way in rules.actions.turns if way.count(kind) > fullest[kind])
        wanted = next((each for each in (Counter([kind]), *in_place_of) if each <= Counter(free.values())), Counter())
        places = [at for name, n in wanted.items() for at in [at for at in free if free[at] == name][:n]]
        free = {at: name for at, name in free.items() if at not in places}
        taken.append(sorted(places))
    return taken


def has_turn(tx: Transaction, who: CharacterId) -> bool:
    return _is_turn_of(tx.state, who, is_their_player=who == tx.seat.character)


def is_waiting(known: State, who: CharacterId) -> bool:
    """Whether they are in a fight, and the turn is another's."""
    return known.turn is not None and who in known.combatants and known.turn.who != who


def _is_turn_of(state: State, who: CharacterId, is_their_player: bool) -> bool:
    return state.turn is not None and (state.turn.who == who or (is_their_player and is_early(state, who)))


def is_early(state: State, who: CharacterId) -> bool:
    """Players are shown this character's turn, though a hidden creature acts first.

    Their player may take it as shown, since being refused would give the creature away.
    """
    turn, shown = state.turn, state.shown_turn
    if turn is None or shown != Turn(round=turn.round, who=who) or who not in state.combatants:
        return False
    return state.order.index(who) > state.order.index(turn.who) and not state.combatants[who].passed


def spend(tx: Transaction, who: CharacterId, kind: str, on: str, asked: bool = False, to_attack: bool = False) -> None:
    """Overspending warns the GM and is refused to a player, unless the GM asked for the roll."""
    fighter = tx.state.combatants[who]
    if features.await_moment(tx.rules, tx.character(who), "acts"):
        kinds = {f"action.{each}".replace("-", "_"): int(each == kind) for each in tx.rules.actions.kinds}
        tx.pending.append(Moment(who, "acts", kinds | {"attack": int(to_attack)}))
    if kind in fighter.spare:
        at = fighter.spare.index(kind)
        tx.update(replace(fighter, spare=fighter.spare[:at] + fighter.spare[at + 1 :], declared=0))
        return
    if kind not in affordable(tx.rules, fighter.spent):
        problem = f"{tx.character(who).name} has no {action_name(kind)} left this turn."
        if not tx.seat.is_gm and not asked:
            raise Refusal(problem)
        tx.warn(problem)
    has_begun = fighter.interrupted or is_early(tx.state, who)
    spent_on = (*(each for _, each in fighter.actions), on[:MAX_NAMING])
    tx.update(replace(fighter, spent=(*fighter.spent, kind), spent_on=spent_on, declared=0, interrupted=has_begun))


def gain(tx: Transaction, who: CharacterId, kind: str) -> None:
    """Give one more action in this turn. If one of that kind is spent, it is open again."""
    if (fighter := tx.state.combatants.get(who)) is None:
        return
    if kind not in fighter.spent:
        tx.update(replace(fighter, spare=(*fighter.spare, kind)))
        return
    at = fighter.spent.index(kind)
    spent, spent_on = (each[:at] + each[at + 1 :] for each in (fighter.spent, fighter.spent_on))
    tx.update(replace(fighter, spent=spent, spent_on=spent_on, declared=0))


def declare(tx: Transaction, who: CharacterId, kind: str, note: str) -> None:
    """Spend an action that does nothing else."""
    before = tx.state.combatants[who]
    spend(tx, who, kind, note)
    if who == tx.seat.character and has_turn(tx, who) and kind not in before.spare:
        tx.update(replace(tx.state.combatants[who], declared=min(before.declared, len(before.spent)) + 1))


def obstacle_to_taking_back(state: State, who: CharacterId) -> str:
    """Why this character's player cannot take back an action now. Empty if they can."""
    fighter = state.combatants.get(who)
    if fighter is None or not _is_turn_of(state, who, is_their_player=True):
        return "You can take back an action only while it is your turn. Only the GM can undo anything else."
    if not (fighter.declared and fighter.spent):
        return "You can take back only your last action, if nothing was rolled. Only the GM can undo the rest."
    return ""


def take_back(tx: Transaction, who: CharacterId) -> None:
    if obstacle := obstacle_to_taking_back(tx.state, who):
        raise Refusal(obstacle)
    fighter = tx.state.combatants[who]
    kept = len(fighter.spent) - 1
    tx.update(
        replace(fighter, spent=fighter.spent[:kept], spent_on=fighter.spent_on[:kept], declared=fighter.declared - 1)
    )
    tx.record(Deed("unacted", tx.actor(who), how=fighter.spent[-1]))


def needs_the_turn(rules: Ruleset, kind: str) -> bool:
    """Whether a player can take this action only in their own turn."""
    action = rules.actions.kinds.get(kind)
    return action is not None and not (action.off_turn or action.unlimited)


def spend_on_own_turn(
    tx: Transaction, who: CharacterId, kind: str, on: str, asked: bool = False, to_attack: bool = False
) -> None:
    """Spend a check's action. Outside their own turn only a reaction is spent, and a player can take no other."""
    action = tx.rules.actions.kinds.get(kind)
    if action is None or who not in tx.state.combatants or tx.is_paid_for:
        return
    if not has_turn(tx, who) and not action.off_turn:
        if who == tx.seat.character and needs_the_turn(tx.rules, kind) and not asked:
            raise Refusal(f"That takes {an_action(kind)}, and it is not your turn. The GM can roll it for you.")
        if to_attack and tx.seat.is_gm and tx.state.turn:
            tx.warn(f"It is not {tx.character(who).name}'s turn, so the attack takes no action.")
    # Players see what is spent, so what is kept from them spends none.
    elif not tx.secret or tx.character(who).unseen:
        spend(tx, who, kind, on, asked, to_attack)


def forfeit(tx: Transaction, who: CharacterId) -> None:
    """Spend whatever is left of the turn."""
    if who in tx.state.combatants and has_turn(tx, who) and (not tx.secret or tx.character(who).unseen):
        fighter = tx.state.combatants[who]
        left = max(_ways_left(tx.rules, fighter.spent), key=Counter.total, default=Counter[str]())
        tx.update(replace(fighter, spent=(*fighter.spent, *left.elements()), declared=0))
