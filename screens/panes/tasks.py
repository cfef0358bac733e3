"""Work on the clock: the tasks, the days ahead, and the selected task's rolls."""

from session_tui.game.downtime.calendar import moment, when
from session_tui.rules.spans import long_span
from session_tui.text import counted, listed
from session_tui.views.model import ReminderView, TableView, TaskView

from ..keys import Key
from ..widgets import timeline
from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, advice, box
from ..widgets.lines import Line, Span, flow, joined, paragraph
from ..widgets.listing import MARGIN
from ..widgets.work import is_over, task_grid
from .detailed import DetailedPane

_ON_A_TASK = ("work", "pause", "interrupt", "edit", "finish")
EMPTY_HEIGHT = 8
DETAIL_HEIGHT = 5
LEAST_LIST_HEIGHT = 6


def _pause_or_resume(task: TaskView) -> str:
    return "resume" if task.status in ("paused", "stalled") else "pause"


class TasksPane(DetailedPane[TaskView | ReminderView]):
    places = ("tasks",)

    def all_rows(self) -> list[TaskView | ReminderView]:
        tasks, reminders = self.view.tasks, self.view.backstage.reminders if self.view.backstage else ()
        return [
            *(t for t in tasks if not is_over(t)),
            *reminders,
            *(t for t in tasks[::-1] if is_over(t)),
        ]

    @property
    def task(self) -> TaskView | None:
        """The selected one, if it is under way."""
        row = self.rows.current
        return row if isinstance(row, TaskView) and not is_over(row) else None

    def subjects(self) -> dict[str, str]:
        return {"it": self.task.ref} if self.task else {}

    def label(self, key: Key) -> str:
        if key.name == "pause" and self.task:
            return _pause_or_resume(self.task)
        is_idle = (key.name in _ON_A_TASK and not self.task) or (key.name in ("drop", "onward") and not self.all_rows())
        return "" if is_idle else super().label(key)

    def follow(self, before: TableView) -> None:
        self.select_new(before.tasks, self.view.tasks)

    def _timeline_height(self) -> int:
        has_reminders = bool(self.view.backstage and self.view.backstage.reminders)
        return len(timeline.people_on(self.view)) + has_reminders + FRAME_HEIGHT + 1

    def _is_empty(self) -> bool:
        return not self.all_rows() and not any(w.heals for who in self.view.characters.values() for w in who.wounds)

    def height_wanted(self, width: int, height: int) -> int:
        if self._is_empty():
            return EMPTY_HEIGHT
        row = self.rows.current
        rolls = len(row.history) if isinstance(row, TaskView) else 0
        details = DETAIL_HEIGHT + (rolls if self.is_reading else min(rolls, 8))
        return min(height, len(self.all_rows()) + FRAME_HEIGHT + 1 + self._timeline_height() + details)

    def _advice(self) -> list[str]:
        if self.table.seat.role == "watcher":
            return ["Nobody has a task."]
        texts = [f"Nobody has a task. Press {self.stroke('tasks.new')} to plan one: crafting, training or wages."]
        if self.table.seat.is_gm:
            texts.append(f"Press {self.stroke('tasks.advance')} to move the clock, which rolls whatever falls due.")
        return texts

    def _list(self, width: int, height: int) -> list[Line]:
        inner, shown = width - FRAME_WIDTH, self.rows.window(height - FRAME_HEIGHT - 1)
        headings, texts = task_grid(self.view, shown, inner - MARGIN)
        lines = self.list_lines(shown, headings, texts, inner) if shown else [[Span(self._advice()[0], "dim")]]
        heading = self.view.backstage.heading if self.view.backstage else None
        aim = (
            f"stopped on the way to {moment(self.view.calendar, heading)}"
            if heading and heading > self.view.clock
            else ""
        )
        more = self.rows.scroll.more
        return box("Tasks", lines, width, height, corner=[Span(aim, "warn")], more=more, active=not self.is_reading)

    def _facts(self, task: TaskView) -> list[str]:
        view = self.view
        helpers = listed(view.characters[who].name for who in task.helpers if who in view.characters)
        earned, wasted = (" ".join(f"{n:,g} {coin}" for coin, n in sums.items()) for sums in (task.earned, task.wasted))
        return [
            task.check,
            task.progress_text,
            f"{long_span(task.length)} an attempt",
            helpers and f"aided by {helpers}",
            "" if task.ends is None else f"done {when(view.calendar, view.clock, task.ends)} at best",
            task.materials and f"materials {task.materials}",
            earned and f"earned {earned}",
            wasted and f"wasted {wasted}",
            "real dice" * task.manual,
        ]

    def _details(self, width: int, height: int) -> list[Line]:
        row, inner = self.rows.current, width - FRAME_WIDTH
        if not isinstance(row, TaskView):
            text = f"{moment(self.view.calendar, row.due)}: {row.text}" if row else ""
            return box("Reminder" if row else "Rolls", paragraph(text, inner), width, height)
        lines = flow(([Span(fact)] for fact in self._facts(row)), inner, " · ")
        lines += [
            joined(
                [
                    [Span(moment(self.view.calendar, attempt.clock), "dim")],
                    [Span("✓ ", "good") if attempt.success else Span("✗ ", "bad"), Span(attempt.outcome)],
                    [Span(attempt.text + ("" if attempt.target is None else f" vs {attempt.target}"), "dim")],
                ]
            )
            for attempt in reversed(row.history)
        ]
        count = counted(row.attempts, "roll") + " so far" if row.attempts else "no roll yet"
        return self.details_box(row.title, lines, count, width, height)

    def draw(self, width: int, height: int) -> list[Line]:
        if self._is_empty():
            return advice("Tasks", self._advice(), width, height)
        listing = len(self.all_rows()) + FRAME_HEIGHT + 1
        top = min(listing, max(height * 2 // 5, height - self._timeline_height() - DETAIL_HEIGHT, 4))
        days = min(self._timeline_height(), height - top - DETAIL_HEIGHT + 1)
        if top < min(listing, LEAST_LIST_HEIGHT):  # Under a long digest, the list matters more than the timeline.
            top, days = min(listing, max(top, height - DETAIL_HEIGHT + 1)), 0
        if days < 4 or (self.is_reading and height - top - days < 2 * DETAIL_HEIGHT):
            top = self.list_height(top, height)
            return self._list(width, top) + self._details(width, height - top)
        selected = self.rows.current.id if self.rows.current else ""
        lines = timeline.timeline(self.view, width - FRAME_WIDTH, days - FRAME_HEIGHT, selected)
        ahead = box("Ahead", lines, width, days, corner=[Span(timeline.LEGEND, "dim")])
        return self._list(width, top) + ahead + self._details(width, height - top - days)

    def do_new(self) -> None:
        from ..dialogs.task_form import TaskForm

        people = self.view.characters
        if who := self.table.me or people.get(self.table.last_selected) or next(iter(people.values()), None):
            self.table.open(TaskForm(self.table, who))
        else:
            self.table.warn("A task needs someone to do it. Add a character on the Party tab first.")

    def do_pause(self) -> None:
        if task := self.task:
            self.table.send(f"{_pause_or_resume(task)} {task.ref}")
