"""Narrowing a menu or a choice to what has the words that are typed."""

import re
from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from session_tui.names import fold


class Labelled(Protocol):
    """Anything that is listed under a label."""

    @property
    def label(self) -> str: ...

    @property
    def is_rare(self) -> bool: ...


T = TypeVar("T", bound=Labelled)

_WORD = re.compile(r"\S+")
_ANYWHERE, _NO_FIT = 3, 4


def narrowed(entries: Iterable[T], text: str, more_words: Callable[[T], str] = lambda _: "") -> list[T]:
    """Those whose label is the text, begins with it, has words that begin with its words, or has them anywhere.

    Of those that fit in the first three ways, the rare come after all the others. An entry's `more_words` count only
    in the last way.
    """
    if not (words := [*filter(None, map(fold, text.split()))]):
        return list(entries)
    typed = "".join(words)

    def rank(entry: T) -> tuple[bool, bool, int]:
        label = fold(entry.label)
        whole = f"{label} {more_words(entry)}"
        if not all(word in whole for word in words):
            return True, True, _NO_FIT
        tails = [fold(entry.label[each.start() :]) for each in _WORD.finditer(entry.label)]
        begin_words = all(any(tail.startswith(word) for tail in tails) for word in words)
        fit = (label == typed, label.startswith(typed), begin_words, True).index(True)
        return fit == _ANYWHERE, entry.is_rare, fit

    ranked = sorted(((rank(entry), entry) for entry in entries), key=lambda each: each[0])
    return [entry for (_, _, fit), entry in ranked if fit != _NO_FIT]
