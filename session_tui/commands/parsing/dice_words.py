"""Reading dice from a line, however they are spaced."""

import re

from session_tui import names
from session_tui.commands.parsing.own_words import asks_for_secrecy
from session_tui.commands.parsing.words import Word, Words
from session_tui.dice.model import Dice
from session_tui.dice.notation import parse_dice
from session_tui.errors import Incomplete, Refusal

_HAS_DICE = re.compile(r"[(0-9+*x×/-]*d[0-9%].*")
_RULE = r"(?:k[hl]?|d[hl]|ro[<>=]*)"
_GOES_ON = re.compile(rf"[+-]|[*×/!].*|x[0-9]*|[+-][0-9]*d[0-9%].*|{_RULE}[0-9]*")
_WANTS_MORE = re.compile(r".*[+*x×/(-]")


def looks_like_dice(word: Word | None) -> bool:
    return word is not None and bool(_HAS_DICE.fullmatch(word.keyword))


def take_dice(words: Words, what: str = "dice, such as 2d6+1", labelled: bool = False) -> Dice:
    """All the remaining words, as dice or a number. So a verb first takes its own flags and keys."""
    typed = words.remaining()
    if not typed:
        raise Incomplete(f"Give {what}.")
    for word in typed:
        if word.key and not looks_like_dice(word) and not word.key.startswith("ro"):
            raise words.out_of_place(word)
        # As a label, a slip in this word would show the roll to everyone.
        if labelled and (
            asks_for_secrecy(word) or word.keyword in ("gm", "dm") or names.nearest(word.keyword, ["secret"], 0.8)
        ):
            raise Refusal(f"Did you mean secret? If “{word.text}” is a label, put it in quotes.")
    is_all_quoted = len(typed) == 1 and not typed[0].keyword
    return parse_dice(" ".join(word.raw if labelled and not is_all_quoted else word.text for word in typed), labelled)


def pick_out_dice(words: Words) -> Dice | None:
    """The dice among a verb's other words. `1d8 + 3` is whole, but in `1d8 +3` the modifier is left for the verb."""
    left = list(words)
    start = next((index for index, word in enumerate(left) if looks_like_dice(word)), None)
    if start is None:
        return None
    end = start + 1
    while end < len(left) and (_WANTS_MORE.fullmatch(left[end - 1].keyword) or _GOES_ON.fullmatch(left[end].keyword)):
        end += 1
    if start and left[start].keyword.startswith("d") and left[start - 1].keyword.isdecimal():
        start -= 1
    return take_dice(words.split_off(left[start:end]))
