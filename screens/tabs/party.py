"""The roster at a glance, and the selected character's sheet."""

from collections.abc import Sequence

from textual.app import ComposeResult

from session_tui.quoting import command
from session_tui.text import signed
from session_tui.views.model import CharacterView, TableView

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Span, TextLine, fit, flow
from ..drawing.people import (
    has_fallen_npcs,
    roster_grid,
)
from ..keyboard.keys import BoundKey, bindings
from .characters import CharactersTab

MAX_COMPARED = 8
BEST_WIDTH = 30


class PartyTab(CharactersTab):
    TITLE = "Party"
    PLACES = ("party", "character")
    BINDINGS = bindings("party")
    REFERENCE_TITLE = "Who is best at what"
    SHEET_HINT = "→ each skill in full"

    def compose(self) -> ComposeResult:
        self.aside = self.sheet
        yield from (self.people, self.sheet)

    def label(self, key: BoundKey) -> str:
        if key.name == "edit":
            return "roll" if self.is_aside else key.label if self.character else ""
        if key.name == "sweep":
            return key.label if has_fallen_npcs(self.view) and not self.view.fight else ""
        return "" if key.name == "attack" else super().label(key)

    def follow(self, before: TableView) -> None:
        if new := [who for who in self.view.characters if who not in before.characters]:
            self.people.select(new[0])

    def advice(self) -> list[str]:
        if not self.table.seat.is_gm:
            return super().advice()
        importing = "" if self.table.seat.remote else f", or {self.stroke('party.import')} to import a spreadsheet"
        return [
            f"Begin with the party. Press {self.stroke('party.add')} to add a character{importing}.",
            f"Or press {self.stroke('table.prompt')} and type a line, such as:",
            "  add Mira level=3 " + ("dex=2" if self.table.connection.rules.health.wounds else "hp=14"),
            "  npc Goblin x3 +1 hp=7",
        ]

    def lay_out(self, shown: Sequence[CharacterView], width: int) -> TextGrid:
        return roster_grid(self.view, shown, width)

    def reference(self, width: int) -> list[TextLine]:
        party = [who for who in self.everyone() if not (who.npc or who.benched)]
        best: dict[str, tuple[int, str]] = {}
        for who in party if 1 < len(party) <= MAX_COMPARED and self.table.seat.is_gm else ():
            for skill in sheet.skills if (sheet := self.table.sheet(who.id)) else ():
                if skill.usable and (skill.name not in best or skill.modifier > best[skill.name][0]):
                    best[skill.name] = skill.modifier, who.name
        cells = [
            [[Span(skill)], [Span(signed(n), "accent")], [Span(name, "friend")]]
            for skill, (n, name) in sorted(best.items())
        ]
        size = width // max(1, width // BEST_WIDTH)
        rows = grid((GridColumn(least=12), GridColumn(right=True), GridColumn(least=6)), cells, size - 2)[1]
        return flow((fit(row, size) for row in rows), width, "")

    def action_go_right(self) -> None:
        if self.sheet.sheet:
            super().action_go_right()

    def _open_form(self, who: CharacterView | None) -> None:
        from ..forms.character import CharacterForm

        self.app.push_screen(CharacterForm(self.table, who))

    def action_add(self) -> None:
        self._open_form(None)

    def action_edit(self) -> None:
        if self.is_aside:
            self.sheet.roll()
        else:
            self._open_form(self.character)

    def action_bench(self) -> None:
        if who := self.character:
            self.table.send(command("unbench" if who.benched else "bench", who.name))

    def action_remove(self) -> None:
        if who := self.character:
            text = "Their tasks are dropped. Undo brings it all back."
            self.confirm(f"Remove {who.name}?", "Remove", "Keep", command("remove", who.name), text)

    def action_import(self) -> None:
        self.import_file("")
