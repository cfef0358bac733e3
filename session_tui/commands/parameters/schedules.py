"""The words that say when a routine comes round, and the times that they come to."""

import re
from collections.abc import Iterable, Iterator

from session_tui.commands.call import Call
from session_tui.commands.date_words import UNTIL, date_in
from session_tui.commands.parameters.moments import TimeOrDate
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of
from session_tui.game.calendar.finding import DAYS_FROM_NOW, TypedDate, next_such, secret_day_names
from session_tui.game.model.downtime import Recurrence, Routine
from session_tui.game.model.ids import RoutineId
from session_tui.game.time.repeats import next_in_cycle
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.asking import Asking
from session_tui.grammar.fit import Match
from session_tui.grammar.kind import Cursor, Pen
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.vocabulary import AFTER_A_PERIOD
from session_tui.rules.model import Calendar
from session_tui.rules.spans import DAY, MAX_SPAN, MINUTE, is_unit

_WHOLE_UNITS = re.compile(r"([0-9]{1,4})(?:(?P<month>mo|month)|(?P<year>y|yr|year)|(?P<week>w|wk|week))s?")


class Period(TimeOrDate):
    """The time between repeats. A unit alone is one of it, as in every day, and a date is each time that it comes."""

    what, fillers, is_expected = "a time, such as 1d", (), True

    def lengths(self, at: Cursor[Setting]) -> Iterator[Match[SpanText]]:
        if is_unit(at.word.keyword, at.rules.time):
            return iter([at.match(SpanText(f"1{at.word.keyword}"))])
        return super().lengths(at)

    def more_units(self) -> dict[str, str]:
        return dict.fromkeys(super().more_units(), "a weekday or a date")


class FirstTime(TimeOrDate):
    """The word from and a date. On or at will do too, straight after the period or before a numbered day."""

    usage, what, fillers, leads = "from DATE", "from and a date", (), ("from", *AFTER_A_PERIOD)

    def read(self, at: Cursor[Setting]) -> Iterator[Match[SpanText]]:
        follows_the_period = at.word.keyword in AFTER_A_PERIOD and list(at.values) == ["period"]
        if follows_the_period or (at.word.keyword or at.word.key) == self.leads[0]:
            yield from self.dates(at)
        elif at.word.keyword == "on":
            yield from (each for each in self.dates(at) if each.value.removeprefix(UNTIL)[0].isdecimal())

    def options(self, at: Context[Setting]) -> Iterable[str]:
        return self.leads[:1]

    def write(self, value: SpanText, pen: Pen[Setting]) -> str:
        return f"from {value.removeprefix(UNTIL)}"

    def ask(self, at: Asking[Setting]) -> SpanText | None:
        return self.ask_date(at)


def _cycle_of_date(calendar: Calendar, date: TypedDate, first: int) -> Recurrence | None:
    """None for a time of day, which comes every day."""
    is_numbered = date.day is not None
    if date.year is not None or date.name in DAYS_FROM_NOW or (is_numbered and (date.name or not calendar.months)):
        raise Refusal("That date comes only once.", advice="Use remind, or write a time and then from and the date.")
    if date.month in calendar.festivals and not is_numbered:
        return Recurrence(unit=date.month)
    if date.month or is_numbered:
        return Recurrence(unit="year" if date.month else "month", first=first)
    return Recurrence(unit=date.name) if date.name else None


def _cycle_of_length(calendar: Calendar, period: SpanText, start: TypedDate | None, first: int) -> Recurrence | None:
    found = _WHOLE_UNITS.fullmatch(period)
    if found and found["week"]:
        return Recurrence(unit=start.name, count=int(found[1])) if start and start.name in calendar.weekdays else None
    return (
        Recurrence(unit=found.lastgroup or "", count=int(found[1]), first=first) if found and calendar.months else None
    )


def scheduled(call: Call, period: SpanText, first: SpanText | None, lasts: SpanText | None) -> Routine:
    """A routine that has its times, and nothing to do yet."""
    tx, calendar = call.tx, calendar_of(call.tx.state, call.rules)
    now, each, start = tx.state.clock, date_in(calendar, period), first and date_in(calendar, first)
    if each:
        # From a date, it is first on the first such day from that one on.
        since = max(now, next_such(calendar, start, now) - 1) if start else now
        anchor = next_such(calendar, each, since)
        cycle = _cycle_of_date(calendar, each, anchor)
        seconds = min(MAX_SPAN, next_in_cycle(calendar, cycle, anchor) - anchor) if cycle else DAY
    else:
        seconds = call.seconds(period)
        # Today's date counts from today, and not from a year on.
        anchor = next_such(calendar, start, now // DAY * DAY - 1) if start else now
        cycle = _cycle_of_length(calendar, period, start or None, anchor)
    if seconds < MINUTE:
        raise Refusal("every repeats at most once a minute. For harm in each round of a fight, use an effect.")
    if cycle and not tx.secret and cycle.unit in secret_day_names(calendar):
        problem = f"“{cycle.unit}” has a secret date, which this would tell the players."
        raise Refusal(problem, ["secret"], advice="Add secret.")
    due = anchor
    if due <= now:
        due = next_in_cycle(calendar, cycle, due) if cycle else now + seconds - (now - due) % seconds
    ends = None
    if lasts:
        # An end on a date takes in all of that day, and a length counts from the start.
        end = date_in(calendar, lasts)
        ends = next_such(calendar, end, now, DAY - 1) if end else (due - 1 if start else now) + call.seconds(lasts)
    if ends is not None and ends < due:
        raise Refusal("for= is over before the first time comes.")
    identity = tx.identity(RoutineId)
    return Routine(title="", period=seconds, due=due, cycle=cycle, ends=ends, secret=tx.secret, **identity)
