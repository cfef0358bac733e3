"""The kinds of line that a log has, and the ready-worded lines that saves in formats 1 and 2 hold in place of deeds."""

from typing import Literal

from session_tui.game.model.ids import CharacterId
from session_tui.game.model.records import Record

Tone = Literal["plain", "good", "bad", "detail", "heading", "chat", "note", "alert", "turn"]
"""A `detail` is the arithmetic or a note under the line before it. An `alert` is one that the GM must not miss."""
Topic = Literal["", "scene", "people", "fight", "loot", "work", "note"]
"""What a line is about, if it belongs in a recap. `fight` also covers contests, wounds and deaths."""


class Line(Record, frozen=True, kw_only=True):
    """A line of the log as an earlier release worded it. It is shown as it is, and no new one is written."""

    text: str
    """As the GM reads it."""
    shared: str | None = None
    """As players read it. By default they read nothing."""
    to: tuple[CharacterId, ...] = ()
    """The characters whose players get `shared`, if not everyone."""
    tone: Tone = "plain"
    topic: Topic = ""
    met: tuple[str, ...] = ()
    """The names of the NPCs who come into the players' sight with it."""
