"""The commands that name the months and weekdays."""

from typing import Annotated, Self

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.calendars import MAX_YEAR, CalendarName, DateNumber, DayOrYear, Months, Weekdays
from session_tui.commands.scope import Scope
from session_tui.game.calendar import calendar_of, full_moment
from session_tui.game.deeds.model import Deed, Shift
from session_tui.grammar.declaring import Key, Label
from session_tui.grammar.readers import whole_number
from session_tui.rules.model import Calendar
from session_tui.rules.spans import DAY, WEEK, YEAR
from session_tui.structs import replace


def _lengths(calendar: Calendar) -> Deed:
    week, year = len(calendar.weekdays) or WEEK // DAY, sum(calendar.months.values()) or YEAR // DAY
    return Deed("calendar", facts={"week": week, "year": year, "months": len(calendar.months)})


def _put_in_place(call: Call, new: Calendar | None) -> None:
    state = call.tx.state
    old, state.calendar = calendar_of(state, call.rules), new
    was, now = full_moment(old, state.clock), full_moment(calendar_of(state, call.rules), state.clock)
    call.tx.record(Deed("dated", date=now) if was == now else Deed("dated", shifts=(Shift("date", was, now),)))
    if (lengths := _lengths(calendar_of(state, call.rules))) != _lengths(old):
        call.tx.record(lengths)


@verb("calendar", "calendar months=Frost:30,Thaw:28 weekdays=Sun,Moon,Star day=3 month=Thaw year=1042")
class SetCalendar(Command, frozen=True, kw_only=True):
    """Name the months and weekdays, and the date on which the campaign began.

    A week, a month or a year that you type is then this calendar's. Alone, it tells the date.
    """

    months: Annotated[dict[str, int], Months(), Key(), Label(hint="Thaw:30,Seed:31")] = {}
    weekdays: Annotated[tuple[str, ...], Weekdays(), Key(), Label(hint="Sunday,Monday")] = ()
    day: Annotated[DateNumber | None, DayOrYear("day"), Key(), Label(up_front=True)] = None
    month: Annotated[
        str, CalendarName("a month", "M", lambda calendar: calendar.months), Key(), Label(up_front=True)
    ] = ""
    year: Annotated[DateNumber | None, DayOrYear("year"), Key(), Label(up_front=True)] = None
    weekday: Annotated[str, CalendarName("a weekday", "W", lambda calendar: calendar.weekdays), Key()] = ""

    def settled(self, scope: Scope) -> Self:
        old = calendar_of(scope.known, scope.rules)
        month = self.month and names.pick_name(self.month, self.months or old.months, "month")
        weekday = self.weekday and names.pick_name(self.weekday, self.weekdays or old.weekdays, "weekday")
        return replace(self, month=month, weekday=weekday)

    def run(self, call: Call) -> None:
        old = calendar_of(call.tx.state, call.rules)
        if not (self.months or self.weekdays or self.day or self.month or self.year or self.weekday):
            call.show(full_moment(old, call.tx.state.clock))
            return
        months = self.months or old.months
        month = self.month or (old.month if old.month in months else next(iter(months), ""))
        day, year = (new.after(was) if new else was for new, was in ((self.day, old.day), (self.year, old.year)))
        new = Calendar(
            months=months,
            weekdays=self.weekdays or old.weekdays,
            weekday=self.weekday or old.weekday,
            day=whole_number(str(day), "day", 1, months.get(month, MAX_YEAR)),
            month=month,
            year=whole_number(str(year), "year", -MAX_YEAR, MAX_YEAR),
        )
        _put_in_place(call, new)


@verb("calendar off")
class DropCalendar(Command, frozen=True, kw_only=True):
    """off goes back to the ruleset's calendar."""

    def run(self, call: Call) -> None:
        _put_in_place(call, None)
