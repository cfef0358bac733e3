"""What the game takes for granted in a state, and its types cannot say."""

from session_tui.game.state import COLLECTIONS, State


def contradiction(state: State) -> str | None:
    """What is wrong, if anything, as a noun phrase."""
    if any(key != entity.id for name in COLLECTIONS for key, entity in getattr(state, name).items()):
        return "something filed under another's id"
    if len(state.order) != len(state.combatants) or state.combatants.keys() - state.order:
        return "a turn order that does not match the fight"
    if (state.turn or state.combatants) and not (state.turn and state.turn.who in state.combatants):
        return "a fight in which it is nobody's turn"
    needed = {
        *state.combatants,
        *(task.who for task in state.tasks.values() if task.is_open),
        *(side.who for contest in state.contests.values() if contest.is_open for side in contest.sides),
        *(request.who for request in state.requests.values()),
    }
    if not needed <= state.characters.keys():
        return "a fight, task, contest or request with a character who does not exist"
    return None
