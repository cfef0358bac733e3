"""Cells copied from a stat block, which hold several figures or a figure and remarks.

Each figure gets a column of its own. Whatever is left over is named in the report, and kept as text.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from session_tui.dice.notation import DICE_WORD
from session_tui.errors import Refusal
from session_tui.exchange.formats.headers import SAVES, Vocabulary
from session_tui.exchange.formats.listing import Listing, RawRecord
from session_tui.exchange.importing import cells
from session_tui.names import fold
from session_tui.text import brief, listed, plain_signs

# The Pathfinder list that is passed round most has the misspelling.
_ABILITIES = ("abilities", "abilityscores", "abilitiyscores", "stats")
_AN_ABILITY = "an ability"
_PHRASE = re.compile(r"(?:\([^()]*\)|[^,;])+")
_FIGURE = re.compile(
    r" *([^\W\d_](?:[^0-9+()]{0,80}?[^\W\d_])?\.?(?: ?\([^()]{1,200}\))?)[:=_ ]*"
    r"(\+ ?[0-9]+|-?[0-9]+|-(?! ?[0-9]))\*?(?: ?(\([^()]*\))\*?)?\.?(?: +|$)"
)
_RACIAL = re.compile(r"racial mod.*", re.IGNORECASE)
"""These bonuses are already in the totals before them."""
_CHOICE = re.compile(r"([^(]+? or [^(]+?)(?: ?\(any \w+\))?|(.+?) ?\((?:all|any|any \w+)\)", re.IGNORECASE)
_REMARKED = re.compile(r"([+-]?[0-9]{1,4})\*?((?: ?[(\[]|[,;/]| +[^\W\d]).*)")

Headers = Callable[[str], list[str]]
"""The columns that a name in a list stands for. There are none if it is not understood."""


def spread_lists(listing: Listing, vocabulary: Vocabulary, full_sheets: bool) -> None:
    """Such as “Hide +5, Spot +2” under Skills, or “Str 11, Dex 13” under Abilities."""
    for column, header in enumerate(list(listing.headers)):
        if vocabulary.key(header) == "skills":
            _spread(listing, column, partial(_skill, vocabulary, full_sheets), f"a skill in {vocabulary.rules.name}")
        elif fold(header) in _ABILITIES:
            _spread(listing, column, partial(_ability, vocabulary), _AN_ABILITY)
        elif fold(header) in SAVES:
            _spread(listing, column, partial(_save, vocabulary), f"a saving throw in {vocabulary.rules.name}")


def _skill(vocabulary: Vocabulary, full_sheets: bool, name: str) -> list[str]:
    group = vocabulary.ungrouped(name)
    if not full_sheets and (choice := _CHOICE.fullmatch(name)):
        group = (choice[1] or choice[2]).split(" or ")  # The total serves whichever the GM rolls.
    return group if all(vocabulary.is_skill(vocabulary.key(each)) for each in group) else []


def _ability(vocabulary: Vocabulary, name: str) -> list[str]:
    key, rules = vocabulary.key(name), vocabulary.rules
    return [name] if key in rules.abilities.names or key in rules.stats or rules.rollable(key) else []


def _save(vocabulary: Vocabulary, name: str) -> list[str]:
    """Dex +5 is a saving throw here, and never the ability."""
    known = [each for each in (f"{name} save", name) if _ability(vocabulary, each)]
    return [each for each in known if vocabulary.key(each) not in vocabulary.rules.abilities.names][-1:]


def _spread(listing: Listing, column: int, headers: Headers, kind: str) -> None:
    filled = [record for record in listing.records if not cells.is_blank(record.cells.get(column, ""))]
    read = [(record, *_figures(record.cells[column], headers, kind)) for record in filled]
    if not any(figures for _, figures, _ in read):
        return
    listing.taken_apart.add(column)
    for record, figures, remarks in read:
        for remark in remarks:
            listing.partly_read(record, column, remark)
        for header, number in figures.items():
            record.cells[listing.part(header, within=column)] = number


def _figures(text: str, headers: Headers, kind: str) -> tuple[dict[str, str], list[str]]:
    """The numbers by their headers, and what to say of the rest."""
    figures: dict[str, str] = {}
    text, racial = _RACIAL.subn("", plain_signs(text))
    remarks = ["the racial modifiers are not added again"] if racial else []
    for phrase in filter(None, map(str.strip, _PHRASE.findall(text))):
        if not (found := _whole_phrase(phrase)):
            remarks.append(f"“{brief(phrase)}” is not a name with a number")
        for name, number, aside in found:
            if not (known := headers(name)):
                remarks.append(f"“{brief(name.partition('(')[0].strip())}” is not {kind}")
            elif cells.score_and_modifier(number + aside) and kind == _AN_ABILITY:
                number += aside
            elif aside:
                remarks.append("what is in brackets after a number does not count")
            if known and _CHOICE.fullmatch(name):
                remarks.append("where there is a choice of skills, each gets the number")
            for header in known:
                if figures.setdefault(header, number) != number:
                    remarks.append(f"“{brief(header)}” is given twice, and the first counts")
    return figures, remarks


def _whole_phrase(phrase: str) -> list[tuple[str, str, str]]:
    """Names, numbers and asides: more than one where a comma is missing, and none if anything else is there."""
    found, at = [], 0
    while figure := _FIGURE.match(phrase, at):
        found.append((figure[1], figure[2], figure[3] or ""))
        at = figure.end()
    return found if at == len(phrase) else []


def spread_headers(listing: Listing, vocabulary: Vocabulary) -> None:
    """Headers that name several fields: Knowledge (arcana, history), or Fort/Ref/Will above +3/+2/+1."""
    given = set(map(vocabulary.key, listing.headers))
    for column, header in enumerate(list(listing.headers)):
        group = vocabulary.ungrouped(header)
        slashed = [] if vocabulary.meaning(header) else [name.strip() for name in header.split("/")]
        stats = [name for name in slashed if vocabulary.key(name) in vocabulary.rules.stats.keys() - given]
        if not stats and not group[1:]:
            continue
        listing.taken_apart.add(column)
        for record in listing.records:
            if cells.is_blank(text := record.cells.get(column, "")):
                continue
            for name, figure in _slashed(listing, record, column, slashed) if stats else ((n, text) for n in group):
                if name in (stats or group):
                    record.cells[listing.part(name, within=column)] = figure
                else:
                    listing.partly_read(record, column, f"nothing counts but {listed(stats)}")


def _slashed(listing: Listing, record: RawRecord, column: int, names: list[str]) -> Iterator[tuple[str, str]]:
    figures = [figure.strip() for figure in record.cells[column].split("/", len(names) - 1)]
    if len(figures) == len(names):
        yield from zip(names, figures, strict=True)
    else:
        listing.partly_read(record, column, "it does not have a figure for each name in its header")


def trim_remarks(listing: Listing, column: int, vocabulary: Vocabulary) -> None:
    """Of “13, 11 while prone” or “AC 15 (+2 Dex), touch 12”, the first number counts."""
    key = vocabulary.key(listing.headers[column])
    for record in listing.records:
        text = plain_signs(record.cells.get(column, ""))
        label, _, rest = text.partition(" ")
        if label.isalpha() and rest and vocabulary.key(label) == key:
            record.cells[column] = text = rest
        found = _REMARKED.fullmatch(text)
        # Nothing says what 13, 11 means, nor 15 or 17, and 10 plus Dex is a sum.
        if found and re.search(r"[^\W\d]{3}", found[2]) and not re.match(r" (?:or|to|plus|minus) ", found[2]):
            if re.search("[0-9]", found[2]) or not cells.is_number(text):
                listing.partly_read(record, column, "the first number counts")
            record.cells[column] = found[1]


def trim_hit_points(listing: Listing, column: int) -> None:
    """Such as “22 (5d8); fast healing 2”, or dice that nobody can roll, as in “1/4 d8 (1 hp)”."""
    for record in listing.records:
        text = record.cells.get(column, "")
        remarked = re.fullmatch(r"([^()]*\([^()]*\)|[0-9]+)(?:[,;] ?|(?<=\)) )[^\W\d]{3}.*", text)
        with suppress(Refusal):  # Reading the row names it.
            points = cells.hit_points(remarked[1] if remarked else text)
            if remarked:
                listing.partly_read(record, column, "the remark after the hit points does not count")
                record.cells[column] = remarked[1]
            elif re.search(DICE_WORD, text) and not points.dice:
                listing.partly_read(record, column, "the stated hit points count, since these dice cannot be rolled")
