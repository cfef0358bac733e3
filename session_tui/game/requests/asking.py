"""Asking a player for a roll, and answering or accepting whatever waits."""

from msgspec.structs import replace

from session_tui.errors import Refusal
from session_tui.game.checks import checking, narration
from session_tui.game.checks.legality import taking_objections
from session_tui.game.checks.model import Check
from session_tui.game.combat import attacks
from session_tui.game.downtime import attempts, tasks
from session_tui.game.journal import Line
from session_tui.game.requests import changes
from session_tui.game.requests.model import AnyRequest, DefenceRequest, DieRequest, Proposal, RollRequest
from session_tui.game.transaction import Play


def ask(play: Play, who: str, check: Check) -> None:
    plan = checking.prepare(play, who, check)
    if play.previewing:
        play.forecasts.append(f"Ask {narration.forecast(play, plan)}")
    blind, secret = play.secret or plan.use.secret, plan.involves_hidden
    request = RollRequest(who=who, check=checking.allowed(plan), blind=blind, secret=secret, **play.identity())
    changes.add_request(play, request)
    text = f"{plan.who.name} is asked to roll {plan.title}" + " in secret" * blind
    told = f"{text} {narration.target_text(plan)}".strip()
    play.lines.append(Line(text=told, shared=None if secret else text, tone="note"))


def _roll_as_asked(play: Play, request: RollRequest, take: int | None) -> None:
    """The rules were asked when the request was made, except about taking 10 or 20."""
    if take == 20 and not play.seat.is_gm:
        raise Refusal("Only the GM can let you take 20 on a roll that they asked for.")
    plan = checking.prepare(play, request.who, replace(request.check, take=take or request.check.take))
    play.insist(taking_objections(play.state, plan) if take else ())
    if request.blind and not request.secret:
        checking.roll_out_of_sight(play, plan)
    with play.secretly(request.blind):
        checking.make_check(play, plan, asked=True)


def answer(play: Play, request: AnyRequest, take: int | None = None, defence: str = "") -> None:
    """Make the roll that a request waits for."""
    del play.state.requests[request.id]
    if take is not None and not isinstance(request, RollRequest):
        raise Refusal("This one has to be rolled.")
    match request:
        case RollRequest():
            _roll_as_asked(play, request, take)
        case DefenceRequest():
            attacks.answer_attack(play, request, defence)
        case DieRequest():
            attempts.attempt_now(play, play.state.tasks[request.task], whole=False)


def accept(play: Play, proposal: Proposal) -> None:
    del play.state.requests[proposal.id]
    with play.secretly(proposal.secret):
        play.announce(f"The GM accepts {play.character(proposal.who).name}'s proposal")
        changes.bring_about(play, proposal.changes)


def drop(play: Play, request: AnyRequest) -> None:
    """A task whose die is not wanted now is paused, so that it does not ask again at once."""
    del play.state.requests[request.id]
    who = play.character(request.who)
    with play.secretly(request.secret):
        what = "'s proposal is declined" if isinstance(request, Proposal) else " need not roll"
        play.announce(who.name + what, who)
    if isinstance(request, DieRequest):
        tasks.set_status(play, play.state.tasks[request.task], "paused")
