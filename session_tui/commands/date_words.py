"""Reading a date from words, in the orders that people write it, and writing it back in one of them."""

import re
from collections.abc import Sequence
from functools import cached_property

from session_tui.errors import Incomplete, Refusal
from session_tui.game.calendar.finding import TypedDate, day_names
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.lexicon import Lexicon
from session_tui.grammar.words import NO_WORD, Word, split
from session_tui.quoting import quoted
from session_tui.rules.model import Calendar
from session_tui.rules.spans import HOUR, MINUTE

A_TIME_OF_DAY = "a time of day such as 8:00, 21:30 or 8pm"
UNTIL = "until "
SHORTEST_START = 3
LONGEST_USUAL_MONTH = 99
"""Thaw 40 is a day that does not exist, but Thaw 412 begins that month of that year."""
_TIME_OF_DAY = re.compile(r"([0-9]{1,9})(?::([0-9]{1,9}))?(am|pm)?")
_NAMED_HOURS = {"noon": 12 * HOUR, "midnight": 0}
_DAY = re.compile(r"([0-9]{1,9})(st|nd|rd|th)?")
_YEAR = re.compile(r"-?[0-9]{1,7}")
_YEAR_FIRST = re.compile(r"(-?[0-9]{1,7})-([0-9]{1,3})-([0-9]{1,4})")

DateRead = tuple[TypedDate, int]
"""A date, and the index of the word after it."""


class DateNames:
    """All the names that a calendar gives to days."""

    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar

    @cached_property
    def months(self) -> Lexicon[str]:
        return Lexicon.of(self.calendar.parts())

    @cached_property
    def days(self) -> Lexicon[str]:
        return Lexicon.of(dict.fromkeys(day_names(self.calendar)))

    @property
    def offered(self) -> list[str]:
        return list(dict.fromkeys((*self.days.names[:-1], *self.months.names)))


class DateReader:
    """Reads the longest date that begins at a word, so that no part of it is left over for the user's own text."""

    def __init__(self, names: DateNames, words: Sequence[Word], may_shorten: bool = False) -> None:
        """Names may be shortened only where nothing but a date is expected."""
        self._names, self._words, self._may_shorten = names, words, may_shorten

    def _word(self, index: int) -> Word:
        return self._words[index] if index < len(self._words) else NO_WORD

    def _past(self, index: int, *small_words: str) -> int:
        for word in small_words:
            index += self._word(index).keyword == word
        return index

    def _name(self, lexicon: Lexicon[str], index: int, whole: bool = False) -> tuple[str, int] | None:
        is_short = len(self._word(index).text) < SHORTEST_START or self._word(index).keyword == "the"
        found = lexicon.read(self._words, index, whole_only=True)
        if not (found or whole or is_short) and self._may_shorten:
            # Before “of”, a word is no short name: the end of the month is not Year's End.
            found = [each for each in lexicon.read(self._words, index) if self._word(each.end).keyword != "of"][:1]
        if found and found[-1].doubt:
            raise found[-1].doubt
        return (found[-1].value, found[-1].end) if found else None

    def time_of_day(self, index: int, takes_a_bare_hour: bool = False) -> tuple[int, int] | None:
        """The seconds since midnight of 8:00, 21:30 or 8 pm, and the index after it."""
        text, half = self._word(index).text.lower().replace(" ", ""), self._word(index + 1).keyword
        if self._word(index).keyword in _NAMED_HOURS:
            return _NAMED_HOURS[text], index + 1
        text, end = (text + half, index + 2) if half in ("am", "pm") else (text, index + 1)
        found = _TIME_OF_DAY.fullmatch(text)
        if not found or (text.isdecimal() and not takes_a_bare_hour):
            return None
        hour, minutes, half = int(found[1]), found[2] or "00", found[3]
        if hour not in (range(1, 13) if half else range(24)) or len(minutes) != 2 or int(minutes) > 59:
            raise Refusal(f"“{text}” is not {A_TIME_OF_DAY}.")
        hour = hour % 12 + 12 * (half == "pm") if half else hour
        return hour * HOUR + int(minutes) * MINUTE, end

    def _number(self, index: int, form: re.Pattern[str]) -> re.Match[str] | None:
        is_an_hour = self._word(index + 1).keyword in ("am", "pm")
        return None if is_an_hour else form.fullmatch(self._word(index).keyword)

    def _with_year(self, date: TypedDate, end: int) -> DateRead:
        index = self._past(end, ",")
        # A plus or a minus is sooner a modifier, unless the campaign's years are negative too.
        if (year := self._number(index, _YEAR)) and (year[0][0] != "-" or self._names.calendar.year < 0):
            return date._replace(year=int(year[0])), index + 1
        return date, end

    def _numbered(self, index: int) -> DateRead | None:
        """3 Thaw, the 3rd of Thaw, Thaw 3, 412-2-3, the 3rd or day 3."""
        calendar, months = self._names.calendar, self._names.months
        if self._word(index).keyword == "day" and (day := self._number(index + 1, _DAY)):
            if calendar.months:
                raise Refusal("This calendar has months, so its days are not numbered. Give a day and a month.")
            return TypedDate(int(day[1])), index + 2
        if not calendar.months:
            return None
        if found := _YEAR_FIRST.fullmatch(self._word(index).keyword):
            if not 1 <= int(found[2]) <= len(calendar.months):
                raise Refusal(f"There is no month {found[2]}. Count them from 1 to {len(calendar.months)}.")
            return TypedDate(int(found[3]), list(calendar.months)[int(found[2]) - 1], int(found[1])), index + 1
        if day := self._number(start := self._past(index, "the"), _DAY):
            if month := self._name(months, start + 1) or self._name(months, self._past(start + 1, "of")):
                return self._with_year(TypedDate(int(day[1]), month[0]), month[1])
            if day[2] and self._word(start + 1).keyword == "of":
                word = self._word(start + 2).text
                raise Refusal(f"There is no month “{word}”.") if word else Incomplete("Give the month.")
            return (TypedDate(int(day[1])), start + 1) if day[2] else None
        month = self._name(months, index)
        if month and calendar.longest(month[0]) > 1 and (day := self._number(end := self._past(month[1], "the"), _DAY)):
            is_a_year = not day[2] and int(day[1]) > max(LONGEST_USUAL_MONTH, calendar.longest(month[0]))
            return None if is_a_year else self._with_year(TypedDate(int(day[1]), month[0]), end + 1)
        return None

    def _by_name(self, index: int) -> DateRead | None:
        calendar = self._names.calendar
        for whole, start in ((True, index), (True, self._past(index, "the", "next")), (False, index)):
            month, day = (self._name(each, start, whole) for each in (self._names.months, self._names.days))
            if month and day and not whole and month[0] != day[0]:
                raise Incomplete(f"“{self._word(start).text}” could be {month[0]} or {day[0]}. Type more of it.")
            if month and (not day or month[1] >= day[1]):
                return self._with_year(TypedDate(month=month[0]), month[1])
            if day and day[0] in calendar.weekdays and (date := self._numbered(self._past(day[1], ","))):
                return date[0]._replace(name=day[0]), date[1]
            if day:
                is_event = bool(calendar.months) and any(each.name == day[0] for each in calendar.events)
                return self._with_year(TypedDate(name=day[0]), day[1]) if is_event else (TypedDate(name=day[0]), day[1])
        return None

    def day(self, index: int) -> DateRead | None:
        """A date without its time of day."""
        return self._numbered(index) or self._by_name(index)

    def _in_quotes(self, index: int) -> DateRead | None:
        if not (self._may_shorten and self._word(index).is_quoted):
            return None
        inner = split(self._word(index).text.replace('"', ""))
        found = DateReader(self._names, inner, may_shorten=True).date(0)
        return (found[0], index + 1) if found and found[1] == len(inner) else None

    def date(self, index: int, takes_a_bare_hour: bool = False) -> DateRead | None:
        """A day, a time of day, or both."""
        if found := self.day(index) or self._in_quotes(index):
            if found[0].time is not None:
                return found
            time = self.time_of_day(start := self._past(found[1], ",", "at"), self._word(start - 1).keyword == "at")
            return (found[0]._replace(time=time[0]), time[1]) if time else found
        if not (time := self.time_of_day(index, takes_a_bare_hour)):
            return None
        start = self._past(time[1], "on")
        found = DateReader(self._names, self._words).day(start)
        # After a time, a name alone is sooner the start of some text, as in 8:00 Midwinter bells.
        if found and (start > time[1] or found[0].day or found[0].name == "tomorrow" or found[1] == len(self._words)):
            return found[0]._replace(time=time[0]), found[1]
        return TypedDate(time=time[0]), time[1]


def _name(name: str) -> str:
    return name if re.fullmatch(r"[^\W\d_]+|(full|new) moon", name) else quoted(name)


def date_words(calendar: Calendar, date: TypedDate) -> str:
    """The words that are read as this date."""
    words = [_name(date.name)] if date.name else []
    if date.month:
        is_counted = date.day is not None or (date.year is not None and calendar.longest(date.month) > 1)
        words += [str(1 if date.day is None else date.day)] * is_counted + [_name(date.month)]
    elif date.day is not None:
        ending = "th" if date.day % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(date.day % 10, "th")
        words.append(f"{date.day}{ending}" if calendar.months else f"day {date.day}")
    words += [] if date.year is None else [str(date.year)]
    return " ".join(words + ([] if date.time is None else [f"{date.time // HOUR}:{date.time % HOUR // MINUTE:02}"]))


def as_time(calendar: Calendar, date: TypedDate) -> SpanText:
    """The time from now until a date. It is kept as words, so that a saved one means the next such whenever it runs."""
    return SpanText(UNTIL + date_words(calendar, date))


def date_in(calendar: Calendar, time: SpanText) -> TypedDate | None:
    """The date that `as_time` was given, or None for a length of time."""
    if not time.startswith(UNTIL):
        return None
    words = split(time)
    found = DateReader(DateNames(calendar), words).date(1)
    if not found or found[1] < len(words):
        raise Refusal(f"“{time.removeprefix(UNTIL)}” is no date in this calendar.")
    return found[0]
