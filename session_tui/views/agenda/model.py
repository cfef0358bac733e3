"""The agenda as a screen gets it."""

from session_tui.views.model import View


class AgendaLine(View, frozen=True, kw_only=True):
    """One thing that happened, or that is due."""

    clock: int
    text: str
    who: str = ""
    npc: bool = False
    note: str = ""
    """How a roll went, or its chance."""
    secret: bool = False
    """Players do not have this line."""
    stops: bool = False
    """The clock will stop here by itself."""
    frees: bool = False
    """A hero's work can end here."""
    is_total: bool = False
    """It is what a whole stretch of time came to for one holder."""


class Agenda(View, frozen=True, kw_only=True):
    """Both lists are in the order of their dates."""

    past: tuple[AgendaLine, ...]
    due: tuple[AgendaLine, ...]
    daily: tuple[str, ...]
    """The titles of what repeats at least once a day. It has no dated lines."""
