"""An entry of a menu: one thing that can be done, however it is reached."""

from typing import NamedTuple

from .drawing.lines import Callback


class MenuItem(NamedTuple):
    """A label and what choosing it does. The action may be a coroutine function."""

    label: str
    action: Callback
    name: str = ""
    """The id by which a keymap gives it a key, such as character.attack."""
    odds: str = ""
    """A few words beside the label: the odds, the cost, or what it is."""
    is_rare: bool = False
    """It is kept under More."""
    line: str = ""
    """The command that would do the same."""


def as_a_hint(line: str) -> str:
    """The command that would do the same, if it is in plain words. Keys and ids are left to the prompt."""
    return f": {line}" if line and "=" not in line and " @" not in line else ""
