"""The kinds of parameter for a time on the clock, which is given as a length of time or as a date."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from session_tui.commands.date_words import SHORTEST_START, UNTIL, DateNames, DateReader, as_time
from session_tui.commands.scope import Scope
from session_tui.dice.notation import looks_like_dice
from session_tui.errors import Incomplete, Refusal
from session_tui.game.calendar import calendar_of, short_date
from session_tui.grammar.amounts import Duration, SpanText
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.fit import OWN, SHAPE, Match
from session_tui.grammar.kind import Cursor, Pen
from session_tui.grammar.setting import Context, Setting
from session_tui.grammar.vocabulary import BEFORE_A_MOMENT, BEFORE_A_UNIT, BEFORE_AN_END, FROM_A_DATE, PARTS_OF_A_DAY
from session_tui.names import nearest, suggestion
from session_tui.rules.spans import DAY, is_unit, parse_span

MAX_PARTS = 6
MAX_DATE_WORDS = 8
_A_DATE = "date"


def date_names(at: Context[Setting]) -> DateNames:
    """The names of days that this seat knows."""
    scope = at.scope
    calendar = calendar_of(scope.known, at.rules) if isinstance(scope, Scope) else at.rules.calendar
    return scope.once(DateNames, lambda: DateNames(calendar))


def example_date(at: Context[Setting]) -> str:
    """A date soon to come, which shows how one is written."""
    now = at.scope.known.clock if isinstance(at.scope, Scope) else 0
    return short_date(date_names(at).calendar, now + 2 * DAY)


def not_a_date(at: Cursor[Setting]) -> Refusal:
    """Why the words here are no date."""
    names = date_names(at)
    if at.word.keyword.isdecimal() and at.peek().is_plain and names.calendar.months:
        return Refusal(f"There is no month “{at.peek().text}”.{suggestion(at.peek().text, names.months.names)}")
    if at.is_end:
        return Incomplete(f"Give a date, such as {example_date(at)}.")
    return Refusal(f"“{at.word.text}” is not a date, such as {example_date(at)}, or a time of day, such as 8:00.")


def _end_of_date(at: Cursor[Setting]) -> int | None:
    """Where a date ends that is spelt out from here on."""
    with suppress(Refusal):
        found = DateReader(date_names(at), at.words).date(at.index)
        return found[1] if found else None
    return at.index + 1


class OnlyALength(Duration):
    """A length of time where a date would have no meaning. It refuses one, and says why."""

    def __init__(self, why: str, usual_unit: str = "d") -> None:
        super().__init__(usual_unit)
        self._why = why

    def missed(self, at: Cursor[Setting]) -> Refusal:
        is_quoted_date = at.word.is_quoted and DateReader(date_names(at), at.words, True).date(at.index)
        if is_quoted_date or _end_of_date(at.after(at.word.keyword in BEFORE_AN_END)):
            return Refusal(f"{self._why}, so give a length of time such as 2h, and not a date.")
        return super().missed(at)


class TimeOrDate(Duration):
    """A length of time, or the date on which it is over: 3d, 3 Thaw, until Marketday or until 8:00.

    Where the user's own words could stand too, a name is a date only after `until`.
    """

    leads: tuple[str, ...] = BEFORE_AN_END
    """The words after which a date is expected. The first is written."""
    is_expected = False
    """Nothing else can stand here, so a date needs no leading word."""
    takes_a_bare_hour = takes_a_bare_name = False

    def lengths(self, at: Cursor[Setting]) -> Iterator[Match[SpanText]]:
        is_one = at.word.keyword in BEFORE_A_UNIT and len(at.peek().keyword) >= SHORTEST_START
        if is_one and (self.is_expected or self.takes_a_bare_name) and is_unit(at.peek().keyword, at.rules.time):
            return iter([at.match(SpanText(f"1{at.peek().keyword}"), 2, SHAPE)])
        return Duration.read(self, at)

    def no_date(self, at: Cursor[Setting]) -> Refusal:
        """Why the words after one of the `leads` are refused."""
        return not_a_date(at)

    def dates(self, at: Cursor[Setting]) -> Iterator[Match[SpanText]]:
        names, is_led = date_names(at), (at.word.keyword or at.word.key) in self.leads
        start, is_expected = at.after(is_led), is_led or self.is_expected
        if start.is_end:
            at.reading.expect(start, lambda: names.offered)
        elif is_expected and start.after().is_end and start.word.keyword.isdecimal():
            at.reading.expect(start.after(), lambda: names.months.names)
        try:
            found = DateReader(names, at.words, is_expected).date(start.index, self.takes_a_bare_hour)
        except Refusal as refusal:
            start.after().fail(refusal)
            if is_expected:
                # A date that does not exist must not pass for the user's own text, wherever it ends.
                ends = range(start.index + 1, min(len(at.words), start.index + MAX_DATE_WORDS) + 1)
                yield from (Match(SpanText(UNTIL + "today"), end, SHAPE, refusal) for end in ends)
            return
        is_dayless = not found or found[0].day is None
        if (
            is_expected
            and is_dayless
            and start.word.keyword.isdecimal()
            and nearest(start.peek().text, names.months.names)
        ):
            start.after().fail(not_a_date(start))
        if not found:
            if is_led:
                start.fail(self.no_date(start))
            return
        date, count = found[0], found[1] - at.index
        if is_expected or (date.month and at.word.keyword[:1].isdecimal()):
            yield at.match(as_time(names.calendar, date), count, SHAPE * count)
        elif self.takes_a_bare_name and (date.name or date.month):
            yield at.match(as_time(names.calendar, date), count, OWN * count)

    def read(self, at: Cursor[Setting]) -> Iterator[Match[SpanText]]:
        yield from list(self.lengths(at)) or self.dates(at)

    def options(self, at: Context[Setting]) -> Iterable[str]:
        return date_names(at).offered if self.is_expected else ()

    def missed(self, at: Cursor[Setting]) -> Refusal:
        could_be_a_date = at.word.keyword.isdecimal() and at.peek().is_plain and date_names(at).calendar.months
        return not_a_date(at) if could_be_a_date else super().missed(at)

    def write(self, value: SpanText, pen: Pen[Setting]) -> str:
        return value.removeprefix(UNTIL) if self.is_expected else value

    def more_units(self) -> dict[str, str]:
        return {_A_DATE: "until a date"}

    def ask_date(self, at: Asking[Setting]) -> SpanText | None:
        text = at.but(hint=at.hint or example_date(at)).text(Option(each, each) for each in date_names(at).offered)
        return at.read(self, text and f"{self.leads[0]} {text.removeprefix(UNTIL)}")

    def ask(self, at: Asking[Setting]) -> SpanText | None:
        if at.answers.get(at.part("unit", "").name) == _A_DATE:
            date = self.ask_date(at.but(hint=""))
            self.ask_unit(at)
            return date
        typed = at.answers.get(at.name, "").strip()
        return self.ask_date(at) if typed[:1].isalpha() and not looks_like_dice(typed) else super().ask(at)


class KeyedTime(TimeOrDate):
    """A length of time or a date, as the value of a key."""

    is_expected = True


class WholeDuration(TimeOrDate):
    """A command's only time. So it can have spaces between its parts, as 1 day 12 hours has."""

    takes_a_bare_name = True

    def lengths(self, at: Cursor[Setting]) -> Iterator[Match[SpanText]]:
        so_far = next(super().lengths(at), None)
        for _ in range(MAX_PARTS):
            if so_far is None:
                return
            parse_span(so_far.value, at.rules.time)
            yield so_far
            part = next(super().lengths(at.moved_to(so_far.end)), None)
            so_far = part and so_far.followed_by(part, SpanText(f"{so_far.value} {part.value}"))


class HowFarAhead(WholeDuration):
    """How far to look: 3w, 3 Thaw or to Marketday."""

    leads, is_expected = (*BEFORE_AN_END, "to"), True


class DateOrHour(TimeOrDate):
    """A date or a time of day, and never a length of time."""

    usage, what = "DATE", "a date, or a time of day such as 8:00"
    fillers, is_expected, takes_a_bare_hour = (), True, True

    def lengths(self, at: Cursor[Setting]) -> Iterator[Match[SpanText]]:
        return iter(())

    def missed(self, at: Cursor[Setting]) -> Refusal:
        return not_a_date(at)

    def ask(self, at: Asking[Setting]) -> SpanText | None:
        return self.ask_date(at)


class DueTime(TimeOrDate):
    """When something falls due, before the user's own text: after a length of time, on a date or at a time of day."""

    what = "a time, such as 9d or 8:00, or a date"
    fillers, leads, is_expected = BEFORE_A_MOMENT, ("on",), True

    def read(self, at: Cursor[Setting]) -> Iterator[Match[SpanText]]:
        for match in super().read(at):
            after = at.moved_to(match.end)
            after = after.after() if after.word.keyword in (*self.fillers, "and") else after
            after = after.after() if after.word.keyword == "the" and after.peek().raw in PARTS_OF_A_DAY else after
            if end := self._more_time(after, match.value):
                typed = " ".join(word.text for word in at.words[after.index : end])
                advice = f"Give one time, such as 1d12h or {example_date(at)} at 8:00, or put the text in quotes."
                after.fail(Refusal(f"Is “{typed}” part of the time? {advice}"))
            else:
                yield match

    def _more_time(self, at: Cursor[Setting], so_far: SpanText) -> int | None:
        """Where the words end that could be part of the time, if the text begins with any."""
        if at.word.keyword in FROM_A_DATE:
            return _end_of_date(at.after())
        if at.word.raw in PARTS_OF_A_DAY and so_far.startswith(UNTIL) and ":" not in so_far:
            return at.index + 1
        if not at.word.keyword or at.word.keyword.isalpha():
            is_an_hour = so_far.removeprefix(UNTIL).replace(":", "").isdecimal()
            weekdays = map(str.lower, date_names(at).calendar.weekdays)
            return at.index + 1 if is_an_hour and at.word.keyword in weekdays else None
        time = DateReader(date_names(at), at.words).time_of_day(at.index)
        return time[1] if time else next((each.end for each in self.lengths(at)), None)

    def ask(self, at: Asking[Setting]) -> SpanText | None:
        ways = [(Option("after", "After a time"), False), (Option("at", "On a date, or at a time of day"), True)]
        if at.part("way", "When", required=True).choice(ways):
            return self.ask_date(at.part("at", "On", required=True))
        typed = at.answers.get(at.name, "")
        if any(map(str.isalpha, typed)) and not looks_like_dice(typed.strip()):
            return at.but(label="After").typed(self)
        return Duration().ask(at.but(label="After"))
