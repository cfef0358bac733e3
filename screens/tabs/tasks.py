"""Work on the clock: the tasks, the days ahead, and the selected task's rolls."""

from collections.abc import Sequence

from textual.app import ComposeResult

from session_tui.commands.reply import Reply
from session_tui.game.calendar import moment, when
from session_tui.game.model.ids import TaskId
from session_tui.quoting import Syntax, Value, by_id, command
from session_tui.rules.spans import DAY, long_span, short_span
from session_tui.text import counted, listed, percent
from session_tui.views.model import ReminderView, RequestView, TableView, TaskView

from ..drawing import timeline
from ..drawing.columns import TextGrid
from ..drawing.lines import Span, TextLine, flow, joined, paragraph
from ..drawing.work import WorkRow, is_over, is_spent_casting, statement_lines, task_grid
from ..keyboard.keys import BoundKey, bindings
from ..widgets.panel import Panel
from .detailed import DetailedTab

_ON_A_TASK = ("work", "pause", "interrupt", "edit", "finish")


def _pause_or_resume(task: TaskView) -> str:
    return "resume" if task.status in ("paused", "stalled") else "pause"


class TimelinePanel(Panel):
    """It does not scroll: where it is short of rows, it keeps the people who matter most."""

    def __init__(self, tab: DetailedTab[WorkRow]) -> None:
        super().__init__()
        self._tab = tab

    def count(self, width: int) -> int:
        view = self._tab.view
        people = view.characters.values()
        is_on_clock = any(who.granted_until > view.clock or any(w.heals for w in who.wounds) for who in people)
        if not (is_on_clock or self._tab.all_rows()):
            return 0
        return len(timeline.people_on(view)) + bool(view.backstage and view.backstage.reminders) + 1

    def window(self, top: int, width: int, height: int) -> list[TextLine]:
        selected = self._tab.rows.current
        return timeline.timeline(self._tab.view, width, height, selected.id if selected else "")

    def labels(self) -> tuple[TextLine, TextLine]:
        return [Span("Ahead")], [Span(timeline.LEGEND)]


class TasksTab(DetailedTab[WorkRow]):
    TITLE = "Tasks"
    PLACES = ("tasks",)
    BINDINGS = bindings(*PLACES)

    def compose(self) -> ComposeResult:
        self.details.add_class("extra")
        yield from (self.rows, TimelinePanel(self), self.details)

    def _proposals(self) -> list[RequestView]:
        return [request for request in self.view.requests if request.kind == "proposal"]

    def all_rows(self) -> list[WorkRow]:
        tasks, reminders = self.view.tasks, self.view.backstage.reminders if self.view.backstage else ()
        under_way = [task for task in tasks if not is_over(task)]
        workers = [task.who for task in under_way]
        return [
            *self._proposals(),
            *sorted(under_way, key=lambda task: (workers.index(task.who), task.starts is None, task.starts)),
            *reminders,
            *(t for t in tasks[::-1] if is_over(t) and not is_spent_casting(t)),
        ]

    @property
    def chosen(self) -> TaskView | None:
        """The selected one, if it is under way."""
        row = self.rows.current
        return row if isinstance(row, TaskView) and not is_over(row) else None

    def subjects(self) -> dict[str, Value]:
        return {"IT": self.chosen.title} if self.chosen else {}

    def label(self, key: BoundKey) -> str:
        if key.name == "pause" and self.chosen:
            return _pause_or_resume(self.chosen)
        is_proposal, me = isinstance(self.rows.current, RequestView), self.table.me
        if key.name.startswith("accept"):
            return key.label if (is_proposal if key.name == "accept" else self._proposals()) else ""
        is_granted = me is not None and me.granted_until > self.view.clock
        if key.name == "drop" and me:
            row = self.rows.current
            return "withdraw" if row and row.id in self.table.droppable() else ""
        if key.name == "drop" and is_proposal:
            return "decline"
        if me and key.name == "fill" and not is_granted:
            return ""
        if key.name in ("earlier", "later"):
            return key.label if self._neighbour(-1 if key.name == "earlier" else 1) else ""
        is_idle = (key.name in _ON_A_TASK and not self.chosen) or (
            key.name in ("drop", "onward") and not self.all_rows()
        )
        return "" if is_idle else super().label(key)

    def follow(self, before: TableView) -> None:
        if not isinstance(self.rows.current, RequestView):  # The next proposal stays selected.
            self.select_new(before.tasks, self.view.tasks)
        stalled = {task.id for task in self.view.tasks if task.status == "stalled"}
        if stalled := stalled - {task.id for task in before.tasks if task.status == "stalled"}:
            self.rows.select(min(stalled))
        statements, view = self.table.reply.extra.get("statements", ()), self.view
        if self.display and statements[1:] and view.clock - before.clock >= DAY:
            from ..dialogs.reader import TextReader

            title = f"{moment(view.calendar, before.clock)} to {moment(view.calendar, view.clock)}"
            lines = statement_lines(statements, self.table.reply.logged)
            self.table.reply = Reply(warnings=self.table.reply.warnings)  # The timeline needs the room.
            self.app.push_screen(TextReader(title, lines, over_prompt=self.screen.focused is not self.rows))

    def advice(self) -> list[str]:
        if self.table.seat.role == "watcher":
            return ["Nobody has a task."]
        texts = [f"Nobody has a task. Press {self.stroke('tasks.new')} to plan one: crafting, training or wages."]
        if self.table.seat.is_gm:
            texts.append(f"Press {self.stroke('tasks.advance')} to move the clock, which rolls whatever falls due.")
        return texts

    def lay_out(self, shown: Sequence[WorkRow], width: int) -> TextGrid:
        return task_grid(self.view, shown, width)

    def labels(self) -> tuple[TextLine, TextLine]:
        view = self.view
        heading = (view.backstage.heading if view.backstage else None) or 0
        aim = f"stopped on the way to {moment(view.calendar, heading)}" if heading > view.clock else ""
        return [Span(self.TITLE)], [Span(aim, "warn")]

    def _facts(self, task: TaskView) -> list[str]:
        view = self.view
        helpers = listed(view.characters[who].name for who in task.helpers if who in view.characters)
        partners = listed(view.characters[who].name for who in task.partners if who in view.characters)
        earned, wasted = (" ".join(f"{n:,g} {coin}" for coin, n in sums.items()) for sums in (task.earned, task.wasted))
        return [
            task.check,
            task.progress_text,
            f"{long_span(task.length)} an attempt",
            task.makes and f"makes {task.makes}",
            partners and f"with {partners}",
            helpers and f"aided by {helpers}",
            "" if task.ends is None else f"done {when(view.calendar, view.clock, task.ends)} at best",
            task.materials and f"materials {task.materials}",
            earned and f"earned {earned}",
            wasted and f"wasted {wasted}",
            "real dice" if task.manual else "",
        ]

    def describe(self, row: WorkRow, width: int) -> tuple[str, str, list[TextLine]]:
        if isinstance(row, RequestView):
            task = next((task for task in self.view.proposed if task.id == TaskId(row.id)), None)
            facts = (
                [task.target, "" if task.chance is None else percent(task.chance), *self._facts(task)] if task else []
            )
            return "Proposal", "", paragraph(row.text, width) + flow(([Span(f, "dim")] for f in facts), width, " · ")
        if isinstance(row, ReminderView):
            return "Reminder", "", paragraph(f"{moment(self.view.calendar, row.due)}: {row.text}", width)
        lines = flow(([Span(fact)] for fact in self._facts(row)), width, " · ")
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
        count = counted(row.attempts, "attempt") + " so far" if row.attempts else "no attempt yet"
        return row.title, count, lines

    def action_new(self) -> None:
        people = self.view.characters
        if who := self.table.me or people.get(self.table.last_selected) or next(iter(people.values()), None):
            self.plan_task(who)
        else:
            self.table.warn("A task needs someone to do it. Add a character on the Party tab first.")

    def action_pause(self) -> None:
        if task := self.chosen:
            self.table.send(command(_pause_or_resume(task), task.title))

    def _neighbour(self, step: int) -> TaskView | None:
        """The task before or after the selected one in its worker's queue."""
        if (task := self.chosen) is None:
            return None
        queue = [each for each in timeline.queue_of(self.view, task.who) if each not in self.view.proposed]
        at = queue.index(task) + step if task in queue else -1
        return queue[at] if 0 <= at < len(queue) else None

    def _reorder(self, step: int) -> None:
        if self.chosen and (other := self._neighbour(step)):
            self.table.send(command("queue", self.chosen.title, Syntax("before" if step < 0 else "after"), other.title))

    def action_earlier(self) -> None:
        self._reorder(-1)

    def action_later(self) -> None:
        self._reorder(1)

    def action_accept(self) -> None:
        if isinstance(row := self.rows.current, RequestView):
            self.table.send_as_shown(command("accept", by_id(row.id)))

    def action_accept_all(self) -> None:
        self.table.send_as_shown("accept all")

    def action_fill(self) -> None:
        """The prompt offers the days that the timeline shows as idle. A player fills those that were granted."""
        span = timeline.planned(self.view, self.rows.current.id if self.rows.current else "")
        if self.table.me:
            self.table.send("fill")
        else:
            time = short_span(span) if timeline.idle_days(self.view, span) else ""
            self.table.draft(command("fill", Syntax("party"), Syntax(time)), is_mid_word=bool(time))
