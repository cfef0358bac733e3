"""Finding a monster's attack bonus in the words of its attacks."""

import re

from session_tui.dice.notation import DICE_WORD
from session_tui.exchange.formats.headers import Vocabulary
from session_tui.exchange.formats.listing import Listing
from session_tui.exchange.importing import cells
from session_tui.names import fold
from session_tui.text import plain_signs

_OTHER_HEADERS = ("attacks", "fullattack", "melee", "ranged", "actions")
"""Where to look, in this order, for a creature that has nothing under Attack."""
_ASIDES_AND_DAMAGE = re.compile(rf"\([^()]*\)|\[[^][]*\]|(?<![0-9]){DICE_WORD}(?: ?[+-] ?[0-9]+)?")
_BONUS = re.compile(r"(?<![0-9/])([+-][0-9]+)(?:/[+-][0-9]+)*(?![.,]?\w)( ?(?:melee|ranged|to hit))?")
_TO_HIT = re.compile(r"([+-][0-9]+) to hit|attack roll:[^0-9+-]{0,12}([+-][0-9]+)")


def read_attacks(listing: Listing, vocabulary: Vocabulary) -> None:
    """Of “Bite +3 melee (1d6+1)”, the bonus is used and the words are kept as text."""
    own = [column for column, header in enumerate(listing.headers) if vocabulary.key(header) == "attack"]
    for column in own:
        for record in listing.records:
            if _is_in_words(text := record.cells.get(column, "")):
                bonus = _first_bonus(text)
                remark = "the first attack's bonus counts" if bonus else "no bonus is clear, so it counts as blank"
                listing.partly_read(record, column, remark)
                record.cells[column] = bonus or "-"
    others = {fold(header): column for column, header in enumerate(listing.headers) if not vocabulary.meaning(header)}
    sources = [(name, others[name]) for name in _OTHER_HEADERS if name in others and vocabulary.key("attack")]
    for record in listing.records:
        if not all(cells.is_blank(record.cells.get(column, "")) for column in own):
            continue
        for name, column in sources:
            text = record.cells.get(column, "")
            read = _to_hit if name == "actions" else _first_bonus
            if _is_in_words(text) and (bonus := read(text)):
                listing.taken_apart.add(column)
                listing.partly_read(record, column, "the first attack's bonus counts")
                record.cells[listing.part("Attack", within=column)] = bonus
                break
    for column in [column for _, column in sources if column in listing.taken_apart]:
        header = listing.headers[column]
        for record in listing.records:
            record.kept.pop(f"{header} text", None)
            record.kept |= {header: record.cells[column]} if column in record.cells else {}


def _is_in_words(text: str) -> bool:
    is_worded = re.search("[a-z]{3}", text.lower()) or re.match("[+-][0-9]+/[+-]", plain_signs(text))
    return bool(is_worded) and not (cells.is_number(text) or cells.is_blank(text) or text.startswith("#"))


def _to_hit(text: str) -> str:
    found = _TO_HIT.search(plain_signs(text).lower())
    return found[1] or found[2] if found else ""


def _first_bonus(text: str) -> str:
    """A weapon's own plus stands before its name, as in “+1 longsword +7”."""
    first = re.split(r"[,;] | or | and ", _ASIDES_AND_DAMAGE.sub("", plain_signs(text).lower()))[0]
    found = _BONUS.findall(first)
    bonuses = [bonus for bonus, label in found if label] or [bonus for bonus, _ in found]
    if len(bonuses) == 2 and first.startswith(f"{bonuses[0]} ") and 0 < int(bonuses[0][:3]) < int(bonuses[1][:4]):
        return str(bonuses[1])
    return bonuses[0] if len(bonuses) == 1 else _to_hit(text)
