"""Verbs for the clock and the calendar."""

import re

from session_tui import names
from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_span
from session_tui.commands.parsing.own_words import take_note
from session_tui.commands.parsing.words import Word
from session_tui.commands.verb import verb
from session_tui.errors import Incomplete, Refusal
from session_tui.game.downtime import clock, statements
from session_tui.game.downtime.calendar import calendar_of, full_moment, moment
from session_tui.game.downtime.model import Reminder
from session_tui.game.readers import tidy_name, whole_number
from session_tui.rules.model import Calendar
from session_tui.rules.spans import DAY, HOUR, MAX_SPAN, MINUTE, WEEK, YEAR, is_span, long_span
from session_tui.text import counted

MAX_REMINDERS = 200
MAX_MONTHS = 100
MAX_YEAR = 10**6
_TIME_OF_DAY = re.compile(r"[0-9]+:[0-9]+(?: ?[ap]m)?|[0-9]+ ?[ap]m")


def _next_time_of_day(call: Call, text: str) -> int:
    found = re.fullmatch(r"([01]?[0-9]|2[0-3])(?::([0-5][0-9]))? ?(am|pm)?", text.lower())
    if not found or (found[3] and not 1 <= int(found[1]) <= 12):
        raise Refusal(f"“{text}” is not a time of day. Write it like 8:00, 21:30 or 8pm.")
    hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1])
    now = call.tx.state.clock
    return now + ((hour * HOUR + int(found[2] or 0) * MINUTE - now) % DAY or DAY)


def _moment_named(call: Call) -> int:
    """The next such time of day, or the present time of day on a numbered day."""
    text, now = f"{call.words.take('a time of day, or day N').text} {call.words.text()}".strip(), call.tx.state.clock
    calendar = calendar_of(call.tx.state, call.rules)
    day = None if calendar.months else re.fullmatch("day ?([0-9]{1,9})", text.lower())
    if day is None:
        return _next_time_of_day(call, text)
    goal = (int(day[1]) - calendar.day) * DAY + now % DAY
    if not now < goal <= now + MAX_SPAN:
        raise Refusal(f"Day {day[1]} is not ahead, or is more than {MAX_SPAN // YEAR} years away.")
    return goal


def _goal(call: Call) -> int:
    state, words = call.tx.state, call.words
    word = words.maybe(["to", "next"])
    if word is None:
        if state.heading is None or state.heading <= state.clock:
            raise Incomplete("Give a time such as 3d, or to 8:00, or next for the next thing that falls due.")
        return state.heading
    if word.keyword == "to":
        return _moment_named(call)
    if word.keyword == "next":
        if (due := clock.next_event(call.tx)) is None:
            raise Refusal("Nothing is waiting on the clock.")
        return max(due, state.clock)
    return state.clock + read_span(call, Word(f"{word.text} {words.text()}".strip()))


@verb("advance [TIME|to HH:MM|to day N|next]", "advance 3w", aliases=("wait",), slow=True)
def advance(call: Call) -> None:
    """Move the clock, and roll what falls due in time order.

    It stops early at a reminder, a task that stalls or one that waits for a die. With no time it goes on to where it
    was heading.
    """
    goal = _goal(call)
    call.words.finish()
    clock.advance(call.tx, goal)
    add_statements(call)


def add_statements(call: Call) -> None:
    """Put into the GM's reply, as data, what the time that has passed came to for each holder."""
    if rows := statements.rows(call.tx, call.known):
        call.reply.extra["statements"] = rows


def _take_time(call: Call) -> str:
    """The next words, if they are a time of day or one part of a length of time, as in 8 pm or 3 days."""
    first, second = (word.keyword if word else "" for word in (call.words.peek(), call.words.peek(1)))
    for length, text in ((2, f"{first} {second}"), (1, first)):
        is_one_part = length == 1 or not is_span(first, call.rules.time)
        if _TIME_OF_DAY.fullmatch(text) or (is_one_part and is_span(text, call.rules.time)):
            call.words.split_off(list(call.words)[:length])
            return text
    return ""


def _take_due(call: Call) -> int:
    words = call.words
    while words.skip("me", "in", "at"):
        pass
    text = _take_time(call) or words.take("a time, such as 9d or 8:00").text
    if (word := words.peek()) and word.keyword in ("at", "and") and (words.peek(1) or word).raw[0].isdigit():
        words.maybe()
    if more := _take_time(call):
        raise Refusal(f"Is “{more}” part of the time? Give one time, such as 1d12h or 8:00, or put the text in quotes.")
    if re.search(":|[ap]m$", text.lower()):
        return _next_time_of_day(call, text)
    return call.tx.state.clock + read_span(call, Word(text))


@verb("remind TIME TEXT", "remind 9d The raiders arrive", free_text=True)
def remind(call: Call) -> None:
    """Stop the clock with a note to yourself when the time comes."""
    tx, state = call.tx, call.tx.state
    due, text = _take_due(call), take_note(call, is_private=True)
    if not text:
        raise Incomplete("Give the text of the reminder.")
    if len(state.reminders) >= MAX_REMINDERS:
        raise Refusal(f"At most {MAX_REMINDERS} reminders can wait. Drop some first.")
    reminder = Reminder(title=text, due=due, **tx.identity())
    state.reminders[reminder.id] = reminder
    tx.tell_gm(
        f"Reminder in {long_span(due - state.clock)} ({moment(calendar_of(state, call.rules), due)}): {text}", "note"
    )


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


def _lengths(calendar: Calendar) -> str:
    week, year = len(calendar.weekdays) or WEEK // DAY, sum(calendar.months.values()) or YEAR // DAY
    months = f" in {counted(len(calendar.months), 'month')}" if calendar.months else ""
    return f"A week has {counted(week, 'day')}, and a year {counted(year, 'day')}{months}"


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
    call.tx.announce(f"The date is {now}" if was == now else f"The date: {was} → {now}")
    if (lengths := _lengths(calendar_of(state, call.rules))) != _lengths(old):
        call.tx.announce(lengths, tone="detail")
