"""The dialog that creates a campaign."""

from collections.abc import Callable, Mapping
from pathlib import Path

from session_tui import lobby
from session_tui.commands.dialogs.model import DialogView
from session_tui.commands.reply import Reply
from session_tui.errors import Refusal
from session_tui.grammar.controls import Field, Option
from session_tui.rules.load import DEFAULT, SHIPPED, SUFFIXES
from session_tui.storage.naming import is_path

from ..dialogs.files import FileChooser
from .dialog import FieldsDialog

OWN = "your own file…"


def _fields_for(answers: Mapping[str, str]) -> DialogView:
    name, games = answers.get("name", ""), tuple(Option(each, each) for each in (*SHIPPED, OWN))
    error = "That reads as a folder's path. Give a name without a slash." if is_path(name.strip()) else ""
    hint = "Such as The Salt Road"
    fields = (
        Field(name="name", label="Name", control="text", value=name, is_required=True, error=error, hint=hint),
        Field(name="rules", label="Rules", control="choice", options=games, value=answers.get("rules", DEFAULT)),
    )
    return DialogView(title="New campaign", fields=fields, is_ready=bool(name.strip()) and not error)


class CampaignForm(FieldsDialog):
    """A dialog that asks for a name and a game, and opens the campaign that it makes of them."""

    def __init__(self, open_campaign: Callable[[Path], None]) -> None:
        super().__init__(_fields_for)
        self._open_campaign = open_campaign

    def _enter(self) -> None:
        if self.filling.enter():
            name, ruleset = (field.value.strip() for field in self.filling.view.fields)
            if ruleset == OWN:
                self.app.push_screen(FileChooser("Ruleset", SUFFIXES, lambda path: self._create(name, str(path))))
            else:
                self._create(name, ruleset)

    def _create(self, name: str, ruleset: str) -> None:
        try:
            self._open_campaign(lobby.create(name, ruleset))
        except Refusal as refusal:
            self._trouble = Reply(error=str(refusal))
            self.redraw()
