"""The forecast, in words."""

import math
from collections.abc import Iterator

from session_tui.game.calendar import moment, when
from session_tui.game.simulation.forecast import DeadlineOutlook, Forecast
from session_tui.rules.model import Calendar
from session_tui.text import brief, columns, counted, listed, percent
from session_tui.views.model import LogLine

MAX_TITLE = 28


def _race(deadline: DeadlineOutlook, date: str) -> str:
    """The tasks that are in doubt come first, and then those that are sure either way."""
    shares = deadline.tasks
    parts = [f"{title} {percent(share)}" for title, share in shares.items() if 0 < share < 1]
    for sure in (1, 0):
        if titles := [title for title, share in shares.items() if share == sure]:
            parts.append(f"{listed(titles, most=3)} {percent(sure)}")
    lead = f"Before “{deadline.text}” " + ("is done" if deadline.due is None else f"({date})")
    return f"{lead}: {' · '.join(parts)}"


def forecast_lines(forecast: Forecast, calendar: Calendar, now: int) -> Iterator[LogLine]:
    def date(clock: int | None) -> str:
        return "later" if clock is None else when(calendar, now, clock)

    sureness = f"±{math.ceil(forecast.margin * 100)}% · {counted(forecast.runs, 'run')}"
    yield LogLine(text=f"The forecast to {moment(calendar, forecast.until)} · {sureness}")
    yield from (LogLine(text=_race(each, date(each.due))) for each in forecast.deadlines)
    for each in forecast.shortages:
        text = f"Out of {each.of}: {listed(each.who, most=5)} {percent(each.chance)}, from {date(each.earliest)}"
        yield LogLine(text=text, tone="note")
    rows = [
        ("◌ " * each.secret + brief(title, MAX_TITLE), each.who, percent(each.done), date(each.likely), date(each.sure))
        for title, each in forecast.tasks.items()
    ]
    for index, row in enumerate(columns([("Task", "Who", "Done", "50% by", "90% by"), *rows]) if rows else ()):
        yield LogLine(text=row, tone="plain" if index else "heading")
    if not forecast.shortages:
        yield LogLine(text="Nobody runs out of money or supplies.", tone="detail")
    if forecast.paused:
        yield LogLine(text=f"Paused, so not played: {listed(forecast.paused, most=6)}", tone="note")
