"""The kinds of parameter that describe a calendar: its months, its weekdays and a date in it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from session_tui.commands.parameters.moments import date_names
from session_tui.commands.scope import Scope
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of
from session_tui.grammar.asking import Asking
from session_tui.grammar.fit import OWN, SHAPE, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.kinds import Choice
from session_tui.grammar.own_words import ShortText
from session_tui.grammar.readers import tidy_name, whole_number
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.words import text_of
from session_tui.rules.model import Calendar
from session_tui.rules.validation.calendar import MAX_YEAR

T = TypeVar("T")

MAX_MONTHS = 100
USUAL_MONTH = 30


def _listed(at: Cursor[Setting]) -> Match[list[str]]:
    """The texts between commas. A whole list may be in one pair of quotes, since its names often have spaces."""
    count = 1
    while at.peek(count).raw == ",":
        count += 2 if at.peek(count + 1).is_plain else 1
    parts = [word.text for word in at.rest()[:count] if word.is_plain]
    return at.match(parts if parts[1:] else at.word.text.strip(" ,").split(","), count, OWN)


def _name(text: str, what: str) -> str:
    if text.strip().isdecimal() or "=" in text:
        raise Refusal(
            f"“{text.strip()}” is no name for a {what}.", advice="Write months=Frost:30,Thaw:28 weekdays=Sun,Moon."
        )
    return tidy_name(text, what)


class _NameList(Kind[Setting, T]):
    """Names with commas between them. In a dialog, those of several words need no quotes."""

    is_own_words = True

    def ask(self, at: Asking[Setting]) -> T | None:
        return at.typed(self) if '"' in at.answers.get(at.name, "") else at.own_words(self)


class Weekdays(_NameList[tuple[str, ...]]):
    """The names of the days of a week."""

    usage, what = "A,B...", "the weekdays"

    def read(self, at: Cursor[Setting]) -> Iterator[Match[tuple[str, ...]]]:
        texts = _listed(at)
        weekdays = tuple(_name(text, "weekday") for text in texts.value)
        if len(weekdays) < 2:
            raise Refusal("A week needs at least two weekdays, with commas between them.")
        yield texts.giving(weekdays)

    def write(self, value: tuple[str, ...], pen: Pen[Setting]) -> str:
        return ",".join(map(pen.name, value))


class Months(_NameList[dict[str, int]]):
    """The months of a year, each with its days."""

    usage, what = "NAME:DAYS,...", "the months, such as Frost:30,Thaw:28"

    def read(self, at: Cursor[Setting]) -> Iterator[Match[dict[str, int]]]:
        texts = _listed(at)
        months: dict[str, int] = {}
        for name, colon, days in (text.partition(":") for text in texts.value):
            name = _name(name, "month")
            if not colon and name[-1].isdigit():
                raise Refusal(f"Put a colon before the days of “{name}”, as in Frost:30.")
            if name in months or len(months) == MAX_MONTHS:
                raise Refusal(f"A calendar has at most {MAX_MONTHS} months, each with a name of its own.")
            months[name] = whole_number(days, f"The days of {name}", 0) if colon else USUAL_MONTH
        yield texts.giving(months)

    def write(self, value: dict[str, int], pen: Pen[Setting]) -> str:
        return ",".join(f"{pen.name(name)}:{days}" for name, days in value.items())


class CalendarName(ShortText):
    """A month or a weekday. It is looked up once the line is read, since a later word may bring new ones."""

    def __init__(self, what: str, usage: str, among: Callable[[Calendar], Iterable[str]]) -> None:
        super().__init__(what, usage)
        self._among = among

    def options(self, at: Context[Setting]) -> Iterable[str]:
        return self._among(calendar_of(at.scope.known, at.rules)) if isinstance(at.scope, Scope) else ()


class NamedInCalendar(Choice):
    """One of some names that the calendar has now."""

    def __init__(self, noun: str, among: Callable[[Calendar], Iterable[str]], usage: str) -> None:
        super().__init__(noun, lambda at: dict.fromkeys(among(date_names(at).calendar)), usage)

    def write(self, value: str, pen: Pen[Setting]) -> str:
        return pen.name(value)


class Years(Kind[Setting, tuple[int, ...]]):
    """Numbers of years with commas between them. Here 4,400 is two numbers."""

    usage, what = "N,...", "numbers of years, such as 4 or 4,400"

    def read(self, at: Cursor[Setting]) -> Iterator[Match[tuple[int, ...]]]:
        if at.word.text[:1].isdecimal():
            count = _listed(at).end - at.index
            numbers = text_of(at.rest()[:count]).split(",")
            years = tuple(whole_number(each.strip(), "A number of years", 1, MAX_YEAR) for each in numbers)
            yield at.match(years, count, SHAPE)

    def write(self, value: tuple[int, ...], pen: Pen[Setting]) -> str:
        return ",".join(map(str, value))


class DateNumber(NamedTuple):
    """A day or a year, or how many to add to it."""

    number: int
    is_added: bool = False

    def after(self, old: int) -> int:
        return self.number + (old if self.is_added else 0)


class DayOrYear(Kind[Setting, DateNumber]):
    """A number in a date. A plus adds to the old one. A minus cannot take away, since a year can be negative."""

    usage, what = "N", "a number"

    def __init__(self, called: str) -> None:
        self._called = called

    def read(self, at: Cursor[Setting]) -> Iterator[Match[DateNumber]]:
        number = whole_number(at.word.text, self._called, -MAX_YEAR, MAX_YEAR)
        yield at.match(DateNumber(number, at.word.sign == "+"), cost=SHAPE)

    def write(self, value: DateNumber, pen: Pen[Setting]) -> str:
        return f"{value.number:+}" if value.is_added else str(value.number)
