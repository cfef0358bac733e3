"""Creatures to search and bring in, and encounters prepared ahead."""

from typing import TYPE_CHECKING, NamedTuple

from session_tui.text import counted
from session_tui.views.model import TableView

from ..keys import Key
from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, Column, advice, box, grid
from ..widgets.editor import Editor
from ..widgets.lines import Line, Span
from ..widgets.listing import MARGIN, Listing
from .pane import Pane

if TYPE_CHECKING:
    from ..table_scene import TableScene

EMPTY_HEIGHT = 8


class Row(NamedTuple):
    name: str
    ref: str
    summary: str
    encounter: str = ""
    """Its id, if it is one."""


class BestiaryPane(Pane):
    places = ("bestiary",)

    def __init__(self, table: "TableScene") -> None:
        super().__init__(table)
        self.search: Editor = Editor()
        self.rows = Listing(self._rows, lambda row: (row.name, row.encounter))
        self._found: tuple[TableView, list[Row]] | None = None
        self._total = 0

    def searched(self) -> None:
        self._found = None
        self.rows.reset()

    def _rows(self) -> list[Row]:
        if self._found is None or self._found[0] is not self.view:
            text, backstage = self.search.text.replace('"', ""), self.view.backstage
            extra = self.table.connection.preview(f"bestiary {text}").extra
            prepared = [Row(e.title, e.ref, e.text, e.id) for e in backstage.encounters] if backstage else []
            rows = [row for row in prepared if text.casefold().strip() in row.name.casefold()]
            rows += [Row(each["name"], each["ref"], each["summary"]) for each in extra.get("bestiary", ())]
            self._found, self._total = (self.view, rows), extra.get("bestiary_total", 0)
        return self._found[1]

    def move(self, key: str) -> bool:
        return self.rows.press(key)

    def label(self, key: Key) -> str:
        needs_rows = key.name in ("spawn", "hidden", "prepare", "search")
        return "" if needs_rows and not (self._rows() or self.search.text) else super().label(key)

    def height_wanted(self, width: int, height: int) -> int:
        if self.search.text or self.searching:
            return height
        return len(self._rows()) + FRAME_HEIGHT + 1 if self._rows() else EMPTY_HEIGHT

    def draw(self, width: int, height: int) -> list[Line]:
        if not (self._rows() or self.search.text or self.searching):
            texts = [f"The bestiary is empty. Press {self.stroke('bestiary.keep')} to keep an NPC in it."]
            if not self.table.seat.remote:
                texts.append(f"Press {self.stroke('bestiary.import')} to import creatures from CSV, TSV, xlsx or YAML.")
            return advice("Bestiary", texts, width, height)
        inner, shown = width - FRAME_WIDTH, self.rows.window(height - FRAME_HEIGHT - 1)
        cells = [
            [[Span(r.name, "bold")], [Span("encounter: " * bool(r.encounter), "accent"), Span(r.summary, "dim")]]
            for r in shown
        ]
        laid = grid((Column(least=26), Column(least=10)), cells, inner - MARGIN)[1]
        rows = self.rows.rows(shown, laid, inner) or [[Span("Nothing matches.", "dim")]]
        listed = sum(not row.encounter for row in self._rows())
        count = f"first {listed} of " * (listed < self._total) + counted(self._total, "entry", "entries")
        lines = [self.search_row(inner, "Search by name or detail"), *rows]
        return box(
            "Bestiary", lines, width, height, corner=[Span(count, "dim")], more=self.rows.scroll.more, active=True
        )

    def _spawn(self, words: str) -> None:
        if (row := self.rows.current) and row.encounter:
            self.table.send(f"spawn {row.ref}{words}")
        elif row:
            from ..dialogs.form import ValueForm

            def spawn(copies: str) -> None:
                self.table.send(f"spawn {row.ref} x{copies.lstrip('x') or 1}{words}")

            self.table.open(ValueForm("How many?", f"1{words} {row.name}, or type a number", spawn))

    def do_spawn(self) -> None:
        self._spawn("")

    def do_hidden(self) -> None:
        self._spawn(" hidden")

    def do_prepare(self) -> None:
        from ..dialogs.form import ValueForm

        if (row := self.rows.current) and not row.encounter:

            def prepare(title: str) -> None:
                self.table.run(f'encounter "{title}" {row.ref} ')

            self.table.open(ValueForm("Title", "of the encounter; its creatures come next", prepare))

    def do_drop(self) -> None:
        if row := self.rows.current:
            self.table.send(f"drop @{row.encounter}" if row.encounter else f"forget {row.ref}")

    def do_import(self) -> None:
        from ..dialogs.importing import choose_import

        choose_import(self.table, "bestiary")
