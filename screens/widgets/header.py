"""The two rows at the top: where and when we are, the tabs, and who is connected."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Tab, Tabs

from session_tui.text import width as text_width

from ..drawing.lines import Span, TextLine, clip, joined, spread, styled, width_of
from ..link import TableLink
from ..shell import Redrawn
from .panel import Panel

MIN_WIDTH, MIN_HEIGHT = 40, 12
PRESENCE_WIDTH = 8
SHORT_TITLE = 5
RELAY_STYLES = {"connecting": "dim", "up": "good", "down": "bad bold"}


class TabBar(Tabs, can_focus=False):
    """The table's own keys change tabs, so it never takes the keyboard."""


class TableHeader(Redrawn):
    """The campaign and its clock, over the tabs."""

    BLANK = True

    def __init__(self, table: TableLink, titles: Sequence[str], first: int) -> None:
        super().__init__()
        self._table, self._titles = table, titles
        self._strokes = [table.keys.stroke(f"table.tab{number + 1}") for number in range(len(titles))]
        self._tabs = [Tab(self._label(index, first), id=f"tab{index}") for index in range(len(titles))]
        self.bar = TabBar(*self._tabs, active=f"tab{first}")
        self._fit(first)

    def compose(self) -> ComposeResult:
        yield Panel(self._title_row)
        yield HorizontalGroup(self.bar, Panel(self._presence, id="presence"))

    def _label(self, index: int, current: int) -> Content:
        title = self._titles[index] if index == current else self._plan()[0][index]
        stroke = (self._strokes[index], "" if index == current else "$line-dim")
        return Content.assemble(stroke, f" {title}" if title else "")

    def _plan(self) -> tuple[Sequence[str], int]:
        """The other tabs' titles, and the gap. Where room is short they close up, then shorten, and then go."""
        room = self._table.app.size.width - PRESENCE_WIDTH - sum(text_width(each) + 1 for each in self._strokes)
        short = [title if len(title) <= SHORT_TITLE else f"{title[: SHORT_TITLE - 1]}." for title in self._titles]
        plans = ((self._titles, 2), (self._titles, 1), (short, 1))
        fitting = ((titles, gap) for titles, gap in plans if sum(len(title) + gap for title in titles) <= room)
        return next(fitting, ([""] * len(short), 2))

    def _fit(self, current: int) -> None:
        gap = self._plan()[1]
        self.bar.set_class(gap == 1, "close")
        widths = (self._label(index, current).cell_length + gap for index in range(len(self._tabs)))
        self.bar.styles.width = sum(widths) + gap % 2

    def show_tab(self, current: int) -> None:
        self.bar.active = f"tab{current}"
        for index, tab in enumerate(self._tabs):
            if not (label := self._label(index, current)).is_same(tab.label):
                tab.label = label
        self._fit(current)

    def _title_row(self, width: int) -> list[TextLine]:
        table, view = self._table, self._table.view
        if width < MIN_WIDTH or self.app.size.height < MIN_HEIGHT:
            return [[Span(f"Enlarge to {MIN_WIDTH}x{MIN_HEIGHT}.", "warn")]]
        fight = [Span(f"Round {view.fight.round}", "accent")] if view.fight else []
        relay = [Span(f"relay {view.around.relay}", RELAY_STYLES[view.around.relay])] if view.around.relay else []
        moment = joined([relay, [Span(view.date, "bold")], fight], " · ")
        seat = table.me.name if table.me else "" if table.seat.is_gm else "watching"
        parts = [[Span(view.around.campaign, "primary bold")], [Span(seat, "bold")], [Span(view.ruleset, "dim")]]
        session = ": ".join(filter(None, [f"Session {view.around.session}", view.around.session_title]))
        if view.scene:
            parts[-1] = [Span(view.scene, "accent")]
        if width_of(joined(parts, " · ")) + text_width(session) + width_of(moment) + 8 <= width:
            parts.append([Span(session, "dim")])
        return [styled(spread([Span(" "), *joined(parts, " · ")], [*moment, Span(" ")], width), "band")]

    def _presence(self, width: int) -> list[TextLine]:
        around, room = self._table.view.around, width - 2
        seats = around.seats
        named = joined([Span(f"● {s.name}", "good") if s.connected else Span(f"○ {s.name}", "dim")] for s in seats)
        count = [Span(f"● {sum(s.connected for s in seats)}/{len(seats)}", "good")]
        absent = joined(([Span(f"○ {s.name}", "warn")] for s in seats if not s.connected), " ")
        fitting = (each for each in (named, joined([count, absent], " ")) if width_of(each) <= room)
        line = next(fitting, clip(absent, room) if absent and room > width_of(count) else count)
        return [spread([], [*(line or [Span("hosting" if around.hosting else "", "dim")]), Span(" ")], width)]
