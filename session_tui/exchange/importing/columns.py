"""Settling what each column of a listing is for, and why the others are left out."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from session_tui.errors import Refusal
from session_tui.exchange.formats.headers import PLAYER, HeaderMeaning, Vocabulary
from session_tui.exchange.formats.listing import Listing
from session_tui.exchange.importing import ability_scores, attack_bonus, cells, packed_cells, spreadsheet_dates
from session_tui.exchange.importing.creature_cells import label_of
from session_tui.game.bestiary.creatures import OF_ITS_BODY
from session_tui.game.characters import fields
from session_tui.game.model.bestiary import CHALLENGE
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_ONE
from session_tui.game.sheets import bodies
from session_tui.game.sheets.skills import SAVES
from session_tui.names import fold
from session_tui.rules.aims import INITIATIVE
from session_tui.text import brief

LOWEST_USUAL_ARMOR_CLASS = 10
MAX_CHANCE_FLAGS = 20
RANKS_UNUSED = "these NPCs take totals, unless you add the word ranks"
_CORNERS = ("", "stat", "stats", "attribute", "attributes", "field")
"""What stands above the names in a sheet that has no header for them."""


@dataclass
class Columns:
    """What each column of a listing is for, by its index."""

    used: dict[int, HeaderMeaning] = field(default_factory=dict)
    unused: dict[int, str] = field(default_factory=dict)
    """With the reason, if the header was understood."""

    fighting: set[int] = field(default_factory=set)
    """Those of `unused` that are read as a creature's actions and defences."""

    totals: set[str] = field(default_factory=set)
    """The saving throws whose whole modifier is given, for a sheet that works its own out."""

    def having(self, *keys: str) -> list[int]:
        return [column for column, meaning in self.used.items() if meaning.key in keys]

    def leave(self, column: int, why: str) -> None:
        del self.used[column]
        self.unused[column] = why


def settle(listing: Listing, vocabulary: Vocabulary, full_sheets: bool, for_bestiary: bool) -> Columns:
    file, columns = listing.file, Columns()
    spreadsheet_dates.restore_fractions(listing)
    columns.unused = dict.fromkeys(_movement(listing, vocabulary, full_sheets), "it tells how a creature moves")
    packed_cells.spread_lists(listing, vocabulary, full_sheets)
    packed_cells.spread_headers(listing, vocabulary)
    if not full_sheets:  # On a player's sheet, “Longsword +1” is as likely the name of a weapon.
        attack_bonus.read_attacks(listing, vocabulary)
    filled: dict[int, list[str]] = defaultdict(list)
    for record in listing.records:
        for column, text in record.cells.items():
            filled[column].append(text)
    for column, header in enumerate(listing.headers):
        meaning = vocabulary.meaning(header)
        if column in listing.taken_apart or column in columns.unused:
            continue
        if meaning and column in filled:
            columns.used[column] = meaning
        elif not meaning and (header or column in filled):
            columns.unused[column] = ""
            named = (bodies.described(vocabulary.rules, text) for text in filled.get(column, ()))
            is_body = (for_bestiary or not full_sheets) and fold(header) in OF_ITS_BODY and any(named)
            if is_body or (not full_sheets and label_of(header) not in ("", CHALLENGE)):
                columns.fighting.add(column)
    _settle_name(columns, listing, file, vocabulary, min(filled))
    _settle_hit_points(columns)
    saves = _worked_out_saves(vocabulary) if full_sheets and not for_bestiary else set()
    for column, meaning in list(columns.used.items()):
        texts = [text for text in filled[column] if not cells.is_blank(text)]
        if meaning == HeaderMeaning("armor"):
            _refuse_armor_class(texts, f"{file}: “{listing.label(column)}”")
        if meaning.key in saves and meaning.kind != "ranks" and all(map(cells.is_number, texts)):
            columns.totals.add(meaning.key)
        elif why := _misfit(meaning, columns, vocabulary, full_sheets) or _other_content(meaning, texts, vocabulary):
            columns.leave(column, why)
        elif meaning.key in ("hp", "max-hp", "hit-dice"):
            packed_cells.trim_hit_points(listing, column)
        elif meaning.key in vocabulary.rules.stats or (vocabulary.is_skill(meaning.key) and not full_sheets):
            packed_cells.trim_remarks(listing, column, vocabulary)
    return columns


def _worked_out_saves(vocabulary: Vocabulary) -> set[str]:
    """The saving throws that a full sheet has no single number for."""
    rules = vocabulary.rules
    saves = rules.groups.get(SAVES, ()) if rules.ranks.gives else ()
    return {key for key in saves if key in rules.checks and key not in rules.stats}


def _movement(listing: Listing, vocabulary: Vocabulary, full_sheets: bool) -> list[int]:
    """The columns under Climb, Swim or Fly that hold speeds, or flags for having one, and so are not skills."""
    headers = [fold(header) for header in listing.headers]
    named = [column for column, header in enumerate(headers) if header in ("climb", "swim", "fly")]
    if not {"burrow", "walk", "land"}.isdisjoint(headers):
        return named
    texts = [record.cells.get(column, "").lower() for record in listing.records for column in named]
    texts = [text.removesuffix(".0") for text in texts if not cells.is_blank(text)]
    are_flags = all(text in ("0", "1") for text in texts)
    are_speeds = all(re.fullmatch("0|[1-9][0-9]?[05]", text) for text in texts)
    are_words = all(re.fullmatch(r"0|yes|no|true|false|[0-9]+ ?(?:ft|feet|m)\b.*", text) for text in texts)
    # A few ranks of 0 or 1 are likely enough, and so is one creature's total of 10.
    is_telling = len(texts) > MAX_CHANCE_FLAGS or "fly" in headers or "skills" in map(vocabulary.key, headers)
    is_movement = ((are_flags or are_speeds) and is_telling and not full_sheets) or (are_words and not are_flags)
    return named if texts and is_movement else []


def _settle_name(columns: Columns, listing: Listing, file: str, vocabulary: Vocabulary, first: int) -> None:
    """Character goes before Player, and so do names under an empty corner."""
    meanings = [each for each in map(vocabulary.meaning, listing.headers) if each and each.key == "name"]
    is_free = not meanings or (set(meanings) == {PLAYER} and _could_be_names(listing, first))
    if is_free and fold(listing.headers[first]) in _CORNERS:
        del columns.unused[first]
        columns.used[first] = HeaderMeaning("name")
    candidates = columns.having("name")
    if not candidates:
        raise Refusal(f"{file} has no names. Put them under the header Name or Character.")
    best = min(candidates, key=lambda column: columns.used[column].rank)
    for column in [each for each in candidates if columns.used[each].rank > columns.used[best].rank]:
        columns.leave(column, f"the names are in {listing.label(best)}")


def _could_be_names(listing: Listing, column: int) -> bool:
    """Not the numbers of rows, nor ticks, nor a group that several share."""
    texts = [record.cells.get(column, "") for record in listing.records]
    return len(set(texts)) == len(texts) and all(sum(map(str.isalpha, text)) > 1 for text in texts)


def _settle_hit_points(columns: Columns) -> None:
    # Hit dice beside stated hit points often leave out a bonus.
    for column in columns.having("hit-dice") if columns.having("hp", "max-hp") else []:
        columns.leave(column, "the hit points are given")
    for column in [] if columns.having("hp", "max-hp") else columns.having("current-hp"):
        columns.leave(column, "there is no column for the maximum")


def _refuse_armor_class(texts: list[str], what: str) -> None:
    for text in texts:
        try:
            value = cells.number(text)
        except Refusal:
            continue
        if value >= LOWEST_USUAL_ARMOR_CLASS:
            raise Refusal(f"{what} has {value}, which looks like an armor class. Call the column AC or Armor penalty.")


def _misfit(meaning: HeaderMeaning, columns: Columns, vocabulary: Vocabulary, full_sheets: bool) -> str:
    """Why a header that is understood does not suit these characters."""
    key, rules = meaning.key, vocabulary.rules
    if key in rules.abilities.names:
        wanted = ability_scores.wanted_kind(rules)
        other = "modifiers" if wanted == "scores" else "scores"
        kinds = {columns.used[column].kind for column in columns.having(key)}
        is_spare = meaning.kind != wanted and (wanted in kinds or (meaning.kind == other and "" in kinds))
        return f"{rules.name} uses {wanted}" if is_spare else ""
    if key == "skills":
        return f"it does not list skills of {rules.name}, each with a number"
    if key == INITIATIVE and not meaning.kind and any(columns.used[column].kind for column in columns.having(key)):
        return "beside the bonus, it is what was rolled"
    if not vocabulary.is_skill(key):
        return "a full sheet has no single bonus" if key == "bonus" and full_sheets else ""
    if not full_sheets:
        return RANKS_UNUSED if meaning.kind == "ranks" else ""
    if key in rules.checks:
        return f"it takes no ranks in {rules.name}"
    has_ranks = any(columns.used[column].kind == "ranks" for column in columns.having(key))
    return (
        "a full sheet takes ranks, not totals"
        if meaning.kind == "modifiers" or (has_ranks and not meaning.kind)
        else ""
    )


def _other_content(meaning: HeaderMeaning, texts: list[str], vocabulary: Vocabulary) -> str:
    """Headers such as Armor, Attack and Gear often stand above words. If no cell fits, the column is another thing."""
    key = meaning.key
    if (
        key not in ("armor", "attack", "gear", "bonus", "purse", "picks", "hit-dice", "owes")
        or meaning.kind
        or not texts
    ):
        return ""
    return "" if any(_fits(key, text, vocabulary) for text in texts) else f"it holds the likes of “{brief(texts[0])}”"


def _fits(key: str, text: str, vocabulary: Vocabulary) -> bool:
    try:
        if key == "hit-dice":
            return "d" in text.lower() and bool(cells.hit_points(text))
        if key == "gear":
            cells.skills(text, vocabulary)
        elif key in ("purse", "owes"):
            return any(coin in text.lower() for coin in vocabulary.rules.coins)
        elif key == "picks":
            fields.with_fields(vocabulary.rules, Character(id=NO_ONE, name=""), [(key, text)], lambda _: 0)
        else:
            cells.number(text)
    except Refusal:
        return False
    return True
