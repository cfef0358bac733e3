"""A cell as people fill it in, turned into the text of a field. Whatever is in doubt is refused."""

import re
from typing import NamedTuple

from session_tui.dice.notation import DICE_WORD, parse_dice
from session_tui.errors import Refusal
from session_tui.exchange.formats.headers import Vocabulary
from session_tui.game.sheets.field_table import MAX_HIT_POINTS
from session_tui.grammar.readers import whole_number
from session_tui.text import brief, plain_signs

# An aside, as in 13 (hide), may be followed by other figures under their own names: 15 (+2 Dex), touch 12.
_NUMBER = re.compile(
    r"([+-]?) ?([0-9]{1,18}|[0-9]{1,3}(?:[ '’][0-9]{3}){1,5}|[0-9]{1,3}(?:,[0-9]{3}){2,5})"
    r"(?:[.,]0{1,2}|[.,]0{4,}|st|nd|rd|th)?\*?(?: ?(?:\([^()]*\)|\[[^][]*\]))?(?:[,;] (?:touch|flat).*)?"
)
_FULL_WIDTH = str.maketrans("０１２３４５６７８９－", "0123456789-")
_DICE = rf"{DICE_WORD}(?: ?[+-] ?(?:{DICE_WORD}|[0-9]+))*"
ATTACK_STEP = 5
"""A series of attacks such as +11/+6/+1 says no more than its first number does."""
_STATED = r"([0-9]+)(?: ?hp)?"


class HitPointCell(NamedTuple):
    """What a cell says of hit points: their maximum, what is left, and their dice."""

    most: int | None = None
    now: int | None = None
    dice: str = ""


def is_blank(text: str) -> bool:
    return not text.strip("-–—−") or text.lower() in ("n/a", "null", "none")


def _plain(text: str) -> str:
    return " ".join(plain_signs(text).translate(_FULL_WIDTH).lower().split())


def number(text: str) -> int:
    if found := _NUMBER.fullmatch(_plain(text)):
        return int(found[1] + re.sub("[^0-9]", "", found[2]))
    if bracketed := re.fullmatch(r"\(([+-][0-9]{1,4})\)", _plain(text)):  # Without a sign, accountants mean a minus.
        return int(bracketed[1])
    if re.fullmatch(r"\+[0-9]{1,2}(?:/\+[0-9]{1,2}){1,3}", series := _plain(text).replace(" ", "")):
        first, *later = map(int, series.split("/"))
        if later == [first - ATTACK_STEP * n for n in range(1, len(later) + 1)]:
            return first
    if doubt := re.fullmatch(r"([+-]?[0-9]{1,3})[.,]([0-9]{3})", _plain(text)):
        raise Refusal(f"“{text}” could be thousands or a decimal. Write {doubt[1]}{doubt[2]} or {doubt[1]}.")
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}-[A-Z][a-z]{2}|[A-Z][a-z]{2}-[0-9]{2}", text):
        raise Refusal(f"The spreadsheet has made a date of this, {text}. Format the cell as text and type it again.")
    raise Refusal(f"“{brief(text)}” is not a whole number. Write one, or leave the cell blank.")


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(_plain(text)))


def is_signed(text: str) -> bool:
    return plain_signs(text).lstrip("(").startswith(("+", "-"))


def score_and_modifier(text: str) -> tuple[int, int] | None:
    """From a cell that has both, such as 16 (+3)."""
    plain = _plain(text).replace(" ", "")
    if found := re.fullmatch(r"([0-9]{1,3})[(/]([+-][0-9]{1,2}|0)\)?", plain):
        return int(found[1]), int(found[2])
    found = re.fullmatch(r"([+-][0-9]{1,2})\(([0-9]{1,3})\)", plain)
    return (int(found[2]), int(found[1])) if found else None


def hit_points(text: str) -> HitPointCell:
    """From 12, 9/12, 5d8+5, 27 (5d8+5) or 5d8+5 (27 hp)."""
    plain = _plain(text).replace(" plus ", "+")
    if found := re.fullmatch(r"(-?[0-9]+) ?(?:/|of) ?([0-9]+)", plain):
        return HitPointCell(_points(found[2]), number(found[1]))
    if found := re.fullmatch(rf"{_STATED} ?\(({_DICE})\)", plain):
        return HitPointCell(_points(found[1]), dice=parse_dice(found[2]).text)
    if found := re.fullmatch(rf"({_DICE})(?: ?\({_STATED}\))?", plain.strip("()") if plain[:1] == "(" else plain):
        return HitPointCell(_points(found[2]) if found[2] else None, dice=parse_dice(found[1]).text)
    if found := re.fullmatch(r"[^()]*d[0-9][^()]*\(([0-9]+) ?hp\)", plain):  # Such as 1/2 d8 (2 hp).
        return HitPointCell(_points(found[1]))
    if re.fullmatch(r"[0-9]+ ?\([0-9]+\)", plain):
        raise Refusal(f"“{brief(text)}” does not say which is the maximum. Write it like 9/12.")
    return HitPointCell(_points(text if not plain.endswith("hp") else plain[:-2]))


def _points(text: str) -> int:
    return whole_number(str(number(text)), "hp", 0, MAX_HIT_POINTS)


def yes_or_no(text: str) -> bool:
    if text.lower() not in ("yes", "y", "true", "x", "1", "no", "n", "false", "0"):
        raise Refusal(f"“{brief(text)}” is neither yes nor no.")
    return text.lower() in ("yes", "y", "true", "x", "1")


def purse(text: str) -> str:
    """Coins with commas between them, as the field takes them, from a cell such as 15 gp 3 sp."""
    if re.search("[0-9][.,][0-9]", text):
        raise Refusal(f"“{brief(text)}” could hold thousands or a decimal. Write whole coins, like 1250gp.")
    return re.sub(r"(?<=[^\W\d]) +(?=[-+0-9])", ",", plain_signs(text))


def skills(text: str, vocabulary: Vocabulary) -> str:
    """A list of skills by their whole names, so that a rope among the gear is not taken for a skill."""
    keys = []
    for item in filter(None, map(str.strip, re.split("[,;]", text))):
        name, slash, speciality = item.partition("/")
        key = vocabulary.skill(name) and vocabulary.skill(name) + slash + speciality
        if not (key := key or vocabulary.key(item)) or not vocabulary.rules.rollable(key.split("/")[0]):
            raise Refusal(f"“{brief(item)}” is not a skill, and this field lists skills.")
        keys.append(key)
    return ",".join(keys)
