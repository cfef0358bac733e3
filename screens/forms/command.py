"""The one dialog, which asks for whatever a command still needs."""

from collections.abc import Mapping
from functools import partial
from time import monotonic

from session_tui.commands.dialogs.model import DialogView, Draft
from session_tui.commands.reply import Reply

from ..link import TableLink, round_and_turn
from ..messages import OnReply
from .dialog import FieldsDialog


class CommandDialog(FieldsDialog):
    """The dialog of any command. It follows the game while it is open, and a refusal keeps it open."""

    def __init__(
        self, table: TableLink, draft: Draft, row: int = 0, then: OnReply | None = None, begin_at: str = ""
    ) -> None:
        """`then` gets the reply, once the command is done."""
        self._table, self._then, self._view = table, then, table.view
        super().__init__(partial(self._ask, draft), row)
        self._opened_in = round_and_turn(table.view)
        if begin_at:
            self.filling.go_to_first(begin_at)
        self._moved_at = float("-inf")
        """When another seat last changed what it would send."""

    def _ask(self, draft: Draft, answers: Mapping[str, str]) -> DialogView:
        return self._table.connection.dialog(draft, answers)

    def redraw(self) -> None:
        if self._view is not self._table.view and self.is_active and not self._table.is_busy:
            self._view, line = self._table.view, self.filling.view.line
            self.filling.refill()
            if line and line != self.filling.view.line:
                self._moved_at = monotonic()
        super().redraw()

    def _enter(self) -> None:
        table = self._table
        if self.filling.view.is_of_its_turn and self._opened_in not in (None, round_and_turn(table.view)):
            self._close()
            table.warn("The turn has moved on since you opened that, so nothing was done.")
        elif self.filling.enter():
            table.reply = Reply()
            if not table.came_too_soon(self._moved_at, "Someone else changed this"):
                table.send_as_shown(self.filling.view.line, self._sent)
            self._trouble, table.reply = table.reply, Reply()

    def _sent(self, reply: Reply) -> None:
        if not reply.ok:
            self._trouble, self._table.reply = reply, Reply()
            return
        self._close()
        if self._then:
            self._then(reply)
