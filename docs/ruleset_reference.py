"""Writes the ruleset reference from the classes of session_tui/rules/model, whose docstrings describe each key."""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import cast

from msgspec import NODEFAULT, inspect

from session_tui.rules import model
from session_tui.rules.model.base import Rule
from session_tui.rules.model.classes import ClassBook
from session_tui.rules.model.consequences import Consequence
from session_tui.rules.schema import field_docs
from session_tui.rules.validation.shape import alternatives, written_fields

INTRO = Path(__file__).parent / "parts" / "ruleset-intro.md"
SECTIONS = {
    "ruleset": "The top level",
    "sheets": "Sheets",
    "skills": "Skills and checks",
    "features": "Features",
    "modifiers": "Modifiers",
    "consequences": "Consequences",
    "classes": "Classes",
    "fights": "Fights",
    "health": "Harm and healing",
    "downtime": "Time and goods",
    "calendar": "The calendar",
}
COMMON_KEYS = {"name", "aliases", "about", "house"}
"""The introduction describes these once, for every part that says no more about them."""


def _is_kind_of_consequence(part: type[Rule]) -> bool:
    return Consequence in part.__bases__


def _title(part: type[Rule]) -> str:
    if _is_kind_of_consequence(part):
        return f"do: {part.__struct_config__.tag}"
    return " ".join(re.findall("[A-Z][a-z]+", re.sub("Rules?$", "", part.__name__))).capitalize()


def _link(part: type[Rule]) -> str:
    title = _title(part).lower()
    return f"[{title}](#{title.replace(' ', '-')})"


def _takes(kind: inspect.Type) -> str:
    """What a key's value is, unless it is a plain number or text."""
    first, *rest = alternatives(kind)
    if isinstance(first, inspect.StructType):
        return "[consequence](#consequence)" if rest else _link(cast(type[Rule], first.cls))
    if isinstance(first, inspect.DictType):
        return f"{_takes(first.value_type).replace('by key', 'rows')} by key".strip()
    if isinstance(first, inspect.VarTupleType):
        return f"{_takes(first.item_type).replace('list', 'nested')} list".strip()
    if isinstance(first, inspect.LiteralType):
        return " or ".join(f"`{value}`" for value in first.values if value)
    return "formula" if rest else "flag" if isinstance(first, inspect.BoolType) else ""


def _notes(field: inspect.Field) -> str:
    """What a key takes, and its default. A default of `true` says by itself that the key is a flag."""
    if field.default is True and _takes(field.type) == "flag":
        return "default `true`"
    usual = ", ".join(map(str, field.default)) if isinstance(field.default, tuple) else field.default
    default = f"default `{'true' if usual is True else usual}`" if usual and usual is not NODEFAULT else ""
    return ", ".join(filter(None, [_takes(field.type), "required" if field.required else default]))


def _line(key: str, notes: str, text: str) -> str:
    """A key that takes another part is itself the link to that part."""
    name = f"`{key}`"
    if link := re.match(r"\[[^]]+\](\(#[^)]+\)),? ?", notes):
        name, notes = f"[{name}]{link[1]}", notes[link.end() :]
    return f"- {name}" + (f" ({notes})" if notes else "") + (f": {' '.join(text.split())}" if text else "")


def _paragraphs(part: type[Rule], docs: dict[tuple[str, str], str]) -> Iterator[str]:
    yield f"### {_title(part)}"
    base = part.__mro__[1]
    inherits = base is not Rule and not _is_kind_of_consequence(part)
    yield " ".join((part.__doc__ or "").split()) + (f" It has the keys of a {_link(base)} too." if inherits else "")
    fields = written_fields(cast(inspect.StructType, inspect.type_info(part)))
    own = [
        (key, _notes(field), docs.get((part.__name__, field.name), ""))
        for key, field in fields.items()
        if field.name not in base.__struct_fields__
    ]
    if len(own) > 2 and len(shared := {notes for _, notes, _ in own}) == 1 and all(shared):
        yield f"Each key takes a {shared.pop()}."
        own = [(key, "", text) for key, _, text in own]
    common = [key for key, _, text in own if key in COMMON_KEYS and not text]
    lines = ["- " + ", ".join(f"`{key}`" for key in common)] if common else []
    if lines := lines + [_line(*each) for each in own if each[0] not in common]:
        yield "\n".join(lines)


def ruleset_reference() -> str:
    docs = field_docs()
    paragraphs = [INTRO.read_text(encoding="utf-8").strip()]
    for name, title in SECTIONS.items():
        module = import_module(f"{model.__name__}.{name}")
        paragraphs.append(f"## {title}")
        for part in vars(module).values():
            is_own = isinstance(part, type) and issubclass(part, Rule) and part.__module__ == module.__name__
            if is_own and part is not ClassBook:
                paragraphs.extend(_paragraphs(part, docs))
    return "\n\n".join(paragraphs)
