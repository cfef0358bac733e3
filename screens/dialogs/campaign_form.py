"""Creating a campaign."""

from collections.abc import Callable
from pathlib import Path

from session_tui import lobby
from session_tui.errors import Refusal
from session_tui.rules.load import DEFAULT, SHIPPED, SUFFIXES
from session_tui.storage.naming import is_path

from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, box
from ..widgets.lines import Line, paragraph
from ..widgets.notices import error_rows
from .files import FilePicker
from .form import Field, Form

OWN = "your own file…"


class CampaignForm(Form):
    hints = (("enter", "create"), ("tab", "next field"), ("←→", "choose the rules"))

    def __init__(self, open_campaign: Callable[[Path], None]) -> None:
        self._name, self._rules = Field("Name", hint="Such as The Salt Road"), Field("Rules", choices=[*SHIPPED, OWN])
        super().__init__([self._name, self._rules])
        self._open_campaign, self._problem = open_campaign, ""

    def submit(self) -> None:
        if is_path(self._name.text):
            self._problem = "That reads as a folder's path. Give a name without a slash."
        elif self._rules.text == OWN and self._name.text:
            self.scene.open(FilePicker("Ruleset", SUFFIXES, lambda path: self._create(str(path))))
        else:
            self._create(DEFAULT if self._rules.text == OWN else self._rules.text)

    def _create(self, ruleset: str) -> None:
        try:
            self._open_campaign(lobby.create(self._name.text, ruleset))
        except Refusal as refusal:
            self._problem = str(refusal)

    def draw(self, width: int, height: int) -> list[Line]:
        width = min(width, 72)
        inner = width - FRAME_WIDTH
        about = paragraph(f"The rules are {', '.join(SHIPPED)}, or a YAML file of your own.", inner, "dim")
        foot = error_rows(self._problem, inner) or about
        lines = [[], self.row(0, 5, inner), [], self.row(1, 5, inner), [], *foot]
        return box("New campaign", lines, width, min(height, len(lines) + FRAME_HEIGHT), active=True)
