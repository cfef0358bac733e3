"""The words of a command line. Whatever a verb looks for and does not find becomes a completion."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from session_tui.errors import Incomplete, Refusal
from session_tui.game.readers import MAX_NUMBER, whole_number
from session_tui.names import fold, matches, suggestion
from session_tui.text import clean, plain_signs

MAX_LINE = 4000

# Pasted text curls its quotes. Inside straight ones, curled quotes are just letters.
_ANY_QUOTES = re.compile(r'"[^"]*"?|[“„]([^“”"]*)([”“"]?)')
_INCHES = re.compile(r'(?<=[0-9])"(?=[^"]*$)')
_IN_QUOTES = re.compile(r'"((?:[^"]|"")*)"?')
_WORD = re.compile(r'(?:"[^"]*"?|\([^()"]*\)|[^\s"])+')
_PART = re.compile(r'(?:"[^"]*"?|[^,"])+')
_KEYED = re.compile(r'([^"=]+)=(.*)')


class Word(NamedTuple):
    """One word as it was typed, quotes and all, and where in the line it starts."""

    raw: str
    start: int = 0

    @property
    def text(self) -> str:
        """Without its quotes. Inside them, two quotes stand for one."""
        return _IN_QUOTES.sub(lambda found: found[1].replace('""', '"'), self.raw) if '"' in self.raw else self.raw

    @property
    def keyword(self) -> str:
        """In lower case. Empty if it is quoted, which forces a name."""
        return "" if '"' in self.raw else plain_signs(self.raw).lower()

    @property
    def key(self) -> str:
        keyed = _KEYED.fullmatch(self.raw)
        return keyed[1].lower() if keyed else ""

    @property
    def value(self) -> "Word":
        return Word(self.raw.partition("=")[2], self.start + len(self.key) + 1)

    def spells(self, names: Iterable[str]) -> bool:
        """Whether it is one of these names, in full."""
        return fold(self.text) in map(fold, names)

    def could_mean(self, names: Iterable[str]) -> bool:
        """Whether it is one of these names, or short for one."""
        return bool(matches(self.text, ((name, name) for name in names)))

    def parts(self) -> list["Word"]:
        """Split at the commas outside quotes."""
        return [Word(part[0], self.start + part.start()) for part in _PART.finditer(self.raw)]


def split(line: str) -> list[Word]:
    """Spaces part the words, except within quotes or brackets."""
    if line.count('"') % 2 and "“" not in line and "„" not in line:  # The odd one in `a 6" pit` opens nothing.
        line = _INCHES.sub("”", line)
    line = _ANY_QUOTES.sub(
        lambda found: found[0] if found[1] is None else '"' + found[1] + ('"' if found[2] else ""), line
    )
    return [Word(found[0], found.start()) for found in _WORD.finditer(line)]


def text_of(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


class Expected:
    """What could come next on the line: plain words, and the values of each KEY=."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self.values: dict[str, list[str]] = {}


class Words:
    """The words that a verb has not yet taken. Any that are left when it ends refuse the line."""

    def __init__(self, line: str, words: list[Word], expected: Expected | None) -> None:
        self._line, self._left, self._expected = line, words, expected
        self._sought: list[str] = []

    def __iter__(self) -> Iterator[Word]:
        return iter(self._left)

    def __bool__(self) -> bool:
        return bool(self._left)

    def peek(self, ahead: int = 0) -> Word | None:
        return self._left[ahead] if ahead < len(self._left) else None

    def offer(self, words: Iterable[str]) -> None:
        """Suggest these as completions, at this point of the line or later."""
        if self._expected is not None:
            self._expected.words += words

    def offer_values(self, key: str, values: Iterable[str] = ()) -> None:
        if self._expected is not None:
            self._expected.values.setdefault(key, []).extend(values)

    def maybe(self, options: Iterable[str] = ()) -> Word | None:
        """The next word, if there is one."""
        if self._left:
            return self._left.pop(0)
        self.offer(options)
        return None

    def take(self, what: str, options: Iterable[str] = ()) -> Word:
        word = self.maybe(options)
        if word is None:
            raise Incomplete(f"Give {what}.")
        return word

    def skip(self, *keywords: str) -> bool:
        """Take the next word if it is one of these."""
        return bool(self._left and self._left[0].keyword in keywords and self._left.pop(0))

    def where(self, fits: Callable[[Word], object], most: int | None = None) -> list[Word]:
        """Take the words that fit, from anywhere among those that remain."""
        return self.split_off([word for word in self._left if fits(word)][:most]).remaining()

    def keywords(self, among: Collection[str], most: int | None = None) -> list[str]:
        """Take those of these that are there. Unlike with `flag`, they may stand together."""
        return [word.keyword for word in self.where(lambda word: word.keyword in among, most)]

    def flag(self, *keywords: str) -> str:
        """Whichever of these is among the remaining words, or nothing."""
        self._sought += keywords
        found = [word for word in self._left if word.keyword in keywords]
        if len({word.keyword for word in found}) > 1:
            raise Refusal(f"Give either {found[0].text} or {found[1].text}, not both.")
        self._left = [word for word in self._left if word not in found]
        self.offer(() if found else keywords)
        return found[0].keyword if found else ""

    def option(self, key: str, values: Iterable[str] = ()) -> Word | None:
        """The value of KEY= among the remaining words."""
        self._sought.append(f"{key}=")
        found = [word for word in self._left if word.key == key]
        if len(found) > 1:
            raise Refusal(f"{key}= is given twice.")
        if not found:
            self.offer_values(key, values)
            return None
        self._left.remove(found[0])
        if not found[0].value.raw:
            raise Incomplete(f"Give a value after {key}=.")
        return found[0].value

    def number(self, key: str, lowest: int = 0, highest: int = MAX_NUMBER) -> int | None:
        value = self.option(key)
        return None if value is None else whole_number(value.text, key, lowest, highest)

    def pattern(self, regex: str) -> re.Match[str] | None:
        """The first remaining word of this shape."""
        for word in self._left:
            if found := re.fullmatch(regex, word.keyword):
                self._left.remove(word)
                return found
        return None

    def sign(self) -> str:
        """Take the + or - with which the next word begins, if it does."""
        text = plain_signs(self._left[0].text) if self._left else ""
        if not text.startswith(("+", "-")):
            return ""
        self._left[:1] = [Word(text[1:], self._left[0].start + 1)] if text[1:] else []
        return text[0]

    def read_instead(self, words: Iterable[Word]) -> None:
        """Go on with these in place of those that remain."""
        # They may come from several lines, and two that are spelt alike must still differ.
        self._left = [word._replace(start=-1 - index) for index, word in enumerate(words)]

    def like(self, words: Iterable[Word]) -> "Words":
        """Other words, to be read apart from these. What they lack is still offered as a completion."""
        other = Words(self._line, [], self._expected)
        other.read_instead(words)
        return other

    def split_off(self, taken: list[Word]) -> "Words":
        """Take these words, to be read apart from the rest."""
        self._left = [word for word in self._left if word not in taken]
        return Words(self._line, taken, None)

    def remaining(self) -> list[Word]:
        left, self._left = self._left, []
        return left

    def text(self) -> str:
        """The remaining words, joined."""
        return text_of(self.remaining())

    def free_text(self) -> str:
        """The rest of the line, as typed."""
        left = self.remaining()
        return self._line[left[0].start :].strip() if left else ""

    def before(self, keyword: str) -> "Words | None":
        """Take the words up to a keyword, and the keyword. None if it is not there."""
        at = next((index for index, word in enumerate(self._left) if word.keyword == keyword), None)
        if at is None:
            return None
        head, self._left = self._left[:at], self._left[at + 1 :]
        return Words(self._line, head, None)

    @property
    def sought(self) -> list[str]:
        """The keywords and keys that have been looked for."""
        return self._sought

    def out_of_place(self, stray: Word) -> Refusal:
        hint = suggestion(f"{stray.key}=" if stray.key else stray.text, self._sought)
        return Refusal(f"“{stray.text}” does not belong here.{hint}")

    def refuse_keys(self) -> None:
        """For a verb that has taken its own KEY=VALUE words, and reads all the rest as one thing."""
        if stray := next((word for word in self._left if word.key), None):
            raise self.out_of_place(stray)

    def finish(self) -> None:
        if self._left:
            raise self.out_of_place(self._left[0])


def is_blank(line: str) -> bool:
    """Whether it is empty or a comment."""
    return clean(line.lstrip()[:MAX_LINE]).lstrip(" \ufeff")[:1] in ("", "#")
