"""The top line: the tabs, and when we are. Under it is a rule."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.binding import Binding

from session_tui.game.calendar import moment, time_of_day

from ..drawing.lines import Span, TextLine, clickable, joined, rule, spread, width_of
from ..link import TableLink
from .panel import Panel

MIN_WIDTH, MIN_HEIGHT = 40, 12
MIN_MOMENT = 14


class TableHeader(Panel, can_focus=True):
    """The tabs and the date. Textual's own tabs cannot shorten their titles, and their widgets slow the launch."""

    ALLOW_SELECT = False
    BINDINGS = [
        Binding("left", "screen.step_tab(-1)", show=False),
        Binding("right", "screen.step_tab(1)", show=False),
        Binding("down,j,enter", "screen.to_list", show=False),
    ]

    def __init__(self, table: TableLink, titles: Sequence[str], current: Callable[[], int]) -> None:
        super().__init__()
        self._table, self._titles, self._current = table, titles, current

    def focus_on_click(self) -> bool:
        return False

    def draw(self, width: int) -> list[TextLine]:
        if width < MIN_WIDTH or self.app.size.height < MIN_HEIGHT:
            return [[Span(f"Enlarge to {MIN_WIDTH}x{MIN_HEIGHT}.", "bold")]]
        tabs = self._tabs(is_brief=False)
        if width_of(tabs) + MIN_MOMENT > width:
            tabs = self._tabs(is_brief=True)
        return [spread(tabs, [*self._moment(width - width_of(tabs) - 2), Span(" ")], width), rule("", width)]

    def _tabs(self, is_brief: bool) -> TextLine:
        """The current one keeps its title."""
        line: TextLine = []
        for index, title in enumerate(self._titles):
            stroke = self._table.keys.stroke(f"table.tab{index + 1}")
            tab = [Span(f" {stroke}", "dim"), Span(" " if is_brief and stroke else f" {title} ")]
            if index == self._current():
                tab = [Span(f"[{stroke} {title}]", "selected bold" if self.has_focus else "bold")]
            line += clickable(tab, partial(self.run_action, f"screen.tab({index})"))
        return line

    def _moment(self, room: int) -> TextLine:
        """As much as fits of the scene, hosting, what burns, the date and the round. The scene gives way first."""
        view = self._table.view
        fight = [Span(f"Round {view.fight.round}")] if view.fight else []
        date, scene, hosting = [Span(view.date)], [Span(view.scene, "dim")], self._hosting(is_brief=True)
        if self._table.is_my_turn:  # It is said here so that it shows on every tab.
            turn = [Span("▶ Your turn", "waiting bold")]
            longer = (joined(form, " · ") for form in ([turn, date, fight], [turn, fight]))
            return next((line for line in longer if width_of(line) <= room), turn)
        lights = view.lights
        light, first_light = [Span(lights, "bold")], [Span(lights.partition(", ")[0], "bold")]
        hours = date, [Span(moment(view.calendar, view.clock))], [Span(time_of_day(view.clock))]
        forms = (
            *([split, light, now] for now in (*(fight or hour for hour in hours), []) for split in self._split()),
            [scene, self._hosting(is_brief=False), light, date, fight],
            [self._hosting(is_brief=False), light, date, fight],
            [hosting, light, date, fight],
            *([hosting, each, fight or hour] for each in (light, first_light) if lights for hour in hours),
            [hosting, date, [Span(f"R{view.fight.round}")] if view.fight else []],
            *([hosting, fight or hour] for hour in hours[:2]),
            *([fight or hour] for hour in hours),
        )
        lines = (joined(form, " · ") for form in forms)
        return next((line for line in lines if width_of(line) <= room), [])

    def _split(self) -> list[TextLine]:
        """While the party is split, this scene and who is not in it, at two lengths. These give way last."""
        view, away = self._table.view, self._table.view.elsewhere
        ways = (f"{', '.join(away)} elsewhere", f"{len(away)} away") if away else ()
        return [joined([[Span(view.scene, "bold")], [Span(each, "dim")]], " · ") for each in ways]

    def _hosting(self, is_brief: bool) -> TextLine:
        around = self._table.view.around
        relay = [Span(f"relay {around.relay}", "bold")] if around.relay in ("connecting", "down") else []
        if not around.seats:
            return relay or [Span("hosting" if around.hosting else "", "dim")]
        if is_brief:
            return relay or [Span(f"● {sum(seat.connected for seat in around.seats)}/{len(around.seats)}", "dim")]
        named = ([Span(f"{'●' if seat.connected else '○'} {seat.name}", "dim")] for seat in around.seats)
        return joined([relay, *named], " ")
