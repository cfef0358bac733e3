"""A thing that can be acted on, and an offer to do something with it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from session_tui.game.model.ids import NO_ONE, CharacterId

if TYPE_CHECKING:
    from session_tui.commands.command import Command

Sort = Literal[
    "character",
    "stash",
    "item",
    "power",
    "task",
    "contest",
    "total",
    "request",
    "reminder",
    "routine",
    "recipe",
    "page",
    "creature",
    "encounter",
    "scene apart",
    "party",
    "fight",
    "tasks",
    "contests",
    "library",
    "clock",
    "table",
]
"""Those from party on have no key. They stand for a whole list, and table for the deeds that belong to no row."""


class Thing(Struct, frozen=True, omit_defaults=True):
    """Anything that a row can stand for."""

    sort: Sort
    key: str = ""
    """Its id, or the name or title of what has none, such as an item or a page."""
    holder: CharacterId = NO_ONE
    """For an item or a power, the id of whoever has it."""
    number: int = 0
    """Which of the holder's stacks an item is, counting from 1, where several have its name."""


class Offer(Struct, frozen=True):
    """One thing that can be done: a label, and a command that may be only partly filled in."""

    name: str
    """What a keymap knows it by, such as character.attack."""
    label: str
    command: "type[Command]"
    values: Mapping[str, Any] = {}
    """By the names of the command's parameters."""
    is_rare: bool = False
    """It is seldom wanted, or does away with something, so it goes last."""
    asks: bool = False
    """It would run as it stands, but its other parameters are likely to be wanted."""
    open: tuple[str, ...] = ()
    """Those of the values with which a dialog only begins, such as the targets. Each is an id or a name, or several."""
    note: str = ""
    """What helps to choose, such as a modifier."""
    label_for_all: str = ""
    """Its label for several rows at once, if the usual one names a row."""
    answers: Mapping[str, str] = {}
    """Those that its dialog begins with, by the names of the fields."""
