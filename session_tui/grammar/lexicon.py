"""A set of names to look words up in, which also says how well they fit."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from session_tui import names
from session_tui.errors import Incomplete
from session_tui.grammar.fit import LATER, SHAPE, SLIGHT, START, WHOLE, Match
from session_tui.grammar.words import Word
from session_tui.text import listed

T = TypeVar("T", bound=Hashable)

MAX_NAME_WORDS = 12
MAX_SHORTENED_WORDS = 4


class Hit(NamedTuple, Generic[T]):
    """The values that some text fits best, each with the name that it fitted by."""

    cost: int
    found: dict[T, str]


class Lexicon(Generic[T]):
    """Names and what each stands for. A whole name beats the start of one, and that beats a later word of one.

    Among names that fit in the same way, those of an earlier tier come first, so aliases go in a later one.
    """

    def __init__(self, *tiers: Iterable[tuple[str, T]], whole: Iterable[tuple[str, T]] = (), later: int = 1) -> None:
        """The names in `whole` count only when spelt out. So many tiers can be found by their `later` words too."""
        self._later = later
        self._tiers = [list(tier) for tier in tiers]
        self._spelt_out: dict[str, list[tuple[str, T]]] = {}
        for tier in (*self._tiers, whole):
            here: dict[str, list[tuple[str, T]]] = {}
            for entry in tier:
                here.setdefault(names.fold(entry[0]), []).append(entry)
            self._spelt_out = here | self._spelt_out
        self._shortened: dict[str, Hit[T] | None] = {}

    @classmethod
    def of(cls, words: Iterable[str]) -> "Lexicon[str]":
        """For names that stand for themselves."""
        return Lexicon((word, word) for word in words)

    @property
    def names(self) -> list[str]:
        """Those of the first tier, which are the ones to offer."""
        return [name for name, _ in self._tiers[0]] if self._tiers else []

    @property
    def all_names(self) -> list[str]:
        return [name for entries in self._spelt_out.values() for name, _ in entries]

    def __len__(self) -> int:
        return len(self._spelt_out)

    def whole(self, text: str) -> Hit[T] | None:
        entries = self._spelt_out.get(names.fold(text))
        found = names.matches_from_start(text, entries) if entries else None
        return Hit(WHOLE, found) if found else None

    def find(self, text: str) -> Hit[T] | None:
        return self.whole(text) or self._find_shortened(text)

    @cached_property
    def _everything(self) -> str:
        return "\n".join(self._spelt_out)

    def _find_shortened(self, text: str) -> Hit[T] | None:
        if text not in self._shortened:
            stem = names.split_number(text)[0]
            # Ranking names is slow among thousands, so only those that hold the text are tried.
            tiers = [[e for e in tier if stem in names.fold(e[0])] for tier in self._tiers if stem in self._everything]
            starts = (Hit(START + SLIGHT * bool(n), names.matches_from_start(text, t)) for n, t in enumerate(tiers))
            later = (Hit(LATER, names.matches_later(text, tier)) for tier in tiers[: self._later])
            self._shortened[text] = next((hit for hits in (starts, later) for hit in hits if hit.found), None)
        return self._shortened[text]

    def read(self, words: Sequence[Word], start: int, whole_only: bool = False) -> list[Match[T]]:
        """Each run of words from here that names something. A name of several words needs no quotes."""
        matches: list[Match[T]] = []
        may_be_shortened = not whole_only
        for count, text in _runs(words, start):
            if count > 1 and names.split_number(text)[0] not in self._everything:
                break
            hit = self.whole(text)
            if hit is None and may_be_shortened and count <= MAX_SHORTENED_WORDS:
                hit = self._find_shortened(text)
                may_be_shortened = hit is not None
            if hit is None or not has_words(hit, text, count):
                continue
            rivals = listed(hit.found.values(), "or")
            doubt = Incomplete(f"“{text}” could be {rivals}. Type more of it.") if len(hit.found) > 1 else None
            # In `gob 2` the number settles which goblin, so it is no amount for one of them.
            matches = [each for each in matches if not each.doubt]
            cost = hit.cost and hit.cost + SHAPE * (count - 1)
            matches.append(Match(next(iter(hit.found)), start + count, cost, doubt))
        return matches


def _runs(words: Sequence[Word], start: int) -> Iterator[tuple[int, str]]:
    """The text of one word from here, of two, and so on. Quotes hold a whole name, and a minus ends one."""
    if start >= len(words) or not words[start].is_plain:
        return
    yield 1, (text := words[start].text)
    for count, word in enumerate(words[start + 1 : start + MAX_NAME_WORDS] if words[start].keyword else (), 2):
        if not word.keyword or (word.sign and not word.raw.startswith("+")):
            return
        text += "," if word.raw == "," else f" {word.text}"
        if word.is_plain:
            yield count, text


def has_words(hit: Hit[T], text: str, count: int) -> bool:
    """Whether several words stand for as many of the name's. Otherwise `Al a` could be Ala."""
    if count == 1 or text[-1].isdecimal():
        return True
    return any(len(re.split("[ -]", name)) > text.count(" ") for name in hit.found.values())
