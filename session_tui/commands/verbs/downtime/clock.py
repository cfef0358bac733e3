"""The commands that move the clock, and set reminders on it."""

from typing import Annotated

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.moments import DateOrHour, DueTime, WholeDuration
from session_tui.errors import Incomplete, Refusal
from session_tui.game.calendar import calendar_of, moment
from session_tui.game.deeds.model import Deed
from session_tui.game.model.downtime import Reminder
from session_tui.game.model.ids import ReminderId
from session_tui.game.time import clock, statements
from session_tui.grammar.amounts import SpanText
from session_tui.grammar.declaring import Form, Label
from session_tui.grammar.own_words import Remark
from session_tui.views.narrator.downtime import statement_parts

MAX_REMINDERS = 200


def add_statements(call: Call) -> None:
    """Put into the GM's reply, as data, what the time that has passed came to for each holder, and how to go on."""
    if rows := [{"name": each.who.name} | statement_parts(each) for each in statements.whole(call.tx, call.known)]:
        call.reply.extra["statements"] = rows
    call.reply.stopped_early = any(deed.what == "stopped" for deed in call.tx.deeds)
    if any(deed.what in ("stopped", "was-going") for deed in call.tx.deeds):
        call.show("", "note", advice="Type advance to go on.")


def advance_to(call: Call, goal: int) -> None:
    clock.advance(call.tx, goal, stops_for_lights=True)
    add_statements(call)


@verb("advance", "advance 3w", aliases=("wait",), slow=True)
class AdvanceClock(Command, frozen=True, kw_only=True):
    """Move the clock, and roll what falls due in time order.

    It stops early at a reminder, a light that goes out, a task that stalls or one that waits for a die. After such
    a stop, advance alone passes the rest of the time.
    """

    time: Annotated[SpanText | None, WholeDuration(), Label(needed=True)] = None

    def run(self, call: Call) -> None:
        state = call.tx.state
        goal = call.clock_after(self.time) if self.time else state.heading
        if goal is None or goal <= state.clock:
            raise Incomplete("Give a time such as 3d, or to 8:00, or next for the next thing that falls due.")
        advance_to(call, goal)


@verb("advance to", slow=True)
class AdvanceToDate(Command, frozen=True, kw_only=True):
    """to 8:00 goes to the next such time of day, and to 3 Thaw or to day 9 to the present hour of that day."""

    date: Annotated[SpanText, DateOrHour(), Label("To")]

    def run(self, call: Call) -> None:
        advance_to(call, call.clock_after(self.date))


@verb("advance next", slow=True)
class AdvanceToNext(Command, frozen=True, kw_only=True):
    """next goes to the next thing that falls due."""

    def run(self, call: Call) -> None:
        if (due := clock.next_event(call.tx)) is None:
            raise Refusal("Nothing is waiting on the clock.")
        advance_to(call, max(due, call.tx.state.clock))


@verb("remind", "remind 9d The raiders arrive", Form("remind me"), free_text=True)
class SetReminder(Command, frozen=True, kw_only=True):
    """Stop the clock with a note to yourself when the time comes."""

    when: Annotated[SpanText, DueTime()]
    text: Annotated[str, Remark("the text of the reminder", "TEXT", is_private=True)]

    def run(self, call: Call) -> None:
        tx, state = call.tx, call.tx.state
        due = call.clock_after(self.when, as_the_day_begins=True)
        if not self.text:
            raise Incomplete("Give the text of the reminder.")
        if len(state.reminders) >= MAX_REMINDERS:
            raise Refusal(f"At most {MAX_REMINDERS} reminders can wait. Drop some first.")
        reminder = Reminder(title=self.text, due=due, **tx.identity(ReminderId))
        state.reminders[reminder.id] = reminder
        date = moment(calendar_of(state, call.rules), due)
        tx.record(Deed("reminder-set", text=self.text, seconds=due - state.clock, date=date))
