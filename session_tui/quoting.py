"""Writing a command line from values, so that no name can be taken for a keyword or break out of its quotes."""

from collections.abc import Sequence
from typing import NamedTuple


class Syntax(NamedTuple):
    """Words that are already in the command language, such as a keyword, which go in as they are."""

    text: str


Value = str | int | Syntax | Sequence[str]
"""A `str` is a name or a title, and a list of them is a group."""


def quoted(value: Value) -> str:
    if isinstance(value, Syntax):
        return value.text
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    return str(value) if isinstance(value, int) else ",".join(map(quoted, value))


def field(key: str, value: Value) -> Syntax:
    return Syntax(f"{key}={quoted(value)}")


def by_id(key: str) -> Syntax:
    """For a request, or whatever else has no name that is sure to be its own."""
    return Syntax(f"@{key}")


def command(verb: str, *values: Value) -> str:
    """`command("hp", "Old Snag", Syntax("-"))` is `hp "Old Snag" -`."""
    return " ".join(filter(None, [verb, *map(quoted, values)]))
