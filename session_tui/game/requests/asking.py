"""Asking a player for a roll, and answering or accepting whatever waits."""

from session_tui.errors import Refusal
from session_tui.game.checks import checking, narration
from session_tui.game.checks.legality import taking_objections
from session_tui.game.checks.model import Check
from session_tui.game.combat import attacks
from session_tui.game.downtime import attempts, tasks
from session_tui.game.journal import Line
from session_tui.game.requests import changes
from session_tui.game.requests.model import AnyRequest, DefenceRequest, DieRequest, Proposal, RollRequest
from session_tui.game.transaction import Transaction
from session_tui.structs import replace


def ask(tx: Transaction, who: str, check: Check) -> None:
    plan = checking.prepare(tx, who, check)
    if tx.previewing:
        tx.forecasts.append(f"Ask {narration.forecast(tx, plan)}")
    blind, secret = tx.secret or plan.use.secret, plan.involves_hidden
    request = RollRequest(who=who, check=checking.allowed(plan), blind=blind, secret=secret, **tx.identity())
    changes.add_request(tx, request)
    text = f"{plan.who.name} is asked to roll {plan.title}" + (" in secret" if blind else "")
    told = f"{text} {narration.target_text(plan)}".strip()
    tx.lines.append(Line(text=told, shared=None if secret else text, tone="note"))


def _roll_as_asked(tx: Transaction, request: RollRequest, take: int | None) -> None:
    """The rules were asked when the request was made, except about taking 10 or 20."""
    if take == 20 and not tx.seat.is_gm:
        raise Refusal("Only the GM can let you take 20 on a roll that they asked for.")
    plan = checking.prepare(tx, request.who, replace(request.check, take=take or request.check.take))
    tx.insist(taking_objections(tx.state, plan) if take else ())
    if request.blind and not request.secret:
        checking.roll_out_of_sight(tx, plan)
    with tx.secretly(request.blind):
        checking.make_check(tx, plan, asked=True)


def answer(tx: Transaction, request: AnyRequest, take: int | None = None, defence: str = "") -> None:
    """Make the roll that a request waits for."""
    del tx.state.requests[request.id]
    if take is not None and not isinstance(request, RollRequest):
        raise Refusal("This one has to be rolled.")
    match request:
        case RollRequest():
            _roll_as_asked(tx, request, take)
        case DefenceRequest():
            attacks.answer_attack(tx, request, defence)
        case DieRequest():
            attempts.attempt_now(tx, tx.state.tasks[request.task], whole=False)


def accept(tx: Transaction, proposal: Proposal) -> None:
    del tx.state.requests[proposal.id]
    with tx.secretly(proposal.secret):
        tx.announce(f"The GM accepts {tx.character(proposal.who).name}'s proposal")
        changes.bring_about(tx, proposal.changes)


def drop(tx: Transaction, request: AnyRequest) -> None:
    """A task whose die is not wanted now is paused, so that it does not ask again at once."""
    del tx.state.requests[request.id]
    who = tx.character(request.who)
    with tx.secretly(request.secret):
        what = "'s proposal is declined" if isinstance(request, Proposal) else " need not roll"
        tx.announce(who.name + what, who)
    if isinstance(request, DieRequest):
        tasks.set_status(tx, tx.state.tasks[request.task], "paused")
