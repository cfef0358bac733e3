"""Creatures to search and bring in, and encounters prepared ahead."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult

from session_tui.quoting import Syntax, by_id, command
from session_tui.text import counted

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Span
from ..keys import Key, bindings
from ..link import TableLink
from ..widgets.rows import RowList
from .tab import SearchBox, TableTab


class BestiaryRow(NamedTuple):
    name: str
    summary: str
    encounter: str = ""
    """Its id, if it is one."""


def _lay_out(shown: Sequence[BestiaryRow], width: int) -> TextGrid:
    cells = [
        [[Span(row.name, "bold")], [Span("encounter: " if row.encounter else "", "accent"), Span(row.summary, "dim")]]
        for row in shown
    ]
    return grid((GridColumn(least=26), GridColumn(least=10)), cells, width)


class BestiaryTab(TableTab):
    BLANK = False  # It has a border.
    TITLE = "Bestiary"
    PLACES = ("bestiary",)
    BINDINGS = bindings(*PLACES)

    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self.search: SearchBox = self.search_box("Search by name or detail")
        self.main = self.rows = RowList(self._rows, lambda row: (row.name, row.encounter), _lay_out, self._advice)
        self.rows.has_headings = False

    def compose(self) -> ComposeResult:
        yield from (self.search, self.rows)

    def searched(self) -> None:
        self.rows.reset()

    def _rows(self) -> list[BestiaryRow]:
        backstage, text = self.view.backstage, self.search.value.replace('"', "")
        extra = self.table.preview(command("bestiary", Syntax(text))).extra
        prepared = [BestiaryRow(e.title, e.text, e.id) for e in backstage.encounters] if backstage else []
        creatures = [BestiaryRow(each["name"], each["summary"]) for each in extra.get("bestiary", ())]
        total = extra.get("bestiary_total", 0)
        share = f"first {len(creatures)} of " if len(creatures) < total else ""
        self.entitle(share + counted(total, "entry", "entries") if total else "")
        return [row for row in prepared if text.casefold().strip() in row.name.casefold()] + creatures

    def _advice(self) -> list[str]:
        if self.search.value:
            return ["Nothing matches."]
        texts = [f"The bestiary is empty. Press {self.stroke('bestiary.keep')} to keep an NPC in it."]
        importing = f"Press {self.stroke('bestiary.import')} to import creatures from CSV, TSV, xlsx or YAML."
        return texts if self.table.seat.remote else [*texts, importing]

    def label(self, key: Key) -> str:
        needs_rows = key.name in ("spawn", "hidden", "prepare", "search")
        return "" if needs_rows and not (self._rows() or self.search.value) else super().label(key)

    def _ask(self, title: str, hint: str, take: Callable[[str], object]) -> None:
        from ..dialogs.form import ValueForm

        self.app.push_screen(ValueForm(title, hint, take))

    def action_spawn(self, how: str = "") -> None:
        def spawn(name: str, copies: str) -> None:
            self.table.send(command("spawn", name, Syntax(f"x{copies.lstrip('x') or 1}"), Syntax(how)))

        if (row := self.rows.current) and row.encounter:
            self.table.send(command("spawn", row.name, Syntax(how)))
        elif row:
            name, hint = row.name, " ".join(filter(None, ["1", how, row.name]))
            self._ask("How many?", f"{hint}, or type a number", lambda copies: spawn(name, copies))

    def action_hidden(self) -> None:
        self.action_spawn("hidden")

    def action_prepare(self) -> None:
        if (row := self.rows.current) and not row.encounter:
            name, hint = row.name, "of the encounter; its creatures come next"
            self._ask("Title", hint, lambda title: self.table.draft(command("encounter", title, name)))

    def action_drop(self) -> None:
        if row := self.rows.current:
            self.table.send(command("drop", by_id(row.encounter)) if row.encounter else command("forget", row.name))

    def action_import(self) -> None:
        self.import_file("bestiary")
