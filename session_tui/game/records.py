"""What every saved thing is built on. Records are frozen, so an unchanged one is shared between states."""

from typing import Annotated

from msgspec import Meta, Struct

from session_tui.rules.spans import MAX_SPAN

# Odds and progress divide and count by these, so a save is checked for them as it opens.
Length = Annotated[int, Meta(ge=1, le=MAX_SPAN)]


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Entity(Record, frozen=True, kw_only=True):
    id: str
    """Random, and never reused."""
    serial: int = 0
    """Its place in the order of creation."""


def shelf_id(data: bytes) -> str:
    """How the state refers to something that is too large to hold, such as a bestiary: by its content."""
    from hashlib import sha256

    return sha256(data).hexdigest()[:32]
