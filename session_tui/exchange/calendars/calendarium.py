"""A calendar of Calendarium, the Obsidian plugin, as its export and its data.json both have it."""

from typing import Any

from msgspec import Struct, convert, field

from session_tui.exchange.calendars.model import (
    Bounded,
    ForeignCalendar,
    ForeignEvent,
    ForeignLeapDay,
    ForeignMoon,
    Interval,
    Timespan,
)

_Part = Bounded | list[Bounded | None] | None
"""Part of an event's date: one value, or the least and the most."""


class _Weekday(Struct):
    name: str


class _Interval(Struct):
    interval: Bounded | None = None
    exclusive: bool = False
    ignore: bool = False


class _PluginLeapDay(Struct):
    timespan: Bounded
    interval: list[_Interval]
    name: str | None = None
    offset: Bounded | None = 0
    intercalary: bool = False
    after: Bounded | None = None


class _PluginMoon(Struct):
    name: str = "Moon"
    cycle: float | None = None
    offset: float | None = 0


class _PluginStatic(Struct, rename="camel"):
    months: list[Timespan]
    weekdays: list[_Weekday] = []
    first_week_day: Bounded = 0
    offset: Bounded | None = 0
    overflow: bool = True
    leap_days: list[_PluginLeapDay] = []
    moons: list[_PluginMoon] = []
    eras: list[Any] = []
    use_custom_years: bool = False


class _PluginToday(Struct):
    day: Bounded
    month: Bounded
    year: Bounded


class _PluginWhen(Struct):
    day: _Part = None
    month: _Part = None
    year: _Part = None


class _PluginEvent(Struct):
    name: str = ""
    date: _PluginWhen = field(default_factory=_PluginWhen)
    end: _PluginWhen | None = None


class _PluginExport(Struct):
    static: _PluginStatic
    current: _PluginToday
    events: list[_PluginEvent] = []
    seasonal: dict[str, Any] = {}


def _leap_day(leap: _PluginLeapDay) -> ForeignLeapDay:
    intervals = sorted(Interval(each.interval, each.exclusive, each.ignore) for each in leap.interval if each.interval)
    # A rule that begins with an exception holds in all other years.
    always = [Interval(1, False, False)] if intervals and intervals[0].excludes else []
    name = leap.name or "Leap day"
    return ForeignLeapDay(name, leap.timespan, always + intervals, leap.offset or 0, leap.intercalary, leap.after)


def _event(event: _PluginEvent, months: int, this_year: int) -> ForeignEvent:
    day, month, year = event.date.day, event.date.month, event.date.year
    month = None if month in ([None, None], [0, None], [0, months - 1], [None, months - 1]) else month
    if isinstance(year, list) and year[1:] == [None] and (year[0] is None or year[0] <= this_year):
        year = None
    if isinstance(day, list) or isinstance(month, list) or isinstance(year, list):
        return ForeignEvent(event.name)
    return ForeignEvent(event.name, day, month, year, is_long=event.end not in (None, event.date, _PluginWhen()))


def read(data: object) -> ForeignCalendar:
    """The calendar in an export's parsed JSON. It raises msgspec's error for data of another shape."""
    export = convert(data, _PluginExport, strict=False)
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
        events=[_event(each, len(static.months), today.year) for each in export.events],
        today=(today.day, today.month, today.year),
        left_out=[what for what, is_there in unread.items() if is_there],
    )
