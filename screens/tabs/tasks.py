"""The Tasks tab."""

from session_tui.commands.offers.model import Thing

from .tab import TableTab
from .tree import Row, adding_row


class TasksTab(TableTab):
    KEYS = ("table.advance", "table.add")

    def rows(self) -> list[Row]:
        view = self.view
        rows = [Row(t.id, t.title, [Thing("task", t.id)], t) for t in view.tasks]
        return [*rows, adding_row("Add a task", Thing("tasks"))]
