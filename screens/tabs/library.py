"""The Library tab."""

from session_tui.commands.offers.model import Thing

from .tab import TableTab
from .tree import Row, adding_row


class LibraryTab(TableTab):
    KEYS = ("table.search", "table.add")

    def rows(self) -> list[Row]:
        view = self.view
        rows = [
            Row(e.id, e.title, [Thing("encounter", e.id)])
            for e in (view.backstage.encounters if view.backstage else ())
        ]
        return [*rows, adding_row("Add a page", Thing("library"))]
