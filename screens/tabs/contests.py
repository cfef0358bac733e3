"""The Contests tab."""

from session_tui.commands.offers.model import Thing

from .tab import TableTab
from .tree import Row, adding_row


class ContestsTab(TableTab):
    KEYS = ("table.add",)

    def rows(self) -> list[Row]:
        view = self.view
        rows = [Row(c.id, c.title, [Thing("contest", c.id)], c) for c in view.contests]
        return [*rows, adding_row("Start a contest", Thing("contests"))]
