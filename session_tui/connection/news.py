"""Telling one seat what has changed, and only when something has that it may know of."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import copy_context
from itertools import dropwhile

from session_tui.errors import Refusal
from session_tui.game.journal import JournalEntry
from session_tui.game.seat import Seat
from session_tui.table import Table
from session_tui.views import log
from session_tui.views.model import LogLine, LogRow, TableView
from session_tui.views.narrator.secrecy import known_to
from session_tui.views.overview import Viewer


class News:
    """One seat's view of the table, and whom to tell when it changes. This is what the table knows as a listener."""

    def __init__(
        self, table: Table, seat: Seat, present: bool, later: Callable[[Callable[[], None]], None] | None
    ) -> None:
        self.seat, self.present = seat, present
        self._table, self._viewer, self._later = table, Viewer(seat), later
        self._view: TableView | None = None
        self._on_change: Callable[[TableView, list[LogLine]], None] | None = None
        self._on_strike: Callable[[], None] | None = None
        self._on_rows: Callable[[Iterator[LogRow]], None] | None = None
        self._on_pages: tuple[Callable[[], None], Callable[[], object]] | None = None
        """Whom to tell when the notebook changes, and what gives its edition."""
        self._edition: object = None
        self._told: TableView | None = None
        """The view that `on_change` last got."""
        self._untold: list[JournalEntry] = []
        """The entries that `on_change` has yet to get."""
        self._context, self._arrivals = copy_context(), table.arrivals

    def begin(
        self,
        on_change: Callable[[TableView, list[LogLine]], None],
        on_strike: Callable[[], None] | None,
        on_rows: Callable[[Iterator[LogRow]], None] | None,
    ) -> None:
        self._on_change, self._on_strike, self._on_rows = on_change, on_strike, on_rows
        self._told, self._context = None, copy_context()
        self._table.add_listener(self)

    def watch_pages(self, on_change: Callable[[], None], edition: Callable[[], object]) -> None:
        self._on_pages, self._edition = (on_change, edition), edition()

    def end(self) -> None:
        self._on_change, self._on_strike, self._on_rows, self._on_pages, self._untold = None, None, None, None, []
        self._table.remove_listener(self)

    def view(self) -> TableView:
        table = self._table
        if self._view is None or self._on_change is None:
            self._view = self._viewer.view(table.campaign.head.state, table.rules, table.surroundings)
        return self._view

    @property
    def last_told(self) -> int:
        """The newest entry that the seat has had."""
        return self._table.campaign.head.seq - len(self._untold)

    def told_entries(self) -> Iterator[JournalEntry]:
        """The log from its newest entry, but for those that `on_change` is about to bring."""
        untold = {entry.seq for entry in self._untold}
        return dropwhile(lambda entry: entry.seq in untold, self._table.campaign.newest_first())

    def hear(self, entry: JournalEntry | None) -> None:
        self._view = None
        if self._on_change is None:
            return
        self._untold += [entry] if entry else []
        if self._later and self._told is not None:
            self._later(self._tell)
        else:
            self._tell()

    def hurry(self) -> None:
        """Tell at once whatever waits for `later`."""
        if self._later:
            self._tell()

    def _tell(self) -> None:
        if self._on_change is None:
            return
        view, entries, self._untold = self.view(), self._untold, []
        parts = [part for entry in entries for part in log.read_parts(entry, self.seat, view.calendar)]
        lines = [line for part in parts for line in part.lines]
        has_arrived, self._arrivals = self._arrivals != self._table.arrivals, self._table.arrivals
        if lines and self._on_rows:
            self._on_rows(log.as_rows(parts, self.seat))
        # A screen that stirred for nothing would tell a player that the GM did something in secret.
        if lines or has_arrived or view != self._told:
            self._told = view
            # The news comes from another seat's app, which Textual would take for the active one.
            self._context.copy().run(self._on_change, view, lines)
        if self._on_strike and (has_arrived or any(map(self._strikes_known_lines, entries))):
            self._context.copy().run(self._on_strike)
        if self._on_pages and (entries or has_arrived):
            on_pages, edition = self._on_pages
            before, self._edition = self._edition, edition()
            if has_arrived or self._edition != before:
                self._context.copy().run(on_pages)

    def _strikes_known_lines(self, entry: JournalEntry) -> bool:
        if struck := entry.reverses or entry.retracts:
            with suppress(Refusal):
                return bool(known_to(self._table.campaign.entry(struck).told, self.seat))
        return False
