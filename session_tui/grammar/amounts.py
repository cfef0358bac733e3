"""The kinds of parameter for dice and for lengths of time. They are read, and nothing is rolled."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NewType

from session_tui.dice.notation import DICE_WORD, NOTATION_WORD, looks_like_dice, parse_dice
from session_tui.errors import Refusal
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option, plain_label
from session_tui.grammar.fit import SHAPE, SLIGHT, Match
from session_tui.grammar.kind import Cursor, Kind
from session_tui.grammar.readers import bonus_dice
from session_tui.grammar.setting import Setting
from session_tui.grammar.vocabulary import BEFORE_A_TIME
from session_tui.rules.formula import PLACEHOLDER
from session_tui.rules.spans import is_span, is_unit, parse_span
from session_tui.text import plain_signs

SpanText = NewType("SpanText", str)
"""A length of time as it is written, such as 3r or (1d4)h. Its seconds depend on the calendar and the dice."""

MAX_ENDS_TRIED = 4
_UNITS = {"r": "rounds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks", "mo": "months", "y": "years"}
_AMOUNT = re.compile(r"[0-9]+(?:\.[0-9]+)?|\(.*\)")
# 1d12h is a day and a half, but nobody writes that as 1d12 hours, or means a day and four minutes by 1d4m.
_DICE_AND_UNIT = re.compile(
    rf"((?=[0-9]*d(?:4|6|8|10|12|20|100)(?![0-9])){DICE_WORD}(?:[+-][0-9]+)?)( [a-z]+|m|[a-z]{{3,}})"
)
_NUMBER_AND_WORD = re.compile(r"[0-9].*[^\W\d_]")


def names_its_unit(amount: str) -> bool:
    """Whether a dialog's box for a number has a unit in it too, as in 30sp or 2 weeks. Then no unit is asked for.

    What begins as dice has none, so that 1d4r is never taken for a day and four rounds.
    """
    return bool(_NUMBER_AND_WORD.match(amount)) and not looks_like_dice(amount)


class Duration(Kind[Setting, SpanText]):
    """A length of time: 3r, 1d12h, 3 rounds or (1d4)h."""

    usage, what = "TIME", "a time such as 3r or 2d"
    fillers: tuple[str, ...] = BEFORE_A_TIME
    is_independent = True

    def __init__(self, usual_unit: str = "d") -> None:
        """A dialog begins with the `usual_unit`."""
        self._usual_unit = usual_unit

    def more_units(self) -> dict[str, str]:
        """What a dialog offers after the units, each with its label."""
        return {}

    def ask_unit(self, at: Asking[Setting]) -> str | None:
        units = _UNITS | {name: name for name in at.rules.time.units} | self.more_units()
        place = at.part("unit", "Counted in", required=True, usual=self._usual_unit)
        return place.choice((Option(key, plain_label(name)), key) for key, name in units.items())

    def ask(self, at: Asking[Setting]) -> SpanText | None:
        amount = at.number()
        if at.is_folded and not amount:
            return None
        if names_its_unit(amount):
            return at.read(self, amount)
        unit = self.ask_unit(at)
        if not (amount and unit):
            return None
        if looks_like_dice(amount):
            amount = f"({amount})"
        if not _AMOUNT.fullmatch(amount):
            at.refuse("Give a number, such as 3 or 1.5, or dice.")
            return None
        return at.read(self, f"{amount}{unit}")

    def read(self, at: Cursor[Setting]) -> Iterator[Match[SpanText]]:
        time, text = at.rules.time, at.word.text.lower()
        has_unit = is_unit(at.peek().keyword, time)
        dice = _DICE_AND_UNIT.fullmatch(f"{text} {at.peek().keyword}" if has_unit else text)
        if dice and is_unit(unit := dice[2].strip(), time):
            raise Refusal(f"“{dice[0]}” reads as days. Put dice in brackets: ({dice[1]}){unit}.")
        count = 2 if has_unit and _AMOUNT.fullmatch(text) else 1
        text = (text + (at.peek().keyword if count > 1 else "")).replace(" ", "")
        if is_span(text, time):
            parse_span(text, time)
            yield at.match(SpanText(text), count, SHAPE)

    def missed(self, at: Cursor[Setting]) -> Refusal:
        try:
            if at.word.is_plain:
                parse_span(at.word.text, at.rules.time)
        except Refusal as refusal:
            return refusal
        return super().missed(at)


class DiceAmount(Kind[Setting, str]):
    """Dice or a number in their one written form, however they were spaced. A sign at their head is kept."""

    usage, what = "DICE", "dice, such as 2d6+1"
    is_independent = True

    def __init__(self, needs_dice: bool = False, takes_formulas: bool = False) -> None:
        """With `needs_dice`, a plain number is something else. With `takes_formulas`, a number can be a {formula}."""
        self._needs_dice, self._takes_formulas = needs_dice, takes_formulas

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        typed = [plain_signs(at.word.text).lower()] if at.word.is_quoted else (word.keyword for word in at.rest())
        pieces = list(takewhile(lambda piece: NOTATION_WORD.fullmatch(self._filled(piece)), typed))
        if not pieces or (pieces[0][0].isalpha() and not looks_like_dice("".join(pieces[:2]))):
            return
        at.reading.spend(len(pieces) // 2)
        for count in range(len(pieces), max(0, len(pieces) - MAX_ENDS_TRIED), -1):
            text = " ".join(pieces[:count])
            has_formula = text != self._filled(text)
            if self._needs_dice and not (has_formula or re.search(DICE_WORD, text.replace(" ", ""))):
                return
            try:
                dice = parse_dice(self._filled(text))
            except Refusal as refusal:
                at.after(count - 1).fail(refusal)
                continue
            # After a space, x2 is sooner a count of something than a multiplier, and is no part of a key's value.
            counts = sum(piece[0] in "x×" for piece in pieces[1:count])
            if counts and at.peek(-1).key:
                continue
            yield at.match(text.replace(" ", "") if has_formula else dice.text, count, SHAPE * count + SLIGHT * counts)

    def _filled(self, text: str) -> str:
        return PLACEHOLDER.sub("1", text) if self._takes_formulas else text

    def missed(self, at: Cursor[Setting]) -> Refusal:
        if not at.word.is_plain:
            return super().missed(at)
        return Refusal(f"“{at.word.text}” is not dice. Write them like 2d6+1, d20 or 4d6kh3.")

    def ask(self, at: Asking[Setting]) -> str | None:
        return at.but(hint=at.hint or "5 or 2d6").typed(self)


class BonusDice(Kind[Setting, str]):
    """Dice that are added to a roll or taken from it, such as +1d4."""

    usage, what = "+DICE", "dice such as +1d4"
    is_independent = True

    def read(self, at: Cursor[Setting]) -> Iterator[Match[str]]:
        count = 2 if at.word.keyword in ("+", "-") else 1
        text = at.word.keyword + (at.peek().keyword if count > 1 else "")
        if at.word.sign and looks_like_dice(text):
            yield at.match(bonus_dice(text), count, SLIGHT if count > 1 else SHAPE)

    def ask(self, at: Asking[Setting]) -> str | None:
        text = plain_signs(at.but(hint="1d4").text())
        return at.read(self, text if text[:1] in "+-" else f"+{text}")
