"""How well words fit a parameter, as a cost. The reading of a whole line that costs least is the one that is meant."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from msgspec import Struct

from session_tui.errors import Refusal

T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")

WHOLE = 0
"""A known name or keyword, spelt out."""
SHAPE = 1
"""Each word that is known by its shape, such as a number. So a name that ends in one, as Wolf 2 does, comes first."""
SLIGHT = 10
"""Something was inferred or passed over, such as a skill's use or a filler."""
START = 100
"""The start of a name."""
LATER = 200
"""The start of a later word in a name."""
OWN = 1000
"""Each word that is the user's own, such as a new name. Anything that the program knows comes first."""
BARE_KEY = 2500
"""A key without its equals sign. It comes after two words of a name, as in Book on medicine."""

NOTHING: Mapping[str, object] = MappingProxyType({})


class Match(Struct, Generic[T_co], frozen=True):
    """One way to read some words as a value."""

    value: T_co
    end: int
    """The index of the word after them."""
    cost: int = WHOLE
    doubt: Refusal | None = None
    """Why the line is refused if this is part of its best reading, as when the words fit two names equally."""
    general: Mapping[str, object] = NOTHING
    """The words of any line, such as force, that stood among them."""

    def giving(self, value: U, cost: int = 0) -> "Match[U]":
        """The same words as another value, at this much more cost."""
        return Match(value, self.end, self.cost + cost, self.doubt, self.general)

    def followed_by(self, later: "Match[Any]", value: U) -> "Match[U]":
        """These words and the later ones together, as one value."""
        general = {**self.general, **later.general}
        return Match(value, later.end, self.cost + later.cost, self.doubt or later.doubt, general)
