"""The log: its newest entries under the tab, and all of it for one who goes into it."""

from functools import partial

from textual import events
from textual.binding import Binding

from session_tui.quoting import by_id, command
from session_tui.views.model import LogRow

from ..drawing.deeds import Stops, deed_lines, is_secret, stops_for, sums
from ..drawing.lines import Span, TextLine, clickable, fit, rule, styled
from ..entries import MenuItem
from ..link import TableLink
from .panel import Panel

MAX_LEAP = 500
"""How many entries Home goes back, since each has to be read."""
NEWEST_ROWS = 3
MAX_CHANGES = 6


class LogPanel(Panel, can_focus=True):
    """The log on the screen.

    It knows an entry by its number, which rises from the newest at opening, since the log grows at both ends.
    """

    DEFAULT_CSS = "LogPanel { overflow-y: hidden; }"
    BINDINGS = [
        Binding("right", "unfold", show=False),
        Binding("left", "fold", show=False),
        Binding("enter", "offer", show=False),
    ]

    def __init__(self, table: TableLink) -> None:
        super().__init__()
        self._table, self._recent = table, table.recent
        self._selected: int | None = None
        """With None it is the newest, whatever comes."""
        self._lowest = 0
        """The number of the entry at the bottom, while one is selected."""
        self._opened: set[int] = set()
        self.selected_y = 0
        """The row of the screen that the selection is on."""
        self._kept: tuple[object, list[TextLine]] = None, []
        self._seen, self._blank = 0, 0

    def enter(self, is_in: bool) -> None:
        self._recent.is_being_read, self._selected, self._opened = is_in, None, set()

    @property
    def _index(self) -> int:
        """Of the selected entry, counted from the newest."""
        wanted = 0 if self._selected is None else self._recent.added - self._selected
        return wanted if self._recent.get(wanted) else max(0, len(self._recent) - 1)

    @property
    def current(self) -> LogRow | None:
        return self._recent.get(self._index)

    def count(self, width: int) -> int:
        return self.room.height

    def window(self, top: int, width: int, height: int) -> list[TextLine]:
        if self._recent.is_being_read:
            return self._whole(width, height - 1)
        if self._kept[0] != (state := (width, height, self._recent.edition)):
            self._kept = state, [rule("Log", width), *self._newest(width, height - 1)]
        return self._kept[1]

    def _stops(self, lowest: int, width: int, room: int) -> Stops:
        return stops_for([*filter(None, map(self._recent.get, range(lowest, lowest + room)))], width - 1)

    def _newest(self, width: int, room: int) -> list[TextLine]:
        """For a remote seat it scrolls half its height at a time, since each scroll sends every row over the link."""
        recent, lines, index = self._recent, list[TextLine](), 0
        new, self._seen = recent.added - self._seen, recent.added
        stops = self._stops(0, width, room)
        while len(lines) < room and (row := recent.get(index)):
            most = 1 if index else max(1, min(NEWEST_ROWS, room - 1))
            drawn = deed_lines(row, self._table.view, width - 1, stops, not index, most)[: max(1, room - len(lines))]
            choose = partial(self._go_into, recent.added - index)
            lines[:0], index = (clickable([Span(" "), *line], choose) for line in drawn), index + 1
        if self.app.is_remote and new:
            self._blank = self._blank - new if self._blank >= new else room // 2 if len(lines) >= room else 0
        self._blank = max(0, min(self._blank, room // 2, room - NEWEST_ROWS - 1))
        return lines[max(0, len(lines) - room + self._blank) :] or [[Span("   Nothing has happened yet.", "dim")]]

    def _entry_lines(self, index: int, width: int, stops: Stops, is_selected: bool) -> list[TextLine]:
        row, number = self._recent.get(index), self._recent.added - index
        if row is None:
            return []
        first, *rest = deed_lines(row, self._table.view, width - 1, stops, is_selected or not index)
        rest += sums(row, width - 1, stops, self._table.seat.is_gm) if number in self._opened else []
        head = styled(fit([Span("›", "bold"), *first], width), "selected") if is_selected else [Span(" "), *first]
        lines = [head, *([Span(" "), *line] for line in rest)]
        return [clickable(line, partial(self._click, number)) for line in lines]

    def _whole(self, width: int, room: int) -> list[TextLine]:
        at = self._index
        low = 0 if self._selected is None else max(0, min(at, self._recent.added - self._lowest), at - room)
        stops = self._stops(low, width, room)
        groups = [self._entry_lines(index, width, stops, index == at) for index in range(low, at + 1)]
        while groups[1:] and sum(map(len, groups)) > room:
            groups, low = groups[1:], low + 1
        self._lowest = self._recent.added - low
        lines = [line for group in reversed(groups) for line in group][:room]
        count, index = len(lines), at + 1
        while len(lines) < room and (older := self._entry_lines(index, width, stops, False)):
            lines[:0], index = older[-(room - len(lines)) :], index + 1
        self.selected_y = self.region.y + 1 + len(lines) - count
        when = row.lines[0].when if (row := self.current) else ""
        note = " · ".join(filter(None, [f"↓ {low:,} newer" if low else "", when]))
        return [rule("Log", width, note, is_focused=True), *(lines or [[Span("   Nothing has happened yet.", "dim")]])]

    def _go_into(self, number: int) -> None:
        if self.focus_on_click():
            self.screen.set_focus(self, scroll_visible=False)
            self.call_after_refresh(self._click, number)

    def _click(self, number: int) -> None:
        self._selected, self._lowest = number, self._lowest if self._selected is not None else self._recent.added
        (self.action_fold if number in self._opened else self.action_unfold)()

    def action_move(self, step: int) -> None:
        index = max(0, self._index - max(-MAX_LEAP, step))
        index = index if self._recent.get(index) else max(0, len(self._recent) - 1)
        self._selected = self._recent.added - index if index else None
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if self._recent.is_being_read:
            self.action_move(-1)
        elif self.focus_on_click():
            self.screen.set_focus(self, scroll_visible=False)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if self._recent.is_being_read:
            self.action_move(1)

    def action_unfold(self) -> None:
        """An entry that is longer than the screen opens in the reader."""
        width, height = self.room
        stops = self._stops(self._index, width, height)
        if (row := self.current) and len(sums(row, width - 1, stops, self._table.seat.is_gm)) > height - 2:
            self._read(row)
        elif row:
            self._selected = self._recent.added - self._index
            self._opened.add(self._selected)
        self.redraw()

    def action_fold(self) -> None:
        self._opened.discard(self._recent.added - self._index)
        self.redraw()

    def _read(self, row: LogRow) -> None:
        from ..dialogs.reader import TextReader

        self.app.push_screen(TextReader(row.lines[0].when or "Log", row.lines))

    def read_newest(self) -> None:
        if row := self._recent.get(0):
            self._read(row)
        else:
            self._table.warn("Nothing has happened yet.")

    def _taking_back(self, row: LogRow) -> tuple[str, list[MenuItem]]:
        """What would change and the entry that does it, or else what stands in the way."""
        table, first = self._table, row.lines[0]
        if not first.seq or first.undone:
            return "", []
        line = command("retract", by_id(str(first.seq)))
        if not (preview := table.preview(line)).error:
            changes = preview.lines[1:]  # The first only repeats the row.
            told = "; ".join(changes[:MAX_CHANGES]) + (" …" if changes[MAX_CHANGES:] else "")
            entry = table.sending("Take it back", line, "log.retract", "and leave the rest")
            return f"Taking it back: {told}" if told else "", [entry]
        if (step := table.connection.next_undo()) and step.seq == first.seq:
            return "It is the last step.", [MenuItem("Take it back", partial(self._undo, step.seq), line="undo")]
        return preview.error, []

    def _undo(self, seq: int) -> None:
        if (step := self._table.connection.next_undo()) and step.seq == seq:
            self._table.send("undo")
        else:
            self._table.warn("That is no longer the last step, so nothing was undone.")

    def action_offer(self) -> None:
        table, row = self._table, self.current
        if row is None or not table.connection.present:
            return
        text, taking_back = self._taking_back(row)
        can_show = table.seat.is_gm and is_secret(row) and not row.lines[0].undone
        showing = [table.sending("Show it to players", f"say {row.text}")] if can_show else []
        entries = [*showing, *taking_back, MenuItem("Read or copy it in full", partial(self._read, row))]
        table.offer(row.text, entries, text, self.selected_y)
