"""Reading typed numbers, dice, names and lists, within their limits."""

import re

from session_tui.dice.notation import parse_dice
from session_tui.dice.odds import distribution
from session_tui.errors import Refusal
from session_tui.names import fold
from session_tui.text import clean, plain_signs

MAX_NUMBER = 9999
MAX_NAME = 80
MAX_BONUS_SPREAD = 40
"""Exact odds are worked out as a line is typed, over every total that bonus dice can add."""
_WHOLE = re.compile(r"[+-]?[0-9]{1,18}")


def whole_number(text: str, what: str, lowest: int = -MAX_NUMBER, highest: int = MAX_NUMBER) -> int:
    digits = plain_signs(text).strip()
    if not _WHOLE.fullmatch(digits):
        raise Refusal(f"{what} needs a whole number, not “{text}”.")
    if not lowest <= int(digits) <= highest:
        raise Refusal(f"{what} must be from {lowest:,} to {highest:,}, not {text}.")
    return int(digits)


def bonus_dice(text: str) -> str:
    """Dice that are added to a roll, written with their sign."""
    dice = parse_dice(text)
    if dice.highest - dice.lowest > MAX_BONUS_SPREAD:
        raise Refusal(f"The totals of bonus dice can differ by at most {MAX_BONUS_SPREAD}, and {text}'s do by more.")
    distribution(dice)  # Refuses dice that are too many to count.
    return dice.text if dice.text.startswith(("+", "-")) else f"+{dice.text}"


def list_items(text: str) -> list[str]:
    """The parts between commas or semicolons."""
    return [item.strip() for item in re.split("[,;]", text) if item.strip()]


def tidy_name(text: str, what: str = "name") -> str:
    """A name that a command line can quote."""
    name = " ".join(re.sub('["“„]', "”", clean(text)).split())
    if not fold(name):
        raise Refusal(f"A {what} needs at least one letter or digit.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A {what} can have at most {MAX_NAME} characters.")
    return name
