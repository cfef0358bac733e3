"""One running of a command: the game that it changes, and the reply that it builds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from session_tui.commands.date_words import UNTIL, date_in
from session_tui.commands.reply import Reply
from session_tui.commands.scope import Scope
from session_tui.commands.services import Services
from session_tui.commands.world import World
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of, own_units
from session_tui.game.calendar.finding import next_such
from session_tui.game.deeds.lines import Tone
from session_tui.game.journal import JournalEntry
from session_tui.game.model.ids import CharacterId
from session_tui.game.seat import Seat
from session_tui.game.state import State
from session_tui.game.transaction import Transaction
from session_tui.grammar.amounts import SpanText
from session_tui.rules.model import Ruleset
from session_tui.rules.spans import DAY, MAX_CLOCK, MAX_SPAN, YEAR, parse_span
from session_tui.text import columns
from session_tui.views.model import LogLine


@dataclass
class Call:
    """What a command is run with: the transaction to change, and the reply to fill."""

    tx: Transaction
    scope: Scope
    services: Services
    reply: Reply = field(default_factory=Reply)
    reverses: JournalEntry | None = None
    """The entry that an undo or a redo acts on."""
    retracts: int | None = None
    """The entry that it takes back alone."""
    is_step: bool = True
    """False for a change that is no part of the game, and that the GM's undo passes over."""
    session_title: str | None = None
    """Set to begin a new evening."""
    handover: tuple[Seat, str] | None = None
    """Set to run a line as another seat instead."""
    when_sent: list[Callable[[World], None]] = field(default_factory=list)
    """The part of the work that reads files or is slow. It is done before the save, and a preview drops it."""
    after_save: list[Callable[[World], None]] = field(default_factory=list)
    """The part that changes anything outside the game. A preview drops it too."""

    is_deferred: bool = False
    """The command left some of its own work to `when_sent` or `after_save`."""

    @property
    def known(self) -> State:
        """The state as this seat knew it before the command."""
        return self.scope.known

    @property
    def seat(self) -> Seat:
        return self.tx.seat

    @property
    def rules(self) -> Ruleset:
        return self.tx.rules

    @property
    def previewing(self) -> bool:
        return self.tx.previewing

    @property
    def is_gms_roll(self) -> bool:
        """Whether the GM has rolled something for the log, which is a step to undo even if nothing came of it."""
        tx = self.tx
        return tx.seat.is_gm and bool(tx.deeds) and (bool(tx.rolls) or tx.cup.used_chance or tx.cup.used_typed)

    def forecast(self, text: str) -> None:
        """Say in a preview what the line will do."""
        self.tx.forecasts.append(text)

    def show(self, text: str, tone: Tone = "plain", advice: str = "") -> None:
        """Tell the sender alone, and keep nothing in the log."""
        self.reply.shown.append(LogLine(text=self.tx.advised(text, advice), tone=tone))

    def show_rows(
        self, rows: Sequence[Sequence[str]], tone: Tone = "plain", if_none: str = "", advice: str = ""
    ) -> None:
        """Show a table, with its cells lined up. The advice goes with what is shown if it has no rows."""
        for line in columns(rows):
            self.show(line, tone)
        if if_none and not rows:
            self.show(if_none, advice=advice)

    def seconds(self, span: SpanText, may_be_nothing: bool = False) -> int:
        """How long a time is, with its dice rolled. A week, a month and a year are the campaign calendar's."""
        tx = self.tx
        if span.startswith(UNTIL):
            if (seconds := self.clock_after(span) - tx.state.clock) > MAX_SPAN:
                raise Refusal(f"That date is too far. A time can be at most {MAX_SPAN // YEAR} years of 365 days.")
            return seconds
        units = own_units(calendar_of(tx.state, self.rules), tx.state.clock)
        seconds = parse_span(span, self.rules.time, tx.roller("the time", self.seat.character), units)
        if seconds <= 0 and not may_be_nothing:
            raise Refusal(f"“{span}” is no time at all.")
        return seconds

    def clock_after(self, span: SpanText, as_the_day_begins: bool = False) -> int:
        """The clock when a time is over. A date with no time of day keeps the present one, unless it is to be 0:00."""
        calendar, now = calendar_of(self.known, self.rules), self.tx.state.clock
        if (date := date_in(calendar, span)) is None:
            return now + self.seconds(span)
        if (clock := next_such(calendar, date, now, 0 if as_the_day_begins else now % DAY)) > MAX_CLOCK:
            raise Refusal(f"That date is too far. A campaign can last at most {MAX_CLOCK // YEAR:,} years.")
        return clock

    def require_own(self, people: Iterable[CharacterId]) -> None:
        if not self.seat.is_gm and any(who != self.seat.character for who in people):
            raise Refusal("You can act only for your own character.")

    def require_gm(self, what: str) -> None:
        if not self.seat.is_gm:
            raise Refusal(f"Only the GM can use {what}.")
