"""A line cut into words. A KEY= and a comma are words of their own, so the spaces around them never matter."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from session_tui.text import clean, plain_signs

MAX_LINE = 4000

# Pasted text curls its quotes. Inside straight ones, curled quotes are just letters.
_ANY_QUOTES = re.compile(r'"[^"]*"?|[“„]([^“”"]*)([”“"]?)')
_INCHES = re.compile(r'(?<=[0-9])"(?=[^"]*$)')
_IN_QUOTES = re.compile(r'"((?:[^"]|"")*)"?')
_WORD = re.compile(
    r"""
    (?<![^\s,]) (?P<key> (?![dD][0-9%]) [^\W\d] [^\s"=,<>{]*? ) \s* (?P<sign> [-+−–]? ) =
    | ,
    | (?: "[^"]*"? | \([^()"]*\) | \{[^{}"]*\} | (?<=[0-9]) , (?=[0-9]{3}(?![0-9])) | [^\s",] )+
    """,
    re.VERBOSE,
)


class Word(NamedTuple):
    """One word of a line."""

    raw: str = ""
    """As it was typed, quotes and all."""
    text: str = ""
    """Without its quotes. Inside them, two quotes stand for one."""
    keyword: str = ""
    """In lower case. Empty for a key, and for a word in quotes, which force a name."""
    key: str = ""
    """For KEY=, KEY+= or KEY-=, the key in lower case."""
    start: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @property
    def is_quoted(self) -> bool:
        return '"' in self.raw

    @property
    def is_plain(self) -> bool:
        """Whether it could be part of a name: it is no key, no comma, and not the end of the line."""
        return bool(self.raw) and not self.key and self.raw != ","

    @property
    def sign(self) -> str:
        """The + or - with which it begins, or for a key the one before its equals sign."""
        mark = plain_signs(self.raw[-2]) if self.key else self.keyword[:1]
        return mark if mark in ("+", "-") else ""


NO_WORD = Word()
"""What lies past the end of a line."""


def split(line: str) -> list[Word]:
    """The words of a line. Spaces part them, except within quotes or brackets."""
    if line.count('"') % 2 and "“" not in line and "„" not in line:  # The odd one in `a 6" pit` opens nothing.
        line = _INCHES.sub("”", line)
    if "“" in line or "„" in line:
        line = _ANY_QUOTES.sub(
            lambda found: found[0] if found[1] is None else f'"{found[1]}' + '"' * len(found[2]), line
        )
    return [_word(found) for found in _WORD.finditer(line)]


def _word(found: re.Match[str]) -> Word:
    raw = found[0]
    if found["key"]:
        return Word(raw, raw, "", plain_signs(found["key"]).lower(), found.start())
    if '"' in raw:
        return Word(raw, _IN_QUOTES.sub(lambda quote: quote[1].replace('""', '"'), raw), "", "", found.start())
    return Word(raw, raw, (raw if raw.isascii() else plain_signs(raw)).lower(), "", found.start())


def text_of(words: Iterable[Word]) -> str:
    """The words without their quotes, with one space wherever there were any."""
    pieces: list[str] = []
    end = -1
    for word in words:
        pieces += [" ", word.text] if pieces and word.start != end else [word.text]
        end = word.end
    return "".join(pieces)


def unspaced(words: Sequence[Word], start: int) -> int:
    """Where the run of words ends that begins here and has no space in it."""
    end = start + 1
    while end < len(words) and words[end].start == words[end - 1].end:
        end += 1
    return min(end, len(words))


def is_blank(line: str) -> bool:
    """Whether a line is empty or a comment."""
    return clean(line.lstrip()[:MAX_LINE]).lstrip(" \ufeff")[:1] in ("", "#")
