"""What is pending and what falls due, for the room that a tall screen has left over."""

from collections.abc import Iterator

from session_tui.game.calendar import moment
from session_tui.rules.spans import short_span
from session_tui.text import percent
from session_tui.views.model import TableView

from .columns import GridColumn, grid
from .lines import Span, TextLine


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


def agenda(view: TableView, width: int) -> list[TextLine]:
    due = sorted(_due(view), key=lambda row: row[0])
    cells = [
        [
            [Span("pending" if clock < 0 else moment(view.calendar, clock), "dim")],
            [Span("" if clock < 0 else f"in {short_span(max(0, clock - view.clock))}", "accent")],
            [what],
            [Span(about, "dim")],
        ]
        for clock, what, about in due
    ]
    return grid((GridColumn(), GridColumn(optional=True), GridColumn(least=26), GridColumn(least=12)), cells, width)[1]
