"""The kinds of parameter for a user's own words. Nothing that was meant for the command may fall into them."""

import re
from collections.abc import Iterator
from itertools import takewhile

from session_tui import names
from session_tui.dice.notation import DICE_WORD
from session_tui.errors import Refusal
from session_tui.grammar.asking import Asking
from session_tui.grammar.fit import BARE_KEY, OWN, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.readers import tidy_name
from session_tui.grammar.setting import Setting
from session_tui.grammar.vocabulary import ASKING_FOR_SECRECY
from session_tui.grammar.words import Word, text_of, unspaced
from session_tui.quoting import quoted
from session_tui.rules.spans import is_span
from session_tui.text import clean

_DICE = rf"[+-]?{DICE_WORD}(?:(?:k|d[hl]|ro|x)[a-z0-9]*|[^a-z].*)?"
MAX_BREAKS = 8
_NOT_A_NAME = re.compile(rf"{_DICE}|[+-][0-9]*|[+-][0-9].*|.*\+[0-9]+|[x×][0-9]+|[0-9]+[x×]|.*=.*")
_NOT_A_NOTE = re.compile(rf"{_DICE}|[+-][0-9]+|force|secret")
_BEFORE_A_NOUN = ("a", "the", "in", "by", "his", "her", "its", "their")


def asks_for_secrecy(word: Word) -> bool:
    return word.keyword.strip("()[]") in ASKING_FOR_SECRECY


class NewName(Kind[Setting, str]):
    """A name or a title of the user's own. In quotes it can be anything. Without, it is no amount and no keyword."""

    is_own_words = True

    def __init__(self, noun: str = "name", most_words: int = 1, fillers: tuple[str, ...] = ()) -> None:
        self.noun, self._most_words, self.fillers = noun, most_words, fillers
        self.usage, self.what = noun.upper(), f"a {noun}"

    def goes_on(self, at: Cursor[Setting], word: Word) -> bool:
        """Whether a later word can be part of a name that begins here, if it could be a name at all."""
        return True

    def is_foreign(self, at: Cursor[Setting], word: Word) -> bool:
        """Whether the word looks as if it were meant for the command."""
        typed = word.keyword
        is_keyword = typed in at.keywords and not at.peek(-1).key
        return bool(typed) and (is_keyword or is_span(typed, at.rules.time) or bool(_NOT_A_NAME.fullmatch(typed)))

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if not at.word.is_plain:
            return
        if self.is_foreign(at, at.word) or at.word.raw in self.fillers:
            raise self.missed(at)
        if at.peek(-1).key and at.word.keyword:  # After a key, nothing but a space ends the value.
            words = at.unspaced() if at.peek(2).start == at.peek().end else [at.word]
            if not at.word.keyword.isdecimal():
                yield at.match(tidy_name(text_of(words), self.noun), len(words), OWN)
            return
        for count, word in enumerate(at.rest()[: self._most_words], 1):
            if count > 1 and not (word.is_plain and self.goes_on(at, word) and self._can_follow(at, count - 1)):
                return
            if count > 1 or not word.keyword.isdecimal():
                yield at.match(tidy_name(text_of(at.rest()[:count]), self.noun), count, OWN * count)

    def _can_follow(self, at: Cursor[Setting], ahead: int) -> bool:
        word = at.peek(ahead)
        if self.is_foreign(at, word):
            return False
        if asks_for_secrecy(word) and not at.peek(ahead + 1).is_plain:
            at.after(ahead).fail(
                Refusal(f"Did you mean secret? If “{word.text}” is part of a name, put that in quotes.")
            )
            return False
        return not (len(word.keyword) > 3 and names.nearest(word.keyword, at.keywords, 0.8))

    def missed(self, at: Cursor[Setting]) -> Refusal:
        if not at.word.is_plain:
            return super().missed(at)
        noun = self.noun
        return Refusal(f"“{at.word.text}” does not look like a {noun}. Give the {noun} here, in quotes if it is one.")

    def write(self, value: str, pen: Pen[Setting]) -> str:
        return pen.name(value)

    def ask(self, at: Asking[Setting]) -> str | None:
        return at.own_words(self, self.options(at))


class ShortText(Kind[Setting, str]):
    """Text up to the next space, or all that is in one pair of quotes, such as the value of notes=."""

    is_own_words = is_independent = True

    def __init__(self, what: str = "some text", usage: str = "TEXT") -> None:
        self.what, self.usage = what, usage

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if at.word.is_plain:
            yield at.match(clean(text_of(words := at.unspaced())), len(words), OWN)

    def write(self, value: str, pen: Pen[Setting]) -> str:
        return pen.name(value)

    def ask(self, at: Asking[Setting]) -> str | None:
        return at.own_words(self, self.options(at))


class FreeText(Kind[Setting, str]):
    """All the rest of the line, as it was typed."""

    is_own_words = is_independent = True

    def __init__(self, what: str = "the text", usage: str = "TEXT") -> None:
        self.what, self.usage = what, usage

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        yield at.match(at.rest_as_typed(), len(at.rest()), OWN * len(at.rest()))

    def ask(self, at: Asking[Setting]) -> str | None:
        return at.text(is_long=True) or None


class UnquotedText(FreeText):
    """All the rest of the line without its quotes, such as the words to search for."""

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        if text := text_of(at.rest()).strip():
            yield at.match(text, len(at.rest()), OWN * len(at.rest()))

    def write(self, value: str, pen: Pen[Setting]) -> str:
        return pen.name(value)

    def ask(self, at: Asking[Setting]) -> str | None:
        return at.own_words(self)


class Remark(FreeText):
    """The rest of the line as a note on what is done. Dice, modifiers and keywords would stray in at either end."""

    def __init__(self, what: str = "a note", usage: str = "NOTE", is_private: bool = False) -> None:
        """A private one may begin with “secret”, since that asks for nothing which it does not get."""
        super().__init__(what, usage)
        self._is_private = is_private

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        words = at.rest()
        ends = [word for word in words[:1] if not (self._is_private and word.keyword == "secret")]
        # Real dice can be a list, as in die=3,1.
        last_key = next((index for index in reversed(range(len(words) - 1)) if words[index].key), None)
        if last_key is not None and unspaced(words, last_key + 1) == len(words):
            ends.append(words[last_key])
        ends += words[-1:] if words[1:] and words[-2].keyword not in _BEFORE_A_NOUN else ()
        for word in ends:
            if word.key in ("die", "total") or _NOT_A_NOTE.fullmatch(word.keyword):
                typed = text_of(at.moved_to(at.index + words.index(word)).unspaced())
                raise Refusal(f"“{typed}” would only be text here. If that is meant, put the whole text in quotes.")
        is_one_quote = len(words) == 1 and re.fullmatch('".*"', words[0].raw)
        yield at.match(words[0].text if is_one_quote else at.rest_as_typed(), len(words), OWN * len(words))

    def write(self, value: str, pen: Pen[Setting]) -> str:
        return quoted(value) if pen.careful else value


class Phrase(Kind[Setting, str]):
    """All the words up to the next key or keyword of the command, such as secret."""

    is_own_words = True
    may_end_before: tuple[str, ...] = ()
    """Words that are part of it unless the command can read them, as it can from 3 Thaw but not from home."""

    def __init__(self, what: str = "the text", usage: str = "TEXT", most: int | None = None) -> None:
        self.what, self.usage, self._most = what, usage, most

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        words = list(takewhile(lambda word: not word.key and word.keyword not in at.keywords, at.rest()))
        stop = at.after(len(words))
        if stop.word.key or (stop.peek().is_plain and stop.peek().keyword not in at.keywords):
            advice = Refusal(f"If “{stop.word.text}” is part of {self.what}, put all of that in quotes.")
            stop.after(0 if stop.word.key else 1).fail(advice)
        if text := text_of(words).strip():
            if self._most is not None and len(text) > self._most:
                raise Refusal(f"{self.what.capitalize()} can have at most {self._most:,} characters.")
            counts = [count for count, word in enumerate(words) if count and word.keyword in self.may_end_before]
            yield at.match(text, len(words), OWN * len(words) + BARE_KEY * len(counts))
            for breaks, count in enumerate(counts[:MAX_BREAKS]):
                yield at.match(text_of(words[:count]), count, OWN * count + BARE_KEY * breaks)

    def write(self, value: str, pen: Pen[Setting]) -> str:
        return pen.name(value)

    def ask(self, at: Asking[Setting]) -> str | None:
        return at.own_words(self)
