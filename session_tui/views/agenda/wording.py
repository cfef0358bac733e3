"""The agenda as plain text: a list, or a month's grid."""

from collections.abc import Iterable, Iterator

from session_tui.game.calendar import short_date, time_of_day
from session_tui.rules.model import Calendar
from session_tui.text import brief, columns, width
from session_tui.views.agenda.model import AgendaDay, AgendaLine, AgendaMonth
from session_tui.views.model import LogLine

STOPS, SECRET = "! clock stops", "◌ "
GRID_WIDTH = 74
LEAST_CELL = 5
"""A narrower cell has room only for its day's number."""


def list_lines(calendar: Calendar, lines: Iterable[AgendaLine]) -> list[LogLine]:
    def row(line: AgendaLine) -> tuple[str, ...]:
        told = (SECRET * line.secret + (f"{line.who}: " if line.who else "") + line.text, line.note, STOPS * line.stops)
        hour = "" if line.occasion else time_of_day(line.clock)
        return short_date(calendar, line.clock), hour, " · ".join(filter(None, told))

    return [LogLine(text=text) for text in columns([*map(row, lines)])]


def _cell(day: AgendaDay | None, room: int) -> tuple[str, str]:
    """Its number with its marks, and below that the name of what matters most."""
    if day is None:
        return "", ""
    number = f"[{day.number}]" if day.is_today else str(day.number)
    name = day.foremost.topic if day.foremost else ""
    return f"{number} {day.marks}".strip(), brief(name, room) if room >= LEAST_CELL else ""


def month_lines(calendar: Calendar, month: AgendaMonth) -> Iterator[LogLine]:
    """The grid, and under it all that its days hold."""
    room = max(3, GRID_WIDTH // len(month.weeks[0]) - 1)

    def row(cells: Iterable[str]) -> str:
        return " ".join(cell + " " * (room - width(cell)) for cell in cells).rstrip()

    yield LogLine(text=month.title, tone="heading")
    if month.weekdays:
        yield LogLine(text=row(name[:room] for name in month.weekdays), tone="note")
    for week in month.weeks:
        numbers, names = zip(*(_cell(day, room) for day in week), strict=True)
        yield LogLine(text=row(numbers), tone="good")
        yield LogLine(text=row(names))
    yield LogLine(text="[ ] today  * festival or event  ○ full moon  ! clock stops  · anything else", tone="note")
    yield from list_lines(calendar, (line for week in month.weeks for day in week if day for line in day.lines))
