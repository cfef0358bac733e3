"""Which dialog a command gets. The dialogs are imported only when one is wanted."""

from typing import TYPE_CHECKING

from textual.screen import ModalScreen

from ..link import TableLink
from ..messages import OnReply

if TYPE_CHECKING:
    from session_tui.commands.dialogs.model import Draft


def dialog_for(table: TableLink, draft: "Draft", row: int, then: OnReply | None, begin_at: str) -> ModalScreen[None]:
    if draft.is_planned:
        from .task import Planner

        return Planner(table, draft, then)
    from .command import CommandDialog

    return CommandDialog(table, draft, row, then, begin_at)
