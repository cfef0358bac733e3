"""How tasks, reminders and the statements after an advance look in rows."""

from collections.abc import Mapping, Sequence

from session_tui.game.calendar import when
from session_tui.rules.spans import MINUTE, short_span
from session_tui.text import columns, percent
from session_tui.views.model import LogLine, ReminderView, RequestView, TableView, TaskView

from .columns import GAP, GridColumn, TextGrid, bar, grid, lost
from .lines import Span, TextLine, clip, fit, tail
from .people import hidden_mark

WorkRow = TaskView | ReminderView | RequestView
"""A request among them is a player's proposal."""

_COLUMNS = (
    GridColumn("Task", least=15),
    GridColumn("Who", least=8),
    GridColumn("Target"),
    GridColumn("Progress"),
    GridColumn("", optional=True),
    GridColumn("Next roll", least=9),
    GridColumn("Odds", right=True),
)
_STATUS_STYLES = {"stalled": "bad bold", "paused": "warn", "done": "good", "dropped": "dim", "queued": "dim"}


def is_over(task: TaskView) -> bool:
    return task.status in ("done", "dropped")


def is_spent_casting(task: TaskView) -> bool:
    """Work of moments that is over and left nothing behind. The log has it."""
    return is_over(task) and not task.makes and (task.in_fight or task.length <= MINUTE)


def _next_roll(view: TableView, task: TaskView, roomy: bool) -> Span:
    if task.waits_for_die:
        return Span("needs die", "accent bold")
    if task.status != "working" or task.rolls_at is None:
        return Span(task.status, _STATUS_STYLES.get(task.status, ""))
    date = f", {when(view.calendar, view.clock, task.rolls_at)}" if roomy else ""
    return Span(f"in {short_span(task.rolls_at - view.clock)}{date}")


def _cells(
    view: TableView, task: TaskView | ReminderView, named: bool, roomy: bool, beside_tasks: bool
) -> list[TextLine]:
    if isinstance(task, ReminderView):
        due = [Span(when(view.calendar, view.clock, task.due))]
        return [[Span(f"⚑ {task.text}"[: _COLUMNS[0].least if beside_tasks else None])], [], [], [], [], due, []]
    return [
        [hidden_mark(view, task.id), Span(task.title, "dim" if is_over(task) else "bold")],
        [Span(task.name + (f" +{len(task.partners)}" if task.partners else "") if named else "")],
        [Span(task.target)],
        bar(task.share, 10 if roomy else 8, "primary" if task.status == "working" else "dim"),
        [Span(task.progress_text if roomy else task.progress_brief, "dim")],
        [_next_roll(view, task, roomy)],
        [Span("" if task.chance is None else percent(task.chance), "accent")],
    ]


def task_grid(view: TableView, shown: Sequence[WorkRow], width: int, named: bool = True) -> TextGrid:
    """A reminder's text runs on under the columns that it has no use for."""
    tasks = [row for row in shown if not isinstance(row, RequestView)]
    has_tasks = any(isinstance(task, TaskView) for task in tasks)
    for roomy in (True, False):
        cells = [_cells(view, task, named, roomy, has_tasks) for task in tasks]
        headings, rows = grid(_COLUMNS, cells, width)
        if not any(map(lost, cells, rows)):
            break
    due_at = "".join(span.text for span in headings).find(_COLUMNS[-2].title)
    for index, task in enumerate(tasks):
        if isinstance(task, ReminderView) and due_at > 0:
            rows[index] = [*fit([Span(f"⚑ {task.text}", "warn")], due_at - GAP), *tail(rows[index], due_at - GAP)]
    for index, row in enumerate(shown):
        if isinstance(row, RequestView):
            rows.insert(index, clip([Span("? ", "accent bold"), Span(row.text, "warn")], width))
    return headings, rows


def statement_lines(statements: Sequence[Mapping[str, str]], logged: Sequence[LogLine]) -> list[LogLine]:
    """Each holder's coins in columns, with their things below, and then the events."""
    sums = [key for key in ("earned", "spent", "owes") if any(key in each for each in statements)]
    heading, *rows = columns(
        [
            ["Who", *map(str.capitalize, sums)],
            *([each["name"], *(each.get(k, "–") for k in sums)] for each in statements),
        ]
    )
    lines = [line for line in logged if line.tone == "alert"] + [LogLine(text=heading, tone="heading")]
    for each, row in zip(statements, rows, strict=True):
        things = " · ".join(f"{key} {text}" for key, text in each.items() if key not in ("name", *sums))
        lines += [LogLine(text=row), *([LogLine(text=f"  {things}", tone="good")] if things else [])]
    events = [line for line in logged if line.tone not in ("alert", "note")]
    return [*lines, LogLine(text="What happened", tone="heading"), *events]
