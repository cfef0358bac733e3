"""What every part of a ruleset is built from."""

from typing import Annotated

from msgspec import Meta, Struct

Formula = bool | int | str
"""A number, or arithmetic on names. A rule whose formula names an input that was not given is passed over."""
Template = str
"""Text in which each {formula} is worked out."""
TimeTemplate = str
"""A template that gives a time, such as 1d, (1d4)m or {pages}m."""
CheckName = str
"""A skill's key, then optionally the key of a use or an ability: `resist wis`."""
PositiveCount = Annotated[int, Meta(ge=0, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Points = Annotated[int, Meta(ge=-1000, le=1000)]
Size = Annotated[int, Meta(ge=1)]


class Rule(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    """A YAML mapping, whose keys are the fields with hyphens for underscores."""
