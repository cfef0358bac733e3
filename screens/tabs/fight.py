"""The Fight tab."""

from session_tui.commands.offers.model import Thing

from .tab import TableTab
from .tree import Row, adding_row


class FightTab(TableTab):
    KEYS = (
        "table.next",
        "character.attack",
        "character.damage",
        "fight.spend",
        "character.check",
        "character.effect",
        "table.add",
    )

    def rows(self) -> list[Row]:
        view = self.view
        rows = [
            Row(f.id, view.characters[f.id].name, [Thing("character", f.id)], f, can_mark=True)
            for f in (view.fight.order if view.fight else ())
        ]
        return [*rows, adding_row("Start, join or end the fight", Thing("fight"))]
