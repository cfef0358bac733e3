"""The lines that a refused one may have meant. Each is tried on a draft, so none is suggested that would be refused."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from session_tui.commands import forms
from session_tui.commands.interpreter import Interpreter
from session_tui.commands.offers.listing import command_of, offers
from session_tui.commands.offers.mentions import mentioned
from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.parser import LineReader, line_for
from session_tui.commands.registry import VERBS
from session_tui.commands.scope import Scope, scope_of
from session_tui.commands.services import Services
from session_tui.commands.verbs.hosting.acting import ActAs
from session_tui.dice.cup import middle_face
from session_tui.errors import Refusal
from session_tui.game.seat import Seat
from session_tui.grammar.words import split
from session_tui.text import clean, listed

MAX_SUGGESTED = 3
MAX_TRIED = 30
MAX_WORDS = 30
"""A longer line gets only the suggestions that its refusal brings."""


def suggest(services: Services, seat: Seat, line: str, refusal: Refusal) -> list[str]:
    """Whole lines, likeliest first."""
    line, scope = clean(line).strip(), scope_of(services, seat)
    candidates: Iterator[str] = iter(refusal.lines)
    try:
        reader = LineReader(line, scope)
    except Refusal:
        return []
    try:
        if isinstance(command := reader.command(), ActAs):
            return suggest(services, command.seat, command.line, refusal)
        candidates = iter([f"{line} {word}" for word in refusal.additions if not word.endswith("=")])
    except Refusal:
        if len(split(line)) <= MAX_WORDS and not refusal.lines:
            candidates = _for_what_was_not_understood(scope, line, reader.understood)
    unique = (each for each in dict.fromkeys(islice(candidates, MAX_TRIED)) if each != line)
    return list(islice((each for each in unique if _is_accepted(services, seat, each)), MAX_SUGGESTED))


def with_suggestions(error: str, suggestions: list[str], refusal: Refusal) -> str:
    """The error, and then those of the lines that it does not already point to."""
    if refusal.lines or refusal.additions or not suggestions:
        return error
    return f"{error} You could type {listed((f'“{line}”' for line in suggestions), 'or')}."


def _for_what_was_not_understood(scope: Scope, line: str, understood: int) -> Iterator[str]:
    """The deeds of the things that the line names from where it went wrong, and the line after a verb that it lacks."""
    words = split(line)
    named = mentioned(scope, words)
    subjects = [thing.key for at, thing in named if thing.sort == "character" and at < understood]
    actor = scope.known.characters[subjects[0]] if subjects and scope.seat.is_gm else None
    verbs = {verb.name for word in words if (verb := VERBS.get(word.keyword))}
    things = dict.fromkeys(thing for at, thing in named if at >= understood and _belongs(thing, subjects))
    found = [(thing, each) for thing in islice(things, MAX_TRIED) for each in offers(scope, thing, actor)]
    for _, offer in sorted(found, key=lambda each: each[1].command.declared.words[0] not in verbs):
        if _is_worth_it(offer, verbs, found) and (command := command_of(offer, scope)):
            yield line_for(command, scope)
    if subjects and words[0].keyword not in VERBS:
        yield from (f"{verb} {line}" for verb in forms.with_short_forms())


def _belongs(thing: Thing, subjects: list[str]) -> bool:
    """Once the line has named someone, another's torch is not meant."""
    return not (thing.holder and subjects) or thing.holder in subjects


def _is_worth_it(offer: Offer, verbs: set[str], found: list[tuple[Thing, Offer]]) -> bool:
    """What does away with something is suggested only if the line has its verb, or nothing else can be done."""
    return not offer.is_rare or offer.command.declared.words[0] in verbs or all(each.is_rare for _, each in found)


def _is_accepted(services: Services, seat: Seat, line: str) -> bool:
    with suppress(Refusal):
        call = Interpreter(services, seat, middle_face, previewing=True).run(line)
        # A draft cannot tell whether what is left for later, such as reading a file, will work.
        return not (call.when_sent[:-1] or call.after_save)
    return False
