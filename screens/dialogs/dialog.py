"""What every dialog has: a titled box over the table, a footer of its own, and Esc."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.screen import ModalScreen

from ..drawing.lines import Callback, Span
from ..shell import BaseScreen
from ..styles import content
from ..widgets.footer import KeyFooter


class Dialog(ModalScreen[None], BaseScreen[None], inherit_bindings=False):
    """A titled box over the table, whose subclass gives what is in it. The first widget there gets the keys."""

    CSS_PATH = "../dialogs.tcss"
    AUTO_FOCUS = "*"
    BINDINGS = [
        Binding("escape", "close", "close", key_display="esc"),
        Binding("ctrl+c,super+c", "copy_or_close", show=False),
    ]

    def __init__(self, title: str) -> None:
        super().__init__()
        self.box = VerticalGroup(id="box")
        self.box.border_title = content([Span(title)])

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self.app.stylesheet.apply(self)  # The first dialog was styled before its sheet had been read.
        with self.box:
            yield from self.contents()
        yield KeyFooter()

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    def close_and(self, action: Callback) -> None:
        """Close, and then do something, which may open another dialog."""
        self.action_close()
        self.app.call_later(action)

    def copy(self, text: str) -> None:
        self.box.border_subtitle = self.app.offer_to_clipboard(text)

    def action_copy_or_close(self) -> None:
        if text := self.get_selected_text():
            self.clear_selection()
            self.copy(text)
        else:
            self.action_close()
