"""Verbs that move the clock, and set reminders on it."""

import re

from session_tui.commands.call import Call
from session_tui.commands.parsing.amounts import read_span
from session_tui.commands.parsing.own_words import take_note
from session_tui.commands.parsing.words import Word
from session_tui.commands.verb import verb
from session_tui.errors import Incomplete, Refusal
from session_tui.game.deeds.model import Deed
from session_tui.game.downtime.model import Reminder
from session_tui.game.time import clock, statements
from session_tui.game.time.calendar import calendar_of, moment
from session_tui.rules.spans import DAY, HOUR, MAX_SPAN, MINUTE, YEAR, is_span
from session_tui.views.narrator.downtime import statement_parts

MAX_REMINDERS = 200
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

    It stops early at a reminder, a task that stalls or one that waits for a die. After such a stop, advance alone
    passes the rest of the time.
    """
    goal = _goal(call)
    call.words.finish()
    clock.advance(call.tx, goal)
    add_statements(call)


def add_statements(call: Call) -> None:
    """Put into the GM's reply, as data, what the time that has passed came to for each holder."""
    if rows := [{"name": each.who.name} | statement_parts(each) for each in statements.whole(call.tx, call.known)]:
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
    date = moment(calendar_of(state, call.rules), due)
    tx.record(Deed("reminder-set", text=text, seconds=due - state.clock, date=date))
