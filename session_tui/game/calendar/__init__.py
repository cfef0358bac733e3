"""The clock as a date. `almanac` has the moons, the special days and the grid of a month."""

from session_tui.game.calendar.counting import Date, calendar_of, clock_of, date_of, own_units, without_secrets
from session_tui.game.calendar.wording import full_moment, moment, short_date, time_of_day, when

__all__ = [
    "Date",
    "calendar_of",
    "clock_of",
    "date_of",
    "full_moment",
    "moment",
    "own_units",
    "short_date",
    "time_of_day",
    "when",
    "without_secrets",
]
