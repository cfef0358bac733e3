"""From a file of any format to rows that are ready to become characters. Nothing here changes the game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from session_tui.errors import Refusal
from session_tui.exchange.formats import csv_file, grid, improved_initiative, json_file, keyed_data
from session_tui.exchange.formats.headers import Vocabulary
from session_tui.exchange.formats.listing import MAX_BYTES, MAX_ROWS, Listing, Target, choose_sheet, no_sheets, too_many
from session_tui.exchange.importing import ability_scores, columns
from session_tui.exchange.importing.columns import Columns
from session_tui.exchange.importing.rows import Row, RowReader
from session_tui.files import decode, read_bytes
from session_tui.names import fold
from session_tui.rules.model import Ruleset
from session_tui.structs import replace
from session_tui.text import clean, counted, listed

MAX_FAULTS = 10
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Order:
    """An import as the GM asked for it."""

    path: Path
    target: Target = "party"
    abilities: str = ""
    """Scores or modifiers, if the GM has said."""
    ranks: bool = False
    hidden: bool = False
    sheet: str = ""
    encoding: str = ""
    whole: bool = False
    """The GM named no target, so a backup's creatures come in as well as its party."""

    @property
    def file(self) -> str:
        return clean(self.path.name)

    @property
    def full_sheets(self) -> bool:
        return self.target == "party" or self.ranks


@dataclass
class ReadFile:
    """One list of a file, at each stage of being read: its cells, what its columns mean, and its rows."""

    order: Order
    vocabulary: Vocabulary
    listing: Listing
    columns: Columns
    rows: list[Row]
    skipped: list[Refusal]
    """Only a bestiary goes ahead without some of its rows."""


def nothing_imported(file: str, faults: Sequence[Refusal]) -> Refusal:
    more = f" And {counted(len(faults) - MAX_FAULTS, 'more fault')}." if faults[MAX_FAULTS:] else ""
    shown = faults[:MAX_FAULTS]
    message = f"Nothing was imported from {file}. " + " ".join(sentence(str(fault)) for fault in shown) + more
    return Refusal(message, advised(shown))


def advised(faults: Sequence[Refusal]) -> list[str]:
    return list(dict.fromkeys(word for fault in faults for word in fault.suggestions))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def read(order: Order, rules: Ruleset) -> list[ReadFile]:
    """One for each list that is to come in. Only a backup has more than one."""
    vocabulary = Vocabulary(rules, with_goods=order.target != "bestiary")
    found = listings(order, vocabulary)
    return [_rows(replace(order, target=target), listing, vocabulary) for target, listing in found.items()]


def _rows(order: Order, listing: Listing, vocabulary: Vocabulary) -> ReadFile:
    file, rules = order.file, vocabulary.rules
    if not any(record.cells for record in listing.records):
        raise Refusal(f"{file} has no characters in it.")
    if len(listing.records) > MAX_ROWS:
        raise too_many(file, MAX_ROWS, "rows")
    settled = columns.settle(listing, vocabulary, order.full_sheets)
    reader = RowReader(listing, settled, vocabulary, order.abilities, order.full_sheets, order.target == "bestiary")
    rows: dict[str, Row] = {}
    faults: list[Refusal] = []
    doubts: list[Refusal] = []
    for record in listing.records:
        try:
            row = reader.read(record)
        except Refusal as refusal:
            (doubts if isinstance(refusal, ability_scores.OtherKind) else faults).append(refusal)
            continue
        if row and (first := rows.setdefault(fold(row.name), row)) is not row:
            faults.append(Refusal(f"{row.place}: {row.name} is also in {first.place}. Rename or delete one."))
    # If many rows have the wrong kind of abilities, so have the weak creatures whose low numbers pass for either.
    passed = sum(any(key in row.fields for key in rules.abilities.names) for row in rows.values())
    if doubts and (order.target != "bestiary" or 3 * len(doubts) >= passed):
        raise nothing_imported(file, doubts[:1])
    if not rows or (faults and order.target != "bestiary"):
        raise nothing_imported(file, faults or [Refusal("It has no characters in it.")])
    return ReadFile(order, vocabulary, listing, settled, list(rows.values()), faults + doubts)


def listings(order: Order, vocabulary: Vocabulary) -> dict[Target, Listing]:
    file, content = order.file, read_bytes(order.path, MAX_BYTES)
    if content.startswith(_OLD_OFFICE):
        raise Refusal(f"{file} is an old .xls workbook, or has a password. Save it as xlsx or CSV, without one.")
    if content.startswith(_ZIP):
        if order.encoding:
            raise Refusal(f"{file} is a workbook, which knows its own encoding. Leave out encoding=.")
        return {order.target: _sheet(order, content, vocabulary)}
    try:
        text, assumed = decode(content, file, order.encoding)
    except Refusal as refusal:
        if order.encoding:
            raise
        raise Refusal(f"{refusal} Or name its encoding, as in encoding=shift-jis.", ["encoding="]) from None
    found = _in_text(order, text, vocabulary)
    if assumed:
        first = next(iter(found.values()))
        advice = "If letters look wrong, name its encoding, as in encoding=windows-1250."
        first.notes.insert(0, f"It is not Unicode, so it is read as {assumed}. {advice}")
        first.suggestions.append("encoding=")
    return found


def _in_text(order: Order, text: str, vocabulary: Vocabulary) -> dict[Target, Listing]:
    file, suffix = order.file, order.path.suffix.lower()
    if suffix in (".yaml", ".yml"):
        return {order.target: keyed_data.from_yaml(text, file, vocabulary, order.target, order.sheet)}
    if suffix == ".json" or _JSON.match(text):
        return _in_json(order, json_file.load(text, file), vocabulary)
    if order.sheet:
        raise no_sheets(file)
    listing = grid.find_listing(csv_file.read_grid(text, file, vocabulary), file, vocabulary, can_slip=True)
    if listing is None:
        raise _no_header(file, vocabulary)
    return {order.target: listing}


def _in_json(order: Order, data: object, vocabulary: Vocabulary) -> dict[Target, Listing]:
    file, target = order.file, order.target
    backup = improved_initiative.read_backup(data, file)
    creatures = improved_initiative.read_creatures(data, file, order.full_sheets)
    if target == "prices" or not (backup or creatures):
        return {target: keyed_data.from_json(data, file, vocabulary, target, order.sheet)}
    if order.sheet:
        raise no_sheets(file)
    if order.ranks:
        raise Refusal(f"{file} is from Improved Initiative, whose skills are totals. Leave out the word ranks.")
    if creatures:
        return {target: creatures}
    return backup if order.whole else {target: _one_side(order, backup)}


def _one_side(order: Order, backup: dict[Target, Listing]) -> Listing:
    wanted: Target = "party" if order.target == "party" else "bestiary"
    other: Target = "bestiary" if wanted == "party" else "party"
    advice = f"For its {'characters' if other == 'party' else 'creatures'}, import it with the word {other} instead."
    if wanted not in backup:
        raise Refusal(f"{order.file} has no {'characters' if wanted == 'party' else 'creatures'}. {advice}")
    listing = backup[wanted]
    listing.notes += [advice] if other in backup else []
    if order.target == "npcs" and listing.encounters:
        listing.notes.append("For its encounters, import it with the word bestiary instead.")
    return listing


def _sheet(order: Order, content: bytes, vocabulary: Vocabulary) -> Listing:
    from session_tui.exchange.formats import xlsx_file

    grids, titles = xlsx_file.read_grids(content, order.file, order.sheet)
    found = [title for title, cells in grids.items() if grid.has_listing(cells, vocabulary)] or list(grids)[:1]
    title = choose_sheet(order.file, found, order.target) if found else ""
    listing = grid.find_listing(grids.get(title, {}), order.file, vocabulary, can_slip=False)
    if listing is None:
        raise _no_header(order.file, vocabulary)
    if others := [each for each in titles if each != title]:
        listing.notes.insert(0, f"Read the sheet “{title}”, and not {listed(others)}.")
    return listing


def _no_header(file: str, vocabulary: Vocabulary) -> Refusal:
    return Refusal(
        f"{file} has no header that names a field. It needs a row such as {vocabulary.example} among its first "
        f"{grid.HEADER_WITHIN}, with commas, semicolons or tabs between the cells."
    )
