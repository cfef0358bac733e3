"""Telling which format a file has, and handing it to that reader."""

import re

from session_tui.errors import Refusal
from session_tui.exchange.formats import (
    csv_file,
    foreign,
    grid,
    grid_listing,
    improved_initiative,
    json_file,
    keyed_data,
)
from session_tui.exchange.formats.headers import Vocabulary
from session_tui.exchange.formats.listing import MAX_BYTES, Listing, choose_sheet, no_sheets
from session_tui.exchange.import_options import ImportOptions, ImportTarget
from session_tui.exchange.statblocks.lines import markdown_tokens
from session_tui.files import decode, read_bytes
from session_tui.text import listed

_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def listings(options: ImportOptions, vocabulary: Vocabulary) -> dict[ImportTarget, Listing]:
    file, content = options.file, read_bytes(options.path, MAX_BYTES)
    foreign.refuse_other_kinds(content, file)
    if content.startswith(_OLD_OFFICE):
        raise Refusal(f"{file} is an old .xls workbook, or has a password. Save it as xlsx or CSV, without one.")
    if content.startswith(_ZIP):
        if options.encoding:
            raise Refusal(f"{file} is a workbook, which knows its own encoding. Leave out encoding=.")
        return {options.target: _sheet(options, content, vocabulary)}
    try:
        text, assumed = decode(content, file, options.encoding)
    except Refusal as refusal:
        if options.encoding:
            raise
        raise Refusal(f"{refusal} Or name its encoding, as in encoding=shift-jis.", ["encoding="]) from None
    found = _in_text(options, text, vocabulary)
    if assumed:
        first = next(iter(found.values()))
        advice = "If letters look wrong, name its encoding, as in encoding=windows-1250."
        first.notes.insert(0, f"It is not Unicode, so it is read as {assumed}. {advice}")
        first.suggestions.append("encoding=")
    return found


def _unfenced(text: str) -> str:
    """Text that was copied from a chat, without the marks of a code block around it. Its lines keep their numbers."""
    tokens = markdown_tokens(text) if text.lstrip().startswith(("```", "~~~")) else []
    if len(tokens) == 1 and tokens[0].type == "fence" and tokens[0].map:
        return "\n" * (tokens[0].map[0] + 1) + tokens[0].content
    return text


def _in_text(options: ImportOptions, text: str, vocabulary: Vocabulary) -> dict[ImportTarget, Listing]:
    file, suffix = options.file, options.path.suffix.lower()
    if not text.strip():
        raise Refusal(f"{file} is empty.")
    text = _unfenced(text)
    if suffix in (".yaml", ".yml"):
        return {options.target: keyed_data.from_yaml(text, file, vocabulary, options.target, options.sheet)}
    if suffix == ".db" and _JSON.match(text):  # Foundry's older packs have an object on each line.
        foreign.refuse_other_programs(json_file.load(text.strip().partition("\n")[0], file), file)
    if suffix == ".json" or _JSON.match(text):
        return _in_json(options, json_file.load(text, file), vocabulary)
    if options.sheet:
        raise no_sheets(file)
    listing = grid_listing.find_listing(csv_file.read_grid(text, file, vocabulary), file, vocabulary, can_slip=True)
    if listing is None:
        raise _no_header(file, vocabulary)
    return {options.target: listing}


def _in_json(options: ImportOptions, data: object, vocabulary: Vocabulary) -> dict[ImportTarget, Listing]:
    file, target = options.file, options.target
    backup = improved_initiative.read_backup(data, file)
    creatures = improved_initiative.read_creatures(data, file, options.full_sheets)
    if target == "prices" or not (backup or creatures):
        return {target: keyed_data.from_json(data, file, vocabulary, target, options.sheet)}
    if options.sheet:
        raise no_sheets(file)
    if options.ranks:
        raise Refusal(f"{file} is from Improved Initiative, whose skills are totals. Leave out the word ranks.")
    if creatures:
        return {target: creatures}
    return backup if options.whole else {target: _one_side(options, backup)}


def _one_side(options: ImportOptions, backup: dict[ImportTarget, Listing]) -> Listing:
    wanted: ImportTarget = "party" if options.target == "party" else "bestiary"
    other: ImportTarget = "bestiary" if wanted == "party" else "party"
    advice = f"For its {'characters' if other == 'party' else 'creatures'}, import it with the word {other} instead."
    if wanted not in backup:
        raise Refusal(f"{options.file} has no {'characters' if wanted == 'party' else 'creatures'}. {advice}")
    listing = backup[wanted]
    listing.notes += [advice] if other in backup else []
    if options.target == "npcs" and listing.encounters:
        listing.notes.append("For its encounters, import it with the word bestiary instead.")
    return listing


def _sheet(options: ImportOptions, content: bytes, vocabulary: Vocabulary) -> Listing:
    from session_tui.exchange.formats import xlsx_file

    grids, titles = xlsx_file.read_grids(content, options.file, options.sheet)
    found = [title for title, cells in grids.items() if grid_listing.has_listing(cells, vocabulary)] or list(grids)[:1]
    title = choose_sheet(options.file, found, options.target) if found else ""
    listing = grid_listing.find_listing(grids.get(title, {}), options.file, vocabulary, can_slip=False)
    if listing is None:
        raise _no_header(options.file, vocabulary)
    if others := [each for each in titles if each != title]:
        listing.notes.insert(0, f"Read the sheet “{title}”, and not {listed(others)}.")
    return listing


def _no_header(file: str, vocabulary: Vocabulary) -> Refusal:
    return Refusal(
        f"{file} has no header that names a field. It needs a row such as {vocabulary.example} among its first "
        f"{grid.HEADER_WITHIN}, with commas, semicolons or tabs between the cells."
    )
