"""Reading a user's own words, such as a new name, so that nothing meant for the verb falls into them."""

import re
from collections.abc import Collection, Sequence

from session_tui.commands.call import Call
from session_tui.commands.parsing.words import Word, text_of
from session_tui.errors import Incomplete, Refusal
from session_tui.game.readers import tidy_name
from session_tui.rules.spans import is_span

_DICE = r"[+-]?[0-9]*d(?:[0-9]+|%)(?:(?:k|d[hl]|ro|x)[a-z0-9]*|[^a-z].*)?"
_NOT_A_NAME = re.compile(rf"{_DICE}|[+-][0-9]*|[+-][0-9].*|.*\+[0-9]+|[x×][0-9]+|[0-9]+[x×]")
_NOT_A_NOTE = re.compile(rf"{_DICE}|[+-][0-9]+|force|secret|(?:die|total)=.*")
_BEFORE_A_NOUN = ("a", "the", "in", "by", "his", "her", "its", "their")


def asks_for_secrecy(word: Word) -> bool:
    """Taken for part of a name or a label, such a word would show to everyone what was to be kept from them."""
    return word.keyword.strip("()[],") in ("secret", "secretly", "hidden", "private", "privately")


def refuse_a_slip_for_secret(words: Sequence[Word]) -> None:
    if words[1:] and asks_for_secrecy(words[-1]):
        raise Refusal(f"Did you mean secret? If “{words[-1].text}” is part of the text, put that in quotes.")


def read_name(call: Call, words: Sequence[Word], what: str = "name", keywords: Collection[str] = ()) -> str:
    """A new name or title. In quotes it can be anything. `keywords` are those of the verb."""
    for word in words:
        typed = word.keyword
        is_amount = (len(words) == 1 and typed.isdecimal()) or is_span(typed, call.rules.time)
        if word.key or is_amount or typed in keywords or _NOT_A_NAME.fullmatch(typed):
            raise Refusal(f"“{word.text}” does not look like a {what}. Give the {what} here, in quotes if it is one.")
    return tidy_name(text_of(words), what)


def take_new_name(call: Call, what: str) -> list[Word]:
    """The rest of a line that renames something. A small “to” or “as” before it is no part of it."""
    words = call.words.remaining()
    if not (words := words[1:] if words and words[0].raw in ("to", "as") else words):
        raise Incomplete(f"Give the new {what}.")
    return words


def take_note(call: Call, is_private: bool = False) -> str:
    """The rest of the line, for a verb of free text. Dice, modifiers and keywords stray in at either end of it.

    A private note may begin with “secret”, since that asks for nothing which it does not get.
    """
    words = list(call.words)
    ends = [word for word in words[:1] if not (is_private and word.keyword == "secret")]
    ends += words[-1:] if words[1:] and words[-2].keyword not in _BEFORE_A_NOUN else []
    for word in ends:
        if _NOT_A_NOTE.fullmatch(word.keyword):
            raise Refusal(f"“{word.text}” would only be text here. If that is meant, put the whole text in quotes.")
    is_one_quote = len(words) == 1 and re.fullmatch('".*"', words[0].raw)
    return call.words.text() if is_one_quote else call.words.free_text()


def keeps_secret(call: Call, was_secret: bool) -> bool:
    """Whether what a line makes or changes is secret. What was secret stays so, unless the line says openly."""
    is_open = bool(call.words.flag("openly")) if was_secret else False
    if is_open and call.tx.secret:
        raise Refusal("Give either secret or openly, not both.")
    return call.tx.secret or (was_secret and not is_open)
