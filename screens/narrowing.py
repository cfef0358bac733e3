"""Narrowing a menu or a choice to what has the words that are typed."""

from collections.abc import Callable, Iterable
from typing import Protocol, TypeVar

from session_tui.names import fold


class Labelled(Protocol):
    """Anything that is listed under a label."""

    @property
    def label(self) -> str: ...


T = TypeVar("T", bound=Labelled)


def narrowed(entries: Iterable[T], text: str, more_words: Callable[[T], str] = lambda _: "") -> list[T]:
    """Those whose label is the text, begins with it, has words that begin with its words, or has them anywhere.

    An entry's `more_words` count only in the last way.
    """
    if not (words := fold(text).split()):
        return list(entries)

    def rank(entry: T) -> int:
        label = fold(entry.label)
        whole = f"{label} {more_words(entry)}"
        signs = (
            label.split() == words,
            label.startswith(" ".join(words)),
            all(f" {word}" in f" {label}" for word in words),
            all(word in whole for word in words),
            True,
        )
        return signs.index(True)

    ranked = sorted(((rank(entry), entry) for entry in entries), key=lambda each: each[0])
    return [entry for place, entry in ranked if place < 4]
