"""Choosing among the retellings of a line of everyday speech the ones that the game would take."""

from collections.abc import Iterable, Iterator, Sequence

from session_tui.commands import forms
from session_tui.commands.command import Command
from session_tui.commands.offers.listing import command_of, offers
from session_tui.commands.offers.mentions import mentioned
from session_tui.commands.offers.model import Offer, Thing
from session_tui.commands.parameters.people import GROUPS
from session_tui.commands.parser import line_for
from session_tui.commands.registry import VERBS
from session_tui.commands.retelling import MAX_NAME_WORDS, Paraphrase, retellings
from session_tui.commands.scope import Scope
from session_tui.commands.trials import Advice, Trials, TriedLine, Wordings, read
from session_tui.commands.verbs.reference.showing import ShowSheet
from session_tui.errors import Astray, Incomplete
from session_tui.game.goods import ledger
from session_tui.game.model.goods import STASH
from session_tui.game.sheets import conditions
from session_tui.grammar.vocabulary import SMALL_WORDS
from session_tui.grammar.words import Word, split
from session_tui.quoting import quoted

MAX_READ = 60

_Tried = list[tuple[Paraphrase, list[TriedLine]]]


def as_it_was_meant(trials: Trials, words: Sequence[Word]) -> Advice:
    """The line in the program's own terms. If that would be refused too, the reason is what there is to say."""
    scope, typed = trials.scope, " ".join(word.raw for word in words)
    if lines := trials.accepted(_repeated(scope, words))[:1]:
        return Advice(lines)
    readings: dict[str, TriedLine] = {}
    tried: _Tried = []
    for batch in retellings(words, scope):
        for line in (line for each in batch for line in each.wordings):
            if line != typed and line not in readings and len(readings) < MAX_READ:
                readings[line] = read(scope, line)
        fresh = [(each, [readings[line] for line in each.wordings if line in readings]) for each in batch]
        if lines := trials.accepted([one.line for one in _sound(*each)] for each in fresh):
            return Advice(lines)
        tried += fresh
    named = mentioned(scope, words)
    people = list({at: thing for at, thing in reversed(named) if thing.sort == "character"}.values())
    holders = len(people) + sum(word.keyword == STASH for word in words)
    names_several = holders > 1 or any(word.keyword in GROUPS for word in words)
    lines = (
        trials.accepted(_with_the_holder(scope, words, [thing for _, thing in named]))
        or trials.accepted(_finished(scope, tried, people))
        or trials.accepted(() if names_several else _with_a_new_name(tried, bool(people)))[:1]
    )
    # A line that begins with a verb is refused in that verb's own terms.
    return Advice(lines, "" if lines or words[0].keyword in VERBS else _why_not(trials, tried))


def _sound(retelling: Paraphrase, readings: Iterable[TriedLine], loose: bool = False) -> list[TriedLine]:
    """Those that are commands. One that takes any text, or only shows whoever was spoken of, says nothing."""
    return [
        each
        for each in readings
        if isinstance(each.meant, Command) and not each.meant.declared.free_text and each.reader.is_loose == loose
        if retelling.verb or not isinstance(each.meant, ShowSheet)
    ]


def _repeated(scope: Scope, words: Sequence[Word]) -> Iterator[Wordings]:
    """How often comes last in speech and first in a command, as with “Mira eats a ration every day”."""
    at = next((at for at, word in enumerate(words[:-1]) if word.keyword == "every"), 0)
    how_often = " ".join(word.raw for word in words[at:])
    for each in (each for batch in retellings(words[:at], scope) for each in batch) if at else ():
        yield [f"{how_often} {one.line}" for one in _sound(each, (read(scope, line) for line in each.wordings[:2]))]


def _with_the_holder(scope: Scope, words: Sequence[Word], things: Iterable[Thing]) -> Iterator[Wordings]:
    """The line may lack only whose thing it is about, as `give ring to Mira` does."""
    holders, rest = ledger.holders(scope.known), " ".join(word.raw for word in words[1:] if word.raw not in SMALL_WORDS)
    for thing in things if words[0].keyword in VERBS else ():
        if thing.sort == "item" and thing.holder in holders:
            line = f"{words[0].raw} {STASH if thing.holder == STASH else quoted(holders[thing.holder].name)} {rest}"
            yield [] if read(scope, line).reader.is_loose else [line]  # The holder is no part of a new name.


def _finished(scope: Scope, tried: _Tried, people: list[Thing]) -> Iterator[Wordings]:
    """The entries of someone's menu that finish a retelling, as End prone does for “Mira stands up”."""
    verbs = {
        retelling.verb
        for retelling, readings in tried
        if not retelling.wordings or any(isinstance(each.meant, Incomplete) for each in readings)
    }
    whom = people or ([Thing("character", scope.actor.id)] if scope.actor else [])
    found = [each for each in offers(scope, whom[0]) if verb_of(each) in verbs] if len(whom) == 1 else []
    for offer in sorted(found, key=lambda each: not ends_at_will(scope, each)):
        if not (offer.is_rare or offer.asks) and (command := command_of(offer, scope)):
            yield [line_for(command, scope)]


def _with_a_new_name(tried: _Tried, names_someone: bool) -> Iterator[Wordings]:
    """These would take almost any words. Whoever the line names must not end up in the name of a thing."""
    for retelling, readings in tried:
        yield [
            line
            for line, meant, _ in _sound(retelling, readings, loose=True)
            if isinstance(meant, Command) and line in retelling.plain
            if not names_someone or forms.takes_a_subject(type(meant))
        ]


def _why_not(trials: Trials, tried: _Tried) -> str:
    """What stands in the way of the likeliest retelling."""
    near = [one for each in tried for one in _sound(*each)]
    said = {retelling.verb: (retelling, readings) for retelling, readings in tried if retelling.is_plainly_said}
    for retelling, readings in sorted(said.values(), key=lambda each: not each[0].word.startswith(each[0].verb)):
        plainest = (each for each in readings if each.line in retelling.plain[:1])
        near += [each for each in plainest if not isinstance(each.meant, Astray) and _went_far(each)]
    reason = trials.obstacle(near[0].line) if near else None
    return f"If you mean “{near[0].line}”: {reason}" if reason else ""


def _went_far(reading: TriedLine) -> bool:
    """Whether it was understood as far as a name, and up to the name that may end it."""
    return reading.reader.understood >= max(2, len(split(reading.line)) - MAX_NAME_WORDS)


def verb_of(offer: Offer) -> str:
    return offer.command.declared.words[0]


def ends_at_will(scope: Scope, offer: Offer) -> bool:
    """Whether it ends a condition that one simply leaves, which is the likeliest to be meant, as prone is."""
    key = conditions.key_named(scope.rules.conditions, str(offer.values.get("name", "")))
    return bool(key and scope.rules.conditions[key].ends_at_will)
