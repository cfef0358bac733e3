"""The two rows at the top: where and when we are, who is connected, and the tabs."""

from collections.abc import Callable, Sequence
from functools import partial

from session_tui.views.model import LogLine, TableView

from .widgets.lines import Line, Span, cells, clip, inked, joined, spread, width_of


def title_row(view: TableView, seat_name: str, width: int) -> Line:
    moment = joined(
        [[Span(view.date, "bold")], [Span(f"Round {view.fight.round}", "accent")] if view.fight else []], " · "
    )
    parts = [[Span(view.around.campaign, "primary bold")], [Span(seat_name, "bold")], [Span(view.ruleset, "dim")]]
    session = f"Session {view.around.session}" + f": {view.around.session_title}" * bool(view.around.session_title)
    if width_of(joined(parts, " · ")) + cells(session) + width_of(moment) + 8 <= width:
        parts.append([Span(session, "dim")])
    return inked(spread([Span(" "), *joined(parts, " · ")], [*moment, Span(" ")], width), "band")


def _presence(view: TableView, room: int) -> Line:
    seats = view.around.seats
    named = joined([Span(f"● {s.name}", "good") if s.connected else Span(f"○ {s.name}", "dim")] for s in seats)
    if not seats:
        return [Span("hosting", "dim")] if view.around.hosting else []
    count = [Span(f"● {sum(s.connected for s in seats)}/{len(seats)}", "good")]
    absent = joined(([Span(f"○ {s.name}", "warn")] for s in seats if not s.connected), " ")
    fitting = (each for each in (named, joined([count, absent], " ")) if width_of(each) <= room)
    return next(fitting, clip(absent, room) if absent and room > width_of(count) else count)


def comings_and_goings(before: TableView, now: TableView) -> list[LogLine]:
    """For the screen only: the saved log does not keep them."""
    was = {seat.name: seat.connected for seat in before.around.seats}
    return [
        LogLine(
            text=f"{seat.name} {'is connected' if seat.connected else 'has dropped out'}", tone="note", gm_only=True
        )
        for seat in now.around.seats
        if seat.connected != was.get(seat.name, False)
    ]


def tabs_row(
    view: TableView, tabs: Sequence[tuple[str, str]], current: int, go: Callable[[int], None], width: int
) -> Line:
    """Tabs are keys and titles. Where room is short, only the current one keeps its title."""

    def row(titled: bool) -> Line:
        line: Line = []
        for index, (stroke, title) in enumerate(tabs):
            click = partial(go, index)
            if index == current:
                line.append(Span(f" {stroke} {title} ", "chip", click))
            else:
                line += [Span(f" {stroke} ", "dim", click), Span(f"{title} " * titled, "", click)]
        return line

    line = row(True) if width_of(row(True)) + 8 <= width else row(False)
    return spread(line, [*_presence(view, width - width_of(line) - 2), Span(" ")], width)
