"""Settling what each column of a listing is for, and why the others are left out."""

from collections import defaultdict
from dataclasses import dataclass, field

from session_tui.errors import Refusal
from session_tui.exchange.formats.listing import Listing, brief
from session_tui.exchange.importing import ability_scores, cells, stat_blocks
from session_tui.exchange.importing.headers import PLAYER, HeaderMeaning, Vocabulary
from session_tui.game.characters import fields
from session_tui.game.characters.model import Character
from session_tui.names import fold

LOWEST_USUAL_ARMOR_CLASS = 10
_CORNERS = ("", "stat", "stats", "attribute", "attributes", "field")
"""What stands above the names in a sheet that has no header for them."""


@dataclass
class Columns:
    used: dict[int, HeaderMeaning] = field(default_factory=dict)
    unused: dict[int, str] = field(default_factory=dict)
    """With the reason, if the header was understood."""

    def having(self, *keys: str) -> list[int]:
        return [column for column, meaning in self.used.items() if meaning.key in keys]

    def leave(self, column: int, why: str) -> None:
        del self.used[column]
        self.unused[column] = why


def settle(listing: Listing, file: str, vocabulary: Vocabulary, full_sheets: bool) -> Columns:
    stat_blocks.spread_lists(listing, file, vocabulary)
    if not full_sheets:  # On a player's sheet, “Longsword +1” is as likely the name of a weapon.
        stat_blocks.split_attacks(listing, vocabulary)
    filled: dict[int, list[str]] = defaultdict(list)
    for record in listing.records:
        for column, text in record.cells.items():
            filled[column].append(text)
    columns = Columns()
    for column, header in enumerate(listing.headers):
        meaning = vocabulary.meaning(header)
        if meaning and column in filled:
            columns.used[column] = meaning
        elif not meaning and (header or column in filled):
            columns.unused[column] = ""
    _settle_name(columns, listing, file, vocabulary, min(filled))
    _settle_hit_points(columns)
    for column, meaning in list(columns.used.items()):
        texts = [text for text in filled[column] if not cells.is_blank(text)]
        if meaning == HeaderMeaning("armor"):
            _refuse_armor_class(texts, f"{file}: “{listing.label(column)}”")
        if why := _misfit(meaning, columns, vocabulary, full_sheets) or _other_content(meaning, texts, vocabulary):
            columns.leave(column, why)
    return columns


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
        return "it is not a list of names, each with a number"
    if not vocabulary.is_skill(key):
        return "a full sheet has no single bonus" if key == "bonus" and full_sheets else ""
    if not full_sheets:
        return "these NPCs take totals, unless you add the word ranks" if meaning.kind == "ranks" else ""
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
    if key not in ("armor", "attack", "gear", "bonus", "purse", "picks", "hit-dice") or meaning.kind or not texts:
        return ""
    return "" if any(_fits(key, text, vocabulary) for text in texts) else f"it holds the likes of “{brief(texts[0])}”"


def _fits(key: str, text: str, vocabulary: Vocabulary) -> bool:
    try:
        if key == "hit-dice":
            return "d" in text.lower() and bool(cells.hit_points(text))
        if key == "gear":
            cells.skills(text, vocabulary)
        elif key == "purse":
            return any(coin in text.lower() for coin in vocabulary.rules.coins)
        elif key == "picks":
            fields.with_fields(vocabulary.rules, Character(id="", name=""), [(key, text)], lambda _: 0)
        else:
            cells.number(text)
    except Refusal:
        return False
    return True
