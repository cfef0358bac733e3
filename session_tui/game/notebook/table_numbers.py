"""The numbers of a random table: which totals give a row, and which dice are rolled for them."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise

from session_tui.dice.model import Dice, bounds_of
from session_tui.dice.notation import DICE_WORD, MAX_TOTAL, parse_dice
from session_tui.errors import Refusal
from session_tui.text import brief, plain_signs

Totals = tuple[tuple[int, int], ...]
"""Stretches of totals, each from its first to its last."""

ENDLESS = MAX_TOTAL
REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)

_HANDFUL = rf"{DICE_WORD}(?:[kd][hl][0-9]*|!(?=[`+*|)-]))?"
FORMULA = rf"{_HANDFUL}(?: ?[+*×x/−–-] ?(?:{_HANDFUL}|[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]+))*"
"""Dice with their arithmetic, as they stand among words."""
DICE = re.compile(rf"(?<![^\W_]){FORMULA}(?![^\W_])", re.IGNORECASE)

_A_FIGURE = r"(?:level|lvl|mod|modifier|bonus|penalty|rank|tier|cr|hd|str|dex|con|int|wis|cha)s?\b"
_CHANGED_AFTER = re.compile(
    r"[ *_`(,]*(?:[+×−]|(?:plus|minus|times|(?:and )?(?:add|subtract)(?:ing)?|modified by)\b"
    rf"|[-–x*/] ?(?:[\w'’]+ ){{0,2}}{_A_FIGURE}|(?:with |at )?(?:dis)?advantage\b)",
    re.IGNORECASE,
)
"""Words after dice that change the roll. A dash may only begin a title, as in “d6 - Weather”."""
_CHANGED_BEFORE = re.compile(r"\w[ *_`)]*(?:[+×−]|\b(?:plus|minus|times))[ *_`]*\Z", re.IGNORECASE)

_NUMBER = r"[-+−–]?[0-9]{1,9}"
_UP = r"\+|(?:or|and|&) (?:more|higher|above|greater|over|up|better)"
_DOWN = r"[-−–]|(?:or|and|&) (?:less|lower|below|fewer|under|worse)"
_TO = r"--?|[−–—‒‑~]|to|through|\.\.\.?|…"
_BOUND = r"[<>]=?|[≤≥]|up to|at most|at least|under|below|less than|over|above|more than"
_ONE = rf"(?:(?:{_BOUND}) ?{_NUMBER}|{_NUMBER}(?: ?(?:{_TO}) ?{_NUMBER}|\+|[-−–](?=[.):*])| (?=\w)(?:{_UP}|{_DOWN}))?)"
ANY = rf"{_ONE}(?:, ?{_ONE}){{0,20}}"
"""The numbers that begin a line."""
_STRETCH = re.compile(rf"({_BOUND}) ?({_NUMBER})|({_NUMBER})(?: ?(?:{_TO}) ?({_NUMBER})| ?({_UP})| ?({_DOWN}))?")


def totals_in(cell: str) -> Totals:
    """Those of a cell such as 3–5, 96-00, -1, “1, 2” or “10 or lower”. None, unless all of it can be read."""
    plain = re.sub(r"[*_`\\%]", "", cell.replace("&lt;", "<").replace("&gt;", ">")).lower()
    found = [_STRETCH.fullmatch(part.strip(" .:()")) for part in re.split(r"[,;/]| or (?=[0-9])", plain)]
    stretches = tuple(_stretch(each) for each in found if each)
    return stretches if all(found) and all(first <= last for first, last in stretches) else ()


def _stretch(found: re.Match[str]) -> tuple[int, int]:
    def number(digits: str) -> int:
        return 10 ** len(digits) if digits[1:] and not digits.strip("0") else int(plain_signs(digits))

    if bound := found[1]:
        limit, is_strict = number(found[2]), bound not in ("<=", ">=", "≤", "≥", "up to", "at most", "at least")
        is_upper = bound.startswith(("<", "≤", "u", "at m", "b", "l"))
        return (-ENDLESS, limit - is_strict) if is_upper else (limit + is_strict, ENDLESS)
    first, last = int(plain_signs(found[3])) if found[4] else number(found[3]), number(found[4] or found[3])
    return -ENDLESS if found[6] else first, ENDLESS if found[5] else last


def covers(totals: Totals, total: int) -> bool:
    return any(first <= total <= last for first, last in totals)


def are_a_run(cells: Iterable[str]) -> bool:
    """Whether each takes up where the one before left off."""
    rows = list(map(totals_in, cells))
    return all(rows) and all(above[-1][1] + 1 == below[0][0] for above, below in pairwise(rows))


def each_total(dice: Dice) -> range:
    low, high = bounds_of(dice)
    return range(low, high + 1)


def read_dice(text: str) -> Dice:
    """No die has 10,000 sides, so that is rolled as people roll it, with two d100."""
    text = re.sub(r"d00(?![0-9])", "d100", text.lower().replace(",", ""))
    return parse_dice("(d100-1)*100+d100" if text in ("d10000", "1d10000") else text)


def heads_dice(cell: str) -> bool:
    return bool(DICE.search(cell)) or cell.lower().lstrip("`*_ ").startswith("dice:")


def dice_of_header(cell: str, rows: Sequence[Totals]) -> Dice:
    if formula := re.fullmatch(r"[`*_ ]*dice: *([^|]+?)(?:\|.*)?[`*_ ]*", cell, re.IGNORECASE):
        with suppress(Refusal):
            return _as_digits(read_dice(formula[1]), rows)
    found = list(DICE.finditer(cell))
    if len(found) != 1:
        raise Refusal(f"Its header “{brief(cell)}” does not give one roll. Write it as d6 or 2d6+1.")
    _require_whole(found[0])
    return _as_digits(read_dice(found[0][0]), rows)


def _require_whole(dice: re.Match[str]) -> None:
    """Refuse dice that the words around them change, as in d20 + level, since the bare dice would give other rows."""
    text, start = dice.string, dice.start()
    before = _CHANGED_BEFORE.search(text, max(0, start - 20), start)
    if before or _CHANGED_AFTER.match(text, dice.end()):
        roll = re.split(r"[.:;\n]", text[text.rfind(" ", 0, before.start()) + 1 if before else start :])[0]
        raise Refusal(
            f"Its roll “{brief(roll.strip('*_` '))}” has words where numbers are needed. "
            f"Write it out, as in {dice[0]}+3, or 2d20kh1 for advantage."
        )


def _as_digits(dice: Dice, rows: Sequence[Totals]) -> Dice:
    """A d66 whose rows begin at 11 is two dice, read as tens and ones."""
    digits = re.fullmatch(r"1?d(([468])\2\2?)", dice.text)
    if not (digits and rows and _span(rows)[0] == int("1" * len(digits[1]))):
        return dice
    return parse_dice("+".join(f"d{digits[2]}{times}" for times in ("*100", "*10", "")[-len(digits[1]) :]))


def _span(rows: Sequence[Totals]) -> tuple[int, int]:
    return min(first for row in rows for first, _ in row), max(last for row in rows for _, last in row)


def dice_fitting(rows: Sequence[Totals], lead: str) -> Dice | None:
    """Dice that the words above a table name, if its rows begin and end as they do."""
    low, high = _span(rows)
    for found in DICE.finditer(lead):
        try:
            least, most = bounds_of(dice := _as_digits(read_dice(found[0]), rows))
        except Refusal:
            continue
        if most <= high:
            _require_whole(found)
        if low in (least, -ENDLESS) and high in (most, ENDLESS) and any(covers(row, least) for row in rows[:1]):
            return dice
    return None


def dice_implied(rows: Sequence[Totals]) -> Dice:
    """The one die that rows from 1 upwards can be meant for."""
    low, high = _span(rows)
    named = max(number for row in rows for stretch in row for number in stretch if number != ENDLESS)
    if high == ENDLESS:  # Rows of 6 or less, 7-9 and 10+ are as likely meant for 2d6 as for a d10.
        sides = next((die for die in (20, 100) if named in (die, die + 1)), 0)
    else:
        sides = high if high in REAL_DICE or (high == len(rows) and low == 1) else 0
    if low not in (1, -ENDLESS) or not sides:
        raise Refusal("It does not say which dice to roll. Head its numbers with them, as in 2d6.")
    return parse_dice(f"d{sides}")
