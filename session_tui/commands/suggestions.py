"""The lines that a refused one may have meant. Each is tried on a draft, so none is suggested that would be refused."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from session_tui.commands import forms
from session_tui.commands.command import Command
from session_tui.commands.meanings import as_it_was_meant, ends_at_will, verb_of
from session_tui.commands.offers.listing import command_of, offers
from session_tui.commands.offers.mentions import MAX_NAME_WORDS, mentioned
from session_tui.commands.offers.model import Offer, Sort, Thing
from session_tui.commands.parser import LineReader, line_for
from session_tui.commands.pointers import has_word, is_another_word_for, verbs_meant_by
from session_tui.commands.rearranging import rearranged
from session_tui.commands.registry import COMMAND_INFOS, VERBS
from session_tui.commands.retelling import with_a_skill
from session_tui.commands.scope import Scope, scope_of
from session_tui.commands.services import Services
from session_tui.commands.trials import MAX_SUGGESTED, MAX_TRIED, Advice, Trials, Wordings, read
from session_tui.commands.verbs.bestiary.encounters import SpawnCreatures
from session_tui.commands.verbs.combat.attacks import MakeAttack
from session_tui.commands.verbs.combat.together import AttackTogether
from session_tui.commands.verbs.hosting.acting import ActAs
from session_tui.commands.verbs.rolling.checks import MakeCheck
from session_tui.errors import Incomplete, Refusal
from session_tui.game.model.ids import CharacterId
from session_tui.game.seat import Seat
from session_tui.game.sheets.field_table import choices_for, sheet_fields
from session_tui.grammar.vocabulary import ASKING_FOR_SECRECY, DENIALS, HELPING
from session_tui.grammar.words import MAX_LINE, Word, split
from session_tui.names import fold
from session_tui.text import clean, listed

MAX_MOVED = 5
MAX_WORDS = 30
"""A longer line gets none, so that it is refused at once."""
_LISTS: tuple[Sort, ...] = ("party", "fight", "tasks", "contests", "library", "clock", "table")


def advise(services: Services, seat: Seat, line: str, refusal: Refusal) -> Advice:
    """The way on from a line that was refused."""
    line, scope = clean(line).strip(), scope_of(services, seat)
    words = split(line) if len(line) <= MAX_LINE else []
    if not words or len(words) > MAX_WORDS:
        return Advice([])
    (_, command, reader), trials = read(scope, line), Trials(services, scope, line)
    if isinstance(command, ActAs):
        inner, lead = advise(services, command.seat, command.line, refusal), line.removesuffix(command.line)
        return inner._replace(lines=[lead + each for each in inner.lines])
    mended = (*refusal.lines, *(f"{line} {word}" for word in refusal.additions if not word.endswith("=")))
    if (lines := trials.accepted([each] for each in mended)) or isinstance(command, Command):
        return Advice(lines)
    is_astray = reader.is_not_understood and not isinstance(refusal, Incomplete)
    if is_astray and (advice := _for_a_job(trials, words) or _for_a_field(trials, line, reader)):
        return advice
    if is_astray and words[0].keyword in VERBS and (lines := trials.accepted([_with_its_marks(scope, line)])):
        return Advice(lines)
    if is_astray and (lines := trials.accepted(rearranged(scope, words, reader.understood))):
        return Advice(lines)
    is_free_text = reader.taken_for is not None and reader.taken_for.declared.free_text
    retold = Advice([]) if is_free_text else as_it_was_meant(trials, words)
    retold = Advice([]) if refusal.cause in retold.remark else retold
    if retold.lines or retold.remark or not is_astray:
        return retold
    guesses = chain(
        _without_its_story(scope, words, reader.understood),
        with_a_skill(words, scope),
        _for_what_was_not_understood(scope, line, reader),
    )
    if any(word.keyword in HELPING for word in words[1:]) and scope.rules.aid:
        return Advice([], "To have someone help, add aid=NAME to the check.")
    if (lines := trials.accepted(guesses)) or reader.understood or not (job := _for_a_job(trials, words[:1])):
        return Advice(lines)
    # Its lines have none of the numbers that were typed, so they are only shown.
    return Advice([], " ".join([job.remark, *(f"A line for it is like “{each}”." for each in job.lines[:1])]).strip())


def _for_a_job(trials: Trials, words: Sequence[Word]) -> Advice | None:
    """For one word that is no verb, such as rent: the entries of menus that have it, and a line for each command."""
    scope, word = trials.scope, words[0].keyword
    if words[1:] or word in VERBS or mentioned(scope, words):
        return None
    entries = [each for sort in _LISTS for each in offers(scope, Thing(sort)) if has_word(each.label, word)]
    entries = entries if len(entries) <= MAX_SUGGESTED else []
    commands: list[type[Command]] = []
    for verb in verbs_meant_by(word, scope.seat):
        its = [each for each in COMMAND_INFOS if each.verb == verb]
        by_its_help = next((each for each in its if has_word(each.help, word)), its[0])
        commands += [each.command for each in entries if verb_of(each) == verb] or [by_its_help.load()]
    commands += [each.command for each in entries]

    def wordings(command: type[Command]) -> Wordings:
        needs_no_more = isinstance(read(scope, command.opening).meant, command)
        return [*[command.opening] * needs_no_more, command.declared.example]

    ways = [wordings(each) for each in dict.fromkeys(commands)]
    lines = trials.accepted(ways)
    labels = listed(dict.fromkeys(f"“{each.label}”" for each in entries))
    remark = f"The menus have {labels}." if entries else ""
    if ways and not lines and ways[0][-1]:
        remark = f"{remark} A line for it is like “{ways[0][-1]}”.".strip()
    return Advice(lines, remark) if ways else None


def _for_a_field(trials: Trials, line: str, reader: LineReader) -> Advice | None:
    """For a field of a sheet, in a command that brings someone in and takes none."""
    stray = split(line)[reader.understood :][:1]
    if reader.taken_for is not SpawnCreatures or not (stray and stray[0].key):
        return None
    head, fields = line[: stray[0].start].strip(), line[stray[0].start :]
    if isinstance(read(trials.scope, f"npc Someone {fields}").meant, Refusal):
        return None
    return Advice(trials.accepted([[head]]), f"Bring it in first, and then type set WHO {fields}.")


def _with_its_marks(scope: Scope, line: str) -> Wordings:
    """The line with what speech leaves out: the comma within a list, and the key before a race or a class."""
    fields = (each for each in sheet_fields(scope.rules).values() if each.part in ("race", "classes"))
    keys = {fold(choice): each.key for each in fields for choice in choices_for(scope.rules, each)}
    for _ in range(MAX_MOVED):
        words, (_, meant, reader) = split(line), read(scope, line)
        if isinstance(meant, Command):
            return [line]
        if not 1 < (at := reader.understood) < len(words):
            break
        people = {at for at, thing in mentioned(scope, words) if thing.sort == "character"}
        before, rest = line[: words[at].start], line[words[at].start :]
        takes_a_list = any(", " in usage for usage in VERBS[words[0].keyword].usages)
        if at in people or words[at].raw.endswith("*") or (takes_a_list and words[at].raw[0].isupper()):
            line = f"{before.rstrip()},{rest}"
        elif key := keys.get(fold(words[at].raw)):
            line = f"{before}{key}={rest}"
        else:
            break
    return []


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
    verbs = {*fitting, *(VERBS[word.keyword].name for word in words if word.keyword in VERBS)}
    # Whoever `haggles` or `treats` does not attack.
    stray = words[understood : understood + 1] if understood else []
    is_a_check = understood > 1 and any(isinstance(read(scope, line[: at.start]).meant, MakeCheck) for at in stray)
    names_a_deed = (
        is_a_check
        or bool(reader.taken_for and understood > 1)
        or any(
            any(is_another_word_for(word, verb) for verb in fitting)
            or _is_a_deed(scope, line[: word.start], word.keyword)
            for word in stray
        )
    )
    found = [(thing, each) for thing in islice(things, MAX_TRIED) for each in offers(scope, thing, actor)]
    found = [
        (thing, each)
        for thing, each in found
        if thing.sort != "character" or _is_asked_for(each, verbs, bool(own_verb) or names_a_deed)
    ]
    # A line that has a verb keeps it, unless all the rest is one thing's name, as in `roll Rumours`.
    if own_verb and len({(at, thing.sort) for at, thing in named if at}) + (len(words) > MAX_NAME_WORDS) > 1:
        found = [each for each in found if verb_of(each[1]) == own_verb.name]
    elif reader.taken_for and understood > 1:
        found = [each for each in found if verb_of(each[1]) == reader.taken_for.declared.words[0]]
    if words[3:]:  # So many words are not only about doing away with someone.
        found = [(thing, each) for thing, each in found if thing.sort != "character" or _is_usual(each)]
    if any(word.keyword[:1].isdecimal() for word in words):  # Nor does one with an amount do away with anything.
        found = [(thing, each) for thing, each in found if _is_usual(each) or verb_of(each) in verbs]
    found.sort(
        key=lambda each: (
            verb_of(each[1]) not in verbs,
            each[1].command is not MakeAttack,
            not ends_at_will(scope, each[1]),
        )
    )
    wanted = [offer for _, offer in found if _is_worth_it(offer, verbs, found)]

    def with_verb(verb: str) -> list[str]:
        is_a_name = any(at == understood for at, _ in named)
        replaced = () if own_verb or is_a_name else words[understood : understood + 1]
        return [line[: word.start] + verb + line[word.end :] for word in replaced]

    if not understood and words[1:] and words[1].is_plain:  # The line may only have begun with its second word.
        yield [f"{words[1].raw} {words[0].raw}{line[words[1].end :]}"]
    if words[1:] and words[1].keyword in VERBS and actor and scope.known.turn and scope.known.turn.who == actor.id:
        yield [line[words[1].start :]]  # A verb that takes no name is for whoever has the turn.
    if own_verb and subjects and understood > 2:  # A saved name needs no verb, so a wrong one is left out.
        yield [line[words[1].start :]]
    # Without the one whom the line aims it at, a spell would land on someone else.
    unaimed = [each for thing, each in found if thing.sort == "power" and max(people, default=0) > understood]
    for offer in wanted:
        bare = [line_for(command, scope)] if offer not in unaimed and (command := command_of(offer, scope)) else []
        bare = [each for each in bare if _numbers_in(line) <= _numbers_in(each) or offer.command is not MakeAttack]
        has_more = len(words) > understood + 2 or not (bare and understood)
        longer = with_verb(offer.command.opening) if has_more else ()
        yield [*(each for each in longer if not read(scope, each).reader.is_loose), *bare]
    if (
        own_verb and understood == len(words) - 1 == 1 and not things and words[1].keyword.isalpha()
    ):  # As in `end turn`, and `end fight`.
        yield [*fitting[:1], words[0].raw]
    if actor and words[0].keyword not in VERBS and not all(word.keyword.isalpha() for word in words[understood:]):
        keyed = offers(scope, Thing("character", actor.id)) if any(word.key for word in words) else ()
        lacking = ("set", *forms.with_short_forms(), *(each.command.opening for each in keyed))
        yield [f"{verb} {line}" for verb in dict.fromkeys(lacking)]
    if reader.taken_for and understood > 2 and any(thing.sort == "item" for thing in things):
        yield [line[: words[understood].start].strip()]  # The game has no numbers for that thing.


def _numbers_in(line: str) -> set[str]:
    return set(re.findall("[0-9]+", line))


def _without_its_story(scope: Scope, words: Sequence[Word], understood: int) -> Iterator[Wordings]:
    """The check that ends a line, as in “Bo forces the gate str 15”, if no word before it would change that check."""
    who = " ".join(word.raw for word in words[:understood])
    named = {at for at, _ in mentioned(scope, words)}
    for at in range(understood, min(understood + MAX_MOVED, len(words) - 2)) if 0 in named else ():
        if at in named or not words[at].raw.isalpha() or words[at].keyword in (*DENIALS, *ASKING_FOR_SECRECY):
            return
        check = " ".join([who, *(word.raw for word in words[at + 1 :])])
        if isinstance(read(scope, check).meant, MakeCheck):
            told = (word.raw for word in words[understood : at + 1])
            yield [] if any(isinstance(read(scope, f"{check} {word}").meant, Command) for word in told) else [check]
            return


def _is_a_deed(scope: Scope, before: str, word: str) -> bool:
    """Whether the word would be understood there without its s."""
    return isinstance(read(scope, before + word.removesuffix("s")).meant, Command | Incomplete)


def _is_asked_for(offer: Offer, verbs: set[str], has_a_verb: bool) -> bool:
    """Much can be done to a character, so a name alone suggests only what the one who acts would aim at them."""
    is_aimed = "targets" in offer.values and not has_a_verb
    if offer.command is AttackTogether:  # It would bring in others, whom the line does not name.
        return False
    # Whoever is told that their words about someone made no sense did not ask to see a sheet.
    return offer.command.declared.access != "anyone" and (is_aimed or verb_of(offer) in verbs)


def _belongs(thing: Thing, subjects: list[CharacterId]) -> bool:
    """Once the line has named someone, another's torch is not meant."""
    return not (thing.holder and subjects) or thing.holder in subjects


def _is_worth_it(offer: Offer, verbs: set[str], found: list[tuple[Thing, Offer]]) -> bool:
    """What does away with something is suggested only if the line has its verb, or nothing else can be done."""
    return _is_usual(offer) or verb_of(offer) in verbs or all(each.is_rare for _, each in found)


def _is_usual(offer: Offer) -> bool:
    return not offer.is_rare or offer.command is MakeAttack
