"""The lines that a refused one may have meant. Each is tried on a draft, so none is suggested that would be refused."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, islice

from session_tui.commands import forms
from session_tui.commands.command import Command
from session_tui.commands.interpreter import Interpreter
from session_tui.commands.offers.listing import command_of, offers
from session_tui.commands.offers.mentions import MAX_NAME_WORDS, mentioned
from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.parser import LineReader, line_for, parse
from session_tui.commands.pointers import is_another_word_for, verbs_for
from session_tui.commands.registry import VERBS
from session_tui.commands.scope import Scope, scope_of
from session_tui.commands.services import Services
from session_tui.commands.verbs.combat.attacks import MakeAttack
from session_tui.commands.verbs.combat.together import AttackTogether
from session_tui.commands.verbs.hosting.acting import ActAs
from session_tui.dice.cup import middle_face
from session_tui.errors import Incomplete, Refusal
from session_tui.game.goods import ledger
from session_tui.game.model.goods import STASH
from session_tui.game.model.ids import CharacterId
from session_tui.game.seat import Seat
from session_tui.game.sheets import conditions
from session_tui.grammar.vocabulary import SMALL_WORDS
from session_tui.grammar.words import MAX_LINE, split
from session_tui.quoting import quoted
from session_tui.text import clean, listed

MAX_SUGGESTED = 3
MAX_TRIED = 30
MAX_MOVED = 5
MAX_WORDS = 30
"""A longer line gets none, so that it is refused at once."""

Wordings = list[str]
"""Lines for one deed, beginning with the one that keeps most of what was typed. Only one of them is suggested."""


def suggest(services: Services, seat: Seat, line: str, refusal: Refusal) -> list[str]:
    """Whole lines, likeliest first."""
    line, scope = clean(line).strip(), scope_of(services, seat)
    words = split(line) if len(line) <= MAX_LINE else []
    if not words or len(words) > MAX_WORDS:
        return []
    reader = LineReader(line, scope)
    more: Iterable[Wordings]
    last_resort: Iterable[Wordings] = ()
    try:
        command = reader.command()
    except Refusal:
        # The two readings of a tie are all that it can mean, and a line that is only unfinished is not wrong.
        is_astray = reader.is_not_understood and not isinstance(refusal, Incomplete)
        more = _for_what_was_not_understood(scope, line, reader) if is_astray else ()
        last_resort = chain(_without_small_words(scope, line) if is_astray else (), _with_another_verb(scope, line))
    else:
        if isinstance(command, ActAs):
            lead = line.removesuffix(command.line)
            return [lead + each for each in suggest(services, command.seat, command.line, refusal)]
        more = ()
    mended = (*refusal.lines, *(f"{line} {word}" for word in refusal.additions if not word.endswith("=")))
    is_accepted = cache(lambda each: each != line and _is_accepted(services, seat, each))
    found: dict[str, Command] = {}
    if_none = (each for rest in [last_resort] if not found for each in rest)  # Decided only when it is reached.
    for wordings in islice(chain(([each] for each in mended), filter(None, chain(more, if_none))), MAX_TRIED):
        if (best := next(filter(is_accepted, wordings), None)) and (meant := parse(best, scope)) not in found.values():
            found[best] = meant
        if len(found) == MAX_SUGGESTED:
            break
    return list(found)


def with_suggestions(error: str, suggestions: list[str], refusal: Refusal) -> str:
    """The error, and then those of the lines that it does not already point to."""
    fresh = [] if refusal.additions else [line for line in suggestions if not line.endswith(refusal.lines)]
    return f"{error} You could type {listed((f'“{line}”' for line in fresh), 'or')}." if fresh else error


def _with_another_verb(scope: Scope, line: str) -> Iterator[Wordings]:
    """For a verb that has another sense in everyday speech, as in `Mira gets a sword` and `give Mira 5gp`."""
    words = split(line)
    for at, word in enumerate(words[:2] if words[2:] else ()):
        for verb in verbs_for([word], scope.seat):
            if is_another_word_for(word, verb):
                yield [f"{verb} {line[: word.start]}{line[words[at + 1].start :]}"]


def _without_small_words(scope: Scope, line: str) -> Iterator[Wordings]:
    """The line without words such as “is” and “up”, and what that suggests, as for `Mira is dead`."""
    words = split(line)
    kept = [word.raw for at, word in enumerate(words) if not at or word.raw not in SMALL_WORDS]
    if len(kept) < len(words):
        yield [shorter := " ".join(kept)]
        try:
            (reader := LineReader(shorter, scope)).command()
        except Refusal:
            yield from _for_what_was_not_understood(scope, shorter, reader) if reader.is_not_understood else ()


def _for_what_was_not_understood(scope: Scope, line: str, reader: LineReader) -> Iterator[Wordings]:
    """The line with another verb, the deeds of the things that it names, and the line after a verb that it lacks."""
    words, understood = split(line), reader.understood
    named = mentioned(scope, words)
    people = {at for at, thing in named if thing.sort == "character"}
    named = [(at, thing) for at, thing in named if thing.sort != "creature" or at not in people]
    subjects = [CharacterId(thing.key) for at, thing in named if thing.sort == "character" and at < understood]
    actor = scope.known.characters[subjects[0]] if subjects and scope.seat.is_gm else None
    things = dict.fromkeys(thing for at, thing in named if at >= understood and _belongs(thing, subjects))
    if not things and actor and understood == len(words) - 1 == 1 and words[1].keyword.isalpha():
        things = {Thing("character", actor.id): None}
    fitting, own_verb = reader.verbs_that_fit(), VERBS.get(words[0].keyword.rstrip(":"))
    if own_verb and understood == 1 and reader.taken_for and reader.taken_for.declared.free_text:
        # Its words name no thing. What should come before them may have come last, as in `remind Raid in 3 days`.
        tails = words[2:][-MAX_MOVED:]
        yield [f"{words[0].raw} {line[at.start :]} {line[words[1].start : at.start].strip()}" for at in tails]
        return
    if len(words) == 1 and not things and "clear" in fitting:  # As in `stand`, which names nobody.
        at_hand = scope.seat.character or (scope.known.turn and scope.known.turn.who)
        things = {Thing("character", at_hand): None} if at_hand in scope.known.characters and at_hand else {}
    verbs = {*fitting, *(VERBS[word.keyword].name for word in words if word.keyword in VERBS)}
    # Whoever `haggles` or `treats` does not attack.
    stray = words[understood : understood + 1] if understood else []
    names_a_deed = bool(reader.taken_for and understood > 1) or any(
        any(is_another_word_for(word, verb) for verb in fitting) or _is_a_deed(scope, line[: word.start], word.keyword)
        for word in stray
    )
    found = [(thing, each) for thing in islice(things, MAX_TRIED) for each in offers(scope, thing, actor)]
    found = [
        (thing, each)
        for thing, each in found
        if thing.sort != "character" or _is_asked_for(each, verbs, bool(own_verb) or names_a_deed)
    ]
    # A line that has a verb keeps it, unless all the rest is one thing's name, as in `roll Rumours`.
    if own_verb and len({(at, thing.sort) for at, thing in named if at}) + (len(words) > MAX_NAME_WORDS) > 1:
        found = [each for each in found if _verb_of(each[1]) == own_verb.name]
    found.sort(
        key=lambda each: (
            _verb_of(each[1]) not in verbs,
            each[1].command is not MakeAttack,
            not _ends_at_will(scope, each[1]),
        )
    )
    wanted = [offer for _, offer in found if _is_worth_it(offer, verbs, found)]

    def with_verb(verb: str) -> list[str]:
        replaced = words[understood : understood + 1] if not own_verb else ()
        return [line[: word.start] + verb + line[word.end :] for word in replaced]

    if not understood and words[1:] and words[1].is_plain:  # The line may only have begun with its second word.
        yield [f"{words[1].raw} {words[0].raw}{line[words[1].end :]}"]
    if stray and stray[0].keyword.endswith("s"):
        yield with_verb(stray[0].keyword[:-1])  # As in `mira steals`.
    if words[1:] and words[1].keyword in VERBS and actor and scope.known.turn and scope.known.turn.who == actor.id:
        yield [line[words[1].start :]]  # A verb that takes no name is for whoever has the turn.
    if own_verb and subjects and understood > 2:  # A saved name needs no verb, so a wrong one is left out.
        yield [line[words[1].start :]]
    offered = {_verb_of(each) for each in wanted}
    for verb in fitting:
        is_meant = verb not in offered and any(is_another_word_for(word, verb) for word in words[understood:][:1])
        yield from [with_verb(verb)] if is_meant else ()
    if not understood and words[1:]:  # It may lack only its verb, as in `moon Luna 28`.
        yield [f"{verb} {line}" for verb in fitting if is_another_word_for(words[0], verb)]
    holders = ledger.holders(scope.known)
    for thing in things if own_verb and understood == 1 else ():  # It may lack only whose thing that is.
        if thing.sort == "item" and thing.holder in holders:
            whose = STASH if thing.holder == STASH else quoted(holders[thing.holder].name)
            yield [f"{words[0].raw} {whose}{line[words[0].end :]}"]
    for offer in wanted:
        bare = [line_for(command, scope)] if (command := command_of(offer, scope)) else []
        has_more = len(words) > understood + 2 or not (bare and understood)
        yield [*(with_verb(offer.command.opening) if has_more else ()), *bare]
    if (
        own_verb and understood == len(words) - 1 == 1 and not things and words[1].keyword.isalpha()
    ):  # As in `end turn`, and `end fight`.
        yield fitting[:1] or [words[0].raw]
    if actor and words[0].keyword not in VERBS and not all(word.keyword.isalpha() for word in words[understood:]):
        keyed = offers(scope, Thing("character", actor.id)) if any(word.key for word in words) else ()
        lacking = ("set", *forms.with_short_forms(), *(each.command.opening for each in keyed))
        yield [f"{verb} {line}" for verb in dict.fromkeys(lacking)]


def _is_a_deed(scope: Scope, before: str, word: str) -> bool:
    """Whether the word would be understood there without its s."""
    reader = LineReader(before + word.removesuffix("s"), scope)
    try:
        reader.command()
    except Refusal as refusal:
        return isinstance(refusal, Incomplete)
    return True


def _ends_at_will(scope: Scope, offer: Offer) -> bool:
    """Whether it ends a condition that one simply leaves, which is the likeliest to be meant, as prone is."""
    key = conditions.key_named(scope.rules.conditions, str(offer.values.get("name", "")))
    return bool(key and scope.rules.conditions[key].ends_at_will)


def _verb_of(offer: Offer) -> str:
    return offer.command.declared.words[0]


def _is_asked_for(offer: Offer, verbs: set[str], has_a_verb: bool) -> bool:
    """Much can be done to a character, so a name alone suggests only what the one who acts would aim at them."""
    is_aimed = "targets" in offer.values and not has_a_verb
    if offer.command is AttackTogether:  # It would bring in others, whom the line does not name.
        return False
    # Whoever is told that their words about someone made no sense did not ask to see a sheet.
    return offer.command.declared.access != "anyone" and (is_aimed or _verb_of(offer) in verbs)


def _belongs(thing: Thing, subjects: list[CharacterId]) -> bool:
    """Once the line has named someone, another's torch is not meant."""
    return not (thing.holder and subjects) or thing.holder in subjects


def _is_worth_it(offer: Offer, verbs: set[str], found: list[tuple[Thing, Offer]]) -> bool:
    """What does away with something is suggested only if the line has its verb, or nothing else can be done."""
    is_usual = not offer.is_rare or offer.command is MakeAttack
    return is_usual or _verb_of(offer) in verbs or all(each.is_rare for _, each in found)


def _is_accepted(services: Services, seat: Seat, line: str) -> bool:
    with suppress(Refusal):
        # A draft cannot tell whether what is left for later, such as reading a file, will work.
        return not Interpreter(services, seat, middle_face, previewing=True).run(line).is_deferred
    return False
