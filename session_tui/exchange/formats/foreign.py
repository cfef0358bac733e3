"""Telling the kinds of file that are not read, so that each is refused by name with what to do instead."""

import re
from typing import Any

from session_tui.errors import Refusal
from session_tui.exchange.formats.json_file import ADVICE, objects_in

_AS_TEXT = "Copy its stat blocks into the Library or a text file, or save its table as CSV."
_AS_TABLE = "Save it as xlsx or CSV."
_UNPACK = "Unpack it, and import what is in it."
_XML = rb"(?:\xef\xbb\xbf)?\s*+"
_KINDS = (
    (rb"\s*%PDF-", "a PDF", _AS_TEXT),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", "a picture", "Type its numbers in, or find it as text."),
    (rb"\{\\rtf", "a Rich Text document", "Save it as plain text."),
    (rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis\.opendocument\.spreadsheet", "an .ods spreadsheet", _AS_TABLE),
    (rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis\.opendocument\.text", "an .odt document", _AS_TEXT),
    (rb"PK\x03\x04.{26}mimetypeapplication/epub", "an e-book", _AS_TEXT),
    (rb"PK\x03\x04(?!.*xl/workbook).*word/document\.xml", "a Word document", _AS_TEXT),
    (rb"PK\x03\x04(?!.*xl/workbook).*Index/Document\.iwa", "a file of Numbers or Pages", "Export it as CSV or text."),
    (
        rb"PK\x03\x04(?!.*(?:xl/|\[Content_Types\])).*PK\x05\x06",
        "a zip archive",
        _UNPACK,
    ),
    (rb"\x1f\x8b\x08|Rar!\x1a|7z\xbc\xaf", "an archive", _UNPACK),
    (rb"\xd0\xcf\x11\xe0.*W\0o\0r\0d\0D\0o\0c", "an old Word document", _AS_TEXT),
    (rb"SQLite format 3\0", "a database", "Export its table as CSV."),
    (_XML + rb"(?:<\?xml[^>]*>\s*)?<(?:compendium|pc)\b", "XML from Fight Club or Game Master 5", _AS_TEXT),
    (_XML + rb"<\?xml[^>]*>\s*<root\b[^>]*release=", "XML from Fantasy Grounds", _AS_TEXT),
    (_XML + rb"<\?xml(?!.{0,1000}<html)", "XML", _AS_TEXT),
)
"""How each kind of file begins, its name, and what to do."""

_PROGRAMS = {
    "Foundry VTT": ({"system", "items"}, {"prototypeToken"}, {"data", "items", "token"}, {"system", "type", "img"}),
    "D&D Beyond": ({"baseHitPoints", "stats"}, {"averageHitPoints", "stats"}),
    "Pathbuilder": ({"success", "build"},),
    "Roll20": ({"attribs"},),
    "5etools": (
        {"source", "page", "ac", "hp", "action"},
        {"_meta", "monster"},
        {"name", "source", "_copy"},
        {"name", "source", "classFeatures"},
    ),
    "Tetra-cube's statblock generator": ({"strPoints", "sthrows"},),
    "CritterDB": ({"flavor", "stats"},),
}
"""Keys that, together, only that program writes."""
_TAG = re.compile(r"\{@[a-z]")
_CALENDARS = ({"static_data", "dynamic_data"}, {"static", "current", "events"})


def refuse_other_kinds(content: bytes, file: str) -> None:
    for opening, kind, advice in _KINDS:
        if re.match(opening, content, re.DOTALL):
            raise Refusal(f"{file} is {kind}, which is not read. {advice}")


def refuse_other_programs(data: Any, file: str) -> None:
    """For the data of a YAML or JSON file."""
    for fields in objects_in(data):
        if any(fields.keys() >= mark for mark in _CALENDARS):
            raise Refusal(
                f"{file} is a calendar from Fantasy Calendar or Calendarium.", ["calendar"], advice="Add calendar."
            )
        if _is_from_5etools(fields):
            raise _not_read(file, "5etools")
        for program, marks in _PROGRAMS.items():
            if any(fields.keys() >= mark for mark in marks) and any(objects_in(list(fields.values()))):
                raise _not_read(file, program)


def _is_from_5etools(fields: dict[str, Any]) -> bool:
    """Its entries may lack any key but the name and the book, and are then told by their lists or their {@tags}."""
    is_nested = isinstance(fields.get("entries") or fields.get("ac"), list)
    return (is_nested and fields.keys() >= {"name", "source"}) or bool(_TAG.search(str(fields.get("entries", ""))))


def _not_read(file: str, program: str) -> Refusal:
    return Refusal(f"{file} looks like a file of {program}, whose nested data is not read. {ADVICE}")
