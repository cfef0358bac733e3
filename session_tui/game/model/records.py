"""What every saved thing is built on. Records are frozen, so an unchanged one is shared between states."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from session_tui.game.model.ids import ShelfId
from session_tui.rules.spans import MAX_SPAN

# Odds and progress divide and count by these, so a save is checked for them as it opens.
Length = Annotated[int, Meta(ge=1, le=MAX_SPAN)]


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Entity(Record, frozen=True, kw_only=True):
    id: str
    """Random, and never reused. Each kind of entity narrows it to its own type."""
    serial: int = 0
    """Its place in the order of creation."""


def shelf_id(data: bytes) -> ShelfId:
    """How the state refers to something that is too large to hold, such as a bestiary: by its content."""
    from hashlib import sha256

    return ShelfId(sha256(data).hexdigest()[:32])


def shelf_ids_in(encoded: bytes) -> set[ShelfId]:
    """What a state, a patch or a shelved item refers to, from its JSON.

    Any string that is shaped like a shelf id counts, wherever it is, so a new field needs no mention here.
    """
    return {ShelfId(key.decode()) for key in re.findall(rb'"([0-9a-f]{32})"', encoded)}
