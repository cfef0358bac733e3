"""JSON text as plain data, within limits."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from session_tui.errors import Refusal
from session_tui.exchange.formats.listing import MAX_CELLS, too_many
from session_tui.rules.yamlfile import MAX_DEPTH
from session_tui.text import brief, clean

ADVICE = "Flat lists, Open5e's and Improved Initiative's can be imported. Otherwise use a table in CSV, or stat blocks."


def load(text: str, file: str) -> Any:
    # Each value but the first follows one of these, so this is known before any memory is spent.
    if sum(map(text.count, ",[{")) > MAX_CELLS:
        raise too_many(file, MAX_CELLS, "commas and brackets")

    def unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = {clean(key): value for key, value in pairs}
        if len(fields) < len(pairs):
            [(key, _)] = Counter(clean(key) for key, _ in pairs).most_common(1)
            raise Refusal(f"{file}: “{brief(key)}” is given twice in one place. Keep one.")
        return fields

    too_deep = Refusal(f"{file} is nested more than {MAX_DEPTH} deep. {ADVICE}")
    try:
        data = json.loads(text, object_pairs_hook=unrepeated, strict=False)
    except json.JSONDecodeError as error:
        raise Refusal(f"{file}:{error.lineno}: This is not JSON: {_cause(error)} (character {error.colno}).") from None
    except ValueError:
        raise Refusal(f"{file} has a number with far too many digits.") from None
    except RecursionError:
        raise too_deep from None
    if any(depth > MAX_DEPTH for depth, _ in enumerate(_levels(data))):
        raise too_deep
    return data


def _cause(error: json.JSONDecodeError) -> str:
    """Python's own words do not name the two commonest slips."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if before.endswith(",") and after.startswith(("}", "]")):
        return "a trailing comma comes before this bracket. Delete the comma"
    return "it cannot have comments. Delete this one" if after.startswith(("//", "/*", "#")) else error.msg


def _levels(data: Any) -> Iterator[list[Any]]:
    """The objects and lists at each depth."""
    level = [data]
    while level := [each for each in level if isinstance(each, dict | list)]:
        yield level
        level = [item for each in level for item in (each.values() if isinstance(each, dict) else each)]


def objects_in(data: Any) -> Iterator[dict[str, Any]]:
    return (each for level in _levels(data) for each in level if isinstance(each, dict))
