"""The Tasks tab: who works on what, what else is on the clock, and the agenda."""

from collections.abc import Iterable, Iterator, Sequence

from textual import events, on
from textual.geometry import Region, Size
from textual.widget import Widget

from session_tui.commands.offers.model import Sort, Thing
from session_tui.game.calendar import moment
from session_tui.rules.spans import MINUTE
from session_tui.text import counted
from session_tui.views.model import CharacterView, RequestView, TableView, TaskView

from ..dialogs import passing
from ..drawing import tasks
from ..drawing.columns import TextGrid, grid
from ..drawing.lines import Span, paragraph
from ..entries import MenuItem
from ..link import TableLink
from ..widgets.agenda import AgendaPanel
from ..widgets.card import Card
from .tab import MIN_LIST_ROWS, TableTab
from .tree import ListRow, adding_row, folder_row

CLOCK = "clock"


def _is_spent_casting(task: TaskView) -> bool:
    """Work of moments that left nothing behind. The log has it."""
    return not task.makes and (task.in_fight or task.length <= MINUTE)


class TasksTab(TableTab):
    """The list of work, over the agenda.

    A row's data is a task with whoever's row it is, an idle hero, or the text of its card.
    """

    KEYS = ("table.advance", "table.add")
    CARD_ROWS = 3

    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self._agenda = AgendaPanel(table)

    def below(self) -> Iterable[Widget]:
        return [self._agenda]

    def rows(self) -> list[ListRow]:
        view, seat = self.view, self.table.seat
        people = sorted(view.characters.values(), key=lambda who: (who.id != seat.character, who.npc))
        over = [task for task in reversed(view.tasks) if tasks.is_over(task) and not _is_spent_casting(task)]
        recipes = [
            self._plain("recipe", r.id, r.title, "a recipe" + (r.needs and f", needs {r.needs}")) for r in view.recipes
        ]
        rows = [
            *(row for who in people for row in self._rows_of(who)),
            *folder_row("Reminders, routines and recipes", [*self._timed_rows(), *recipes]),
            *folder_row("Finished", [self._task_row(task, view.characters.get(task.who)) for task in over]),
        ]
        if seat.role != "watcher":
            rows.append(
                adding_row("Add a task, reminder or routine" if seat.is_gm else "Propose a task", Thing("tasks"))
            )
        if seat.is_gm:
            aim = f"  stopped on the way to {date}" if (date := passing.heading(self.table)) else ""
            rows.append(ListRow(CLOCK, "Pass time", text=[Span("> Pass time", "dim"), Span(aim, "waiting")]))
        else:
            rows.append(ListRow("month", "Calendar", [Thing("clock")], text=[Span("  Calendar", "dim")]))
        return rows

    def _task_row(self, task: TaskView, who: CharacterView | None, sort: Sort = "task") -> ListRow:
        key = task.id if who is None or who.id == task.who else (task.id, who.id)
        return ListRow(key, task.title, [Thing(sort, task.id)], (task, who), can_mark=self.table.seat.is_gm)

    def _rows_of(self, who: CharacterView) -> Iterator[ListRow]:
        """Their tasks in the order of their queue, and then what their player has proposed."""
        view = self.view
        own = [t for t in view.tasks if not tasks.is_over(t) and who.id in (t.who, *t.partners, *t.helpers)]
        proposed = {str(task.id): task for task in view.proposed}
        asked = [each for each in view.requests if each.kind == "proposal" and each.who == who.id]
        yield from (self._task_row(task, who) for task in sorted(own, key=lambda t: (t.starts is None, t.starts)))
        if not (own or who.npc or who.benched or any(each.id in proposed for each in asked)):
            yield ListRow(("idle", who.id), who.name, data=who)
        for each in asked:
            yield self._task_row(proposed[each.id], who, "request") if each.id in proposed else self._proposal(each)

    def _proposal(self, request: RequestView) -> ListRow:
        text = [Span(f"  {request.text}", "waiting" if self.table.seat.is_gm else "dim")]
        return ListRow(request.id, "Proposal", [Thing("request", request.id)], request.text, text=text)

    def _plain(self, sort: Sort, key: str, title: str, note: str) -> ListRow:
        text = [Span("    "), *tasks.title_cell(self.view, key, title), Span(f"  {note}", "dim")]
        return ListRow(key, title, [Thing(sort, key)], f"{title}: {note}", text=text)

    def _timed_rows(self) -> Iterator[ListRow]:
        view = self.view
        for each in view.backstage.reminders if view.backstage else ():
            yield self._plain("reminder", each.id, each.text, moment(view.calendar, each.due))
        for routine in view.routines:
            note = f"every {routine.how_often}, next {moment(view.calendar, routine.due)}"
            yield self._plain("routine", routine.id, routine.title, note)

    def lay_out(self, shown: Sequence[ListRow], width: int) -> TextGrid:
        view = self.view
        cells = [
            tasks.idle_cells(view, data) if isinstance(data, CharacterView) else tasks.task_cells(view, *data)
            for data in (row.data for row in shown)
        ]
        return grid(tasks.COLUMNS, cells, width)

    def card(self, row: ListRow, width: int) -> Card | None:
        view = self.view
        match row.data:
            case (TaskView() as task, _):
                asked = paragraph("".join(each.text for each in view.requests if each.id == str(task.id)), width)
                note = f"{counted(task.attempts, 'attempt')} so far" if task.attempts else ""
                return Card(task.title, [*tasks.task_card(view, task, width), *asked], note)
            case CharacterView() as who:
                until = moment(view.calendar, who.granted_until)
                granted = f" Until {until}, their player may start work without asking."
                return Card(who.name, paragraph("Has no task." + granted * (who.granted_until > view.clock), width))
            case str(text):
                return Card(row.title, paragraph(text, width))
        return Card(row.title)

    def own_entries(self, rows: Sequence[ListRow]) -> list[MenuItem]:
        if rows[0].key == CLOCK:
            return self._time_entries()
        if isinstance(who := rows[0].data, CharacterView):
            offered = self.table.entries([Thing("character", who.id)])
            work = (each for each in offered if each.name == "character.task" or each.name.startswith("tasks."))
            return [each._replace(is_rare=False) for each in work]
        return []

    def _time_entries(self) -> list[MenuItem]:
        read = MenuItem("Read the whole agenda", lambda: self.screen.set_focus(self._agenda, scroll_visible=False))
        return passing.time_entries(self.table, self._agenda.agenda) + [read] * self._agenda.has_more

    def pass_time(self) -> None:
        """Offer how far to go."""
        self.table.offer("Pass time", self._time_entries())

    def follow(self, before: TableView) -> None:
        """A task that is new, or has just stalled, is selected."""
        view, was = self.view, {task.id: task.status for task in (*before.tasks, *before.proposed)}
        is_reviewing = self.current is not None and any(thing.sort == "request" for thing in self.current.things)
        for task in () if is_reviewing else (*view.tasks, *view.proposed):
            if not tasks.is_over(task) and (task.id not in was or task.status == "stalled" != was[task.id]):
                self.tree_list.select(task.id)
        has_stopped = self.table.reply.stopped_early
        if has_stopped and self.display and self.screen.focused is self.main and not self.table.question:
            reply = self.table.reply
            stalled = [task.title for task in view.tasks if task.status == "stalled" != was.get(task.id)]
            reminders = [line.text for line in self._agenda.agenda.past if line.clock == view.clock and line.stopped]
            # The dialog that sent the line has yet to close, and could not from under the question.
            self.call_next(passing.ask_to_go_on, self.table, "\n".join([*reminders, *reply.warnings]), stalled)

    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def _share_room_anew(self) -> None:
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """The agenda has the room, and the log keeps a few lines."""
        return viewport.height * 5 // 6 - 1

    def regions(self, size: Size) -> dict[Widget, Region]:
        """The agenda fills the tab while it has the keyboard. While it reports, the list gives it room."""
        if self._agenda.has_focus:
            return {self._agenda: size.region}
        regions = super().regions(size)
        if self._agenda.is_reporting and self._agenda in regions:
            stacked = [child for child, region in regions.items() if not region.x]
            lacking = (
                min(size.height * 3 // 5, self._agenda.count(regions[self._agenda].width))
                - regions[self._agenda].height
            )
            rows = max(0, min(lacking, regions[stacked[0]].height - MIN_LIST_ROWS))
            for child in stacked:
                regions[child] = regions[child].grow((rows * (child is not stacked[0]), 0, 0, 0))
                regions[child] = regions[child].shrink((0, 0, rows * (child is not self._agenda), 0))
        return regions
