"""The command that abandons anything that waits or is kept under a title."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Annotated

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.scope import Scope
from session_tui.errors import Incomplete, Refusal
from session_tui.game import abandoning
from session_tui.game.abandoning import KINDS, Droppable
from session_tui.game.model.ids import RequestId
from session_tui.game.model.requests import JointRequest, ReactionRequest
from session_tui.grammar.asking import Pick
from session_tui.grammar.controls import Option
from session_tui.grammar.declaring import Implied
from session_tui.grammar.fit import SLIGHT, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.setting import Context
from session_tui.grammar.words import Word, text_of
from session_tui.quoting import by_id
from session_tui.text import listed

NOT_FOR_A_PLAYER = "Only the GM can drop that. You can decline a roll, or withdraw your proposals and plans."
ASK_THE_GM = "Only the GM can abandon that task now. Ask them, with Whisper."
FINAL = "A proposal cannot be withdrawn once dice were rolled for it, or it took your action. The GM can decline it."


def _final_proposals(scope: Scope) -> list[Droppable]:
    return [] if scope.seat.is_gm else abandoning.own_proposals(scope.known, can_be_withdrawn=False)


def _kept_tasks(scope: Scope) -> list[Droppable]:
    """A player's own open tasks, whether or not they may drop them."""
    own = (each for each in scope.known.tasks.values() if each.is_open and each.who == scope.seat.character)
    return [Droppable("task", each.title, each.id) for each in own]


def _things(scope: Scope) -> list[Droppable]:
    return scope.once(_things, lambda: abandoning.droppable(scope.known, scope.rules, scope.seat))


def _the_only_one(at: Context[Scope]) -> str | None:
    """By itself, a player's decline answers the one who is waiting for them."""
    things, requests = _things(at.scope), at.scope.known.requests
    joint = [each for each in things if isinstance(requests.get(RequestId(each.id)), JointRequest | ReactionRequest)]
    meant = joint if joint and not at.scope.seat.is_gm else things
    return meant[0].id if len(meant) == 1 else None


class ThingToDrop(Kind[Scope, str]):
    """Anything that can be dropped, by its title, which may follow its kind. The value is its id."""

    usage, what = "[KIND] TITLE", "the title of what to drop"

    def read(self, at: Cursor[Scope]) -> Iterator[Match[str]]:
        things, first = _things(at.scope), at.word.keyword
        typed = list(takewhile(lambda word: word.keyword not in at.keywords and word.key not in at.keys, at.rest()))
        if first in KINDS and (typed[1:] or not _fitting(first, things)):
            of_kind = [each for each in things if each.kind == first]
            yield from at.attempt(lambda _: [at.match(self._one_of(at.after(), typed[1:], of_kind), len(typed))])
        if typed:
            yield at.match(self._one_of(at, typed, things), len(typed), SLIGHT)

    def _one_of(self, at: Cursor[Scope], typed: Sequence[Word], things: list[Droppable]) -> str:
        if at.is_end:
            at.reading.expect(at, lambda: [each.title for each in things])
        text = text_of(typed) if typed else ""
        if typed and _fitting(text, _final_proposals(at.scope)) and not _fitting(text, things):
            raise Refusal(FINAL)
        if typed and _fitting(text, _kept_tasks(at.scope)) and not _fitting(text, things):
            raise Refusal(ASK_THE_GM)
        if not things:
            raise _nothing_to_drop(at)
        if not typed and things[1:]:
            raise Incomplete(f"Give {self.what}.")
        return (_named(typed, things) if typed else things[0]).id

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (each.title for each in _things(at.scope))

    def missed(self, at: Cursor[Scope]) -> Refusal:
        if not _things(at.scope) and _final_proposals(at.scope):
            return Refusal(FINAL)
        return super().missed(at) if _things(at.scope) else _nothing_to_drop(at)

    def write(self, value: str, pen: Pen[Scope]) -> str:
        things = _things(pen.scope)
        thing = next((each for each in things if each.id == value), None)
        is_plain = thing and not pen.by_id and not pen.careful and _fitting(thing.title, things) == [thing]
        return pen.name(thing.title) if thing and is_plain else by_id(value).text

    def picks(self, at: Context[Scope]) -> Iterable[Pick[str]]:
        return ((Option(each.id, each.title, each.kind), each.id) for each in _things(at.scope))


def _nothing_to_drop(at: Context[Scope]) -> Refusal:
    if at.scope.seat.is_gm:
        return Refusal("There is nothing of that kind to drop.")
    return Refusal(NOT_FOR_A_PLAYER)


def _title_and_number(typed: Sequence[Word], things: list[Droppable]) -> tuple[str, int | None]:
    """A #2 at the end picks one of several that fit, unless it is part of a title."""
    number = re.fullmatch("#([0-9]{1,4})", typed[-1].keyword) if typed[1:] else None
    if number and not _fitting(text_of(typed), things):
        return text_of(typed[:-1]), int(number[1])
    return text_of(typed), None


def _fitting(text: str, things: list[Droppable]) -> list[Droppable]:
    """Those that the text names, by their title or by what they are about."""
    about = names.matches(text, ((name, each) for each in things for name in each.about))
    oldest = {(each.title, each.about): each for each in reversed(list(about))}
    return list(dict.fromkeys((*_titled(text, things), *reversed(oldest.values()))))


def _titled(text: str, things: list[Droppable]) -> list[Droppable]:
    """Those whose title begins so, or else has all the words. Of several with one kind and title, only the oldest."""
    oldest = {(each.kind, each.title): each for each in reversed(things)}
    distinct = [each for each in things if oldest[each.kind, each.title] is each]
    wanted = list(map(names.fold, text.split()))
    return list(names.matches(text, ((each.title.strip('"'), each) for each in distinct))) or [
        each
        for each in distinct
        if wanted[1:] and all(word in map(names.fold, re.findall(r"[^\s()]+", each.title)) for word in wanted)
    ]


def _named(typed: Sequence[Word], things: list[Droppable]) -> Droppable:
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


@verb("drop", "drop Sword", access="players", aliases=("decline", "withdraw"))
class DropThing(Command, frozen=True, kw_only=True):
    """Abandon a task, or call off a contest, a reminder or anything else that waits.

    It also removes a stored total, an encounter, a recipe, or a command that repeats. With a character's name, it drops
    their oldest request, and a proposal also goes by what it is about, as in drop potion.
    If two things have one title, put the kind first, as in drop task Sword. A player can let a reaction pass,
    decline to roll with another, withdraw a proposal, and drop work that they began in their downtime, or if trusted
    any that they do alone, unless it has used ingredients. A slot or a potion that was spent on a proposal comes back.
    """

    thing: Annotated[str, ThingToDrop(), Implied(_the_only_one)]

    def run(self, call: Call) -> None:
        thing = next((each for each in _things(call.scope) if each.id == self.thing), None)
        if thing is None:
            raise _nothing_to_drop(Context(call.scope, {}))
        abandoning.drop(call.tx, thing)
