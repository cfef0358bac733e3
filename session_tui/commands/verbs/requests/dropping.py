"""The verb that abandons anything that waits or is kept under a title."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.words import Word, text_of
from session_tui.commands.verb import verb
from session_tui.errors import Incomplete, Refusal
from session_tui.game.contests import exchanges
from session_tui.game.deeds.model import Deed
from session_tui.game.downtime import grants, tasks
from session_tui.game.goods import upkeep
from session_tui.game.requests import asking, descriptions
from session_tui.game.requests.model import (
    Deal,
    HitPoints,
    JointRequest,
    NewTask,
    Payment,
    Proposal,
    SheetEdit,
    TemporaryPoints,
)
from session_tui.text import listed
from session_tui.views.narrator import telling

KINDS = ("task", "contest", "total", "request", "reminder", "encounter", "routine", "recipe")


class Droppable(NamedTuple):
    kind: str
    title: str
    """For a request, the name of whom it waits for."""
    id: str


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
    return telling.proposal(descriptions.as_deed(call.known, call.rules, proposal), for_gm=False)


def _players_droppable(call: Call) -> Iterator[Droppable]:
    state, own = call.known, call.seat.character
    joint = [each for each in state.requests.values() if isinstance(each, JointRequest)]
    yield from (Droppable("request", state.characters[each.asker].name, each.id) for each in joint)
    if joint and not call.words:  # By itself, decline answers the one who is waiting.
        return
    proposals = (each for each in state.requests.values() if isinstance(each, Proposal) and each.can_be_withdrawn)
    yield from (Droppable("request", _subject(call, each), each.id) for each in proposals)
    yield from (
        Droppable("task", each.title, each.id) for each in state.tasks.values() if grants.may_drop(state, each, own)
    )


def _droppable(call: Call) -> Iterator[Droppable]:
    state = call.known
    if not call.seat.is_gm:
        yield from _players_droppable(call)
        return
    yield from (Droppable("task", each.title, each.id) for each in state.tasks.values() if each.is_open)
    yield from (Droppable("contest", each.title, each.id) for each in state.contests.values() if each.is_open)
    yield from (Droppable("total", each.title, each.id) for each in state.totals.values())
    yield from (Droppable("reminder", each.title, each.id) for each in state.reminders.values())
    yield from (Droppable("routine", each.title, each.id) for each in state.routines.values())
    yield from (Droppable("recipe", each.title, each.id) for each in state.recipes.values())
    yield from (Droppable("encounter", each.title, each.id) for each in state.encounters.values())
    yield from (Droppable("request", state.characters[each.who].name, each.id) for each in state.requests.values())


@verb("drop [KIND] TITLE", "drop Sword", access="players", aliases=("decline", "withdraw"))
def drop(call: Call) -> None:
    """Abandon a task, or call off a contest, a reminder or anything else that waits.

    It also removes a stored total, an encounter, a recipe, or a command that repeats. With a character's name, it drops
    their oldest request. If two things have one title, put the kind first, as in drop task Sword. A player can decline
    to roll with another, withdraw a proposal, and drop work that they began in their downtime, unless it
    has used ingredients. A slot or a potion that was spent on a proposal comes back.
    """
    words, things = call.words, list(_droppable(call))
    first = words.peek() or Word("")
    if first.keyword in KINDS and (words.peek(1) or not first.could_mean(each.title for each in things)):
        things = [thing for thing in things if thing.kind == first.keyword]
        words.maybe()
    if words.peek(1) and call.is_someone(first) and not _fitting(_title_and_number(list(words), things)[0], things):
        raise Refusal(
            "drop abandons a task or the like. To be rid of a thing, type use WHO ITEM, or give WHO stash ITEM."
        )
    words.offer(() if words else (each.title for each in things))
    if not things:
        if not call.seat.is_gm:
            raise Refusal("Only the GM can drop that. You can decline a roll, or withdraw your proposals and plans.")
        raise Refusal("There is nothing of that kind to drop.")
    if not words and things[1:]:
        raise Incomplete("Give the title of what to drop.")
    _drop(call, _named(words.remaining(), things) if words else things[0])


def _title_and_number(typed: list[Word], things: list[Droppable]) -> tuple[str, int | None]:
    """A #2 at the end picks one of several that fit, unless it is part of a title."""
    number = re.fullmatch("#([0-9]{1,4})", typed[-1].keyword) if typed[1:] else None
    if number and not _fitting(text_of(typed), things):
        return text_of(typed[:-1]), int(number[1])
    return text_of(typed), None


def _fitting(text: str, things: list[Droppable]) -> list[Droppable]:
    """Those whose title begins so, or else has all the words. Of several with one kind and title, only the oldest."""
    oldest = {(each.kind, each.title): each for each in reversed(things)}
    distinct = [each for each in things if oldest[each.kind, each.title] is each]
    wanted = list(map(names.fold, text.split()))
    return list(names.matches(text, ((each.title.strip('"'), each) for each in distinct))) or [
        each
        for each in distinct
        if wanted[1:] and all(word in map(names.fold, re.findall(r"[^\s()]+", each.title)) for word in wanted)
    ]


def _named(typed: list[Word], things: list[Droppable]) -> Droppable:
    text, number = _title_and_number(typed, things)
    found = [each for each in things if text == f"@{each.id}"] or _fitting(text, things)
    if number and any(re.search("#[0-9]+$", each.title) for each in found):
        text, found = text_of(typed), []  # Batch #2 must never be taken for the second of Batch #1 and Batch #3.
    if not found:
        kinds = listed(dict.fromkeys(each.kind for each in things), "or")
        raise Refusal(f"There is no {kinds} “{text}”.{names.suggestion(text, (each.title for each in things))}")
    if number is None and not found[1:]:
        return found[0]
    if number and number <= len(found):
        return found[number - 1]
    choices = listed((f"#{n} {each.title} ({each.kind})" for n, each in enumerate(found, 1)), "or")
    raise Incomplete(f"“{text}” could be {choices}. Add its number, such as #1.")


def _drop(call: Call, thing: Droppable) -> None:
    tx, state, (kind, title, key) = call.tx, call.tx.state, thing
    match kind:
        case "task":
            tasks.set_status(tx, state.tasks[key], "dropped")
        case "request":
            asking.drop(tx, state.requests[key])
        case "contest":
            tx.record(Deed("called-off", name=title, ref=key), exchanges.is_private(state, state.contests.pop(key)))
        case "routine":
            routine = state.routines.pop(key)
            tx.record(Deed("stopped-repeating", name=title), not upkeep.is_public(state, routine))
        case _:
            del getattr(state, f"{kind}s")[key]
            tx.record(Deed("dropped", name=title, how=kind))
