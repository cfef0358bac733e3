"""Typed damage as text, such as `1d8+2 slashing + 1d6 fire`. Each type closes the part before it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from session_tui import names
from session_tui.dice.notation import parse_dice
from session_tui.errors import Incomplete, Refusal
from session_tui.rules.formula import PLACEHOLDER
from session_tui.rules.model import Ruleset
from session_tui.text import listed

MAX_PARTS = 10
_TYPE = re.compile(r"[^\W\d_][^\W\d]+(?:-[^\W\d_]+)*")


class DamagePart(NamedTuple):
    dice: str
    type: str = ""


def is_a_word(text: str) -> bool:
    """As opposed to a piece of dice notation."""
    return bool(_TYPE.fullmatch(text)) and text.lower() not in ("kh", "kl", "dh", "dl", "ro")


def pick_type(rules: Ruleset, word: str) -> str:
    if found := names.find(word, ((each, each) for each in rules.damage.types)):
        return found
    known = f" The types are {listed(rules.damage.types, most=20)}." if rules.damage.types else ""
    hint = names.suggestion(word, rules.damage.types) or known
    raise Refusal(f"“{word}” is no type of damage in {rules.name}.{hint}")


def read(rules: Ruleset, words: Sequence[str], usual_type: str = "") -> str:
    """The words as damage in its one written form. With `usual_type`, dice that name no type have that one."""
    parts: list[DamagePart] = []
    dice: list[str] = []
    for word in (piece for each in words for piece in re.split(r"(?<=[a-z]{3})(?=\+)(?![^{]*\})", each)):
        if word.lower() in ("plus", "and") and not dice:
            continue
        if not is_a_word(word):
            dice.append(word)
            continue
        kind = pick_type(rules, word)
        if not dice:
            raise Incomplete(f"Give the dice before {kind}, as in 1d6 {kind}.")
        parts.append(DamagePart(read_plain(" ".join(dice)), kind))
        dice = []
    parts += [DamagePart(read_plain(" ".join(dice)), "" if parts else usual_type)] if dice else []
    if len(parts) > MAX_PARTS:
        raise Refusal(f"Damage can have at most {MAX_PARTS} parts.")
    return written(parts)


def read_plain(text: str) -> str:
    """Dice without a type, in their one written form."""
    dice = text.removeprefix("+").strip()
    if "{" not in dice:
        return parse_dice(dice).text
    parse_dice(PLACEHOLDER.sub("1", dice))
    return dice.replace(" ", "")


def written(parts: Sequence[DamagePart]) -> str:
    return " + ".join(f"{part.dice} {part.type}".strip() for part in parts)


@lru_cache(maxsize=512)
def parts_of(text: str) -> tuple[DamagePart, ...]:
    return tuple(DamagePart(*each.split(" ")) for each in text.split(" + ") if each)


def first_type(text: str) -> str:
    return parts_of(text)[0].type if text else ""
