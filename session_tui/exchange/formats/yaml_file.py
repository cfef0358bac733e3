"""YAML as a listing: characters in a list or under their names, perhaps below a title such as party:."""

from collections.abc import Iterator
from typing import Any

from session_tui import names
from session_tui.errors import Refusal
from session_tui.exchange.formats.listing import (
    MAX_CELLS,
    MAX_COLUMNS,
    TITLES,
    Listing,
    RawRecord,
    Target,
    brief,
    choose_sheet,
    is_title,
    too_many,
)
from session_tui.exchange.importing.headers import Vocabulary
from session_tui.rules.yamlfile import Document, Place, read_yaml
from session_tui.text import listed

MAX_VALUES = MAX_CELLS // 4
_GROUPS = ("abilities", "abilityscores", "attributes", "stats", "skills", "ranks", "purse", "coins", "money")
"""Keys that only gather others."""


def read_listing(text: str, file: str, vocabulary: Vocabulary, target: Target, wanted: str) -> Listing:
    document = read_yaml(text, file, MAX_VALUES)
    if document.faults:
        raise Refusal(str(document.faults[0]))
    data, listing = document.data, Listing(["name"], [""], [])
    place: Place = ()
    if isinstance(data, dict) and (titles := _titles(data, vocabulary)):
        title = names.pick_name(wanted, titles, "list") if wanted else choose_sheet(file, titles, target)
        if others := [brief(key) for key in data if key != title]:
            listing.notes.append(f"Read “{title}”, and not {listed(others)}.")
        data, place = data[title], (title,)
    columns = {"name": 0}
    for where, name, fields in _characters(document, data, place, vocabulary):
        cells, fault = {0: name} if name else {}, ""
        for header, value in _flat(fields):
            if not isinstance(value, str) and vocabulary.key(header) == "name":
                fault = f"Put the {header} in quotes, or it counts as {_text(value)}."
            column = columns.setdefault(header, len(columns))
            if cells.setdefault(column, _text(value)) != _text(value):
                fault = f"“{brief(header)}” is given twice. Keep one."
        if len(columns) > MAX_COLUMNS:
            raise too_many(file, MAX_COLUMNS, "different keys")
        listing.records.append(RawRecord(f"line {document.line(where)}", {i: c for i, c in cells.items() if c}, fault))
    listing.headers, listing.places = list(columns), [""] * len(columns)
    return listing


def _titles(data: dict[str, Any], vocabulary: Vocabulary) -> list[str]:
    """The keys under which there is a whole list."""

    def holds_characters(key: str, value: Any) -> bool:
        if any(is_title(key, target) for target in TITLES):
            return isinstance(value, list) or (isinstance(value, dict) and not _is_character(value, vocabulary))
        return isinstance(value, list) and any(_is_character(item, vocabulary) for item in value)

    titles = [key for key, value in data.items() if holds_characters(key, value)]
    is_one_sheet = _is_character(data, vocabulary) and not any(is_title(k, t) for k in titles for t in TITLES)
    return [] if is_one_sheet else titles


def _is_character(value: Any, vocabulary: Vocabulary) -> bool:
    fields = value.items() if isinstance(value, dict) else ()
    return any(vocabulary.meaning(key) for key, each in fields if not isinstance(each, dict | list | None))


def _characters(
    document: Document, data: Any, place: Place, vocabulary: Vocabulary
) -> Iterator[tuple[Place, str, dict[str, Any]]]:
    """Each one's place, the name that it stands under, and its fields."""
    if _is_character(data, vocabulary):
        yield place, "", data
        return
    if not isinstance(data, dict | list):
        raise Refusal(f"{document.file} holds no characters. Begin each with a line such as “- name: Mira”.")
    for key, item in data.items() if isinstance(data, dict) else enumerate(data):
        name = key if isinstance(key, str) else ""
        if not name and isinstance(item, dict) and len(item) == 1 and not _is_character(item, vocabulary):
            [(name, item)] = item.items()
        if isinstance(item, dict):
            has_name = any(names.fold(each) == "name" for each in item)
            yield (*place, key), "" if has_name else name, item
        elif name and item is None:
            yield (*place, key), name, {}
        elif item is not None:
            if name or isinstance(item, list):
                problem = "This is not a character. Give each one its fields, such as “level: 2”, below its name."
                raise Refusal(f"{document.file}:{document.line((*place, key))}: {problem}")
            yield (*place, key), "", {"name": item}


def _flat(fields: dict[str, Any], outer: str = "") -> Iterator[tuple[str, Any]]:
    """craft: {bowyer: 2} comes out under the header that a spreadsheet would have, “craft (bowyer)”."""
    for key, value in fields.items():
        header = f"{outer} ({key})" if outer else key
        if isinstance(value, dict):
            yield from _flat(value, outer if names.fold(key) in _GROUPS else header)
        elif value is not None:
            yield header, value


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, dict):
        return ", ".join(f"{key} {_text(each)}" for key, each in value.items())
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
