"""Checking that a ruleset's keys and values have the types that the model gives them.

msgspec stops at the first fault and leaves mapping keys out of its paths, so this walks the model's types itself.
"""

import re
from typing import Any

from msgspec import inspect

from session_tui.rules.model import Ruleset
from session_tui.rules.validation.report import NoUseGoingOn, Report, advice, cited
from session_tui.rules.yamlfile import Document, Place
from session_tui.text import listed

MAX_ENTRIES = 500
MAX_NUMBER = 10**9
MAX_TEXT = 1000
MAX_KEY = 40

ROOT = inspect.type_info(Ruleset)

_REJECTED = object()
_ANSWERS = {"yes": True, "on": True, "no": False, "off": False}
_WORD = re.compile(r"[^\W\d_][^\W_]*(-[^\W_]+)*")
_KEY_FORMS: dict[Place, tuple[re.Pattern[str], str]] = {
    ("tables",): (re.compile("[a-z][a-z0-9_]*"), "Use small letters and underscores, as a formula will."),
    ("time", "units"): (re.compile("[a-z]+"), "Use only small letters."),
    ("calendar", "months"): (re.compile(".+"), "Give the month's name."),
    ("calendar", "festivals"): (re.compile(".+"), "Give the festival's name."),
    ("calendar", "moons"): (re.compile(".+"), "Give the moon's name."),
    ("experience", "challenges"): (re.compile("[0-9]{1,3}(/[1-9][0-9]?)?"), "Give a challenge, such as 3 or 1/4."),
}
_WANTED: dict[type, str] = {
    inspect.BoolType: "true or false",
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.StrType: "text",
    inspect.VarTupleType: "a list such as [a, b]",
    inspect.DictType: "a mapping such as {key: value}",
    inspect.StructType: "a mapping such as {key: value}",
}


def alternatives(kind: inspect.Type) -> list[Any]:
    kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    return [each for each in kinds if not isinstance(each, inspect.NoneType)]


def written_fields(kind: inspect.StructType) -> dict[str, inspect.Field]:
    """The fields that a file may give, by their keys. The loader sets `key` and `left_out`."""
    return {field.encode_name: field for field in kind.fields if field.name not in ("key", "left_out")}


def is_word(key: str) -> bool:
    return key == key.lower() and len(key) <= MAX_KEY and bool(_WORD.fullmatch(key))


def word_advice(key: str) -> str:
    word = re.sub(r"[\W_]+", "-", key.lower()).strip("-")
    return f"Write it as {word}." if is_word(word) else f"Use up to {MAX_KEY} small letters, digits and hyphens."


def _subject(place: Place) -> str:
    return cited(place[-1]) if isinstance(place[-1], str) else f"An item of {_subject(place[:-1])}"


class _Walk:
    """Gives back the data without its faulty parts. Required keys are asked only of all the files together."""

    def __init__(self, report: Report, document: Document | None) -> None:
        self.report = report
        self.document = document

    def reject(self, place: Place, problem: str) -> object:
        self.report.reject(place, problem, self.document)
        return _REJECTED

    def entry(self, value: Any, kind: inspect.Type, place: Place) -> Any:
        if self.document and place in self.document.blanks:
            return self.reject(
                place, f"{_subject(place)} has no value. Give one, {{}} for defaults or null to remove it."
            )
        return None if value is None else self.value(value, kind, place)

    def value(self, value: Any, kind: inspect.Type, place: Place) -> Any:
        kinds = alternatives(kind)
        first = kinds[0]
        if isinstance(value, dict | list) and len(value) > MAX_ENTRIES:
            return self.reject(place, f"There are more than {MAX_ENTRIES} entries here. Remove some.")
        if isinstance(value, dict) and isinstance(first, inspect.StructType):
            return self.consequence(value, kinds, place) if first.tag_field else self.struct(value, first, place)
        if isinstance(value, dict) and isinstance(first, inspect.DictType):
            return self.mapping(value, first, place)
        if isinstance(value, list) and isinstance(first, inspect.VarTupleType):
            items = [self.value(item, first.item_type, (*place, index)) for index, item in enumerate(value)]
            # Dropping one item would shift the places of the rest.
            return _REJECTED if any(item is _REJECTED for item in items) else items
        if isinstance(first, inspect.LiteralType):
            return self.literal(value, first, place)
        return self.scalar(value, {type(each): each for each in kinds}, place)

    def literal(self, value: Any, kind: inspect.LiteralType, place: Place) -> Any:
        if isinstance(value, str) and value in kind.values:
            return value
        options = listed((str(option) for option in kind.values if option), "or")
        return self.reject(place, f"{_subject(place)} cannot be {cited(value)}. Use {options}.")

    def scalar(self, value: Any, kinds: dict[type, Any], place: Place) -> Any:
        if inspect.BoolType in kinds and isinstance(value, str):
            value = _ANSWERS.get(value.lower(), value)
        if kinds.keys() == {inspect.IntType} and isinstance(value, str) and re.fullmatch("[-+]?[0-9]{1,18}", value):
            value = int(value)
        if type(value) is bool and inspect.BoolType in kinds:
            return value
        if type(value) is int and inspect.IntType in kinds:
            return self.number(value, kinds[inspect.IntType], place)
        if type(value) in (int, float) and inspect.FloatType in kinds:
            return value
        if type(value) in (str, int, float) and inspect.StrType in kinds:
            if len(str(value)) > MAX_TEXT:
                return self.reject(place, f"{_subject(place)} has more than {MAX_TEXT:,} characters. Shorten it.")
            return str(value)
        wanted = "a number or a formula" if len(kinds) > 1 else _WANTED[next(iter(kinds))]
        given = {dict: "a mapping", list: "a list", type(None): "nothing"}.get(type(value)) or cited(value)
        hint = " Put text that starts with { or [ in quotes." if inspect.StrType in kinds and value else ""
        return self.reject(place, f"{_subject(place)} cannot be {given}. Give {wanted}.{hint}")

    def number(self, value: int, kind: inspect.IntType, place: Place) -> Any:
        lowest = -MAX_NUMBER if kind.ge is None else kind.ge
        highest = MAX_NUMBER if kind.le is None else kind.le
        if lowest <= value <= highest:
            return value
        return self.reject(place, f"{_subject(place)} cannot be {value:,}. Give from {lowest:,} to {highest:,}.")

    def key(self, key: str, kind: inspect.DictType, place: Place) -> Any:
        if isinstance(kind.key_type, inspect.IntType):
            if re.fullmatch("0|-?[1-9][0-9]{0,8}", key):
                return key
            return self.reject((*place, key), f"{cited(key)} cannot begin a row. Give a whole number, such as 3.")
        form, how = _KEY_FORMS.get(place, (None, ""))
        if form.fullmatch(key) if form else is_word(key):
            return key
        return self.reject((*place, key), f"{cited(key)} cannot be a key. {how or word_advice(key)}")

    def mapping(self, data: dict[str, Any], kind: inspect.DictType, place: Place) -> dict[str, Any]:
        keys = [key for key in data if self.key(key, kind, place) is not _REJECTED]
        entries = {key: self.entry(data[key], kind.value_type, (*place, key)) for key in keys}
        return {key: value for key, value in entries.items() if value is not _REJECTED}

    def struct(self, data: dict[str, Any], kind: inspect.StructType, place: Place) -> Any:
        fields = written_fields(kind)
        entries = {}
        for key, value in data.items():
            if key not in fields:
                how = advice(key, fields, "Check its indentation, and see the guide to rulesets for the keys.")
                if value is None and " " in key:
                    how = "Put text that holds a comma in quotes."
                self.reject((*place, key), f"{cited(key)} is not a key here. {how}")
            elif (entry := self.entry(value, fields[key].type, (*place, key))) is not _REJECTED:
                entries[key] = entry
        missing = [key for key, field in fields.items() if field.required and entries.get(key) is None]
        if missing and self.document is None:
            subject = _subject(place) if place else "A ruleset that extends no other"
            return self.reject(place, f"{subject} lacks {listed(missing)}. Add {'them' if missing[1:] else 'it'}.")
        return entries

    def consequence(self, data: dict[str, Any], kinds: list[inspect.StructType], place: Place) -> Any:
        field = kinds[0].tag_field or ""
        by_tag = {str(kind.tag): kind for kind in kinds}
        tag = data.get(field)
        if not isinstance(tag, str) or tag not in by_tag:
            problem = f"There is no verb {cited(tag)}." if isinstance(tag, str) else f"This needs a verb as “{field}”."
            known = f"The verbs are {', '.join(by_tag)}."
            return self.reject(place, f"{problem} {advice(str(tag), by_tag, '')} {known}".replace("  ", " "))
        rest = self.struct({key: value for key, value in data.items() if key != field}, by_tag[tag], place)
        return rest if rest is _REJECTED else {field: tag, **rest}


def well_typed(document: Document, report: Report) -> dict[str, Any]:
    """One file's data, without the keys and values that are reported."""
    for fault in document.faults:
        report.keep(fault)
    data = _Walk(report, document).value(document.data, ROOT, ())
    return {} if data is _REJECTED else data


def complete(merged: dict[str, Any], report: Report) -> dict[str, Any]:
    """The data of all the files, without the parts that lack a required key."""
    data: dict[str, Any] = _Walk(report, None).value(merged, ROOT, ())
    if data is _REJECTED:
        raise NoUseGoingOn
    return data
