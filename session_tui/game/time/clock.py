"""Moving the clock, by a round of a fight or to a time that the GM gives."""

from collections.abc import Collection

from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of, moment
from session_tui.game.characters import health
from session_tui.game.deeds.model import Deed
from session_tui.game.downtime import attempts
from session_tui.game.goods import purses
from session_tui.game.model.ids import CharacterId
from session_tui.game.state import State
from session_tui.game.tasks import tasks
from session_tui.game.time import upkeep
from session_tui.game.time.dates import NEVER, next_date
from session_tui.game.time.passage import MAX_ROLLS, Passage
from session_tui.game.transaction import Transaction
from session_tui.rules.spans import MAX_CLOCK, YEAR, long_span
from session_tui.text import listed


def pass_round(tx: Transaction, ended_for: Collection[CharacterId] = ()) -> None:
    """Move the clock by a round of a fight. If it was the last, `ended_for` are those who had their turns in it."""
    passage = Passage(tx, fighting=True, apart=ended_for)
    with tx.as_the_world():
        passage.run(tx.state.clock + tx.rules.time.round)
    passage.digest.tell(tx)


def _object_to_leaving_the_dying(tx: Transaction) -> None:
    """They could be dead before anyone has had a chance to help. Fallen enemies need only a warning."""
    dying = health.dying(tx.state, tx.rules)
    tx.insist(f"{who.name} is dying. Stabilize or heal them before time passes." for who in dying if not who.npc)
    if npcs := [who.name for who in dying if who.npc]:
        tx.warn(f"Left dying while time passes: {listed(npcs, most=4)}.")


def require_no_fight(state: State) -> None:
    if state.turn:
        raise Refusal("In a fight the clock moves by rounds. End the fight first.")


def advance(tx: Transaction, goal: int, is_a_rest: bool = False, stops_for_lights: bool = False) -> None:
    """Move the clock to the goal, or to the first thing on the way that needs the GM.

    If it stops early, the goal is kept for a bare `advance`. A rest cannot be taken up again.
    """
    from session_tui.game.time import statements

    state, start = tx.state, tx.state.clock
    require_no_fight(state)
    if goal > MAX_CLOCK:
        raise Refusal(f"A campaign can last at most {MAX_CLOCK // YEAR:,} years.")
    if goal - start > tx.rules.time.round:
        _object_to_leaving_the_dying(tx)
    calendar = calendar_of(state, tx.rules)
    if tx.previewing:
        cost = upkeep.cost_until(state, tx.rules, goal)
        costs = f" · upkeep {purses.worth_text(tx.rules, cost)}" if cost else ""
        tx.forecasts.append(f"{long_span(goal - start)}, to {moment(calendar, goal)}{costs}{_on_the_way(tx, goal)}")
        return
    for request in list(tasks.die_requests(state)):
        if tx.cup.has_face_for(request.who):
            attempts.attempt_now(tx, state.tasks[request.task], whole=False)
    passage, before, booked = Passage(tx, fighting=False), state.draft(), len(tx.moves)
    passage.stops_for_lights = stops_for_lights
    passage.run(goal)
    state.next_night = None
    tx.record(Deed("advanced", seconds=state.clock - start, date=moment(calendar, state.clock)))
    if state.clock < goal and not is_a_rest:
        state.heading = goal
        limit, how = None if passage.needs_gm else MAX_ROLLS, "die" if any(tasks.die_requests(state)) else ""
        tx.record(Deed("stopped", how=how, amount=limit, seconds=goal - state.clock))
    elif state.heading is not None and state.heading <= state.clock:
        state.heading = None
    elif state.heading is not None:
        tx.record(Deed("was-going", date=moment(calendar, state.heading)))
    passage.digest.tell(tx)
    statements.tell(tx, before, tx.moves[booked:])


def next_event(tx: Transaction) -> int | None:
    """The clock at which something next happens."""
    state = tx.state
    waiting = tasks.waiting_for_die(state)
    working = (task for task in state.tasks.values() if task.status == "working" and task.id not in waiting)
    rolls = (state.clock + task.seconds_to_roll for task in working)
    first = min((*rolls, next_date(state), *(each.due for each in state.routines.values())))
    return None if first == NEVER else first


def _on_the_way(tx: Transaction, goal: int) -> str:
    state = tx.state
    due = [t.title for t in state.tasks.values() if t.status == "working" and state.clock + t.seconds_to_roll <= goal]
    stop = min((each for each in state.reminders.values() if each.due < goal), key=lambda r: r.due, default=None)
    return (f" · rolls for {listed(due, most=3)}" if due else "") + (f" · stops at: {stop.title}" if stop else "")
