"""Several who act in one turn, as a band of goblins does, each ahead of their own place in the order."""

from collections.abc import Iterator
from contextlib import contextmanager

from session_tui.game.characters import actions, effects
from session_tui.game.harm import moments
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import CharacterId
from session_tui.game.plans.legality import why_unable
from session_tui.game.sheets.skills import named_check, skill_and_use
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


def is_able(rules: Ruleset, who: Character) -> bool:
    return not why_unable(rules, who)


def is_sides_turn(state: State, who: CharacterId) -> bool:
    """Whether they are in the fight, and someone of their side has the turn."""
    turn, people = state.turn, state.characters
    return turn is not None and who in state.combatants and people[turn.who].npc == people[who].npc


def is_yet_to_act(state: State, who: CharacterId) -> bool:
    """Whether they have the turn or will have one in this round, and have not used it with others already."""
    turn, fighter = state.turn, state.combatants.get(who)
    if turn is None or fighter is None or fighter.surprised or fighter.passed or fighter.acted == turn.round:
        return False
    return state.order.index(who) >= state.order.index(turn.who)


def band_of(state: State, rules: Ruleset, leader: Character) -> list[Character]:
    """The copies of an NPC that can still attack in this round. The hidden are kept apart from the seen."""
    kind = leader.plain_name, True, leader.hidden
    alike = (who for key in state.order if ((who := state.characters[key]).plain_name, who.npc, who.hidden) == kind)
    return [
        who for who in alike if is_yet_to_act(state, who.id) and is_able(rules, who) and _can_pay(state, rules, who)
    ]


def _can_pay(state: State, rules: Ruleset, who: Character) -> bool:
    """Whether their turn has room for an attack."""
    fighter = state.combatants[who.id]
    if not (rules.attack and state.turn and fighter.began == state.turn.round):
        return True
    kind = skill_and_use(rules, named_check(rules, rules.attack.melee))[1].action
    return kind not in rules.actions.kinds or kind in actions.affordable(rules, fighter.spent)


@contextmanager
def in_their_own_turn(tx: Transaction, who: CharacterId) -> Iterator[None]:
    """For a while the turn is theirs, if their side has it and theirs is to come. What they spend stays spent."""
    state, turn = tx.state, tx.state.turn
    if turn is None or turn.who == who or not (is_sides_turn(state, who) and is_yet_to_act(state, who)):
        yield
        return
    state.turn = replace(turn, who=who)
    if (fighter := state.combatants[who]).began != turn.round:
        tx.update(replace(fighter, spent=(), spent_on=(), routine="", made=0, interrupted=True, began=turn.round))
        effects.begin_turn_of(tx, who)
        moments.begin_turn(tx, who)
        moments.settle(tx)
    yield
    state.turn = turn


def mark_as_done(tx: Transaction, who: CharacterId) -> None:
    """Have their turn skipped when it comes, unless they have attacks left to make in it."""
    turn, fighter = tx.state.turn, tx.state.combatants.get(who)
    if turn and fighter and turn.who == who and not fighter.made:
        tx.update(replace(fighter, acted=turn.round))
