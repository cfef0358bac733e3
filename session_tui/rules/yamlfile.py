"""Reading YAML from strangers: plain data only, within limits, and with the line of everything in it.

PyYAML only parses here. Its own constructor keeps the last of two equal keys silently, reads the keys `on` and `no`
as booleans and 1:30 as 90, and puts no limit on aliases.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from session_tui.errors import Refusal
from session_tui.text import clean, plain_signs

Place = tuple[str | int, ...]
"""The keys and list positions that lead to a value."""

MAX_DEPTH = 20
MAX_VALUES = 50_000
MAX_CHARACTERS = 5_000_000
MERGE = "<<"

_PARSER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]{1,18})?")
_TOO_DEEP = f"This is nested more than {MAX_DEPTH} deep. Flatten it."


class Fault(NamedTuple):
    file: str
    line: int
    problem: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.problem}"


class Document(NamedTuple):
    file: str
    data: Any
    """Dicts with text keys, lists, clean text, numbers, booleans and None. An alias shares its anchor's object."""
    lines: dict[Place, int]
    faults: list[Fault]
    """Repeated keys, of which the first is kept."""
    blanks: set[Place]
    """Keys with nothing after them, whose value is None."""

    def line(self, place: Place) -> int:
        """The line of the value, or of the nearest thing around it."""
        while place and place not in self.lines:
            place = place[:-1]
        return self.lines.get(place, 1)


class _Anchor(NamedTuple):
    value: Any
    values: int
    characters: int
    height: int


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _scalar(event: Any) -> Any:
    text = event.value
    if event.style or event.tag:
        return clean(text).strip()
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if number := _NUMBER.fullmatch(text if text.isascii() else plain_signs(text)):
        return float(number[0]) if number[1] else int(number[0])
    return clean(text).strip()


class _Reader:
    def __init__(self, file: str, events: Iterator[Any], most_values: int, ignores_tags: bool) -> None:
        self.ignores_tags = ignores_tags
        self.file = file
        self.events = events
        self.most_values = most_values
        self.lines: dict[Place, int] = {}
        self.faults: list[Fault] = []
        self.blanks: set[Place] = set()
        self.anchors: dict[str, _Anchor] = {}
        self.values = self.characters = self.deepest = 0

    def refusal(self, event: Any, problem: str) -> Refusal:
        return Refusal(str(Fault(self.file, _line(event), problem)))

    def document(self) -> Document:
        data = None
        for event in self.events:
            if not isinstance(event, yaml.DocumentStartEvent):
                continue
            value = self.value(next(self.events), ())
            if data is not None and value is not None:
                raise self.refusal(event, "A second document begins here. Remove this --- line.")
            data = data if value is None else value
        return Document(self.file, data, self.lines, self.faults, self.blanks)

    def count(self, event: Any, values: int, characters: int, depth: int) -> None:
        self.values += values
        self.characters += characters
        self.deepest = max(self.deepest, depth)
        if depth > MAX_DEPTH:
            raise self.refusal(event, _TOO_DEEP)
        if self.values > self.most_values or self.characters > MAX_CHARACTERS:
            limit = f"{self.most_values:,} values or {MAX_CHARACTERS:,} characters"
            raise self.refusal(event, f"The file holds more than {limit}, counting each alias in full. Shorten it.")

    def value(self, event: Any, place: Place) -> Any:
        if isinstance(event, yaml.AliasEvent):
            anchor = self.anchors.get(event.anchor or "")
            if anchor is None:
                raise self.refusal(event, "This alias names no anchor above it. Put text that starts with * in quotes.")
            self.count(event, anchor.values, anchor.characters, len(place) + anchor.height)
            return anchor.value
        if event.tag not in (None, "tag:yaml.org,2002:str") and not self.ignores_tags:
            raise self.refusal(event, "Tags are not allowed. Put text that starts with ! in quotes.")
        if event.anchor is None:
            return self.content(event, place)
        values, characters, deepest, self.deepest = self.values, self.characters, self.deepest, 0
        value = self.content(event, place)
        height = self.deepest - len(place)
        self.anchors[event.anchor] = _Anchor(value, self.values - values, self.characters - characters, height)
        self.deepest = max(self.deepest, deepest)
        return value

    def content(self, event: Any, place: Place) -> Any:
        if isinstance(event, yaml.ScalarEvent):
            self.count(event, 1, len(event.value), len(place))
            if not event.value and not event.style:
                self.blanks.add(place)
            return _scalar(event)
        self.count(event, 1, 0, len(place))
        return self.mapping(place) if isinstance(event, yaml.MappingStartEvent) else self.sequence(place)

    def sequence(self, place: Place) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            inner = (*place, len(items))
            self.lines[inner] = _line(event)
            items.append(self.value(event, inner))
        return items

    def mapping(self, place: Place) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self.refusal(event, "A key must be plain text. Put text that starts with { or [ in quotes.")
            self.characters += len(event.value)
            key, line = clean(event.value).strip(), _line(event)
            if key in entries:
                problem = f"“{key}” is given twice, first on line {self.lines[*place, key]}. Keep one, or join them."
                self.faults.append(Fault(self.file, line, problem))
                self.value(next(self.events), (*place, line))
                continue
            self.lines[*place, key] = line
            entries[key] = self.value(next(self.events), (*place, key))
            if key == MERGE and not all(isinstance(base, dict) for base in _as_list(entries[key])):
                raise self.refusal(event, f"{MERGE} takes the alias of a mapping, or a list of them.")
        for base in _as_list(entries.pop(MERGE, [])):
            entries = base | entries
        return entries


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _advice(line: str) -> str:
    if "\t" in line:
        return "Indent with spaces, not tabs."
    return "Check the indentation and brackets, and put text that holds a colon or starts with { in quotes."


def read_yaml(text: str, file: str, most_values: int = MAX_VALUES, ignores_tags: bool = False) -> Document:
    """What cannot be read at all is refused as `file:line: problem`, without quoting the file.

    With `ignores_tags`, a value such as `!!int "12"` is its text, and is not refused.
    """
    if control := yaml.reader.Reader.NON_PRINTABLE.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Refusal(str(Fault(file, line, "This line holds a control character. Save the file as plain text.")))
    try:
        # Text pasted from a web page is often indented with no-break spaces.
        return _Reader(file, yaml.parse(text.replace("\xa0", " "), _PARSER), most_values, ignores_tags).document()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        lines = text.splitlines()
        began = error.context_mark.line if error.context_mark else line
        context = f" {error.context} from line {began + 1}" if began != line else ""
        problem = f"This is not YAML: {error.problem}{context}. {_advice(''.join(lines[line : line + 1]))}"
        raise Refusal(str(Fault(file, max(1, min(line + 1, len(lines))), clean(problem)))) from None
