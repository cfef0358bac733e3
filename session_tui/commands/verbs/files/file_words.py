"""Telling a file's name, which may have spaces and no quotes, from the keywords around it."""

from collections.abc import Sequence
from itertools import takewhile

from session_tui.commands.parsing.words import Word, Words
from session_tui.errors import Incomplete, Refusal
from session_tui.exchange import paths
from session_tui.text import listed

_KEYWORDS = ("gm", "hidden", "preview")
"""Those that only some imports or exports take. Elsewhere they are refused, and never end up in a name."""


def leading_file(words: Words, suffixes: Sequence[str]) -> str:
    """A name that has spaces but no quotes runs to its suffix, whatever keywords are in it."""
    texts = [word.text for word in words]
    end = next((at + 1 for at, text in enumerate(texts) if text.lower().rstrip("'").endswith(tuple(suffixes))), 0)
    return words.split_off(list(words)[:end]).text()


def early_keywords(words: Words, *keywords: str) -> list[str]:
    """Keywords before the file's name, unless a file of that whole name exists, such as party list.csv."""
    texts, found = [word.text for word in words], []
    if not any(paths.exists(" ".join(texts[:end])) for end in range(2, min(len(texts), 8) + 1)):
        while (word := words.peek()) and word.keyword in keywords and words.peek(1):
            found.append(words.take("a keyword").keyword)
    return found


def keyword_among(words: Words, early: list[str], *keywords: str) -> str:
    """Whichever of these the line has, before the file's name or after it."""
    given = {words.flag(*keywords), *early} & set(keywords)
    if len(given) > 1:
        raise Refusal(f"Give only one of {listed(sorted(given))}.")
    return next(iter(given), "")


def _is_plain(word: Word) -> bool:
    return not word.key and word.keyword not in _KEYWORDS


def file_name(words: Words, leading: str, what: str = "a file") -> str:
    """Once the keywords are taken, a name with no usual suffix is all that is left. This ends the line."""
    text = leading or words.split_off(list(takewhile(_is_plain, words))).text()
    words.finish()
    if not text:
        raise Incomplete(f"Give {what}.")
    return text
