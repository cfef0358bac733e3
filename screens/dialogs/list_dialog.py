"""What the search and the choice of a step to retract have in common."""

from textual import on
from textual.binding import Binding

from ..widgets.rows import RowActivated, RowList
from .dialog import Dialog


class ListDialog(Dialog):
    """A line to type in, over a list that the arrows move in."""

    BINDINGS = [
        Binding("enter", "choose", "open", priority=True),
        Binding("up", "move(-1)", "move", key_display="↑↓"),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
    ]

    def action_move(self, step: int) -> None:
        self.query_one(RowList).action_move(step)

    @on(RowActivated)
    async def _activate(self) -> None:
        await self.run_action("choose")
