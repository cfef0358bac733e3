"""A calendar as another program has it. Months and festivals go by their place in the year, from 0."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

Bounded = Annotated[int, Meta(ge=-(10**9), le=10**9)]


class Timespan(Struct):
    """A month, or days between months. Both programs write it alike."""

    name: str
    length: Bounded
    type: str = "month"
    interval: Bounded | None = 1
    """It comes every so many years."""
    offset: Bounded | None = 0
    week: list[object] | None = None


class Interval(NamedTuple):
    """One number of a leap rule."""

    years: int
    excludes: bool
    ignores_offset: bool


class ForeignLeapDay(NamedTuple):
    """A day that some years add to a timespan."""

    name: str
    timespan: int
    intervals: list[Interval]
    offset: int
    is_outside_the_week: bool
    after_day: int | None


class ForeignMoon(NamedTuple):
    """A moon. Its `shift` is the days from the start of the first year to a new moon."""

    name: str
    cycle: float
    shift: float
    is_hidden: bool = False


class ForeignEvent(NamedTuple):
    """A named day.

    Without a year it comes every year, and without a timespan every month. Without a day it has no plain date.
    """

    name: str
    day: int | None = None
    timespan: int | None = None
    year: int | None = None
    is_hidden: bool = False
    is_long: bool = False


class ForeignCalendar(Struct, kw_only=True):
    """All that is read from the file."""

    timespans: list[Timespan]
    weekdays: list[str]
    first_weekday: int
    """That of the first day of the first year."""
    first_year: int = 1
    week_restarts: bool
    leap_days: list[ForeignLeapDay]
    moons: list[ForeignMoon]
    events: list[ForeignEvent]
    today: tuple[int, int, int]
    """The day, the timespan and the year."""
    days_so_far: int | None = None
    """The program's own count of the days before today, which shows whether the years were understood."""
    left_out: list[str]
