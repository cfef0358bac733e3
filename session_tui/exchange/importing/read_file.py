"""From a file of any format to rows that are ready to become characters. Nothing here changes the game."""

from dataclasses import dataclass

from session_tui.errors import Refusal
from session_tui.exchange.formats.any_file import listings
from session_tui.exchange.formats.headers import Vocabulary
from session_tui.exchange.formats.listing import MAX_ROWS, Listing, too_many
from session_tui.exchange.import_options import ImportOptions
from session_tui.exchange.importing import ability_scores, columns
from session_tui.exchange.importing.columns import Columns
from session_tui.exchange.importing.faults import nothing_imported
from session_tui.exchange.importing.rows import ImportedRow, RowReader
from session_tui.names import fold
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


@dataclass
class ReadFile:
    """One list of a file, at each stage of being read: its cells, what its columns mean, and its rows."""

    options: ImportOptions
    vocabulary: Vocabulary
    listing: Listing
    columns: Columns
    rows: list[ImportedRow]
    skipped: list[Refusal]
    """Only a bestiary goes ahead without some of its rows."""


def read(options: ImportOptions, rules: Ruleset) -> list[ReadFile]:
    """One for each list that is to come in. Only a backup has more than one."""
    found = listings(options, Vocabulary(rules, for_bestiary=options.target == "bestiary"))
    return [
        _rows(replace(options, target=target), listing, Vocabulary(rules, for_bestiary=target == "bestiary"))
        for target, listing in found.items()
    ]


def _rows(options: ImportOptions, listing: Listing, vocabulary: Vocabulary) -> ReadFile:
    file, rules = options.file, vocabulary.rules
    if not any(record.cells for record in listing.records):
        raise Refusal(f"{file} has no characters in it.")
    if len(listing.records) > MAX_ROWS:
        raise too_many(file, MAX_ROWS, "rows")
    settled = columns.settle(listing, vocabulary, options.full_sheets, options.target == "bestiary")
    reader = RowReader(
        listing, settled, vocabulary, options.abilities, options.full_sheets, options.target == "bestiary"
    )
    rows: dict[str, ImportedRow] = {}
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
    if doubts and (options.target != "bestiary" or 3 * len(doubts) >= passed):
        raise nothing_imported(file, doubts[:1])
    if not rows or (faults and options.target != "bestiary"):
        raise nothing_imported(file, faults or [Refusal("It has no characters in it.")])
    return ReadFile(options, vocabulary, listing, settled, list(rows.values()), faults + doubts)
