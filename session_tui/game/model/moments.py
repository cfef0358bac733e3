"""What a blow sets going, and has to wait until the blow itself is over."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from session_tui.game.model.checks import Check
from session_tui.game.model.ids import NO_ONE, CharacterId

MomentName = Literal[
    "gained",
    "ends",
    "fight-start",
    "turn-start",
    "turn-end",
    "attacks",
    "defends",
    "hits",
    "is-hit",
    "acts",
    "casts",
    "rests",
    "harmed",
    "falls",
    "recovers",
    "empty",
]


class Moment(NamedTuple):
    """Something that happened to a character, to which the ruleset may attach consequences."""

    who: CharacterId
    name: MomentName
    values: Mapping[str, int] = {}
    """What its formulas can name."""
    condition: str = ""
    """The one that was gained, or has ended."""
    other: CharacterId = NO_ONE
    """Whom its consequences mean by `opponent`."""
    pool: str = ""
    """The one that is empty."""
    is_secret: bool = False
    attack: Check | None = None
    """The attack roll that it comes of."""
