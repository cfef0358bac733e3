"""Who holds what, what repeats on the clock, and the selected holder's ledger."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from textual.app import ComposeResult

from session_tui.game.calendar import when
from session_tui.names import fold
from session_tui.quoting import Syntax, Value, by_id, command, quoted
from session_tui.rules.spans import long_span
from session_tui.views.goods import LedgerRow
from session_tui.views.model import CharacterView, HoldingsView, ItemView, RoutineView, TableView

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Span, TextLine, clip, fit, joined, paragraph, spread, width_of
from ..drawing.log_lines import UNSEEN
from ..keyboard.keys import BoundKey, bindings
from ..link import TableLink
from ..widgets.rows import RowList
from .detailed import DetailsPanel
from .tab import TableTab

_COLUMNS = (GridColumn(least=20, keeps_end=True), GridColumn(), GridColumn(least=10))
_LEDGER_COLUMNS = (GridColumn(), GridColumn(least=20), GridColumn(least=10))
_ON_AN_ITEM = ("use", "sell", "edit")


class Belonging(NamedTuple):
    """A holder's own row, with their purse, or one of the rows of items under it."""

    holder: HoldingsView
    item: ItemView | None = None
    ref: str = ""
    """The words that name exactly this stack."""

    @property
    def id(self) -> tuple[str, str]:
        return self.holder.id, self.ref

    @property
    def cells(self) -> list[TextLine]:
        if (item := self.item) is None:
            return [[Span(self.holder.name, "primary bold"), Span("")], [], []]
        mark, count = Span(f"{UNSEEN} " if item.secret else "  ", "warn"), f" ×{item.count:,}" if item.count > 1 else ""
        about = joined([[Span(item.qualities, "warn" if item.damaged else "good")], [Span(item.notes, "dim")]], " · ")
        return [[mark, Span(item.name), Span(count, "bold")], [Span(item.price, "dim")], about]


def _belongings(holder: HoldingsView) -> Iterator[Belonging]:
    yield Belonging(holder)
    stacks, seen = Counter(fold(item.name) for item in holder.items), Counter[str]()
    for item in holder.items:
        seen[name := fold(item.name)] += 1
        yield Belonging(holder, item, quoted(item.name) + (f" #{seen[name]}" if stacks[name] > 1 else ""))


class InventoryTab(TableTab):
    TITLE = "Inventory"
    PLACES = ("inventory",)
    BINDINGS = bindings(*PLACES)

    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self.main = self.rows = RowList(self._all_rows, lambda row: row.id, self._lay_out, title=self.TITLE)
        self.rows.has_headings = False
        self.rows.select((table.seat.character or table.last_selected, ""))
        self.aside = self.details = DetailsPanel(self._ledger_lines)
        self._listed: tuple[TableView | None, list[Belonging | RoutineView]] = None, []
        self._stack: tuple[str, str] | None = None
        self._read: tuple[TableView, str, list[LedgerRow]] | None = None

    def compose(self) -> ComposeResult:
        yield from (self.rows, self.details)

    def _holders(self) -> list[HoldingsView]:
        """A player's own come first. NPCs and the benched come after the stash."""
        people = sorted(self.view.characters.values(), key=lambda who: who is not self.table.me)
        party = [who.goods for who in people if who.goods and not (who.npc or who.benched)]
        return [*party, self.view.stash, *(who.goods for who in people if who.goods and (who.npc or who.benched))]

    def _all_rows(self) -> list[Belonging | RoutineView]:
        if self._listed[0] is not self.view:
            self._listed = self.view, [*chain(*map(_belongings, self._holders())), *self.view.routines]
        return self._listed[1]

    def redraw(self) -> None:
        """When a stack is gone its holder is selected, so that one key too many never takes the next thing."""
        if self._stack and not any(row.id == self._stack for row in self._all_rows()):
            self.rows.select((self._stack[0], ""))
        self._stack = self.chosen.id if self.chosen else None
        super().redraw()

    @property
    def chosen(self) -> Belonging | None:
        return row if isinstance(row := self.rows.current, Belonging) else None

    @property
    def character(self) -> CharacterView | None:
        return self.view.characters.get(self.chosen.holder.id) if self.chosen else None

    def _word_for(self, holder: HoldingsView) -> Value:
        return Syntax("stash") if holder.id == self.view.stash.id else holder.name

    def subjects(self) -> dict[str, Value]:
        if (row := self.chosen) is None:
            return {}
        return {"WHO": self._word_for(row.holder)} | ({"IT": Syntax(row.ref)} if row.item else {})

    def label(self, key: BoundKey) -> str:
        row, me = self.chosen, self.table.me
        if key.place != "inventory" or key.name in ("loot", "split", "every"):
            return super().label(key)
        if row is None or key.name == "drop":
            return key.label if row is None and key.name == "drop" else ""
        is_of_use = (row.item or key.name not in _ON_AN_ITEM) and (me is None or me.id == row.holder.id)
        return key.label if is_of_use else ""

    def _lay_out(self, shown: Sequence[Belonging | RoutineView], width: int) -> TextGrid:
        view, held = self.view, [row for row in shown if isinstance(row, Belonging)]
        lines = grid(_COLUMNS, [row.cells for row in held], width)[1]
        names = min(width // 2, max((width_of(row.cells[0]) for row in held), default=0))
        for index, row in enumerate(held):
            if row.item is None:  # A purse runs on under the columns that it has no use for.
                purse = Span(row.holder.purse_text, "bad" if row.holder.owes else "accent")
                lines[index] = clip(joined([fit(row.cells[0], names), [purse]]), width)
        for each in (row for row in shown if isinstance(row, RoutineView)):
            timing = f"every {long_span(each.period)}, next {when(view.calendar, view.clock, each.due)}"
            lines.append(spread([Span(f"↻ {each.title}", "warn")], [Span(timing, "dim")], width))
        return [], lines

    def _ledger_lines(self, width: int) -> list[TextLine]:
        """Newest first, under whatever the selected row had no room for."""
        if (row := self.chosen) is None:
            self.details.title, self.details.note = "Repeats", ""
            return paragraph(each.title, width) if isinstance(each := self.rows.current, RoutineView) else []
        if not (self._read and self._read[0] is self.view and self._read[1] == row.holder.id):
            self._read = self.view, row.holder.id, self.table.connection.ledger(row.holder.id)
        self.details.title, self.details.note = f"Ledger: {row.holder.name}", row.holder.purse_text
        cells = [
            [[Span(m.when, "dim")], [Span(m.change, "bad" if m.worth + m.count < 0 else "good")], [Span(m.why)]]
            for m in reversed(self._read[2])
        ]
        about = " · ".join(filter(None, [row.item.qualities, row.item.notes])) if row.item else ""
        moves = grid(_LEDGER_COLUMNS, cells, width)[1] or [[Span("Nothing has moved yet.", "dim")]]
        return paragraph(about, width, "italic") + moves

    def action_give(self) -> None:
        from ..dialogs.menu import Menu, lettered

        if row := self.chosen:
            away = self.view.backstage.off_stage if self.view.backstage else ()
            people = sorted(self.view.characters.values(), key=lambda who: who.npc or who.benched)
            takers: list[tuple[str, Value]] = [(w.name, w.name) for w in people if w.id not in (row.holder.id, *away)]
            if row.holder.id != self.view.stash.id:
                takers.insert(sum(not who.npc for who in people if who.id != row.holder.id), ("Stash", Syntax("stash")))
            items = lettered((label, partial(self._give, row, taker)) for label, taker in takers)
            self.app.push_screen(Menu(f"Give {row.item.name if row.item else 'coins'} to", items))

    def _give(self, row: Belonging, taker: Value) -> None:
        """Of several, the prompt asks how many: a number, all, or nothing for one."""
        start = command("give", self._word_for(row.holder), taker)
        if row.item and row.item.count == 1:
            self.table.send(f"{start} {row.ref}")
        else:
            self.table.draft(start, f" {row.ref}" if row.item else "")

    def action_drop(self) -> None:
        if isinstance(row := self.rows.current, RoutineView):
            self.table.send(command("drop", by_id(row.id)))
