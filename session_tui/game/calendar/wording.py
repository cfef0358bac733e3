"""The clock in words."""

from session_tui.game.calendar.counting import date_of, place_in_year
from session_tui.rules.model import Calendar
from session_tui.rules.spans import DAY, HOUR, MINUTE


def day_and_month(calendar: Calendar, day: int, month: str) -> str:
    """A day of the year in words, such as “3 Thaw”. A festival of one day needs no number."""
    if not month:
        return f"Day {day}"
    return month if month in calendar.festivals and calendar.longest(month) == 1 else f"{day} {month}"


def short_date(calendar: Calendar, clock: int) -> str:
    """The date at a clock, such as “Day 12” or “3 Thaw”. A later year than the first is named."""
    day, month, year = place_in_year(calendar, clock)
    return day_and_month(calendar, day, month) + (f" {year}" if year != calendar.year else "")


def time_of_day(clock: int) -> str:
    """The hour and minute at a clock, such as “08:30”."""
    return f"{clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"


def moment(calendar: Calendar, clock: int) -> str:
    """The date and time at a clock, such as “3 Thaw, 08:30”."""
    return f"{short_date(calendar, clock)}, {time_of_day(clock)}"


def full_moment(calendar: Calendar, clock: int) -> str:
    """A moment with its weekday and its year, where the calendar has them."""
    date = date_of(calendar, clock)
    words = (date.weekday, day_and_month(calendar, date.day, date.month), date.month and str(date.year))
    return f"{' '.join(filter(None, words))}, {time_of_day(clock)}"


def when(calendar: Calendar, now: int, clock: int) -> str:
    """The time for something today, and otherwise the date."""
    return time_of_day(clock) if clock // DAY == now // DAY else short_date(calendar, clock)
