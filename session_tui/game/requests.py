"""Asking a player for a roll, and answering or accepting whatever waits."""

from msgspec.structs import replace

from session_tui.errors import Refusal
from session_tui.game import attacks, attempts, changes, checks, narration, tasks
from session_tui.game.play import Play
from session_tui.game.state import AnyRequest, Check, DefenceRequest, DieRequest, Proposal, RollRequest


def ask(play: Play, who: str, check: Check) -> None:
    plan = checks.prepare(play, who, check)
    if plan.use.secret:
        raise Refusal(f"{plan.title} is rolled in secret, so make it yourself with check.")
    if play.previewing:
        play.forecasts.append(f"Ask {narration.forecast(play, plan)}")
    secret = plan.is_secret
    changes.add_request(play, RollRequest(who=who, check=checks.allowed(plan), secret=secret, **play.identity()))
    text = f"{plan.who.name} is asked to roll {plan.title}"
    with play.secretly(secret):
        play.announce(f"{text} {narration.target_text(plan)}".strip(), shared=text, tone="note")


def answer(play: Play, request: AnyRequest, take: int | None = None, defence: str = "") -> None:
    """Make the roll that a request waits for."""
    del play.state.requests[request.id]
    if take is not None and not isinstance(request, RollRequest):
        raise Refusal("This one has to be rolled.")
    match request:
        case RollRequest():
            check = request.check if take is None else replace(request.check, take=take, forced=False)
            if take == 20 and not play.seat.is_gm:
                raise Refusal("Only the GM can let you take 20 on a roll that they asked for.")
            checks.make_check(play, checks.prepare(play, request.who, check), asked=True)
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
