"""The clock as a date."""

from session_tui.game.state import State
from session_tui.rules.model import Calendar, Ruleset
from session_tui.rules.spans import DAY, HOUR, MINUTE, MONTH, WEEK, YEAR, Measure


def calendar_of(state: State, rules: Ruleset) -> Calendar:
    return state.calendar or rules.calendar


def _place_in_year(calendar: Calendar, clock: int) -> tuple[int, str, int]:
    months = list(calendar.months)
    earlier = months[: months.index(calendar.month)] if calendar.month in months else []
    days = sum(calendar.months[month] for month in earlier) + calendar.day - 1 + clock // DAY
    years, day = divmod(days, sum(calendar.months.values()))
    index = 0
    while day >= calendar.months[months[index]]:
        day -= calendar.months[months[index]]
        index += 1
    return day + 1, months[index], calendar.year + years


def _days_in_months(calendar: Calendar, clock: int, count: float) -> float:
    """From today to the same day so many months on, or to that month's last day if it is too short."""
    day, month, _ = _place_in_year(calendar, clock)
    lengths, first = list(calendar.months.values()), list(calendar.months).index(month)
    coming = lengths[first:] + lengths[:first]
    years, months = divmod(int(count), len(coming))
    return years * sum(coming) + sum(coming[:months]) - max(0, day - coming[months]) + count % 1 * coming[months]


def own_units(calendar: Calendar, clock: int) -> dict[int, Measure]:
    """The weeks, months and years that this calendar has, counted from the clock."""
    units: dict[int, Measure] = {}
    if calendar.weekdays:
        units[WEEK] = lambda count: count * len(calendar.weekdays) * DAY
    if calendar.months:
        units[MONTH] = lambda count: _days_in_months(calendar, clock, count) * DAY
        units[YEAR] = lambda count: count * sum(calendar.months.values()) * DAY
    return units


def short_date(calendar: Calendar, clock: int) -> str:
    """Such as “Day 12” or “3 Thaw”. A later year than the first is named."""
    if not calendar.months:
        return f"Day {clock // DAY + calendar.day}"
    day, month, year = _place_in_year(calendar, clock)
    return f"{day} {month}" + (f" {year}" if year != calendar.year else "")


def time_of_day(clock: int) -> str:
    return f"{clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"


def moment(calendar: Calendar, clock: int) -> str:
    return f"{short_date(calendar, clock)}, {time_of_day(clock)}"


def full_moment(calendar: Calendar, clock: int) -> str:
    """With the weekday and the year, where the calendar has them."""
    date = " ".join(map(str, _place_in_year(calendar, clock))) if calendar.months else short_date(calendar, clock)
    if weekdays := calendar.weekdays:
        first = weekdays.index(calendar.weekday) if calendar.weekday in weekdays else 0
        date = f"{weekdays[(first + clock // DAY) % len(weekdays)]} {date}"
    return f"{date}, {time_of_day(clock)}"


def when(calendar: Calendar, now: int, clock: int) -> str:
    """The time for something today, and otherwise the date."""
    return time_of_day(clock) if clock // DAY == now // DAY else short_date(calendar, clock)
