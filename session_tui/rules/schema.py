"""The JSON Schema that lets an editor complete and explain a ruleset. Run this module to write it anew."""

import ast
import json
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec import inspect

from session_tui.rules import model
from session_tui.rules.library import FOLDER
from session_tui.rules.validation.shape import ROOT, alternatives, written_fields

PATH = FOLDER / "ruleset.schema.json"

Schema = dict[str, Any]

_SCALARS: dict[type, list[str]] = {
    inspect.BoolType: ["boolean"],
    inspect.IntType: ["integer"],
    inspect.FloatType: ["number"],
    inspect.StrType: ["string", "number"],
}


def field_docs() -> dict[tuple[str, str], str]:
    """What each key of a ruleset means, by class and field. Python keeps no such docstring, so the source is read."""
    docs = {}
    modules = (ast.parse(path.read_text(encoding="utf-8")) for path in Path(model.__file__).parent.glob("*.py"))
    for owner in (node for module in modules for node in module.body):
        if isinstance(owner, ast.ClassDef):
            for field, text in pairwise(owner.body):
                if isinstance(field, ast.AnnAssign) and isinstance(text, ast.Expr):
                    docs[owner.name, ast.unparse(field.target)] = ast.literal_eval(text.value)
    return docs


class _Writer:
    """Nothing is required and any key may be null, because a file that extends another says only what changes."""

    def __init__(self) -> None:
        self.docs = field_docs()
        self.definitions: dict[str, Schema] = {}

    def of(self, kind: inspect.Type) -> Schema:
        first, *rest = kinds = alternatives(kind)
        if isinstance(first, inspect.StructType):
            return {"anyOf": [self.struct(each) for each in kinds]} if rest else self.struct(first)
        if isinstance(first, inspect.DictType):
            return {"type": ["object", "null"], "additionalProperties": self.of(first.value_type)}
        if isinstance(first, inspect.VarTupleType):
            return {"type": ["array", "null"], "items": self.of(first.item_type)}
        if isinstance(first, inspect.LiteralType):
            return {"enum": [*first.values, None]}
        bounds = {"minimum": first.ge, "maximum": first.le} if isinstance(first, inspect.IntType) else {}
        types = [name for each in kinds for name in _SCALARS[type(each)]]
        return {"type": [*types, "null"], **{key: bound for key, bound in bounds.items() if bound is not None}}

    def field(self, owner: type, field: inspect.Field) -> Schema:
        docs = (self.docs.get((base.__name__, field.name)) for base in owner.__mro__)
        text = next(filter(None, docs), None)
        return self.of(field.type) | ({"description": text} if text else {})

    def struct(self, kind: inspect.StructType) -> Schema:
        name = kind.cls.__name__
        if name not in self.definitions:
            tag = {kind.tag_field: {"const": kind.tag}} if kind.tag_field else {}
            fields = {key: self.field(kind.cls, field) for key, field in written_fields(kind).items()}
            self.definitions[name] = {
                **({"description": kind.cls.__doc__} if kind.cls.__doc__ else {}),
                "type": ["object", "null"],
                **({"required": list(tag)} if tag else {}),
                "properties": tag | fields,
                "additionalProperties": False,
            }
        return {"$ref": f"#/$defs/{name}"}


def schema_text() -> str:
    writer = _Writer()
    root = writer.of(ROOT)
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A session-tui ruleset", **root}
    return json.dumps(schema | {"$defs": writer.definitions}, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    PATH.write_text(schema_text(), encoding="utf-8")
