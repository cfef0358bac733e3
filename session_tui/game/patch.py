"""The difference between two states, which is all that undo needs."""

from typing import Any

import msgspec
from msgspec import Struct

from session_tui.game.state import COLLECTIONS, State

_FIELD_TYPES = {field.name: field.type for field in msgspec.structs.fields(State)}


class Patch(Struct, frozen=True):
    """Changed fields as plain data. A collection lists only its changed entities, with None for an absent one."""

    before: dict[str, Any]
    after: dict[str, Any]


def difference(old: State, new: State) -> Patch | None:
    before: dict[str, Any] = {}
    after: dict[str, Any] = {}
    for name in _FIELD_TYPES:
        was, now = getattr(old, name), getattr(new, name)
        if was == now:
            continue
        if name in COLLECTIONS:
            changed = [key for key in was | now if was.get(key) is not now.get(key)]
            was, now = {key: was.get(key) for key in changed}, {key: now.get(key) for key in changed}
        before[name], after[name] = was, now
    return Patch(msgspec.to_builtins(before), msgspec.to_builtins(after)) if before else None


def apply(draft: State, side: dict[str, Any]) -> None:
    """Bring the draft to one side of a patch."""
    for name, value in side.items():
        if name in COLLECTIONS:
            kept = {key: entity for key, entity in getattr(draft, name).items() if key not in value}
            present = {key: entity for key, entity in value.items() if entity is not None}
            merged = kept | msgspec.convert(present, _FIELD_TYPES[name])
            setattr(draft, name, dict(sorted(merged.items(), key=lambda item: item[1].serial)))
        else:
            setattr(draft, name, msgspec.convert(value, _FIELD_TYPES[name]))
