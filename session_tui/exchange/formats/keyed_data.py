"""YAML or JSON as a listing: characters in a list or under their names, perhaps below a title such as party:."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from session_tui import names
from session_tui.errors import Refusal
from session_tui.exchange.formats import foreign, json_file
from session_tui.exchange.formats.headers import SAVES, Vocabulary
from session_tui.exchange.formats.listing import (
    MAX_CELLS,
    MAX_ROWS,
    TITLES,
    Listing,
    RawRecord,
    choose_sheet,
    is_title,
    no_sheets,
    too_many,
)
from session_tui.exchange.import_options import ImportTarget
from session_tui.exchange.statblocks import keyed
from session_tui.exchange.statblocks.figures import identity
from session_tui.exchange.statblocks.form import WrittenCreature, label_for
from session_tui.quoting import quoted
from session_tui.rules.yamlfile import Place, read_yaml
from session_tui.text import brief, clean, listed

MAX_VALUES = MAX_CELLS // 4
_COUNTS = ("count", "quantity", "qty")
_GROUPS = ("abilities", "abilityscores", "attributes", "stats", "skills", "ranks", "purse", "coins", "money")
"""Keys that only gather others."""


def from_yaml(text: str, file: str, vocabulary: Vocabulary, target: ImportTarget, wanted: str) -> Listing:
    document = read_yaml(text, file, MAX_VALUES)
    if document.faults:
        raise Refusal(str(document.faults[0]))
    return _listing(document.data, file, vocabulary, target, wanted, lambda _, place: f"line {document.line(place)}")


def from_json(data: Any, file: str, vocabulary: Vocabulary, target: ImportTarget, wanted: str) -> Listing:
    return _listing(data, file, vocabulary, target, wanted, lambda number, _: f"entry {number}")


def _listing(
    data: Any, file: str, vocabulary: Vocabulary, target: ImportTarget, wanted: str, where: Callable[[int, Place], str]
) -> Listing:
    foreign.refuse_other_programs(data, file)
    listing = Listing(file, [], [], [])
    data, title = _chosen_list(listing, data, vocabulary, target, wanted)
    strangers = []
    for number, (place, name, fields) in enumerate(_characters(file, data, vocabulary), 1):
        at, paragraphs = where(number, (*title, *place)), None
        if target in ("npcs", "bestiary") and keyed.is_a_creature(fields):
            form = keyed.form_of(fields)
            fields, paragraphs = _as_fields(form), form.paragraphs
        flat = list(_flat(fields, vocabulary)) if isinstance(fields, dict) else []
        if buried := _buried(flat, vocabulary):
            lost = f"in {at}, “{brief(buried, 60)}” would be lost"
            raise Refusal(f"{file} looks like another program's nested data: {lost}. {json_file.ADVICE}")
        _add(listing, at, name, fields, vocabulary)
        listing.records[-1].paragraphs = paragraphs
        strangers.append(_strange_key(flat, vocabulary, is_named=not name))
    if strangers and all(strangers):
        raise Refusal(
            f"{file} is not a list of {vocabulary.entry}s: it has keys such as “{brief(strangers[0])}”, and none that "
            f"names a field. Give each {vocabulary.entry} its own keys, such as {vocabulary.example}."
        )
    return listing


def _as_fields(form: WrittenCreature) -> dict[str, Any]:
    """A creature's form under the headers that a table would have."""
    top = {"name": form.name, "Abilities": form.abilities} | form.stats | identity(form)
    top |= {"Challenge": form.stats.get("Challenge", ""), "Based on": form.base}
    others = {key: keyed.words(each) if _is_a_reference(each) else each for key, each in form.others.items()}
    return {header: text for header, text in (top | form.sections).items() if text} | others


def _is_a_reference(value: Any) -> bool:
    """Such as Open5e's objects for a book or an environment, of which only the name matters."""
    return any(each.keys() & {"key", "index", "slug", "url"} for each in json_file.objects_in(value))


def _strange_key(flat: list[tuple[str, Any]], vocabulary: Vocabulary, is_named: bool) -> str:
    """An unknown key, in an entry with no field but its name. Such a file is about something else."""
    known = (vocabulary.key(header) or label_for(header) for header, _ in flat)
    if set(known) - {"", "name", "size", "kind"}:  # Files of every sort have these.
        return ""
    nested = (header for header, value in flat if "(" in header or any(json_file.objects_in(value)))
    figures = (header for header, value in flat if re.fullmatch(r"[-0-9., ]+", as_text(value)) and not is_named)
    others = [header for header, _ in flat if not (vocabulary.key(header) or label_for(header))]
    is_a_party = any("player" in header.lower() for header in others)
    return next(figures, "") or next(nested, "") or ("" if is_a_party else "".join(others[:1]))


def _chosen_list(
    listing: Listing, data: Any, vocabulary: Vocabulary, target: ImportTarget, wanted: str
) -> tuple[Any, Place]:
    titles = _titles(data, vocabulary) if isinstance(data, dict) else []
    if not titles:
        if wanted:
            raise no_sheets(listing.file)
        return data, ()
    title = names.pick_name(wanted, titles, "list") if wanted else choose_sheet(listing.file, titles, target)
    if others := [brief(key) for key in data if key != title]:
        listing.notes.append(f"Read “{title}”, and not {listed(others)}.")
    return data[title], (title,)


def _add(listing: Listing, place: str, name: str, fields: Any, vocabulary: Vocabulary) -> None:
    if not isinstance(fields, dict):
        article = "an" if vocabulary.entry[0] in "aeiou" else "a"
        advice = f"Give each one its fields, such as “{vocabulary.sole_field or 'level'}: 2”, below its name."
        raise Refusal(f"{listing.file}, {place}: This is not {article} {vocabulary.entry}. {advice}")
    if len(listing.records) >= MAX_ROWS:
        raise too_many(listing.file, MAX_ROWS, "rows")
    named = listing.keyed("name")
    cells, fault = {named: name} if name else {}, ""
    for header, value in _flat(fields, vocabulary):
        text = _items_text(value) if vocabulary.key(header) == "items" else as_text(value)
        if not isinstance(value, str) and vocabulary.key(header) == "name":
            fault = f"Put the {header} in quotes, or it counts as {brief(text)}."
        if cells.setdefault(listing.keyed(header), text) != text:
            fault = f"“{brief(header)}” is given twice. Keep one."
    listing.records.append(RawRecord(place, {column: text for column, text in cells.items() if text}, fault))


def _buried(flat: list[tuple[str, Any]], vocabulary: Vocabulary) -> str:
    """The header of a figure that is nested in a way that is not understood, such as hp (average), if there is one."""
    vital = {"hp", "ac", *vocabulary.rules.abilities.names}
    missing = vital - {vocabulary.key(header).removeprefix("max-") for header, _ in flat}
    for header, value in flat:
        outer, *inner = header.replace(")", "").split(" (")
        objects = list(json_file.objects_in(value))
        if vocabulary.key(header) == "items":
            continue
        if vocabulary.meaning(header) or names.fold(header) in _GROUPS:
            is_lost = any(len(each) > 1 for each in objects)
        else:
            keys = map(vocabulary.key, [*inner, *(key for each in objects for key in each)])
            is_lost = bool(inner and vocabulary.key(outer) in vital) or not missing.isdisjoint(keys)
        if is_lost:
            return header
    return ""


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


def _characters(file: str, data: Any, vocabulary: Vocabulary) -> Iterator[tuple[Place, str, Any]]:
    """Each one's place, the name that it stands under, and its fields."""
    if _is_character(data, vocabulary):
        yield (), "", data
        return
    if not isinstance(data, dict | list):
        raise Refusal(f"{file} holds no characters. Begin each with a line such as “- name: Mira”.")
    for key, item in data.items() if isinstance(data, dict) else enumerate(data):
        name = key if isinstance(key, str) else ""
        if not name and isinstance(item, dict) and len(item) == 1 and not _is_character(item, vocabulary):
            [(name, item)] = item.items()
        if isinstance(item, dict):
            has_name = any(names.fold(each) == "name" for each in item)
            yield (key,), "" if has_name else name, item
        elif name and vocabulary.sole_field and not isinstance(item, list):
            yield (key,), name, {vocabulary.sole_field: item}
        elif name and item is None:
            yield (key,), name, {}
        elif item is not None:
            yield (key,), "", item if name or isinstance(item, list) else {"name": item}


def _flat(fields: dict[str, Any], vocabulary: Vocabulary, outer: str = "") -> Iterator[tuple[str, Any]]:
    """craft: {bowyer: 2} comes out under the header that a spreadsheet would have, “craft (bowyer)”."""
    for key, value in fields.items():
        header = f"{outer} ({key})" if outer else key
        if vocabulary.key(header) in vocabulary.fight_keys and isinstance(value, dict | list):
            is_plain = isinstance(value, list) and all(isinstance(each, str) for each in value)
            yield (header, "; ".join(value)) if is_plain else (f"{header} text", value)
        elif isinstance(value, dict) and names.fold(key) not in SAVES and vocabulary.key(header) != "items":
            yield from _flat(value, vocabulary, outer if names.fold(key) in _GROUPS else header)
        elif value is not None:
            yield header, value


def _items_text(value: Any) -> str:
    """A list of names, counts under names, or objects with a name and perhaps a count."""
    if isinstance(value, list):
        return "; ".join(map(_items_text, value))
    if not isinstance(value, dict):
        return as_text(value.replace("\n", ";") if isinstance(value, str) else value)
    fields = {names.fold(key): as_text(each) for key, each in value.items()}
    if name := fields.get("name") or fields.get("item"):
        count = next((fields[key] for key in _COUNTS if fields.get(key)), "1")
        return f"{quoted(name)} x{count}"
    return "; ".join(_under_a_name(key, each) for key, each in value.items())


def _under_a_name(key: str, value: Any) -> str:
    """A count, a list under a heading such as Backpack, or a remark that stays with the item as its notes."""
    if isinstance(value, list):
        return _items_text(value)
    if value is False:
        return ""
    text = "" if value is True else as_text(value)
    if count := re.fullmatch("[x×]? ?([0-9]+)", text):
        return f"{quoted(key)} x{count[1]}"
    if isinstance(value, dict) and (fields := {names.fold(k): each for k, each in value.items()}).keys() & _COUNTS:
        return _items_text(fields | {"name": key})
    return f"{quoted(key)} [notes={quoted(text)}]" if text else quoted(key)


def as_text(value: Any) -> str:
    """Any value as the text of a cell."""
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    if isinstance(value, dict):
        return ", ".join(f"{key} {as_text(each)}" for key, each in value.items())
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else clean(str(value)).strip()
