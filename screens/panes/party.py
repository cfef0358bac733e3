"""The roster at a glance, and the selected character's sheet."""

from functools import partial

from session_tui.views.model import TableView

from ..dialogs.menu import confirmation
from ..keys import Key
from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, Column, advice, box, grid
from ..widgets.lines import Line, Span
from ..widgets.listing import MARGIN, under_headings
from ..widgets.people import NAME, health_cell, kind_text, marks_cell, name_cell, purse_text
from .characters import CharactersPane

_COLUMNS = (
    NAME,
    Column("", least=8, optional=True),
    Column("Health", least=14),
    Column("Purse", least=8, optional=True),
    Column("Effects and work", least=18),
)
EMPTY_HEIGHT = 9


class PartyPane(CharactersPane):
    places = ("party", "character")

    def move(self, key: str) -> bool:
        if key == "right":
            self.sheet.focus()
        elif key in ("left", "escape") and self.sheet.focused:
            self.leave_sheet()
        else:
            return (self.sheet.skills if self.sheet.focused else self.people).press(key)
        return True

    def label(self, key: Key) -> str:
        if key.name == "edit":
            return "roll" if self.sheet.focused else key.label * bool(self.character)
        return "" if key.name == "attack" else super().label(key)

    def follow(self, before: TableView) -> None:
        if new := [who for who in self.view.characters if who not in before.characters]:
            self.people.select(new[0])

    def height_wanted(self, width: int, height: int) -> int:
        return height if self.view.characters else EMPTY_HEIGHT

    def height_used(self, width: int, height: int) -> int:
        roster = len(self.view.characters) + FRAME_HEIGHT + 1
        return roster + self.sheet.height_wanted(width) if self.view.characters else EMPTY_HEIGHT

    def _advice(self) -> list[str]:
        if not self.table.seat.is_gm:
            return ["Nobody is here yet."]
        importing = f", or {self.stroke('party.import')} to import a spreadsheet" * (not self.table.seat.remote)
        return [
            f"Begin with the party. Press {self.stroke('party.add')} to add a character{importing}.",
            f"Or press {self.stroke('table.prompt')} and type a line, such as:",
            "  add Mira level=3 hp=14",
            "  npc Goblin x3 +1 hp=7",
        ]

    def roster(self, width: int, height: int) -> list[Line]:
        view, inner, active = self.view, width - FRAME_WIDTH, not self.sheet.focused
        shown = self.people.window(height - FRAME_HEIGHT - 1)
        cells = [
            [
                name_cell(view, w),
                [Span(kind_text(w), "dim")],
                health_cell(w),
                [Span(purse_text(w))],
                marks_cell(view, w),
            ]
            for w in shown
        ]
        headings, texts = grid(_COLUMNS, cells, inner - MARGIN)
        rows = self.people.rows(shown, texts, inner, active, self.leave_sheet)
        lines = under_headings(headings, rows)
        return box("Party", lines, width, height, more=self.people.scroll.more, active=active)

    def draw(self, width: int, height: int) -> list[Line]:
        if not self.view.characters:
            return advice("Party", self._advice(), width, height)
        most = (
            max(4, height - self.sheet.height_wanted(width))
            if self.sheet.focused
            else max(5, height * 55 // 100, height - self.sheet.height_wanted(width))
        )
        top = min(len(self.view.characters) + FRAME_HEIGHT + 1, most, height)
        if height - top < 4:
            return self.roster(width, height)
        return self.roster(width, top) + self.sheet.draw(width, height - top, hint="→ each skill in full")

    def do_add(self) -> None:
        from ..dialogs.character_form import CharacterForm

        self.table.open(CharacterForm(self.table, None))

    def do_edit(self) -> None:
        from ..dialogs.character_form import CharacterForm

        if self.sheet.focused:
            self.roll_skill()
        else:
            self.table.open(CharacterForm(self.table, self.character))

    def do_bench(self) -> None:
        if who := self.character:
            self.table.send(f"{'unbench' if who.benched else 'bench'} {who.ref}")

    def do_remove(self) -> None:
        if who := self.character:
            remove = partial(self.table.send, f"remove {who.ref}")
            text = "Their tasks are dropped. Undo brings it all back."
            self.table.open(confirmation(f"Remove {who.name}?", "Remove", "Keep", remove, text))

    def do_import(self) -> None:
        from ..dialogs.importing import choose_import

        choose_import(self.table, "")
