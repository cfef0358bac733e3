"""Reading a typed number or name, within its limits."""

import re

from session_tui.errors import Refusal
from session_tui.names import fold
from session_tui.text import clean, plain_signs

MAX_NUMBER = 9999
MAX_NAME = 80
_WHOLE = re.compile(r"[+-]?[0-9]{1,18}")


def whole_number(text: str, what: str, lowest: int = -MAX_NUMBER, highest: int = MAX_NUMBER) -> int:
    digits = plain_signs(text).strip()
    if not _WHOLE.fullmatch(digits):
        raise Refusal(f"{what} needs a whole number, not “{text}”.")
    if not lowest <= int(digits) <= highest:
        raise Refusal(f"{what} must be from {lowest:,} to {highest:,}, not {text}.")
    return int(digits)


def tidy_name(text: str, what: str = "name") -> str:
    """A name that a command line can quote."""
    name = " ".join(re.sub('["“„]', "”", clean(text)).split())
    if not fold(name):
        raise Refusal(f"A {what} needs at least one letter or digit.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A {what} can have at most {MAX_NAME} characters.")
    return name
