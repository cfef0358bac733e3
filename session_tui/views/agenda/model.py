"""The agenda as a screen gets it."""

from session_tui.views.model import View

_MARKS = {"festival": "*", "event": "*", "full moon": "○", "": "·"}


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
    stopped: bool = False
    """It is a reminder that has come."""
    frees: bool = False
    """A hero's work can end here."""
    is_total: bool = False
    """It is what a whole stretch of time came to for one holder."""
    occasion: str = ""
    """For a whole day that the calendar marks: festival, event or full moon."""
    name: str = ""
    """That of the task or the like which it is about, if the text says more."""

    @property
    def topic(self) -> str:
        return self.name or self.text


class AgendaDay(View, frozen=True, kw_only=True):
    """One cell of a month's grid."""

    number: int
    is_today: bool
    lines: tuple[AgendaLine, ...]

    @property
    def marks(self) -> str:
        kinds = {"!" if each.stops else _MARKS[each.occasion] for each in self.lines}
        return "".join(mark for mark in "!*○" if mark in kinds) or "".join(kinds)

    @property
    def foremost(self) -> AgendaLine | None:
        return min(self.lines, key=lambda each: (not each.stops, "*·○".index(_MARKS[each.occasion])), default=None)


class AgendaMonth(View, frozen=True, kw_only=True):
    """A month as rows of weeks."""

    title: str
    weekdays: tuple[str, ...]
    weeks: tuple[tuple[AgendaDay | None, ...], ...]


class Agenda(View, frozen=True, kw_only=True):
    """What has happened on the clock and what is due. Both lists are in the order of their dates."""

    past: tuple[AgendaLine, ...]
    due: tuple[AgendaLine, ...]
    repeats: tuple[str, ...]
    """What comes round at least once a day, and how often. It has no dated lines."""
    moons: tuple[str, ...]
    """Each moon's name and its phase today."""
    month: AgendaMonth
    checks_took: int
    """For the GM: the seconds that the checks since the clock last moved have taken."""
