"""The verb that names the months and weekdays."""

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.words import Word
from session_tui.commands.verb import verb
from session_tui.errors import Refusal
from session_tui.game.deeds.model import Deed, Shift
from session_tui.game.time.calendar import calendar_of, full_moment
from session_tui.grammar.readers import tidy_name, whole_number
from session_tui.rules.model import Calendar
from session_tui.rules.spans import DAY, WEEK, YEAR

MAX_MONTHS = 100
MAX_YEAR = 10**6


def _listed(word: Word) -> list[str]:
    """A list may be in one pair of quotes, since its names often have spaces."""
    parts = [part.text for part in word.parts()]
    return parts if parts[1:] else word.text.strip(" ,").split(",")


def _calendar_name(text: str, what: str) -> str:
    if text.strip().isdecimal() or "=" in text:
        raise Refusal(f"“{text.strip()}” is no name for a {what}. Write months=Frost:30,Thaw:28 weekdays=Sun,Moon.")
    return tidy_name(text, what)


def _weekdays(word: Word) -> tuple[str, ...]:
    weekdays = tuple(_calendar_name(text, "weekday") for text in _listed(word))
    if len(weekdays) < 2:
        raise Refusal("A week needs at least two weekdays, with commas between them.")
    return weekdays


def _months(word: Word) -> dict[str, int]:
    months: dict[str, int] = {}
    for text in _listed(word):
        name, colon, days = text.partition(":")
        name = _calendar_name(name, "month")
        if not colon and name[-1].isdigit():
            raise Refusal(f"Put a colon before the days of “{name}”, as in Frost:30.")
        if name in months or len(months) == MAX_MONTHS:
            raise Refusal(f"A calendar has at most {MAX_MONTHS} months, each with a name of its own.")
        months[name] = whole_number(days, f"The days of {name}", 1) if colon else 30
    return months


def _count(given: Word | None, old: int, what: str, lowest: int, highest: int) -> int:
    """A plus adds to the old number. A minus cannot take away, since a year can be negative."""
    number = whole_number(given.text, what, -MAX_YEAR, MAX_YEAR) if given else old
    is_change = given is not None and given.keyword.startswith("+")
    return whole_number(str(old + number if is_change else number), what, lowest, highest)


def _read_calendar(call: Call, old: Calendar) -> Calendar:
    words = call.words
    months = _months(given) if (given := words.option("months")) else old.months
    weekdays = _weekdays(given) if (given := words.option("weekdays")) else old.weekdays
    month = names.pick_name(given.text, months, "month") if (given := words.option("month", months)) else old.month
    weekday = old.weekday
    if given := words.option("weekday", weekdays):
        weekday = names.pick_name(given.text, weekdays, "weekday")
    month = month if month in months else next(iter(months), "")
    day = _count(words.option("day"), old.day, "day", 1, months.get(month, MAX_YEAR))
    year = _count(words.option("year"), old.year, "year", -MAX_YEAR, MAX_YEAR)
    return Calendar(months=months, weekdays=weekdays, weekday=weekday, day=day, month=month, year=year)


def _lengths(calendar: Calendar) -> Deed:
    week, year = len(calendar.weekdays) or WEEK // DAY, sum(calendar.months.values()) or YEAR // DAY
    return Deed("calendar", facts={"week": week, "year": year, "months": len(calendar.months)})


@verb(
    "calendar [months=NAME:DAYS,...] [weekdays=A,B...] [day=N] [month=M] [year=N] [weekday=W] [off]",
    "calendar months=Frost:30,Thaw:28 weekdays=Sun,Moon,Star day=3 month=Thaw year=1042",
)
def calendar(call: Call) -> None:
    """Name the months and weekdays, and the date on which the campaign began. off goes back to the ruleset's.

    A week, a month or a year that you type is then this calendar's.
    """
    state = call.tx.state
    old = calendar_of(state, call.rules)
    is_question = not call.words
    new = None if call.words.flag("off") else _read_calendar(call, old)
    if is_question:
        call.show(full_moment(old, state.clock))
        return
    state.calendar = new
    was, now = full_moment(old, state.clock), full_moment(calendar_of(state, call.rules), state.clock)
    call.tx.record(Deed("dated", date=now) if was == now else Deed("dated", shifts=(Shift("date", was, now),)))
    if (lengths := _lengths(calendar_of(state, call.rules))) != _lengths(old):
        call.tx.record(lengths)
