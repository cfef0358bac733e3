"""The two rows at the top: where and when we are, the tabs, and who is connected."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from session_tui.text import width as text_width

from ..drawing.lines import Span, TextLine, clickable, clip, joined, spread, styled, width_of
from ..link import TableLink
from .panel import Panel

MIN_WIDTH, MIN_HEIGHT = 40, 12
MIN_PRESENCE, TITLE_WIDTH = 16, 58
_FORMS = (" {} ", " {}", "{}", " {:.4}", "{:.3}")
"""Of a tab's title after its key, from the roomiest on."""
RELAY_STYLES = {"connecting": "dim", "up": "good", "down": "bad bold"}


class TableHeader(Panel):
    """It draws the tabs itself: Textual's own cannot shorten their titles, and their widgets slow the launch."""

    def __init__(self, table: TableLink, titles: Sequence[str], current: Callable[[], int]) -> None:
        super().__init__()
        self._table, self._titles, self._current = table, titles, current
        self._fitted = lru_cache(1)(self._fitting_tabs)

    def draw(self, width: int) -> list[TextLine]:
        """Who is connected shows beside the tabs or, where they leave too little room, above them."""
        tabs = self._fitted(width, self._current())
        if (room := width - width_of(tabs) - 2) >= MIN_PRESENCE:
            return [self._title_row(width, []), spread(tabs, [*self._presence(room), Span(" ")], width)]
        return [self._title_row(width, self._presence(width - TITLE_WIDTH)), tabs]

    def _fitting_tabs(self, width: int, current: int) -> TextLine:
        lines = (self._tabs(form, current) for form in _FORMS)
        return next((line for line in lines if width_of(line) <= width), None) or self._tabs("", current)

    def _tabs(self, form: str, current: int) -> TextLine:
        """The current one keeps its whole title."""
        line: TextLine = []
        for index, title in enumerate(self._titles):
            stroke = self._table.keys.stroke(f"table.tab{index + 1}")
            tab = [Span(f" {stroke}", "dim"), Span(form.format(title))]
            if index == current:
                tab = [Span(f" {stroke} {title} ", "chip")]
            line += clickable(tab, partial(self.run_action, f"screen.tab({index + 1})"))
        return line

    def _title_row(self, width: int, presence: TextLine) -> TextLine:
        table, view = self._table, self._table.view
        if width < MIN_WIDTH or self.app.size.height < MIN_HEIGHT:
            return [Span(f"Enlarge to {MIN_WIDTH}x{MIN_HEIGHT}.", "warn")]
        fight = [Span(f"Round {view.fight.round}", "accent")] if view.fight else []
        relay = [Span(f"relay {view.around.relay}", RELAY_STYLES[view.around.relay])] if view.around.relay else []
        moment = joined([presence, relay, [Span(view.date, "bold")], fight], " · ")
        seat = table.me.name if table.me else "" if table.seat.is_gm else "watching"
        place = Span(view.scene, "accent") if view.scene else Span(view.ruleset, "dim")
        parts = [[Span(view.around.campaign, "primary bold")], [Span(seat, "bold")], [place]]
        session = ": ".join(filter(None, [f"Session {view.around.session}", view.around.session_title]))
        if width_of(joined(parts, " · ")) + text_width(session) + width_of(moment) + 8 <= width:
            parts.append([Span(session, "dim")])
        return styled(spread([Span(" "), *joined(parts, " · ")], [*moment, Span(" ")], width), "band")

    def _presence(self, room: int) -> TextLine:
        around = self._table.view.around
        seats = around.seats
        named = joined([Span(f"● {s.name}", "good") if s.connected else Span(f"○ {s.name}", "dim")] for s in seats)
        count = [Span(f"● {sum(s.connected for s in seats)}/{len(seats)}", "good")]
        absent = joined(([Span(f"○ {s.name}", "warn")] for s in seats if not s.connected), " ")
        fitting = (each for each in (named, joined([count, absent], " ")) if width_of(each) <= room)
        line = next(fitting, clip(absent, room) if absent and room > width_of(count) else count)
        line = line or [Span("hosting" if around.hosting else "", "dim")]
        return line if width_of(line) <= room else []
