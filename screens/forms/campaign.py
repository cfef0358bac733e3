"""Creating a campaign."""

from collections.abc import Callable
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from session_tui import lobby
from session_tui.errors import Refusal
from session_tui.rules.load import DEFAULT, SHIPPED, SUFFIXES
from session_tui.storage.naming import is_path

from ..dialogs.files import FileChooser
from ..drawing.lines import TextLine, paragraph
from ..drawing.notices import error_rows
from ..widgets.panel import Panel
from .form import FormDialog, FormField

OWN = "your own file…"


class CampaignForm(FormDialog):
    BINDINGS = [Binding("enter", "submit", "create", priority=True)]

    def __init__(self, open_campaign: Callable[[Path], None]) -> None:
        super().__init__("New campaign")
        self._called = FormField("Name", hint="Such as The Salt Road")
        self._rules = FormField("Rules", choices=[*SHIPPED, OWN])
        self._open_campaign, self._problem = open_campaign, ""

    def contents(self) -> ComposeResult:
        yield from (self._called, self._rules, Panel(self._foot, id="foot"))

    def _foot(self, width: int) -> list[TextLine]:
        about = f"The rules are {', '.join(SHIPPED)}, or a YAML file of your own."
        return error_rows(self._problem, width) or paragraph(about, width, "dim")

    def action_submit(self) -> None:
        if is_path(self._called.text):
            self._problem = "That reads as a folder's path. Give a name without a slash."
            self.redraw()
        elif self._rules.text == OWN and self._called.text:
            self.app.push_screen(FileChooser("Ruleset", SUFFIXES, lambda path: self._create(str(path))))
        else:
            self._create(DEFAULT if self._rules.text == OWN else self._rules.text)

    def _create(self, ruleset: str) -> None:
        try:
            self._open_campaign(lobby.create(self._called.text, ruleset))
        except Refusal as refusal:
            self._problem = str(refusal)
            self.redraw()
