"""The Party tab."""

from session_tui.commands.offers.model import Thing

from .tab import TableTab
from .tree import Row, adding_row


class PartyTab(TableTab):
    KEYS = ("character.check", "character.damage", "character.effect", "table.add")

    def rows(self) -> list[Row]:
        view = self.view
        rows = [Row(w.id, w.name, [Thing("character", w.id)], w, can_mark=True) for w in view.characters.values()]
        return [*rows, adding_row("Add someone", Thing("party"))]
