"""A player's own sheet."""

from textual.app import ComposeResult

from ..keyboard.keys import bindings
from ..link import TableLink
from ..widgets.sheet import SheetPanel
from .tab import TableTab


class SheetTab(TableTab):
    TITLE = "Sheet"
    PLACES = ("sheet",)
    BINDINGS = bindings(*PLACES)

    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self.main = self.sheet = SheetPanel(table, lambda: table.me)

    def compose(self) -> ComposeResult:
        yield self.sheet

    def action_roll(self) -> None:
        self.sheet.roll()
