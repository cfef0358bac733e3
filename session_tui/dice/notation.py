"""Reading dice notation, such as 4d6kh3+2 or 1d8 slashing + 2d6 fire."""

import re
from functools import lru_cache

from session_tui.dice.model import Dice, DiceTerm, Factor, Handful, Operator, apply, bounds_of
from session_tui.errors import Incomplete, Refusal
from session_tui.text import plain_signs

MAX_DICE = 1000
MAX_SIDES = 1000
MAX_TOTAL = 10**12
MAX_DEPTH = 10

DICE_WORD = r"[0-9]*d(?:[0-9]+|%)"
"""The one pattern for a handful of dice, such as 2d6, in lower case. Whatever looks for dice in text builds on it."""
NOTATION_WORD = re.compile(rf"(?:[-+*x×/÷()!<>= 0-9]|{DICE_WORD}|d(?![a-z])|k[hl]?|d[hl]|ro)++")
"""A word that has nothing but notation in it."""
_BEGINS_WITH_DICE = re.compile(rf"[(0-9+*x×/ -]*+{DICE_WORD}")


def _token(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_NO_LETTER = r"(?![^\W\d_])"
_ENDS_RULE = rf"(?:{_NO_LETTER}|(?=k[hl]|d[hl]|ro|x[ (d0-9]))"
_SPACE = _token(r"\s*")
_SIGN = _token(r"\+\s*-|[+-]")
_OPERATOR = _token(rf"[*×/÷]|x(?:{_NO_LETTER}(?!-[a-z])|(?=d[0-9%]))")
_DICE = _token(r"([0-9]{0,12})\s*d\s*([0-9]{1,12}|%)(?![0-9])")
_NUMBER = _token(r"[0-9]{1,9}(?![0-9])")
_KEEP = _token(rf"(k[hl]?|d[hl])(?:\s*([0-9]{{1,12}})(?![0-9]|d[0-9])|{_ENDS_RULE})")
_REROLL = _token(rf"ro(?:\s*([<>]?=?)\s*([0-9]{{1,4}})(?![0-9]|d[0-9])|{_ENDS_RULE})")
_EXPLODE = _token("!")
_OPEN, _CLOSE = _token(r"\("), _token(r"\)")
_QUOTED_LABEL = _token(r'"((?:[^"]|"")*)"')
_BRACKETED_LABEL = _token(r'\[([^\d\[\]"]+)\]|\(([^\d()"%]+)\)')
_LABEL_WORD = _token(r'(?<![\w%!])[^\s\d+*×/÷()\[\]"!%.-](?:[^\s+*×/÷()\[\]"-]|[-/](?=[^\W\d_])(?!d[0-9%]))*')
_LIKE_NOTATION = _token(r"(?:[a-z]{1,2}|min|max|take|die|total)\d.*|[^a-z]*\d.*|.*(?:[=<>]|\dd[\d%]).*|k[hl]|d[hl]|ro")
_SAID_INSTEAD = {
    "2d20kh": "adv advantage",
    "2d20kl": "dis disadv disadvantage",
    "kh, kl, dh or dl, as in 4d6dl": "keep drop highest lowest",
    "ro, as in 2d6ro1": "reroll",
    "!, as in 1d6!": "explode explodes exploding",
    "+, -, * or /": "plus minus times twice double doubled half halved",
}


def looks_like_dice(text: str) -> bool:
    """Whether the text is meant as dice, though it may yet be refused."""
    return bool(_BEGINS_WITH_DICE.match(text.lower()))


@lru_cache(maxsize=256)
def parse_dice(text: str, labelled: bool = False) -> Dice:
    """Words among the dice are refused, unless they are allowed as labels."""
    return _DiceReader(text, labelled).read()


class _DiceReader:
    """Goes through the text once, and takes or refuses every character."""

    def __init__(self, text: str, labelled: bool) -> None:
        self._typed, self._text, self._labelled = text, plain_signs(text), labelled
        self._at = self._dice = 0
        self._written: list[str] = []
        """Each piece that was read, in its plain form and without labels."""

    def read(self) -> Dice:
        dice = self._sum(0)
        if self._rest:
            raise self._stuck()
        return dice

    @property
    def _rest(self) -> str:
        return self._text[self._at :].strip()

    def _take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        space = _SPACE.match(self._text, self._at)
        found = token.match(self._text, space.end() if space else self._at)
        if found:
            self._at = found.end()
        return found

    def _take_notation(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if found := self._take(token):
            self._written.append("".join(found[0].lower().split()))
        return found

    def _stuck(self) -> Refusal:
        message = f"“{self._typed}” is not dice. Write them like 2d6+1, d20 or 4d6kh3."
        if not self._rest:
            return Incomplete(message)
        stray = self._rest.split()[0]
        if not self._at or not self._text[self._at].isspace():
            return Refusal(message)
        advice = "Put + or - before what counts" + (", and quotes around a label." if self._labelled else ".")
        return Refusal(f"“{stray}” does not fit into the dice “{self._typed}”. {advice}")

    def _sum(self, depth: int) -> Dice:
        if depth > MAX_DEPTH:
            raise Refusal(f"Dice can have brackets at most {MAX_DEPTH} deep.")
        start = len(self._written)
        labels = self._labels()
        terms = [self._term(self._take_notation(_SIGN), labels, depth)]
        while sign := self._take_notation(_SIGN):
            terms.append(self._term(sign, [], depth))
        text = "".join(self._written[start:])
        self._refuse_a_scaled_bonus(terms)
        dice = Dice(text, tuple(terms))
        _require_in_range(*bounds_of(dice))
        return dice

    def _refuse_a_scaled_bonus(self, terms: list[DiceTerm]) -> None:
        """Nobody writes 1d8+4x2 for 1d8+8, so the whole was probably meant."""
        factors = terms[-1].factors
        if terms[1:] and factors[1:] and all(isinstance(factor, int) for _, factor in factors):
            operator, number = factors[-1]
            whole = "".join(self._written).removesuffix(f"{operator}{number}")
            raise Refusal(f"That would scale only the last number. For all of it, write ({whole}){operator}{number}.")

    def _term(self, sign: re.Match[str] | None, labels: list[str], depth: int) -> DiceTerm:
        factors: list[tuple[Operator, Factor]] = []
        operator: Operator = "*"
        largest = 1
        while True:
            labels += self._labels()
            factor = self._factor(depth, labels)
            low, high = bounds_of(factor)
            if operator == "/" and low <= 0 <= high:
                raise Refusal(f"“{self._typed}” could divide by zero.")
            largest = apply(operator, largest, max(-low, high) if operator == "*" else min(abs(low), abs(high)))
            _require_in_range(largest)
            factors.append((operator, factor))
            labels += self._labels()
            if not (found := self._take(_OPERATOR)):
                return DiceTerm(-1 if sign and "-" in sign[0] else 1, tuple(factors), " ".join(labels))
            operator = "/" if found[0] in "/÷" else "*"
            if found[0].lower() == "x" and isinstance(factor, int) and _DICE.match(self._rest):
                raise Refusal(f"To multiply, write {factor}*{self._rest}. For separate results, roll each by itself.")
            self._written.append(operator)

    def _factor(self, depth: int, labels: list[str]) -> Factor:
        if found := self._take_notation(_DICE):
            return self._handful(int(found[1] or 1), 100 if found[2] == "%" else int(found[2]), labels)
        if found := self._take_notation(_NUMBER):
            return int(found[0])
        if not self._take_notation(_OPEN):
            raise self._stuck()
        inner = self._sum(depth + 1)
        if not self._take_notation(_CLOSE):
            raise self._stuck()
        return inner

    def _handful(self, number: int, sides: int, labels: list[str]) -> Handful:
        if not 1 <= sides <= MAX_SIDES:
            raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides, not {sides:,}.")
        if not number:
            raise Refusal("Roll at least one die.")
        self._dice += number
        if self._dice > MAX_DICE:
            raise Refusal(f"A roll can have at most {MAX_DICE:,} dice.")
        handful, has_kept = Handful(number, sides, number), False
        while True:
            labels += self._labels()
            if found := self._take_notation(_KEEP):
                if has_kept:
                    raise Refusal(f"“{self._typed}” keeps or drops twice. Give one of kh, kl, dh and dl.")
                handful, has_kept = _keeping(handful, found[1].lower(), int(found[2] or 1)), True
            elif found := self._take_notation(_REROLL):
                handful = _rerolling(handful, found[1] or "=", int(found[2] or 1))
            elif not handful.explodes and self._take_notation(_EXPLODE):
                if sides == 1:
                    raise Refusal("A d1 would explode for ever.")
                handful = handful._replace(explodes=True)
            else:
                return handful

    def _labels(self) -> list[str]:
        labels = []
        while self._labelled and (label := self._label()):
            labels.append(label)
        return labels

    def _label(self) -> str:
        before = self._at
        if found := self._take(_QUOTED_LABEL):
            return self._typed[found.start(1) : found.end(1)].replace('""', '"')
        is_notation = any(self._take(token) for token in (_DICE, _KEEP, _REROLL, _OPERATOR))
        found = None if is_notation else self._take(_BRACKETED_LABEL) or self._take(_LABEL_WORD)
        label = found[0].strip("[]() ") if found else ""
        if not label or label[0].isnumeric() or _LIKE_NOTATION.fullmatch(label):
            self._at = before
            return ""
        for notation, words in _SAID_INSTEAD.items():
            if label.lower() in words.split():
                raise Refusal(f"“{label}” would not change the roll. Write {notation}, or put a label in quotes.")
        return label


def _require_in_range(*totals: int) -> None:
    if any(abs(total) > MAX_TOTAL for total in totals):
        raise Refusal(f"A roll can come to at most {MAX_TOTAL:,}.")


def _keeping(handful: Handful, rule: str, count: int) -> Handful:
    drops = rule.startswith("d")
    keep = handful.number - count if drops else count
    if not 1 <= keep <= handful.number:
        raise Refusal(f"Cannot {'drop' if drops else 'keep'} {count} of {handful.number} dice.")
    return handful._replace(keep=keep, highest=rule not in ("kl", "dh"))


def _rerolling(handful: Handful, comparison: str, number: int) -> Handful:
    faces = {
        face
        for face in range(1, handful.sides + 1)
        if ("<" if face < number else ">" if face > number else "=") in comparison
    }
    if not faces:
        raise Refusal(f"A d{handful.sides} has no such face to reroll.")
    return handful._replace(rerolled=handful.rerolled | faces)
