"""The dialog that asks for one line of text."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from ..dialogs.dialog import Dialog
from ..widgets.inputs import LineInput


class ValueForm(Dialog):
    """A box with one line to type in. `take` gets the text, once the box has closed."""

    BINDINGS = [Binding("enter", "submit", "done", priority=True)]

    def __init__(self, title: str, hint: str, take: Callable[[str], object]) -> None:
        super().__init__(title.capitalize())
        self._typed, self._take = LineInput(placeholder=hint), take

    def contents(self) -> ComposeResult:
        yield self._typed

    def action_submit(self) -> None:
        self.close_and(partial(self._take, self._typed.value.strip()))
