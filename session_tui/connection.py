"""One seat's line to the table. Everything that comes back over it is plain data which that seat may see."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from session_tui.commands import prompting
from session_tui.commands.prompting import Completion
from session_tui.commands.readings import is_slow
from session_tui.commands.registry import SECTIONS
from session_tui.commands.reply import Preview, Reply
from session_tui.commands.verb import Verb
from session_tui.commands.verbs.history import summary
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of
from session_tui.game.journal import Entry
from session_tui.game.seat import GM, Seat
from session_tui.rules.model import Ruleset
from session_tui.table import Table
from session_tui.views import log
from session_tui.views.known import known_state
from session_tui.views.model import LogLine, TableView
from session_tui.views.overview import Viewer
from session_tui.views.sheets import SheetView, sheet_view

logger = logging.getLogger(__name__)


class Step(NamedTuple):
    summary: str
    author: str
    """The name of the player who sent it. Empty for the GM."""


class Connection:
    def __init__(self, table: Table, seat: Seat = GM, present: bool = True) -> None:
        self.seat, self.present = seat, present
        self._table, self._viewer = table, Viewer(seat)
        self._view: TableView | None = None
        self._on_change: Callable[[TableView, list[LogLine]], None] | None = None
        self._told: TableView | None = None

    @property
    def rules(self) -> Ruleset:
        return self._table.rules

    def listen(self, on_change: Callable[[TableView, list[LogLine]], None]) -> None:
        """Take the seat. The callback gets the view and the new log lines, whenever either has news for this seat."""
        self._on_change, self._told = on_change, None
        self._table.add_listener(self)

    def close(self) -> None:
        self._on_change = None
        self._table.remove_listener(self)

    def hear(self, entry: Entry | None) -> None:
        self._view = None
        if self._on_change is None:
            return
        view = self.view()
        lines = log.read_entry(entry, self.seat, view.calendar) if entry else []
        # A screen that stirred for nothing would tell a player that the GM did something in secret.
        if lines or view != self._told:
            self._told = view
            self._on_change(view, lines)

    def view(self) -> TableView:
        table = self._table
        if self._view is None or self._on_change is None:
            self._view = self._viewer.view(table.campaign.head.state, table.rules, table.surroundings)
        return self._view

    def send(self, line: str) -> Reply:
        """For scripts. Where other seats share the table, use `submit`."""
        return self._table.send(self.seat, line)

    async def submit(self, line: str, on_progress: Callable[[float], None] | None = None) -> Reply:
        """Wait for the table, then send. A slow command runs in a thread and reports its progress from 0 to 1."""
        table = self._table
        async with table.turn_to_write:
            if not is_slow(line):
                return table.send(self.seat, line)
            loop = asyncio.get_running_loop()

            def report(share: float) -> None:
                if on_progress:
                    loop.call_soon_threadsafe(on_progress, share)

            return table.conclude(self.seat, line, await asyncio.to_thread(table.work_out, self.seat, line, report))

    def preview(self, line: str) -> Preview:
        try:
            return prompting.preview(self._table, self.seat, line)
        except Exception:
            logger.exception("A preview failed")
            return Preview()

    def complete(self, line: str) -> list[Completion]:
        try:
            return prompting.complete(self._table, self.seat, line)
        except Exception:
            logger.exception("A completion failed")
            return []

    def verbs(self) -> dict[str, list[Verb]]:
        """What this seat may use, by section."""
        sections = {title: [verb for verb in verbs if verb.allows(self.seat)] for title, verbs in SECTIONS.items()}
        return {title: verbs for title, verbs in sections.items() if verbs}

    def sheet(self, who: str) -> SheetView | None:
        """None for someone whose sheet this seat may not see."""
        known = known_state(self._table.campaign.head.state, self.rules, self.seat)
        character = known.characters.get(who)
        if character and (self.seat.is_gm or not character.npc):
            with suppress(Refusal):
                return sheet_view(known, self.rules, character)
        return None

    def history(self, text: str = "") -> Iterator[list[LogLine]]:
        """The log, newest entry first, read from disk only as far as it is iterated.

        Each item is one entry's lines that have the words of `text`. An entry without any gives an empty list, so that
        a long search can let the screen breathe.
        """
        campaign = self._table.campaign
        return log.search(campaign.newest_first(), self.seat, calendar_of(campaign.head.state, self.rules), text)

    def next_undo(self) -> Step | None:
        campaign = self._table.campaign
        if self.seat.is_gm and campaign.head.undo:
            with suppress(Refusal):
                entry = campaign.entry(campaign.head.undo[-1])
                author = campaign.head.state.characters.get(entry.author)
                return Step(summary(entry), author.name if author else "")
        return None

    def onlooker(self, who: str) -> "Connection":
        """For the GM: what a player sees, or with no id a watcher, without taking that seat."""
        if not self.seat.is_gm:
            raise Refusal("Only the GM can look at another seat.")
        return Connection(self._table, Seat("player" if who else "watcher", who, remote=True), present=False)
