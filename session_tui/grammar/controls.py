"""The controls of a dialog, as plain data that a terminal and a phone both draw."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from session_tui.text import capitalised

Control = Literal["choice", "several", "number", "switch", "text", "die"]
ON = "on"
"""The answer of a switch that is on. One that is off has an empty answer."""


class Option(Struct, frozen=True):
    """One of the answers that a field offers."""

    value: str
    """The answer that choosing it gives. It is never shown."""
    label: str
    note: str = ""
    """What helps to choose, such as a modifier or a price."""
    is_rare: bool = False
    """It is not theirs or not within their reach, so it comes after the others that fit what is typed."""


class Field(Struct, frozen=True, kw_only=True):
    """One labelled control. Its answer is always text."""

    name: str
    """What its answer is kept under. It is never shown."""
    label: str
    control: Control
    options: tuple[Option, ...] = ()
    """For a text, these are only suggestions. A choice that can be left out has one with an empty value."""
    value: str = ""
    """The answer as it stands: the one given, or else the default. For several, see `ticked`."""
    is_required: bool = False
    is_folded: bool = False
    """It is seldom wanted, so it goes under More."""
    error: str = ""
    hint: str = ""
    """What an empty box can show, such as an example."""
    is_long: bool = False
    """It is a text that can run to sentences."""


def ticked(answer: str) -> list[str]:
    """The values in the answer of a field that takes several."""
    return [each for each in answer.split("\n") if each]


def ticks(values: Iterable[str]) -> str:
    """The answer that has these values ticked."""
    return "\n".join(values)


def plain_label(key: str) -> str:
    """A key, such as sleight-of-hand, as it is shown."""
    words = key.strip("_").replace("_", " ").replace("-", " ")
    return capitalised(words)
