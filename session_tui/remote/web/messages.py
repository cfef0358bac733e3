"""What a browser may send. Anything else ends its connection."""

from typing import Annotated, Any

from msgspec import Meta, Struct

Outgoing = dict[str, Any]
"""What goes the other way. static/page.js reads it."""
Short = Annotated[str, Meta(max_length=64)]


class PageMessage(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    """Its `kind` says which of those below it is."""


class Hello(PageMessage, frozen=True, kw_only=True, tag="hello"):
    """The first message, and the only place where a link's secret travels."""

    secret: Short
    page: Short
    """Made up by the browser each time that it loads the page, and kept when it connects again."""
    tab: Short = "play"
    title: str = ""


class Ping(PageMessage, frozen=True, kw_only=True, tag="ping"):
    """It asks only for an answer, which shows that the link is alive."""


class Look(PageMessage, frozen=True, kw_only=True, tag="look"):
    """The player has gone to another tab, or to another page of the notebook."""

    tab: Short
    title: str = ""


class Wording(PageMessage, frozen=True, kw_only=True):
    """A command in its parts: what a button gave, and between them what the player typed."""

    start: str = ""
    words: str = ""
    end: str = ""
    dice: str = ""
    """What real dice showed."""


class Typing(Wording, frozen=True, kw_only=True, tag="typing"):
    """A line that is being written, which gets its preview and completions."""

    number: int
    title: str | None = None
    """Given for a task, which gets the ways to go about it."""


class Tap(Wording, frozen=True, kw_only=True, tag="tap"):
    """A command to run. A page numbers its taps, and no number runs twice."""

    number: int
    turn: Short | None = None
    """For a tap that belongs to a turn, the one that the page showed."""
    text: str | None = None
    """With this, it saves the player's own notes instead: `start` is their title, and `replaces` what they said."""
    replaces: str = ""
