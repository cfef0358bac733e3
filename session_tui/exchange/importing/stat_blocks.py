"""Cells copied from a stat block, which hold several figures. Each figure gets a column of its own."""

import re

from session_tui.errors import Refusal
from session_tui.exchange.formats.listing import MAX_COLUMNS, Listing, too_many
from session_tui.exchange.importing import cells
from session_tui.exchange.importing.headers import Vocabulary
from session_tui.names import fold
from session_tui.text import listed, plain_signs

_FIELD_LISTS = ("abilities", "abilityscores", "stats", "saves", "savingthrows")
_ASIDES_AND_DAMAGE = re.compile(r"\([^()]*\)|\[[^][]*\]|[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?")
_BONUS = re.compile(r"(?<![\w/])([+-][0-9]+)(?:/[+-][0-9]+)*(?![.,]?\w)( ?(?:melee|ranged|to hit))?")


def spread_lists(listing: Listing, file: str, vocabulary: Vocabulary) -> None:
    """Such as “Hide +5, Spot +2” under Skills, or “Str 11, Dex 13” under Abilities."""
    added: dict[str, int] = {}
    for column, header in enumerate(list(listing.headers)):
        of_skills = vocabulary.key(header) == "skills"
        if not of_skills and fold(header) not in _FIELD_LISTS:
            continue
        for record in listing.records:
            parts = _named_numbers(record.cells.get(column, ""))
            # Abilities also stands above the likes of “Darkvision 60”.
            if not parts or not (of_skills or all(vocabulary.rules.rollable(vocabulary.key(n)) for n, _ in parts)):
                continue
            del record.cells[column]
            for name, number in parts:
                is_misleading = of_skills and vocabulary.key(name) and not vocabulary.is_skill(vocabulary.key(name))
                name = f"{name} skill" if is_misleading else name
                if fold(name) not in added:
                    added[fold(name)] = listing.add_column(name, within=column)
                record.cells[added[fold(name)]] = number
            if len(added) > MAX_COLUMNS:
                raise too_many(file, MAX_COLUMNS, "different skills")
        if not any(column in record.cells for record in listing.records):
            listing.headers[column] = ""  # Nothing is left of it to report as unused.


def _named_numbers(text: str) -> list[tuple[str, str]]:
    """The parts of Hide +5, Knowledge (nature) +2, Int —. There are none unless it is all such a list."""
    items = [item.strip() for item in re.findall(r"(?:\([^()]*\)|[^,;])+", plain_signs(text)) if item.strip()]
    found = [re.fullmatch(r"([^\W\d][^0-9+]{0,80}?)[:= ]*([+-]?[0-9]+|[-—])\*?(?: \([^()]*\))?", i) for i in items]
    parts = [(part[1], part[2]) for part in found if part]
    return parts if len({fold(name) for name, _ in parts}) == len(items) else []


def split_attacks(listing: Listing, vocabulary: Vocabulary) -> None:
    """Of “Bite +3 melee (1d6+1)”, the bonus stays and the words move to a column that no rule uses."""
    for column in [index for index, header in enumerate(listing.headers) if vocabulary.key(header) == "attack"]:
        worded = [record for record in listing.records if _is_in_words(record.cells.get(column, ""))]
        if not worded:
            continue
        words = listing.add_column(f"{listing.headers[column]} text", within=column)
        for record in worded:
            record.cells[words] = record.cells.pop(column)
            if bonus := _first_bonus(record.cells[words]):
                record.cells[column] = bonus
        if without := [record.place for record in worded if column not in record.cells]:
            listing.notes.append(
                f"{listing.label(column)} gives no clear bonus, so counts as blank: {listed(without)}."
            )
        if len(without) < len(worded):
            listing.notes.append(f"Where {listing.label(column)} is in words, the first attack's bonus counts.")


def _is_in_words(text: str) -> bool:
    try:
        cells.number(text)
    except Refusal:
        return not cells.is_blank(text) and bool(re.search("[a-z]{3}", text.lower())) and not text.startswith("#")
    return False


def _first_bonus(text: str) -> str:
    """In “+1 longsword +7 melee” the words tell which it is. In “+1 longsword +7” nothing does."""
    first = re.split(r"[,;] | or | and ", _ASIDES_AND_DAMAGE.sub("", plain_signs(text).lower()))[0]
    found = _BONUS.findall(first)
    bonuses = [bonus for bonus, label in found if label] or [bonus for bonus, _ in found]
    return bonuses[0] if len(bonuses) == 1 else ""
