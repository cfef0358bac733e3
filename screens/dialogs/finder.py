"""The one search: this tab's rows first, then things to do, and then all that `find` finds."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from time import monotonic

from textual.timer import Timer

from session_tui.errors import Refusal
from session_tui.views.search import Found

from ..entries import MenuItem
from ..link import TableLink
from .menu import Menu, narrowed_menu

WIDTH, ROWS = 100, 18


class Finder(Menu):
    """The menu that searches everything. With nothing typed, it lists the things to do.

    What must be read from disk is added below as it is found.
    """

    HINT = "a name, a page, a rule, or something to do"

    def __init__(
        self, table: TableLink, rows: Sequence[MenuItem], deeds: Sequence[MenuItem], open_page: Callable[[str], object]
    ) -> None:
        self._table, self._rows, self._open_page = table, rows, open_page
        self._source: Iterator[list[Found]] | None = None
        self._next_slice: Timer | None = None
        deeds = [each._replace(is_rare=False) for each in deeds]
        super().__init__("Find", deeds, shortcuts=table.keys.shortcuts([each.name for each in deeds]))

    def wanted_size(self) -> tuple[int, int]:
        return WIDTH, ROWS

    def matching(self) -> list[MenuItem]:
        rows = narrowed_menu(self._rows, self.typed) if self.typed.strip() else []
        deeds = {each.label for each in self.entries}  # A row such as End the fight is found as its deed.
        return [row for row in rows if row.label not in deeds] + super().matching()

    def nothing(self) -> str:
        return "Searching…" if self._source else super().nothing()

    def on_mount(self) -> None:
        self.call_after_refresh(self._open_index)

    def _open_index(self) -> None:
        """Before the first letter is typed."""
        next(self._table.connection.search("a"))

    def retype(self, text: str) -> None:
        self._source = self._table.connection.search(text) if text.strip() else None
        super().retype(text)
        self._read_on()

    def _read_on(self) -> None:
        """The first results are painted before any more are looked for."""
        reading, resting = self._table.pace
        deadline, before = monotonic() + reading, len(self.shown)
        while self._source and monotonic() <= deadline and (before or not self.shown):
            self._take_batch()
        self.redraw()
        self.call_after_refresh(self._rest, resting)

    def _rest(self, seconds: float) -> None:
        if self._next_slice:
            self._next_slice.stop()
        self._next_slice = self.set_timer(seconds, self._read_on) if self._source else None

    def _take_batch(self) -> None:
        try:
            batch = next(self._source, None) if self._source else None
        except Refusal:
            batch = None
        self._source = None if batch is None else self._source
        self.shown += map(self._entry, batch or [])

    def _entry(self, found: Found) -> MenuItem:
        action = partial(self._open_page, found.page) if found.page else partial(self._table.send, found.line)
        return MenuItem(
            found.title, action, odds=" · ".join(filter(None, [found.kind, found.excerpt])), line=found.line
        )

    def action_choose(self) -> None:
        """Enter may come before anything has been found, and then means the first."""
        deadline = monotonic() + (1 if self._table.seat.is_gm else 0.05)
        while self._source and not self.shown and monotonic() < deadline:
            self._take_batch()
        super().action_choose()
