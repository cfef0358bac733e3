"""Matching a stat block's phrases, whatever has become of their spaces."""

import re
from collections.abc import Iterable
from functools import lru_cache

from session_tui.dice.notation import DICE_WORD, parse_dice
from session_tui.dice.odds import mean
from session_tui.errors import Refusal
from session_tui.text import plain_signs

SIZE = "(?:Tiny|Small|Medium|Large|Huge|Gargantuan)"
DICE = rf"{DICE_WORD}(?: [+-] \d{{1,4}})?"
MAX_SLIP = 2
"""How far a stated average may be from its dice's, or a quarter of it if that is more."""


@lru_cache(maxsize=256)
def loose(pattern: str) -> re.Pattern[str]:
    """The pattern, for any letter case. Each space in it stands for one space or none."""
    return re.compile(pattern.replace(" ", r"\s?"), re.IGNORECASE | re.ASCII)


def one_of(names: Iterable[str]) -> str:
    spelt = ("[-\\s]?".join(map(re.escape, re.split("[- ]", name))) for name in sorted(names, key=len, reverse=True))
    return f"(?:{'|'.join(spelt) or '(?!)'})"


def agrees(stated: str, dice: str) -> bool:
    """Whether an average fits its dice. Where it does not, a sign or a digit has been lost."""
    try:
        usual = float(mean(parse_dice(dice)))
    except Refusal:
        return False
    return not stated or abs(usual - int(stated)) <= max(MAX_SLIP, usual / 4)


class Prose:
    """A paragraph that is being read, and knows which of its words have been understood."""

    def __init__(self, text: str) -> None:
        self._text, self._plain = text, plain_signs(text).replace("’", "'")
        self._read: list[tuple[int, int]] = []
        self.at = 0

    def sees(self, pattern: str) -> re.Match[str] | None:
        """A match for what comes next. It is not yet marked as understood."""
        return loose(pattern).match(self._plain, self.at)

    def has(self, pattern: str) -> re.Match[str] | None:
        """A match anywhere. It is not yet marked as understood."""
        return loose(pattern).search(self._plain)

    def accept(self, found: re.Match[str] | None, moving: bool = True) -> re.Match[str] | None:
        """Mark a match as understood, and go on after it."""
        if found:
            self._read.append(found.span())
            self.at = found.end() if moving else self.at
        return found

    def take(self, pattern: str) -> re.Match[str] | None:
        """Accept the pattern if it comes next."""
        return self.accept(self.sees(pattern))

    def seek(self, pattern: str) -> re.Match[str] | None:
        """Accept the pattern anywhere further on. What lies between stays unread."""
        return self.accept(loose(pattern).search(self._plain, self.at))

    def pluck(self, pattern: str) -> re.Match[str] | None:
        """Accept the pattern anywhere, without losing the place."""
        return self.accept(self.has(pattern), moving=False)

    def skip(self, pattern: str) -> bool:
        """Go past the pattern if it comes next, and leave it unread."""
        found = self.sees(pattern)
        self.at = found.end() if found else self.at
        return bool(found)

    @property
    def unread(self) -> str:
        pieces, at = [], 0
        for start, end in [*sorted(self._read), (len(self._text), 0)]:
            pieces.append(self._text[at:start].lstrip(" .,;:—)").rstrip(" ,;—("))
            at = max(at, end)
        return " … ".join(piece for piece in pieces if re.search(r"\w", piece))
