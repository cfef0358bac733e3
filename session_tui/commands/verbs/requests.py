"""Verbs for what waits on a person, and for dropping anything that waits."""

import re
from collections.abc import Iterator, Sequence

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.check_words import read_check, read_onto
from session_tui.commands.parsing.words import Word, Words
from session_tui.commands.verb import verb
from session_tui.dice.cup import Cup, middle_face
from session_tui.errors import Incomplete, Refusal
from session_tui.game.checks import checking
from session_tui.game.checks.model import Check
from session_tui.game.checks.skills import check_title
from session_tui.game.contests import exchanges
from session_tui.game.downtime import grants, tasks
from session_tui.game.goods import upkeep
from session_tui.game.readers import whole_number
from session_tui.game.requests import asking, changes
from session_tui.game.requests.model import (
    AnyRequest,
    Deal,
    DefenceRequest,
    DieRequest,
    HitPoints,
    JointRequest,
    NewTask,
    Payment,
    Proposal,
    ResistRequest,
    RollRequest,
    SheetEdit,
    TemporaryPoints,
)
from session_tui.game.seat import Seat
from session_tui.game.transaction import Transaction

KINDS = ("task", "contest", "total", "request", "reminder", "encounter", "routine", "recipe")


@verb("ask WHO SKILL ...", "ask party wis 15", secret=True, first="character")
def ask(call: Call) -> None:
    """Ask players to roll. They are not told the target, nor with secret the result."""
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
        asking.accept(
            Transaction(tx.state.draft(), tx.rules, Cup(middle_face), force=tx.force, unshelve=tx.unshelve), proposal
        )
    except Refusal as refusal:
        return refusal
    return None


def _subject(call: Call, proposal: Proposal) -> str:
    """What its player would call it."""
    match proposal.changes[0]:
        case NewTask(task=task):
            return task.title
        case Deal(item=item):
            return item.name
        case SheetEdit(fields=edited):
            return " ".join(edited)
        case Payment(why=why, amount=amount, coin=coin):
            return why or f"{amount} {coin}"
        case HitPoints() | TemporaryPoints():
            return "hp"
    return changes.describe_proposal(call.known, call.rules, proposal, for_gm=False)


def _players_droppable(call: Call) -> Iterator[tuple[str, str, str]]:
    state, own = call.known, call.seat.character
    joint = [each for each in state.requests.values() if isinstance(each, JointRequest)]
    yield from (("request", state.characters[each.asker].name, each.id) for each in joint)
    if joint and not call.words:  # By itself, decline answers the one who is waiting.
        return
    proposals = (each for each in state.requests.values() if isinstance(each, Proposal) and each.can_be_withdrawn)
    yield from (("request", _subject(call, each), each.id) for each in proposals)
    granted = (each for each in state.tasks.values() if each.is_open and each.by_grant and each.who == own)
    yield from (("task", each.title, each.id) for each in granted if grants.is_open(state, own))


def _droppable(call: Call) -> Iterator[tuple[str, str, str]]:
    """The kind, title and id of everything that can be dropped. A request goes by the name of whom it waits for."""
    state = call.known
    if not call.seat.is_gm:
        yield from _players_droppable(call)
        return
    yield from (("task", each.title, each.id) for each in state.tasks.values() if each.is_open)
    yield from (("contest", each.title, each.id) for each in state.contests.values() if each.is_open)
    yield from (("total", each.title, each.id) for each in state.totals.values())
    yield from (("reminder", each.title, each.id) for each in state.reminders.values())
    yield from (("routine", each.title, each.id) for each in state.routines.values())
    yield from (("recipe", each.title, each.id) for each in state.recipes.values())
    yield from (("encounter", each.title, each.id) for each in state.encounters.values())
    yield from (("request", state.characters[each.who].name, each.id) for each in state.requests.values())


@verb("drop [KIND] TITLE", "drop Sword", access="players", aliases=("decline", "withdraw"))
def drop(call: Call) -> None:
    """Abandon a task, contest, total, reminder, encounter, routine or recipe, or someone's oldest request.

    Where two have one title, say which with task, contest, total, request and so on. A player can decline to roll with
    another, withdraw a proposal, and drop what they began in granted days.
    """
    words, things = call.words, list(_droppable(call))
    first = words.peek()
    if first and first.keyword in KINDS and (words.peek(1) or not names.matches(first.text, (t[1:] for t in things))):
        things = [thing for thing in things if thing[0] == first.keyword]
        words.maybe()
    words.offer(() if words else (title for _, title, _ in things))
    if not things:
        call.require_gm("drop, but to decline a request to roll, or to take back your own proposals and plans")
        raise Refusal("There is nothing of that kind to drop.")
    if not words and len(things) > 1:
        raise Incomplete("Give the title of what to drop.")
    text = words.text() if words else f"@{things[0][2]}"
    by_id = [thing for thing in things if text == f"@{thing[2]}"]
    options = [(title.strip('"'), (kind, title)) for kind, title, _ in things]
    if not by_id and len({kind for kind, _ in names.matches(text, options)}) > 1:
        options = [(f"{title} ({kind})", (kind, title)) for kind, title, _ in things]
    chosen = by_id[0][:2] if by_id else names.pick(text, options, "task, contest, total, request or reminder")
    _drop(call, *(by_id[0] if by_id else next(thing for thing in things if thing[:2] == chosen)))


def _drop(call: Call, kind: str, title: str, key: str) -> None:
    tx, state = call.tx, call.tx.state
    match kind:
        case "task":
            tasks.set_status(tx, state.tasks[key], "dropped")
        case "request":
            asking.drop(tx, state.requests[key])
        case "contest":
            with tx.secretly(exchanges.is_private(state, state.contests.pop(key))):
                tx.announce(f"{title} is called off")
        case "routine":
            routine = state.routines.pop(key)
            with tx.secretly(not upkeep.is_public(state, routine)):
                tx.announce(f"No longer repeated: {title}")
        case _:
            del getattr(state, f"{kind}s")[key]
            tx.tell_gm(f"Dropped the {kind} {title}", "note")


@verb("as WHO COMMAND", "as Mira status", free_text=True, first="character")
def as_(call: Call) -> None:
    """Run a command as that player's seat would, and get the reply that they would. as watch is a watcher."""
    party = [who.name for who in call.known.characters.values() if not who.npc]
    word = call.words.take("a player's character", [*party, "watch"])
    who = None if word.keyword == "watch" else call.character(word)
    if who and who.npc:
        raise Refusal(f"{who.name} is an NPC, and has no seat.")
    line = call.words.free_text()
    if not line:
        raise Incomplete("Give the command to run.")
    call.handover = Seat("player", who.id, remote=True) if who else Seat("watcher", remote=True), line
