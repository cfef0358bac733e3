"""Verbs for what waits on a person: a roll that was asked for, or a player's proposal."""

import re
from collections.abc import Sequence

from session_tui.commands.call import Call
from session_tui.commands.parsing.check_words import read_check, read_onto
from session_tui.commands.parsing.words import Word, Words
from session_tui.commands.verb import verb
from session_tui.errors import Refusal
from session_tui.game.checks import checking
from session_tui.game.checks.model import Check
from session_tui.game.checks.skills import check_title
from session_tui.game.requests import asking
from session_tui.game.requests.model import (
    AnyRequest,
    DefenceRequest,
    DieRequest,
    JointRequest,
    Proposal,
    ResistRequest,
    RollRequest,
)
from session_tui.game.transaction import Transaction
from session_tui.grammar.readers import whole_number


@verb("ask WHO SKILL ...", "ask party wis 15", secret=True, first="character")
def ask(call: Call) -> None:
    """Ask players to roll. They are not told the number to meet. With secret, they are not told the result either."""
    people = call.take_characters()
    for who, check in checking.each_ones(people, read_check(call, people[0])):
        asking.ask(call.tx, who, check)


def _take_requests(call: Call, among: Sequence[AnyRequest], what: str, more: bool = False) -> list[AnyRequest]:
    """By @id, `all`, the oldest for each character named, or else the oldest. With `more`, other words may follow."""
    if not among:
        raise Refusal(f"There is no {what}.")
    first = call.words.peek()
    is_chosen = first is None or first.keyword == "all" or first.keyword.startswith("@") or call.is_someone(first)
    word = (
        call.words.maybe(["all", *(call.known.characters[each.who].name for each in among)])
        if is_chosen or not more
        else None
    )
    if word is None or word.keyword == "all":
        found = list(among) if word else [among[0]]
    elif word.keyword.startswith("@"):
        found = [request for request in among if request.id == word.keyword[1:]]
    else:
        oldest = {request.who: request for request in reversed(among)}
        found = [oldest[who] for who in call.characters(word) if who in oldest]
    if not found:
        raise Refusal(f"There is no such {what}.")
    return [call.tx.state.requests[request.id] for request in found]


@verb("answer [WHO|all] [die=N|take10|DEFENCE] [+N] [WORDS]", "answer die=14", access="players")
def answer(call: Call) -> None:
    """Make a roll that was asked for, choose a defence, or give a task its die. The GM can answer for anyone.

    A roll takes the words and modifiers of check, and a defence takes modifiers.
    """
    defence = call.words.flag(*call.rules.attack.defences) if call.rules.attack else ""
    wanted = DefenceRequest if defence else RollRequest | DieRequest | DefenceRequest | JointRequest | ResistRequest
    waiting = [each for each in call.known.requests.values() if isinstance(each, wanted)]
    chosen = _take_requests(call, waiting, "attack to answer" if defence else "request to answer", more=True)
    typed = call.words.remaining()
    for request in chosen:
        if request.id in call.tx.state.requests:
            asking.answer(call.tx, request, _additions(call, request, typed), defence)


def _additions(call: Call, request: AnyRequest, typed: list[Word]) -> Check | None:
    if isinstance(request, RollRequest):
        call.words.offer(() if typed or call.rules.taking is None else ["take10"])
        base = Check(skill=request.check.skill, use=request.check.use)
        added = read_onto(call, request.who, base, Words("", list(typed), None)) if typed else base
        if added.use != base.use:
            raise Refusal(
                f"The roll that was asked for is {check_title(call.rules, base)}. Leave out other uses' words."
            )
        return added
    numbers = [
        word for word in typed if re.fullmatch("[+-][0-9]+", word.keyword) and isinstance(request, DefenceRequest)
    ]
    if stray := next((word for word in typed if word not in numbers), None):
        is_taking = stray.keyword in ("take10", "take20")
        raise Refusal("This one has to be rolled." if is_taking else f"“{stray.text}” does not belong in this answer.")
    return Check(skill="", modifiers=tuple(whole_number(word.text, "A modifier") for word in numbers))


@verb("accept [WHO|all]", "accept Mira")
def accept(call: Call) -> None:
    """Grant what a player proposed: a task, a deal, a change to their sheet, or what came of their roll.

    Of several, any that cannot be done goes on waiting, and you are told why.
    """
    proposals = [each for each in call.known.requests.values() if isinstance(each, Proposal)]
    chosen, refusals = _take_requests(call, proposals, "proposal to accept"), []
    for proposal in chosen:
        assert isinstance(proposal, Proposal)
        if proposal.id not in call.tx.state.requests:
            continue
        if chosen[1:] and (refusal := _refusal_of(call.tx, proposal)):
            refusals.append(refusal)
            call.tx.warn(f"{call.tx.character(proposal.who).name}'s proposal still waits: {refusal}")
        else:
            asking.accept(call.tx, proposal)
    if len(refusals) == len(chosen):
        raise refusals[0]


def _refusal_of(tx: Transaction, proposal: Proposal) -> Refusal | None:
    try:
        asking.accept(tx.trial(), proposal)
    except Refusal as refusal:
        return refusal
    return None
