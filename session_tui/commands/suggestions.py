"""The lines that a refused one may have meant. Each is tried on a draft, so none is suggested that would be refused."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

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
from session_tui.errors import Incomplete, Refusal
from session_tui.game.model.ids import CharacterId
from session_tui.game.seat import Seat
from session_tui.grammar.words import MAX_LINE, split
from session_tui.text import clean, listed

MAX_SUGGESTED = 3
MAX_TRIED = 30
MAX_WORDS = 30
"""A longer line gets none, so that it is refused at once."""


def suggest(services: Services, seat: Seat, line: str, refusal: Refusal) -> list[str]:
    """Whole lines, likeliest first."""
    line, scope = clean(line).strip(), scope_of(services, seat)
    words = split(line) if len(line) <= MAX_LINE else []
    if not words or len(words) > MAX_WORDS:
        return []
    reader = LineReader(line, scope)
    more: Iterable[str]
    try:
        command = reader.command()
    except Refusal:
        # The two readings of a tie are all that it can mean, and a line that is only unfinished is not wrong.
        is_astray = reader.is_not_understood and not isinstance(refusal, Incomplete)
        more = _for_what_was_not_understood(scope, line, reader.understood) if is_astray else ()
    else:
        if isinstance(command, ActAs):
            lead = line.removesuffix(command.line)
            return [lead + each for each in suggest(services, command.seat, command.line, refusal)]
        more = ()
    candidates = chain(refusal.lines, (f"{line} {word}" for word in refusal.additions if not word.endswith("=")), more)
    unique = (each for each in dict.fromkeys(islice(candidates, MAX_TRIED)) if each != line)
    return list(islice((each for each in unique if _is_accepted(services, seat, each)), MAX_SUGGESTED))


def with_suggestions(error: str, suggestions: list[str], refusal: Refusal) -> str:
    """The error, and then those of the lines that it does not already point to."""
    fresh = [] if refusal.additions else [line for line in suggestions if not line.endswith(refusal.lines)]
    return f"{error} You could type {listed((f'“{line}”' for line in fresh), 'or')}." if fresh else error


def _for_what_was_not_understood(scope: Scope, line: str, understood: int) -> Iterator[str]:
    """The deeds of the things that the line names from where it went wrong, and the line after a verb that it lacks."""
    words = split(line)
    named = mentioned(scope, words)
    subjects = [CharacterId(thing.key) for at, thing in named if thing.sort == "character" and at < understood]
    actor = scope.known.characters[subjects[0]] if subjects and scope.seat.is_gm else None
    verbs = {verb.name for word in words if (verb := VERBS.get(word.keyword))}
    things = dict.fromkeys(thing for at, thing in named if at >= understood and _belongs(thing, subjects))
    if not things and actor and understood == len(words) - 1 == 1 and words[1].keyword.isalpha():
        things = {Thing("character", actor.id): None}
    found = [(thing, each) for thing in islice(things, MAX_TRIED) for each in offers(scope, thing, actor)]
    # Whoever is told that their words about someone made no sense did not ask to see a sheet.
    found = [each for each in found if each[0].sort != "character" or each[1].command.declared.access != "anyone"]
    found.sort(key=lambda each: each[1].command.declared.words[0] not in verbs)
    wanted = [offer for _, offer in found if _is_worth_it(offer, verbs, found)]
    if not understood and words[1:] and words[1].is_plain:
        # The line may only have begun with its second word, or with another word for one of these verbs.
        yield f"{words[1].raw} {words[0].raw}{line[words[1].end :]}"
        yield from (offer.command.opening + line[words[0].end :] for offer in wanted[:1])
    yield from (line_for(command, scope) for offer in wanted if (command := command_of(offer, scope)))
    if actor and words[0].keyword not in VERBS and not all(word.keyword.isalpha() for word in words[understood:]):
        keyed = offers(scope, Thing("character", actor.id)) if any(word.key for word in words) else ()
        yield from (f"{verb} {line}" for verb in (*forms.with_short_forms(), *(each.command.opening for each in keyed)))


def _belongs(thing: Thing, subjects: list[CharacterId]) -> bool:
    """Once the line has named someone, another's torch is not meant."""
    return not (thing.holder and subjects) or thing.holder in subjects


def _is_worth_it(offer: Offer, verbs: set[str], found: list[tuple[Thing, Offer]]) -> bool:
    """What does away with something is suggested only if the line has its verb, or nothing else can be done."""
    return not offer.is_rare or offer.command.declared.words[0] in verbs or all(each.is_rare for _, each in found)


def _is_accepted(services: Services, seat: Seat, line: str) -> bool:
    with suppress(Refusal):
        # A draft cannot tell whether what is left for later, such as reading a file, will work.
        return not Interpreter(services, seat, middle_face, previewing=True).run(line).is_deferred
    return False
