"""What is pending and what falls due, for the room that a tall screen has left over."""

from collections.abc import Iterator

from session_tui.game.downtime.calendar import moment
from session_tui.rules.spans import short_span
from session_tui.text import percent
from session_tui.views.model import TableView

from .boxes import FRAME_HEIGHT, FRAME_WIDTH, Column, box, grid
from .lines import Line, Span
from .listing import out_of_sight


def _due(view: TableView) -> Iterator[tuple[int, Span, str]]:
    """When, what, and more about it."""
    for task in view.tasks:
        if task.rolls_at is not None:
            odds = "" if task.chance is None else percent(task.chance)
            yield task.rolls_at, Span(f"◆ {task.title}"), " · ".join(filter(None, [task.name, task.target, odds]))
    for who in view.characters.values():
        for wound in who.wounds:
            if wound.heals is not None:
                yield wound.heals, Span(f"+ {who.name}'s {wound.kind} wound heals", "good"), ""
    for reminder in view.backstage.reminders if view.backstage else ():
        yield reminder.due, Span(f"⚑ {reminder.text}", "warn"), ""
    for contest in view.contests:
        if contest.winner is None:
            score = ", ".join(f"{side.name} {side.score}" for side in contest.sides)
            yield -1 if contest.due is None else contest.due, Span(f"⇄ {contest.title}"), score


def agenda(view: TableView, width: int, height: int, fills: bool = False) -> list[Line]:
    """Empty if nothing is coming. Unless it fills the height, it takes only what it needs."""
    due = sorted(_due(view), key=lambda row: row[0])
    cells = [
        [
            [Span("pending" if clock < 0 else moment(view.calendar, clock), "dim")],
            [Span("" if clock < 0 else f"in {short_span(max(0, clock - view.clock))}", "accent")],
            [what],
            [Span(about, "dim")],
        ]
        for clock, what, about in due[: height - FRAME_HEIGHT]
    ]
    rows = grid((Column(), Column(optional=True), Column(least=26), Column(least=12)), cells, width - FRAME_WIDTH)[1]
    height = height if fills else len(rows) + FRAME_HEIGHT
    return box("Coming up", rows, width, height, more=out_of_sight(0, len(due) - len(rows))) if due else []
