"""What a seat can abandon, of all that waits or is kept under a title, and abandoning it."""

from collections.abc import Iterator
from typing import NamedTuple

from session_tui.game.contests import exchanges
from session_tui.game.deeds.model import Deed
from session_tui.game.model.changes import Deal, HitPoints, NewTask, Payment, SheetEdit, TemporaryPoints, Withdrawal
from session_tui.game.model.ids import CharacterId, ContestId, RequestId, RoutineId, TaskId
from session_tui.game.model.requests import AnyRequest, JointRequest, Proposal, ReactionRequest
from session_tui.game.requests import asking, grants
from session_tui.game.seat import Seat
from session_tui.game.state import State
from session_tui.game.tasks import tasks
from session_tui.game.time import upkeep
from session_tui.game.transaction import Transaction
from session_tui.rules.model import Ruleset

KINDS = ("task", "contest", "total", "request", "reminder", "encounter", "routine", "recipe")


class Droppable(NamedTuple):
    """One thing that can be abandoned."""

    kind: str
    title: str
    """For a request, the name of whom it waits for."""
    id: str
    """Its type depends on the kind."""
    about: tuple[str, ...] = ()
    """What else a proposal can be called: what was used for it, and what it would change."""


def droppable(known: State, rules: Ruleset, seat: Seat) -> list[Droppable]:
    """All that this seat may drop, from the state as it knows it."""
    if seat.is_gm:
        return list(_for_the_gm(known))
    return list(_for_a_player(known, seat.character)) if seat.character else []


def _subject(proposal: Proposal) -> str:
    """What its player would call it."""
    match next(iter(proposal.changes), None):
        case NewTask(task=task):
            return task.title
        case Deal(item=item):
            return item.name
        case Withdrawal(item=wanted):
            return wanted.name if wanted else "coins"
        case SheetEdit(fields=edited):
            return " ".join(edited)
        case Payment(why=why, amount=amount, coin=coin):
            return why or f"{amount} {coin}"
        case HitPoints() | TemporaryPoints():
            return "hp"
    return "proposal"


def _about(request: AnyRequest) -> tuple[str, ...]:
    if isinstance(request, ReactionRequest):
        return request.powers
    return tuple(filter(None, (request.source, _subject(request)))) if isinstance(request, Proposal) else ()


def own_proposals(known: State, can_be_withdrawn: bool) -> list[Droppable]:
    """From the state as a player knows it."""
    proposals = (each for each in known.requests.values() if isinstance(each, Proposal))
    return [
        Droppable("request", _about(each)[0], each.id, _about(each)[1:])
        for each in proposals
        if each.can_be_withdrawn == can_be_withdrawn
    ]


def _for_a_player(known: State, own: CharacterId) -> Iterator[Droppable]:
    joint = (each for each in known.requests.values() if isinstance(each, JointRequest))
    yield from (Droppable("request", known.characters[each.asker].name, each.id) for each in joint)
    offers = (each for each in known.requests.values() if isinstance(each, ReactionRequest))
    yield from (Droppable("request", known.characters[own].name, each.id, each.powers) for each in offers)
    yield from own_proposals(known, can_be_withdrawn=True)
    yield from (
        Droppable("task", each.title, each.id) for each in known.tasks.values() if grants.may_drop(known, each, own)
    )


def _for_the_gm(state: State) -> Iterator[Droppable]:
    yield from (Droppable("task", each.title, each.id) for each in state.tasks.values() if each.is_open)
    yield from (Droppable("contest", each.title, each.id) for each in state.contests.values() if each.is_open)
    yield from (Droppable("total", each.title, each.id) for each in state.totals.values())
    yield from (Droppable("reminder", each.title, each.id) for each in state.reminders.values())
    yield from (Droppable("routine", each.title, each.id) for each in state.routines.values())
    yield from (Droppable("recipe", each.title, each.id) for each in state.recipes.values())
    yield from (Droppable("encounter", each.title, each.id) for each in state.encounters.values())
    yield from (
        Droppable("request", state.characters[each.who].name, each.id, _about(each)) for each in state.requests.values()
    )


def drop(tx: Transaction, thing: Droppable) -> None:
    state, (kind, title, key, _) = tx.state, thing
    match kind:
        case "task":
            tasks.set_status(tx, state.tasks[TaskId(key)], "dropped")
        case "request":
            asking.drop(tx, state.requests[RequestId(key)])
        case "contest":
            exchanges.call_off(tx, state.contests[ContestId(key)])
        case "routine":
            routine = state.routines.pop(RoutineId(key))
            upkeep.record(tx, routine, Deed("stopped-repeating", name=title))
        case _:
            del getattr(state, f"{kind}s")[key]
            tx.record(Deed("dropped", name=title, how=kind))
