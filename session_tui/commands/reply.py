"""What the sender of a command gets back."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from session_tui.advice import without_advice
from session_tui.structs import replace
from session_tui.views.model import LogLine
from session_tui.views.plan_option import PlanOption
from session_tui.views.rolls import RollReport


class Reply(Struct, kw_only=True):
    """The answer to a line that was sent: what it did, or why it was refused."""

    ok: bool = True
    error: str | None = None
    logged: list[LogLine] = []
    """What it added to the log, as this seat reads it."""
    shown: list[LogLine] = []
    """What is for the sender alone, and is not kept."""
    warnings: list[str] = []
    additions: list[str] = []
    """The words that its error or advice says could be added to the line, such as force or price=."""
    advice: list[str] = []
    """The ends of its error, warnings and notes that say what to type."""
    suggestions: list[str] = []
    """With a refusal: whole lines that may have been meant, each of which would be accepted."""
    rolls: list[RollReport] = []
    winner: str | None = None
    plans: list[PlanOption] = []
    stopped_early: bool = False
    """The clock stopped before it got to where it was sent."""
    leave: bool = False
    """The sender is done: a script ends here, and a screen closes."""
    odds_of: str | int | None = None
    """What the sender's screen is to play out, as `Connection.odds` takes it."""
    extra: dict[str, Any] = {}
    """More JSON fields: odds, state, invite."""

    @property
    def text(self) -> list[str]:
        return [("  " if line.tone == "detail" else "") + line.text for line in (*self.logged, *self.shown)]

    @property
    def is_long(self) -> bool:
        """Whether its answer has too many lines to show in passing, and so opens in the reader."""
        return len(self.shown) > 2

    def for_a_menu(self) -> "Reply":
        """As it is told to someone who did not type the line."""
        return replace(
            self,
            error=self.error and without_advice(self.error, self.advice),
            warnings=[without_advice(text, self.advice) for text in self.warnings],
            shown=[
                replace(each, text=without_advice(each.text, self.advice))
                if each.text.endswith(tuple(self.advice))
                else each
                for each in self.shown
                if each.text not in self.advice
            ],
        )

    def to_json(self) -> bytes:
        fields: dict[str, Any] = {"ok": self.ok, "error": self.error, "text": self.text, "warnings": self.warnings}
        fields |= {"rolls": self.rolls, "winner": self.winner, "plans": self.plans or None}
        fields |= {} if self.ok else {"suggestions": self.suggestions}
        return msgspec.json.encode(fields | ({"leave": True} if self.leave else {}) | self.extra)


def refused(error: str, additions: Iterable[str] = (), suggestions: Iterable[str] = (), advice: str = "") -> Reply:
    return Reply(
        ok=False,
        error=error,
        additions=list(additions),
        suggestions=list(suggestions),
        advice=[advice] if advice else [],
    )


class Chances(Struct, frozen=True):
    """How a roll stands, as one seat may know it."""

    text: str = ""
    warnings: tuple[str, ...] = ()
    obstacle: str = ""
    """Why it cannot be rolled, if it cannot."""


class Preview(Struct, kw_only=True):
    """What a line would do. No real die is rolled for it."""

    lines: list[str] = []
    error: str = ""
    incomplete: bool = False
    """The error only says what is still to come."""
    verb: str = ""
    usage: str = ""
    proposals: list[str] = []
    """The ids of those that it would accept or decline."""
    warnings: list[str] = []
    advice: list[str] = []
    """As a reply's."""
