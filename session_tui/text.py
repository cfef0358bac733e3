"""Making users' text safe to show, and small pieces of English."""

import re
import shlex
import sys
import time
import unicodedata
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

# Controls, line separators, direction overrides and lone surrogates: each can corrupt a terminal or a save.
MAX_QUOTED = 40
"""The characters of a value that are repeated where a change is told."""
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_TERMINAL_CODE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]{0,64}[ -/]?[@-~]|\x1b[\]P^_][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|\x1b[()][0-9A-Z]"
)
_SIGNS = str.maketrans("−–—‒＋", "----+")
_COPY_NUMBER = re.compile(r" \??[0-9]{1,5}$")


def clean(text: str) -> str:
    """The text as one line that is safe in a terminal."""
    return unicodedata.normalize("NFC", _UNSAFE.sub(lambda found: " " if found[0].isspace() else "�", text))


def without_terminal_codes(text: str) -> str:
    """Without the colours and the like that text from a terminal has. `clean` would leave their letters and digits."""
    return _TERMINAL_CODE.sub("", text)


def plain_signs(text: str) -> str:
    """Turn the dashes that word processors put before numbers into a minus."""
    return text.translate(_SIGNS)


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def capitalised(text: str) -> str:
    """The text with a capital first. Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def with_count(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count:,}"


def without_copy_number(name: str) -> str:
    """Goblin, for Goblin 2. Digits that no space sets apart, as in K9, are part of the name."""
    return _COPY_NUMBER.sub("", name)


def counted_copies(names: Iterable[str]) -> list[str]:
    """The names, with those that differ only in their number as one, such as “Bandit ×8”."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(without_copy_number(name), []).append(name)
    return [with_count(kind, len(alike)) if alike[1:] else alike[0] for kind, alike in kinds.items()]


def listed(items: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    words = list(items)
    if len(words) > most:
        return f"{', '.join(words[:most])} {joiner} {len(words) - most} more"
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def brief(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or an uncertainty to 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"


def local_time(epoch_seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(epoch_seconds))


def shell_command(command: str, campaign: object) -> str:
    """A line for the user to paste, with a campaign's name or folder quoted so that their shell leaves it whole."""
    name = clean(str(campaign))
    if sys.platform == "win32":  # There a backslash before the closing quote escapes it, unless it is doubled.
        name = re.sub(r"\\+$", r"\g<0>\g<0>", name)
    needs_single_quotes = sys.platform != "win32" and re.search(r'[$`"!\\]', name)
    return f"session-tui {command} " + (shlex.quote(name) if needs_single_quotes else f'"{name}"')


def width(text: str) -> int:
    """In terminal cells."""
    return len(text) if text.isascii() else cell_len(text)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows of cells as lines in which the cells line up."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(c + " " * (w - width(c)) for c, w in zip(row, widths, strict=True)).rstrip() for row in rows]
