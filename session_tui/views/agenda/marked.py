"""The days that the calendar marks, as lines of the agenda, and a month of the agenda as a grid."""

from collections.abc import Iterable, Iterator

from session_tui.game.calendar import almanac
from session_tui.rules.model import Calendar
from session_tui.rules.spans import DAY
from session_tui.views.agenda.model import AgendaDay, AgendaLine, AgendaMonth


def occasion_lines(calendar: Calendar, start: int, end: int) -> Iterator[AgendaLine]:
    """The festivals, events and full moons of the days from start's to end's."""
    for each in almanac.occasions(calendar, start, end):
        if each.kind != "new moon":
            text = f"{each.name} is full" if each.kind == "full moon" else each.name
            yield AgendaLine(clock=each.clock, text=text, secret=each.secret, occasion=each.kind, name=each.name)


def month_of(calendar: Calendar, clock: int, now: int, lines: Iterable[AgendaLine]) -> AgendaMonth:
    """The month that a clock is in, with the calendar's own days and those of these lines that fall in it."""
    grid, by_day = almanac.month_grid(calendar, clock), dict[int, list[AgendaLine]]()
    dated = (each for each in lines if not (each.is_total or each.occasion))
    for line in (*occasion_lines(calendar, grid.start, grid.end - 1), *dated):
        by_day.setdefault(line.clock // DAY, []).append(line)

    def day(cell: almanac.GridDay) -> AgendaDay:
        index = cell.clock // DAY
        return AgendaDay(number=cell.day, is_today=index == now // DAY, lines=tuple(by_day.get(index, ())))

    weeks = tuple(tuple(cell and day(cell) for cell in week) for week in grid.weeks)
    return AgendaMonth(title=grid.title, weekdays=grid.weekdays, weeks=weeks)
