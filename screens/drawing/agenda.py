"""The agenda as lines: what happened, the NOW line, what is due, and what repeats often."""

from collections.abc import Sequence

from session_tui.game.calendar import short_date, time_of_day
from session_tui.text import width as text_width
from session_tui.views.agenda import Agenda, AgendaLine
from session_tui.views.agenda.wording import SECRET, STOPS
from session_tui.views.model import TableView

from .lines import Span, TextLine, clip, fit, joined, spread, width_of, wrap

MAX_NAME = 14


def _told(line: AgendaLine, width: int, style: str) -> list[TextLine]:
    """Its text wraps, and its note is at the right end of the first row."""
    note = joined([[Span(line.note, style)], [Span(STOPS if line.stops else "", "waiting")]])
    room = max(8, width - width_of(note) - 2 * bool(note))
    first, *rest = wrap(SECRET * line.secret + line.text, room, indent=2)
    return [spread([Span(first, style)], note, width), *([Span(row, style)] for row in rest)]


def agenda_lines(view: TableView, agenda: Agenda, width: int) -> tuple[list[TextLine], int]:
    """All of its lines, and which of them is NOW."""
    every = (*agenda.past, *agenda.due)
    days = {clock: short_date(view.calendar, clock) for clock in (view.clock, *(line.clock for line in every))}
    day_width = max(map(text_width, days.values()))
    name_width = min(MAX_NAME, max((text_width(line.who) for line in every), default=0))

    def date(clock: int, style: str, is_all_day: bool = False) -> TextLine:
        hour = " " * 5 if is_all_day else time_of_day(clock)
        return [*fit([Span(days[clock], style)], day_width + 2), Span(f"{hour}  ", style)]

    now = date(view.clock, "bold")
    margin = width_of(now) + name_width + 2 * bool(name_width)

    def rows(lines: Sequence[AgendaLine], style: str) -> list[TextLine]:
        drawn: list[TextLine] = []
        for line in lines:
            when = (
                fit([Span("In all", "dim")], width_of(now))
                if line.is_total
                else date(line.clock, style, bool(line.occasion))
            )
            name = clip([Span(line.who, style if line.npc else "friend")], name_width)
            first, *rest = _told(line, width - margin, "" if line.is_total else style)
            drawn += [[*fit(when + name, margin), *first], *([Span(" " * margin), *row] for row in rest)]
        return drawn

    past = rows(agenda.past, "dim")
    today = clip([*now, Span("NOW ", "bold"), Span(" · ".join(agenda.moons) + " " * bool(agenda.moons), "dim")], width)
    rule = [*today, Span("┄" * max(0, width - width_of(today)), "frame")]
    due = rows(agenda.due, "") or [[Span(" " * width_of(now)), Span("Nothing is due.", "dim")]]
    repeats = [*fit([Span("Repeats", "dim")], width_of(now)), Span(" · ".join(agenda.repeats))]
    return [*past, rule, *due, *([clip(repeats, width)] if agenda.repeats else [])], len(past)
