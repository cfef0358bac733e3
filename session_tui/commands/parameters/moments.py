"""The kinds of parameter for how far the clock goes: a time of several parts, a time of day, or either."""

import re
from collections.abc import Iterator

from session_tui.errors import Refusal
from session_tui.grammar.amounts import Duration, SpanText
from session_tui.grammar.asking import Asking
from session_tui.grammar.controls import Option
from session_tui.grammar.fit import SHAPE, Match
from session_tui.grammar.kind import Cursor, Kind, Pen
from session_tui.grammar.setting import Setting
from session_tui.grammar.vocabulary import BEFORE_A_MOMENT
from session_tui.rules.spans import HOUR, MINUTE, parse_span

MAX_PARTS = 6
_LIKE_A_TIME_OF_DAY = re.compile(r"([0-9]{1,9})(?::([0-9]{1,9}))?(am|pm)?")


class WholeDuration(Duration):
    """A length of time that can have spaces between its parts, as 1 day 12 hours has. It is a command's only time."""

    def read(self, at: Cursor[Setting]) -> Iterator[Match[SpanText]]:
        so_far = next(super().read(at), None)
        for _ in range(MAX_PARTS):
            if so_far is None:
                return
            parse_span(so_far.value, at.rules.time)
            yield so_far
            part = next(super().read(at.moved_to(so_far.end)), None)
            so_far = part and so_far.followed_by(part, SpanText(f"{so_far.value} {part.value}"))


class TimeOfDay(Kind[Setting, int]):
    """A time on the clock, such as 8:00, 21:30 or 8 pm. The value is the seconds since midnight."""

    usage, what = "HH:MM", "a time of day such as 8:00, 21:30 or 8pm"

    def __init__(self, takes_a_bare_hour: bool = False) -> None:
        self._takes_a_bare_hour = takes_a_bare_hour

    def read(self, at: Cursor[Setting]) -> Iterator[Match[int]]:
        count = 2 if at.peek().keyword in ("am", "pm") else 1
        text = at.word.text.lower().replace(" ", "") + (at.peek().keyword if count > 1 else "")
        found = _LIKE_A_TIME_OF_DAY.fullmatch(text)
        if not found or (text.isdecimal() and not self._takes_a_bare_hour):
            return
        hour, minutes, half = int(found[1]), found[2] or "00", found[3]
        if hour not in (range(1, 13) if half else range(24)) or len(minutes) != 2 or int(minutes) > 59:
            raise Refusal(f"“{text}” is not {self.what}.")
        hour = hour % 12 + 12 * (half == "pm") if half else hour
        yield at.match(hour * HOUR + int(minutes) * MINUTE, count, SHAPE)

    def write(self, value: int, pen: Pen[Setting]) -> str:
        return f"{value // HOUR}:{value % HOUR // MINUTE:02}"

    def ask(self, at: Asking[Setting]) -> int | None:
        return at.but(hint="8:00").typed(self)


class DueTime(Kind[Setting, SpanText | int]):
    """When something falls due, before the user's own text: after a length of time, or at a time of day."""

    usage, what = "TIME", "a time, such as 9d or 8:00"
    fillers = BEFORE_A_MOMENT
    _length, _of_day = Duration(), TimeOfDay()

    def _times(self, at: Cursor[Setting]) -> list[Match[SpanText | int]]:
        return [*self._length.read(at), *self._of_day.read(at)]

    def read(self, at: Cursor[Setting]) -> Iterator[Match[SpanText | int]]:
        for match in self._times(at):
            after = at.moved_to(match.end)
            after = after.after() if after.word.keyword in (*self.fillers, "and") else after
            if after.word.keyword and (more := self._times(after)):
                typed = " ".join(word.text for word in at.words[after.index : more[0].end])
                advice = "Give one time, such as 1d12h or 8:00, or put the text in quotes."
                after.fail(Refusal(f"Is “{typed}” part of the time? {advice}"))
            else:
                yield match

    def write(self, value: SpanText | int, pen: Pen[Setting]) -> str:
        return self._of_day.write(value, pen) if isinstance(value, int) else value

    def ask(self, at: Asking[Setting]) -> SpanText | int | None:
        ways = [(Option("after", "After a time"), False), (Option("at", "At a time of day"), True)]
        if at.part("way", "When", required=True).choice(ways):
            return self._of_day.ask(at.part("at", "At", required=True))
        return self._length.ask(at.but(label="After"))
