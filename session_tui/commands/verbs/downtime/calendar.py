"""The commands that set the calendar: its months and weekdays, and its festivals, leap years, moons and events."""

from collections.abc import Iterable
from typing import Annotated, Self

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.date_words import date_in
from session_tui.commands.parameters.calendars import (
    CalendarName,
    DateNumber,
    DayOrYear,
    Months,
    NamedInCalendar,
    Weekdays,
    Years,
)
from session_tui.commands.parameters.moments import DateOrHour, date_names
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of, clock_of, full_moment, short_date, without_secrets
from session_tui.game.calendar.almanac import PHASES, moon_phase
from session_tui.game.calendar.counting import place_in_year
from session_tui.game.calendar.finding import DAYS_FROM_NOW, TypedDate, next_such
from session_tui.game.calendar.wording import day_and_month
from session_tui.game.deeds.model import Deed, Shift, given
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.declaring import ANYWHERE, Group, Key, Label
from session_tui.grammar.kinds import Decimal, Flag, OneOf, WholeNumber
from session_tui.grammar.own_words import NewName
from session_tui.grammar.readers import whole_number
from session_tui.grammar.setting import Context
from session_tui.rules.model import Calendar
from session_tui.rules.model.calendar import Festival, Leap, Moon, NamedDay
from session_tui.rules.spans import DAY, WEEK, YEAR
from session_tui.rules.validation.calendar import MAX_CYCLE, MAX_DAYS_A_MONTH, MAX_YEAR, calendar_faults
from session_tui.structs import replace
from session_tui.text import listed

MAX_NAME_WORDS = 6


def _lengths(calendar: Calendar) -> Deed:
    week, year = len(calendar.weekdays) or WEEK // DAY, sum(calendar.parts().values()) or YEAR // DAY
    return Deed("calendar", facts={"week": week, "year": year, "months": len(calendar.months)})


def put_in_place(call: Call, new: Calendar | None, change: Deed | None = None) -> None:
    """Give the campaign a calendar. All that is due stays where it is on the clock, whatever its date becomes."""
    state = call.tx.state
    for place, fault in calendar_faults(new) if new else ():
        is_in_the_way = not change and place[0] in ("festivals", "leaps", "events")
        raise Refusal(fault, advice="First calendar drop what is in it, or calendar off." if is_in_the_way else "")
    old, state.calendar = calendar_of(state, call.rules), new
    was, now = full_moment(old, state.clock), full_moment(calendar_of(state, call.rules), state.clock)
    if change:
        call.tx.record(change)
    if was != now:
        call.tx.record(Deed("dated", shifts=(Shift("date", was, now),)))
    elif not change:
        call.tx.record(Deed("dated", date=now))
    if (lengths := _lengths(calendar_of(state, call.rules))) != _lengths(old):
        call.tx.record(lengths)


def _has_no_months(at: Context[Scope]) -> bool:
    return not date_names(at).calendar.months


@verb("calendar", "calendar months=Frost:30,Thaw:28 weekdays=Sun,Moon,Star day=3 month=Thaw year=1042")
class SetCalendar(Command, frozen=True, kw_only=True):
    """Name the months and weekdays, and the date on which the campaign began.

    A week, a month or a year that you type is then this calendar's. With weeks=restart, each month begins on the first
    weekday. Alone, it tells the date and the moons.
    """

    months: Annotated[dict[str, int], Months(), Key(), Label(hint="Thaw:30, High Sun:31", up_front=_has_no_months)] = {}
    weekdays: Annotated[tuple[str, ...], Weekdays(), Key(), Label(hint="Sunday, Monday", up_front=_has_no_months)] = ()
    day: Annotated[DateNumber | None, DayOrYear("day"), Key(), Label(up_front=True)] = None
    month: Annotated[str, CalendarName("a month", "M", Calendar.parts), Key(), Label(up_front=True)] = ""
    year: Annotated[DateNumber | None, DayOrYear("year"), Key(), Label(up_front=True)] = None
    weekday: Annotated[str, CalendarName("a weekday", "W", lambda calendar: calendar.weekdays), Key()] = ""
    weeks: Annotated[
        bool | None, OneOf({"continue": False, "restart": True}), Key(), Label("In a new month, weeks")
    ] = None

    def settled(self, scope: Scope) -> Self:
        old = calendar_of(scope.known, scope.rules)
        month = self.month and names.pick_name(self.month, [*(self.months or old.months), *old.festivals], "month")
        weekday = self.weekday and names.pick_name(self.weekday, self.weekdays or old.weekdays, "weekday")
        return replace(self, month=month, weekday=weekday)

    def run(self, call: Call) -> None:
        old = calendar_of(call.tx.state, call.rules)
        if self == SetCalendar(force=self.force):
            call.show(full_moment(old, call.tx.state.clock))
            call.show_rows([(name, PHASES[moon_phase(moon, call.tx.state.clock)]) for name, moon in old.moons.items()])
            return
        months = self.months or old.months
        month = self.month or (old.month if old.month in (*months, *old.festivals) else next(iter(months), ""))
        day, year = (new.after(was) if new else was for new, was in ((self.day, old.day), (self.year, old.year)))
        new = replace(
            old,
            week_restarts=old.week_restarts if self.weeks is None else self.weeks,
            months=months,
            weekdays=self.weekdays or old.weekdays,
            weekday=self.weekday or (old.weekday if old.weekday in (self.weekdays or old.weekdays) else ""),
            day=whole_number(str(day), "day", 1, MAX_YEAR),
            month=month,
            year=whole_number(str(year), "year", -MAX_YEAR, MAX_YEAR),
        )
        put_in_place(call, new)


class LeapYears(Group, frozen=True, kw_only=True):
    """The years in which something comes."""

    every: Annotated[tuple[int, ...], Years(), Key(), Label("Every so many years", "4", up_front=True)] = ()
    but_not: Annotated[tuple[int, ...], Years(), Key("except"), Label("Except every", "100")] = ()
    year: Annotated[int, WholeNumber(-MAX_YEAR, MAX_YEAR), Key(), Label("Counted from the year")] = 0

    def leap(self, month: str, days: int) -> Leap:
        return Leap(month=month, every=self.every or (4,), but_not=self.but_not, year=self.year, days=days)


def _marked(how: str, name: str, leap: Leap | None = None, days: int | None = None, date: str = "") -> Deed:
    years = given(every=_years(leap.every), but_not=_years(leap.but_not), year=leap.year) if leap else {}
    return Deed("calendar-marked", how=how, name=name, amount=days, date=date, facts=years)


def _years(periods: tuple[int, ...]) -> str:
    return listed(map(str, periods))


def _as_known(name: str, among: Iterable[str]) -> str:
    """So that a name in other capitals replaces the old one."""
    return next((each for each in among if names.fold(each) == names.fold(name)), name)


Days = Annotated[int, WholeNumber(1, MAX_DAYS_A_MONTH), Key()]


@verb("calendar festival", "calendar festival Midwinter after=Frost")
class AddFestival(Command, frozen=True, kw_only=True):
    """festival adds days outside the months, after= a month or else first of all. Only in-week gives them weekdays."""

    name: Annotated[str, NewName("name", MAX_NAME_WORDS)]
    after: Annotated[
        str,
        NamedInCalendar("month", lambda calendar: calendar.months, "MONTH"),
        Key(),
        Label("After the month", up_front=True),
    ] = ""
    days: Days = 1
    in_week: Annotated[bool, Flag("in-week"), ANYWHERE, Label("It has weekdays")] = False
    years: LeapYears = LeapYears()

    def run(self, call: Call) -> None:
        old = calendar_of(call.tx.state, call.rules)
        name = _as_known(self.name, old.festivals)
        leap = self.years.leap(name, self.days) if self.years != LeapYears() else None
        festival = Festival(after=self.after, days=0 if leap else self.days, in_week=self.in_week)
        leaps = tuple(each for each in old.leaps if each.month != name) + ((leap,) if leap else ())
        new = replace(old, festivals=old.festivals | {name: festival}, leaps=leaps)
        put_in_place(call, new, _marked("festival", name, leap, self.days, self.after))


@verb("calendar leap", "calendar leap Thaw every=4,400 except=100")
class AddLeapRule(Command, frozen=True, kw_only=True):
    """leap gives a month a day more every 4 years. The largest number of every= and except= that fits decides."""

    month: Annotated[str, NamedInCalendar("month", Calendar.parts, "MONTH")]
    years: LeapYears = LeapYears()
    days: Days = 1

    def run(self, call: Call) -> None:
        old, leap = calendar_of(call.tx.state, call.rules), self.years.leap(self.month, self.days)
        leaps = (*(each for each in old.leaps if each.month != self.month), leap)
        put_in_place(call, replace(old, leaps=leaps), _marked("leap", self.month, leap, self.days))


@verb("calendar moon", "calendar moon Luna 29.5 full=tomorrow", secret=True)
class AddMoon(Command, frozen=True, kw_only=True):
    """moon adds a moon with the days of its cycle. It is full today, or on the date of full=."""

    name: Annotated[str, NewName("name", MAX_NAME_WORDS)]
    cycle: Annotated[float, Decimal("The cycle", MAX_CYCLE), Label("Days in its cycle")]
    full: Annotated[SpanText | None, DateOrHour(), Key(), Label("Full on", "today", up_front=True)] = None

    def run(self, call: Call) -> None:
        old, now = calendar_of(call.tx.state, call.rules), call.tx.state.clock
        date = date_in(old, self.full) if self.full else None
        full = _day_of(old, date, now) if date else now
        name, moon = _as_known(self.name, old.moons), Moon(cycle=self.cycle, full=full // DAY, secret=call.tx.secret)
        deed = replace(_marked("moon", name, date=short_date(old, full)), text=f"{self.cycle:g}")
        put_in_place(call, replace(old, moons=old.moons | {name: moon}), deed)


def _day_of(calendar: Calendar, date: TypedDate, now: int) -> int:
    """A day, which can be today. With its year, it can be past."""
    if date.time is not None:
        raise Refusal("Give a day, and no time of day.")
    if date.name in DAYS_FROM_NOW:
        return (now // DAY + DAYS_FROM_NOW[date.name]) * DAY
    return next_such(
        calendar, date, (now // DAY * DAY if date.year is None else clock_of(calendar, 1, "", date.year)) - 1
    )


@verb("calendar event", "calendar event tomorrow Lantern Night", secret=True)
class AddEvent(Command, frozen=True, kw_only=True):
    """event names a day: in every year for 3 Thaw, in every month for the 3rd, and otherwise once."""

    date: Annotated[SpanText, DateOrHour()]
    name: Annotated[str, NewName("name", MAX_NAME_WORDS)]

    def run(self, call: Call) -> None:
        old = calendar_of(call.tx.state, call.rules)
        date = date_in(old, self.date) or TypedDate()
        day, month, year = place_in_year(old, _day_of(old, date, call.tx.state.clock))
        is_once = date.year is not None or bool(date.name) or not old.months
        month = month if is_once or date.month else ""
        event = NamedDay(name=self.name, day=day, month=month, year=year if is_once else None, secret=call.tx.secret)
        others = (each for each in old.events if replace(each, secret=event.secret) != event)
        how = "event" if is_once else "yearly" if month else "monthly"
        words = f"{day_and_month(old, day, month)}{f' {year}' if is_once and month else ''}"
        put_in_place(call, replace(old, events=(*others, event)), _marked(how, self.name, date=words))


def droppable(calendar: Calendar) -> Iterable[str]:
    """The names of all that can be taken out of a calendar."""
    leaping = (each.month for each in calendar.leaps)
    return (*calendar.festivals, *calendar.moons, *leaping, *(each.name for each in calendar.events))


@verb("calendar drop", "calendar drop Midwinter")
class DropFromCalendar(Command, frozen=True, kw_only=True):
    """drop takes out a festival, a moon, an event or a month's leap days."""

    name: Annotated[str, NamedInCalendar("festival, moon, event or leap month", droppable, "NAME")]

    def run(self, call: Call) -> None:
        old, name = calendar_of(call.tx.state, call.rules), self.name
        new = replace(
            old,
            months={month: days for month, days in old.months.items() if days or month != name},
            festivals={key: each for key, each in old.festivals.items() if key != name},
            moons={key: each for key, each in old.moons.items() if key != name},
            leaps=tuple(each for each in old.leaps if each.month != name),
            events=tuple(each for each in old.events if each.name != name),
        )
        with call.tx.secretly(name not in droppable(without_secrets(old) or old)):
            put_in_place(call, new, _marked("leap-dropped" if name in new.months else "dropped", name))


@verb("calendar off")
class DropCalendar(Command, frozen=True, kw_only=True):
    """off goes back to the ruleset's calendar."""

    def run(self, call: Call) -> None:
        put_in_place(call, None)
