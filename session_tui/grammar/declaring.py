"""Declaring parameters. A group is a struct whose fields are annotated with a kind, and with where they stand.

    class Wounding(Group, frozen=True, kw_only=True):
        who: Characters                                         # in its place, as the kind's alias says
        kind: Annotated[str, WoundKind()]
        penalty: Annotated[int | None, Number(), Key()] = None  # penalty=2, anywhere after the two above
        ask: Annotated[bool, Flag(), ANYWHERE] = False

A field with a default may be left out. One whose type is a group stands for all the parameters of that group.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from msgspec import Struct

from session_tui.grammar.setting import Context
from session_tui.rules.model import Ruleset
from session_tui.structs import replace


class Group(Struct, frozen=True, kw_only=True):
    """Parameters that are read together, with their values."""

    def settled(self, scope: Any) -> Self:
        """The group once its words have all been read: checked as a whole, and in its one standard form.

        It changes nothing in the game. It raises `Refusal` where the values do not go together.
        """
        return self


G = TypeVar("G", bound=Group)


def overlaid(base: G, more: G) -> G:
    """The group with each value that the later one gives in place of its own."""
    blank = type(base)()
    values: dict[str, Any] = {name: getattr(more, name) for name in more.__struct_fields__}
    return replace(base, **{name: value for name, value in values.items() if value != getattr(blank, name)})


class Key:
    """The parameter is written KEY=VALUE, and can stand anywhere after the required ones declared before it."""

    def __init__(self, *names: str, also: Callable[[Ruleset], str] | None = None) -> None:
        """Without a name, the key is the field's. `also` gives one more, which a ruleset chooses."""
        self.names, self.also = names, also


class Lead:
    """The parameter follows one of these words, as a place follows `to`. Like a key, it can stand anywhere."""

    def __init__(self, *words: str) -> None:
        self.words = words


@dataclass(frozen=True)
class Implied:
    """What a parameter is when it is left out, such as whoever has the turn. If this gives None, it is required."""

    value: Callable[[Context[Any]], Any]


@dataclass(frozen=True)
class Preset:
    """In one form of a command, the parameter has this value and takes no words."""

    value: Any


@dataclass(frozen=True)
class When:
    """The parameter exists only where this holds, as in a game that has wounds."""

    holds: Callable[[Context[Any]], object]
    otherwise: str = ""
    """The refusal for words that it would have taken."""


@dataclass(frozen=True)
class Offered:
    """The parameter is completed only where this holds. Without a test, it is in no usage line either."""

    holds: Callable[[Context[Any]], object] | None = None


@dataclass(frozen=True)
class Label:
    """How a dialog shows the parameter. Without this, it goes by its field's name, and is folded if it is optional."""

    text: str | Callable[[Ruleset], str] = ""
    hint: str = ""
    up_front: bool | Callable[[Context[Any]], object] = False
    """It is not folded under More, though it can be left out."""
    needed: bool = False
    """A dialog requires it, though a line can leave it out."""
    folded: bool = False
    """It is folded, however few the others are."""
    when: Callable[[Context[Any]], object] | None = None
    """A dialog has it just where this holds, whether or not it is completed at the prompt."""
    after: str = ""
    """A later parameter that is asked for first, since this one's controls depend on it."""


@dataclass(frozen=True)
class Mark:
    """A note on a parameter that has no details."""

    name: str


ANYWHERE = Mark("anywhere")
"""The parameter is known by its own words, and can stand anywhere after the required ones declared before it."""
EARLY = Mark("early")
"""With ANYWHERE or a key: the parameter can stand straight after the verb too, or first in a nested group."""
GENERAL = Mark("general")
"""The parameter belongs to the whole line, even where it stands among the words of a nested group."""
RARE = Mark("rare")
"""The parameter is completed, but left out of the usage line, which would be too long to read."""
REQUIRED = Mark("required")
"""The parameter cannot be left out, though its field has a default."""
UNLISTED = Offered()
ONLY_TYPED = Label(when=lambda _: False)
"""No dialog has the parameter, since another control or command does its work."""
NEVER_IMPLIED = Implied(lambda _: None)


class Form:
    """Another order of a command's words, such as Form("{who} {amount}") for `gob2 -7`.

    The pattern gives its beginning: parameters in braces, and fixed words with | between alternatives. The other
    parameters follow as they are declared. Each keyword gives one of them another kind, or other marks, in this form.
    """

    def __init__(self, pattern: str, holds: Callable[[Any, Any], object] | None = None, /, **changes: object) -> None:
        """With `holds`, the form counts only for the commands that pass that test. It is given the setting too."""
        self.pattern, self.holds = pattern, holds
        self.changes = {name: each if isinstance(each, tuple) else (each,) for name, each in changes.items()}
