"""The kinds of parameter that name bestiary entries. An entry's name is its key."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, TypeVar

from session_tui import names
from session_tui.commands.scope import Scope
from session_tui.errors import Incomplete, Missing, Refusal
from session_tui.game.bestiary.volumes import Index
from session_tui.grammar.asking import Asking
from session_tui.grammar.fit import LATER, SLIGHT, START, WHOLE, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.lexicon import Hit, has_words
from session_tui.grammar.setting import Context
from session_tui.grammar.words import text_of
from session_tui.names import singulars
from session_tui.text import listed

T = TypeVar("T")

MAX_COMPARED = 200
MAX_NAME_WORDS = 12
STEPS_TO_SHORTEN = 15
"""What it takes of a line's search to look for part of a name, before the size of the bestiary counts."""
EMPTY = "The bestiary is empty. Fill it with creature NAME, with keep WHO for an NPC, or with import FILE bestiary."


def _whole(index: Index, text: str, titles: Sequence[str]) -> Hit[str] | None:
    entry = index.get(text)
    name = entry.name if entry else next((each for each in titles if names.fold(each) == names.fold(text)), "")
    return Hit(WHOLE, {name: name}) if name and text.startswith("-") <= name.startswith("-") else None


def _hits(index: Index, text: str, titles: Sequence[str]) -> Iterator[Hit[str]]:
    """What a text that is no whole name could be short for, best first. The GM's own come before the ruleset's."""
    stem, stems = names.split_number(text)[0] or names.fold(text), singulars(text)[1:]
    starting, holding = ([each.name for each in found] for found in (index.starting(stem), index.holding(stem)))
    singular = [entry.name for entry in map(index.get, stems) if entry]
    for is_among in (index.is_own, bool):
        begins_so, later = (
            [(name, name) for name in (*titles, *filter(is_among, each))] for each in (starting, holding)
        )
        yield Hit(START, names.matches_from_start(text, begins_so))
        # “rats” is the plural of Rat before it is the end of Swarm of Rats.
        yield from (Hit(SLIGHT, {name: name}) for name in filter(is_among, singular))
        yield Hit(LATER, names.matches_later(text, later))
    for each in stems:
        yield Hit(START, names.matches_from_start(each, ((entry.name, entry.name) for entry in index.starting(each))))


class InBestiary(Kind[Scope, T]):
    """Something that is found by an entry's name: whole, begun, in the plural, or by a later word of it.

    There can be thousands, so it asks the bestiary's own index and makes no lexicon of them.
    """

    usage, what = "NAME", "an entry of the bestiary"
    is_independent = True

    def titles(self, at: Context[Scope]) -> tuple[str, ...]:
        """The other names that count alongside."""
        return ()

    def named(self, at: Cursor[Scope], whole_only: bool = False) -> list[Match[str]]:
        """Each run of words from here that names one."""
        words = list(takewhile(lambda word: word.keyword and not word.sign, at.words[at.index + 1 :][:MAX_NAME_WORDS]))
        words = [at.word, *(words if at.word.keyword else ())] if at.word.is_plain else []
        index, titles, matches = at.scope.bestiary, self.titles(at), list[Match[str]]()
        may_be_shortened = not whole_only and bool(names.fold(at.word.text))
        at.reading.spend(len(words) // 2)
        for count, word in enumerate(words, 1):
            text = text_of(words[:count])
            hit = _whole(index, text, titles) if word.is_plain else None
            if hit is None and may_be_shortened and word.is_plain:
                hit = self._shortened(at, text, titles)
                may_be_shortened = hit is not None
            if hit and has_words(hit, text, count):
                rivals = listed(hit.found, "or")
                doubt = Incomplete(f"“{text}” could be {rivals}. Type more of it.") if len(hit.found) > 1 else None
                # Each word of a shortened name counts, so that in a list `ogre zom` is an ogre and a zombie.
                cost = hit.cost * count if hit.cost >= START else hit.cost
                matches.append(Match(next(iter(hit.found)), at.index + count, cost, doubt))
        return matches

    def _shortened(self, at: Cursor[Scope], text: str, titles: tuple[str, ...]) -> Hit[str] | None:
        def find() -> Hit[str] | None:
            index = at.scope.bestiary
            at.reading.spend(STEPS_TO_SHORTEN + len(index.creatures) // 100)
            return next((hit for hit in _hits(index, text, titles) if hit.found), None)

        return at.scope.once((InBestiary, text, titles), find)

    def options(self, at: Context[Scope]) -> Iterable[str]:
        return (*self.titles(at), *(each.name for each in at.scope.bestiary.creatures))

    def missed(self, at: Cursor[Scope]) -> Refusal:
        index, text = at.scope.bestiary, at.word.text
        if not (index.creatures or index.missing or self.titles(at)):
            return (Incomplete if at.is_end else Refusal)(EMPTY)
        if not at.word.is_plain:
            return super().missed(at)
        alike = [each.name for start in (text[:2], text[:1]) for each in index.starting(start)[:MAX_COMPARED]]
        near = listed((each.name for each in index.search(text)), "or", most=5)
        near = near or names.nearest(text, [*self.titles(at), *alike]) or ""
        reason = f"There is no “{text}” in the bestiary." + (near and f" Did you mean {near}?")
        return Missing(f"{reason} {index.missing}") if index.missing else Refusal(reason)

    def write(self, value: Any, pen: Pen[Scope]) -> str:
        return pen.name(value)

    def ask(self, at: Asking[Scope]) -> T | None:
        return at.own_words(self, self.options(at))


class OneEntry(InBestiary[str]):
    """An entry of the bestiary. The value is its whole name."""

    def __init__(self, whole_only: bool = False, needs_its_equals_sign: bool = False) -> None:
        """After a new name, a key `needs_its_equals_sign`, or Wolf from Hell would be made from the Hell Hound."""
        self._whole_only, self.is_own_words = whole_only, needs_its_equals_sign

    def read(self, at: Cursor[Scope]) -> Iterable[Match[str]]:
        return self.named(at, self._whole_only)
