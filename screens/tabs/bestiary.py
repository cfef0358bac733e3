"""Creatures to search, read, edit and bring in, and encounters prepared ahead."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult

from session_tui.quoting import Syntax, Value, by_id, command
from session_tui.text import counted
from session_tui.views.bestiary import EntryView
from session_tui.views.model import TableView

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Span, TextLine, paragraph
from ..drawing.stat_block import entry_block
from ..keyboard.keys import BoundKey, bindings
from ..link import OddsWanted, TableLink
from ..widgets.rows import RowList
from .detailed import DetailsPanel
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
        self.aside = self.details = DetailsPanel(self._block)
        self._preparing = ""
        """The title of the encounter that was last changed, to which + and − apply."""

    def compose(self) -> ComposeResult:
        yield from (self.search, self.rows, self.details)

    def _entry(self) -> EntryView | None:
        """The selected creature."""
        row = self.rows.current
        return self.table.bestiary_entry(row.name) if row and not row.encounter else None

    def _block(self, width: int) -> list[TextLine]:
        row, found = self.rows.current, self._entry()
        if (title := row.name if row else "") != self.details.title:
            self.details.title, self.details.scroll_y = title, 0
        if found:
            entry, sheet = found
            rating = entry.challenge and f"challenge {entry.challenge}"
            self.details.note = " · ".join(filter(None, [entry.kind, rating]))
            return entry_block(entry, sheet, width)
        self.details.note = ""
        return paragraph(row.summary, width) if row else []

    def subjects(self) -> dict[str, Value]:
        row = self.rows.current
        title = row.name if row and row.encounter else self._preparing
        creature: dict[str, Value] = {"WHO": row.name} if row and not row.encounter else {}
        return creature | ({"IT": title} if title else {})

    def follow(self, before: TableView) -> None:
        """An encounter's odds show as soon as it is prepared or changed."""
        was, now = (view.backstage.encounters if view.backstage else () for view in (before, self.view))
        if changed := [each.title for each in now if each not in was]:
            self._preparing = changed[0]
            if self.display:
                self.post_message(OddsWanted(changed[0]))
        elif not any(each.title == self._preparing for each in now):
            self._preparing = ""

    def _show(self, name: str) -> None:
        if not any(row.name == name for row in self._rows()):
            self.search.put(name)
        self.call_after_refresh(self._select, name)

    def _select(self, name: str) -> None:
        self.rows.select((name, ""))
        self.app.redraw()

    def searched(self) -> None:
        self.rows.reset()

    def _rows(self) -> list[BestiaryRow]:
        backstage, text = self.view.backstage, self.search.value.replace('"', "")
        found, total = self.table.search_bestiary(text)
        prepared = [BestiaryRow(e.title, e.text, e.id) for e in backstage.encounters] if backstage else []
        creatures = [BestiaryRow(each.name, each.summary) for each in found]
        share = f"first {len(creatures)} of " if len(creatures) < total else ""
        self.entitle(share + counted(total, "entry", "entries") if total else "")
        return [row for row in prepared if text.casefold().strip() in row.name.casefold()] + creatures

    def _advice(self) -> list[str]:
        if self.search.value:
            return ["Nothing matches."]
        texts = [f"The bestiary is empty. Press {self.stroke('bestiary.keep')} to keep an NPC in it."]
        texts.append(f"Press {self.stroke('bestiary.new')} to write an entry, or paste a stat block.")
        importing = f"Press {self.stroke('bestiary.import')} to import creatures from CSV, TSV, xlsx or YAML."
        return texts if self.table.seat.remote else [*texts, importing]

    def label(self, key: BoundKey) -> str:
        if any(word.isupper() and word not in self.subjects() for word in key.line.split()):
            return ""
        needs_rows = key.name in ("spawn", "hidden", "prepare", "edit", "search")
        return "" if needs_rows and not (self._rows() or self.search.value) else super().label(key)

    def _ask(self, title: str, hint: str, take: Callable[[str], object]) -> None:
        from ..forms.form import ValueForm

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

    def action_new(self) -> None:
        from ..forms.character import CreatureForm

        self.app.push_screen(CreatureForm(self.table, None, None, self._show))

    def action_edit(self) -> None:
        from ..forms.character import CreatureForm

        if found := self._entry():
            self.app.push_screen(CreatureForm(self.table, found.entry, found.sheet, self._show))

    def action_paste(self, text: str = "") -> None:
        from ..forms.paste import PasteForm

        self.app.push_screen(PasteForm(self.table, text, self._show))

    def on_paste(self, event: events.Paste) -> None:
        """One line is a command, and goes to the prompt."""
        if event.text.strip().splitlines()[1:]:
            event.stop()
            self.action_paste(event.text)
