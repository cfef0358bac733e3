"""Commands for what waits on a person: a roll that was asked for, or a player's proposal."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.checks import AttemptTime, RollReason, TypedCheck, require_time_class, to_roll
from session_tui.commands.parameters.people import Characters
from session_tui.commands.parameters.requests import (
    AnswerWords,
    RollsAskedOf,
    TakenFace,
    WaitingRequests,
    bare_approaches,
    bare_roll,
    chosen,
)
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.checks import checking
from session_tui.game.model.checks import Check
from session_tui.game.model.ids import RequestId
from session_tui.game.model.requests import (
    AnyRequest,
    DefenceRequest,
    DieRequest,
    JointRequest,
    Proposal,
    ResistRequest,
    RollRequest,
)
from session_tui.game.requests import asking, grants
from session_tui.game.sheets.skills import check_title
from session_tui.game.transaction import Transaction
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.declaring import ANYWHERE, NEVER_IMPLIED, UNLISTED, Form, When
from session_tui.grammar.kinds import Choice, Flag
from session_tui.grammar.setting import Context
from session_tui.structs import replace

ROLLS = WaitingRequests("request to answer", RollRequest | DieRequest | DefenceRequest | JointRequest | ResistRequest)
ATTACKS = WaitingRequests("attack to answer", DefenceRequest)
PROPOSALS = WaitingRequests("proposal to accept", Proposal)


@verb("ask", "ask party wis 15", secret=True)
class AskForRoll(Command, frozen=True, kw_only=True):
    """Ask players to roll. They are not told the number to meet. With secret, they are not told the result either.

    After for, say what the roll is for. Every player can read that.
    """

    who: Characters
    roll: TypedCheck
    reason: RollReason = ""

    def run(self, call: Call) -> None:
        for who, check in checking.each_ones(self.who, self.roll.to_roll(call)):
            asking.ask(call.tx, who, check, self.reason)


def _still_waiting(call: Call, kind: WaitingRequests, keys: Sequence[RequestId]) -> Iterator[AnyRequest]:
    """Each request as it really is, unless dealing with an earlier one has ended it."""
    if not keys or not set(keys) <= {each.id for each in kind.among(Context(call.scope, {}))}:
        raise Refusal("There is no such request.")
    return (call.tx.state.requests[key] for key in keys if key in call.tx.state.requests)


def _added(call: Call, request: AnyRequest, words: Sequence[Check], time: SpanText | None = None) -> Check:
    ways = [(each.skill, each.use) for each in bare_approaches(request)]
    added = next((each for each in words if (each.skill, each.use) in ways), bare_roll(request))
    return to_roll(call, added.without_aid_of(request.who), time)


def _are_checks(at: Context[Scope]) -> bool:
    return all(isinstance(each, RollRequest) for each in chosen(at.scope, at.earlier("requests", ())))


@verb(
    "answer",
    "answer die=14",
    Form("{requests} takes|take {words}", requests=(RollsAskedOf("", RollRequest), NEVER_IMPLIED), words=TakenFace()),
    access="players",
    rolls=True,
)
class AnswerRequest(Command, frozen=True, kw_only=True):
    """Make a roll that was asked for, choose a defence, or give a task its die. The GM can answer for anyone.

    A roll takes the words and modifiers of check, such as take10, and a defence takes modifiers. In a contest, name
    another skill that the GM allows to roll that instead.
    """

    requests: Annotated[tuple[RequestId, ...], ROLLS, ROLLS.or_oldest]
    words: Annotated[tuple[Check, ...], AnswerWords()] = ()
    time: Annotated[AttemptTime, When(_are_checks), UNLISTED] = None

    def settled(self, scope: Scope) -> Self:
        asked = [bare_roll(each) for each in chosen(scope, self.requests)]
        ways = [way for each in chosen(scope, self.requests) for way in bare_approaches(each)]
        for added in self.words:
            require_time_class(scope.rules, added)
            if not any((each.skill, each.use) == (added.skill, added.use) for each in ways):
                title = check_title(scope.rules, next((each for each in asked if each.skill == added.skill), added))
                raise Refusal(f"The roll that was asked for is {title}. Leave out other uses' words.")
        return replace(self, words=()) if all(each in asked for each in self.words) else self

    def run(self, call: Call) -> None:
        for request in _still_waiting(call, ROLLS, self.requests):
            asking.answer(call.tx, request, _added(call, request, self.words, self.time))


def _defences(at: Context[Scope]) -> Sequence[str]:
    return list(at.rules.attack.defences) if at.rules.attack else []


@verb("answer", "", Form("answer {defence} {requests}", requests=NEVER_IMPLIED), access="players", rolls=True)
class ChooseDefence(Command, frozen=True, kw_only=True):
    requests: Annotated[tuple[RequestId, ...], ATTACKS, ATTACKS.or_oldest]
    defence: Annotated[str, Choice("defence", _defences, "DEFENCE", whole_only=True), ANYWHERE]
    words: Annotated[tuple[Check, ...], AnswerWords("+N")] = ()

    def settled(self, scope: Scope) -> Self:
        return self if any(each.modifiers for each in self.words) else replace(self, words=())

    def run(self, call: Call) -> None:
        for request in _still_waiting(call, ATTACKS, self.requests):
            asking.answer(call.tx, request, _added(call, request, self.words), self.defence)


@verb("accept", "accept Mira")
class AcceptProposals(Command, frozen=True, kw_only=True):
    """Grant what a player proposed: a task, a deal, a change to their sheet, or what came of their roll.

    Of several, any that cannot be done goes on waiting, and you are told why. With trust, their players are trusted
    from now on.
    """

    requests: Annotated[tuple[RequestId, ...], PROPOSALS, PROPOSALS.or_oldest]
    trust: Annotated[bool, Flag(), ANYWHERE] = False

    def run(self, call: Call) -> None:
        refusals = []
        for proposal in _still_waiting(call, PROPOSALS, self.requests):
            assert isinstance(proposal, Proposal)
            if self.requests[1:] and (refusal := _refusal_of(call.tx, proposal)):
                refusals.append(refusal)
                call.tx.warn(f"{call.tx.character(proposal.who).name}'s proposal still waits: {refusal}")
            else:
                asking.accept(call.tx, proposal)
        if len(refusals) == len(self.requests):
            raise refusals[0]
        if self.trust:
            grants.trust(call.tx, list(dict.fromkeys(each.who for each in chosen(call.scope, self.requests))))


def _refusal_of(tx: Transaction, proposal: Proposal) -> Refusal | None:
    try:
        asking.accept(tx.trial(), proposal)
    except Refusal as refusal:
        return refusal
    return None
