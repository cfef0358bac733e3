"""The export of Fantasy Calendar."""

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


class _LeapDay(Struct):
    timespan: Bounded
    interval: str | int
    name: str = "Leap day"
    offset: Bounded = 0
    intercalary: bool = False
    day: Bounded | None = 0
    adds_week_day: bool = False


class _Year(Struct):
    timespans: list[Timespan]
    global_week: list[str] = []
    first_day: Bounded = 1
    overflow: bool = True
    leap_days: list[_LeapDay] = []


class _Moon(Struct):
    name: str = "Moon"
    cycle: float | None = None
    shift: float | None = 0
    custom_phase: bool = False
    hidden: bool = False


class _Static(Struct):
    year_data: _Year
    moons: list[_Moon] = []
    clock: dict[str, Any] = {}
    seasons: dict[str, Any] = {}
    cycles: dict[str, Any] = {}
    eras: list[Any] = []
    settings: dict[str, Any] = {}


class _Today(Struct):
    year: Bounded
    timespan: Bounded
    day: Bounded
    epoch: int | None = None


class _When(Struct):
    date: list[Bounded] | None = None
    conditions: list[list[Any]] = []
    has_duration: bool = False
    limited_repeat: bool = False


class _Event(Struct):
    name: str = ""
    data: _When = field(default_factory=_When)
    settings: dict[str, Any] | None = None
    event_category_id: int | str | None = None


class _Category(Struct):
    category_settings: dict[str, Any] = {}


class _Export(Struct):
    static_data: _Static
    dynamic_data: _Today
    events: list[_Event] = []
    categories: list[_Category] = []


_EXACTLY = {"Date": ("year", "timespan", "day"), "Year": ("year",), "Month": ("timespan",), "Day": ("day",)}
"""What the first operator of each kind of condition, “is exactly”, fixes."""


def _plain_date(when: _When) -> dict[str, int]:
    """The parts of a date that the conditions come to, if that is all that they say."""
    if when.date:
        return dict(zip(_EXACTLY["Date"], when.date, strict=False))
    parts: dict[str, int] = {}
    for condition in when.conditions:
        match condition:
            case ["&&"]:
                continue
            case [str(kind), "0" | 0, list(values)] if kind in _EXACTLY and not parts.keys() & _EXACTLY[kind]:
                parts |= zip(_EXACTLY[kind], convert(values, list[Bounded], strict=False), strict=False)
            case _:
                return {}
    return {} if when.limited_repeat else parts


def _leap_day(leap: _LeapDay) -> ForeignLeapDay:
    """Its interval is such as 400,!100,4."""
    texts = str(leap.interval).split(",")
    intervals = [Interval(convert(t.strip(" !+"), int, strict=False), "!" in t, "+" in t) for t in texts]
    return ForeignLeapDay(leap.name, leap.timespan, intervals, leap.offset, leap.intercalary, leap.day)


def read(data: object) -> ForeignCalendar:
    """The calendar in an export's parsed JSON. It raises msgspec's error for data of another shape."""
    export = convert(data, _Export, strict=False)
    static, today, year = export.static_data, export.dynamic_data, export.static_data.year_data
    settings, clock = static.settings, static.clock
    # An export does not keep the ids of its categories, so an event of any could be in a hidden one.
    hides_some = any(each.category_settings.get("hide") for each in export.categories)

    def event(each: _Event) -> ForeignEvent:
        date, own = _plain_date(each.data), each.settings or {}
        is_filed = each.event_category_id not in (None, -1, "-1", "")
        is_hidden = own.get("hide") or own.get("hide_full") or settings.get("hide_events") or (hides_some and is_filed)
        when = date.get("day"), date.get("timespan"), date.get("year")
        return ForeignEvent(each.name, *when, bool(is_hidden), each.data.has_duration)

    day_length = str(clock.get("hours")), str(clock.get("minutes"))
    has_year_zero = bool(settings.get("year_zero_exists"))
    unread = {
        "eras": static.eras,
        "seasons": static.seasons.get("data"),
        "cycles": static.cycles.get("data"),
        "its own hours and minutes": clock.get("enabled") and day_length != ("24", "60"),
        "the weekdays that leap days add": any(each.adds_week_day for each in year.leap_days),
        "the skipping of year 0": today.year < 0 and not has_year_zero,
    }
    return ForeignCalendar(
        timespans=year.timespans,
        weekdays=year.global_week,
        first_weekday=year.first_day - 1,
        first_year=0 if has_year_zero else 1,
        week_restarts=not year.overflow,
        leap_days=list(map(_leap_day, year.leap_days)),
        moons=[
            ForeignMoon(
                each.name,
                0 if each.custom_phase else each.cycle or 0,
                each.shift or 0,
                each.hidden or bool(settings.get("hide_moons")),
            )
            for each in static.moons
        ],
        events=list(map(event, export.events)),
        today=(today.day, today.timespan, today.year),
        days_so_far=today.epoch,
        left_out=[what for what, is_there in unread.items() if is_there],
    )
