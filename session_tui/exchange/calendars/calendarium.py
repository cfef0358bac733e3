"""A calendar of Calendarium, the Obsidian plugin, as its export and its data.json both have it."""

from typing import Any

from msgspec import Struct, convert, field

from session_tui.exchange.calendars.model import (
    ForeignCalendar,
    ForeignEvent,
    ForeignLeapDay,
    ForeignMoon,
    Interval,
    Number,
    Timespan,
)

_Part = Number | list[Number | None] | None
"""Part of an event's date: one value, or the least and the most."""


class _Weekday(Struct):
    name: str


class _Interval(Struct):
    interval: Number | None = None
    exclusive: bool = False
    ignore: bool = False


class _LeapDay(Struct):
    timespan: Number
    interval: list[_Interval]
    name: str | None = None
    offset: Number | None = 0
    intercalary: bool = False
    after: Number | None = None


class _Moon(Struct):
    name: str = "Moon"
    cycle: float | None = None
    offset: float | None = 0


class _Static(Struct, rename="camel"):
    months: list[Timespan]
    weekdays: list[_Weekday] = []
    first_week_day: Number = 0
    offset: Number | None = 0
    overflow: bool = True
    leap_days: list[_LeapDay] = []
    moons: list[_Moon] = []
    eras: list[Any] = []
    use_custom_years: bool = False


class _Today(Struct):
    day: Number
    month: Number
    year: Number


class _When(Struct):
    day: _Part = None
    month: _Part = None
    year: _Part = None


class _Event(Struct):
    name: str = ""
    date: _When = field(default_factory=_When)
    end: _When | None = None


class _Export(Struct):
    static: _Static
    current: _Today
    events: list[_Event] = []
    seasonal: dict[str, Any] = {}


def _leap_day(leap: _LeapDay) -> ForeignLeapDay:
    intervals = sorted(Interval(each.interval, each.exclusive, each.ignore) for each in leap.interval if each.interval)
    # A rule that begins with an exception holds in all other years.
    always = [Interval(1, False, False)] if intervals and intervals[0].excludes else []
    name = leap.name or "Leap day"
    return ForeignLeapDay(name, leap.timespan, always + intervals, leap.offset or 0, leap.intercalary, leap.after)


def _event(event: _Event, months: int) -> ForeignEvent:
    day, month, year = event.date.day, event.date.month, event.date.year
    month = None if month in ([None, None], [0, None], [0, months - 1], [None, months - 1]) else month
    year = None if year == [None, None] else year
    if isinstance(day, list) or isinstance(month, list) or isinstance(year, list):
        return ForeignEvent(event.name)
    return ForeignEvent(event.name, day, month, year, is_long=event.end not in (None, event.date, _When()))


def read(data: object) -> ForeignCalendar:
    """It raises msgspec's error for data of another shape."""
    export = convert(data, _Export, strict=False)
    static, today = export.static, export.current
    unread = {
        "eras": static.eras,
        "seasons": export.seasonal.get("seasons"),
        "the names of years": static.use_custom_years,
        "any events that are only in notes": True,
    }
    return ForeignCalendar(
        timespans=static.months,
        weekdays=[each.name for each in static.weekdays],
        first_weekday=static.first_week_day + (static.offset or 0),
        week_restarts=not static.overflow,
        leap_days=list(map(_leap_day, static.leap_days)),
        moons=[ForeignMoon(each.name, each.cycle or 0, each.offset or 0) for each in static.moons],
        events=[_event(each, len(static.months)) for each in export.events],
        today=(today.day, today.month, today.year),
        left_out=[what for what, is_there in unread.items() if is_there],
    )
