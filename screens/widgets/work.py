"""How tasks and reminders look in rows."""

from collections.abc import Sequence

from session_tui.game.calendar import when
from session_tui.rules.spans import short_span
from session_tui.text import percent
from session_tui.views.model import ReminderView, TableView, TaskView

from .boxes import Column, bar, grid
from .lines import Line, Span
from .people import is_hidden

_COLUMNS = (
    Column("Task", least=13),
    Column("Who", least=5),
    Column("Target"),
    Column("Progress"),
    Column("", optional=True),
    Column("Next roll", least=9),
    Column("Odds", right=True),
)
_STATUS_INKS = {"stalled": "bad bold", "paused": "warn", "done": "good", "dropped": "dim", "queued": "dim"}


def _next_roll(view: TableView, task: TaskView, roomy: bool) -> Span:
    if task.waits_for_die:
        return Span("needs die", "accent bold")
    if task.status != "working" or task.rolls_at is None:
        return Span(task.status, _STATUS_INKS.get(task.status, ""))
    date = f", {when(view.calendar, view.clock, task.rolls_at)}" * roomy
    return Span(f"in {short_span(task.rolls_at - view.clock)}{date}")


def _brief(progress: str) -> str:
    return progress.replace(" of ", "/").partition(" success")[0].removeprefix("took ")


def _cells(view: TableView, task: TaskView | ReminderView, named: bool, roomy: bool) -> list[Line]:
    if isinstance(task, ReminderView):
        due = [Span(when(view.calendar, view.clock, task.due))]
        return [[Span(f"⚑ {task.text}", "warn")], [], [], [], [], due, []]
    is_over = task.status in ("done", "dropped")
    return [
        [Span("◌ " * is_hidden(view, task.id), "warn"), Span(task.title, "dim" if is_over else "bold")],
        [Span(task.name * named)],
        [Span(task.target)],
        bar(task.share, 10 if roomy else 8, "primary" if task.status == "working" else "dim"),
        [Span(task.progress_text if roomy else _brief(task.progress_text), "dim")],
        [_next_roll(view, task, roomy)],
        [Span("" if task.chance is None else percent(task.chance), "accent")],
    ]


def task_grid(
    view: TableView, tasks: Sequence[TaskView | ReminderView], width: int, named: bool = True
) -> tuple[Line, list[Line]]:
    return grid(_COLUMNS, [_cells(view, task, named, width >= 90) for task in tasks], width)
