"""The Library's creatures, and the encounters that are prepared from them. Only the GM has them."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from session_tui.commands.dialogs.model import MenuEntry
from session_tui.commands.offers.model import Thing
from session_tui.game.model.bestiary import BETWEEN_PARAGRAPHS, SECTIONS
from session_tui.quoting import Syntax, command
from session_tui.views.bestiary import EntryView
from session_tui.views.model import EncounterView, TableView

from ..drawing.lines import Span, TextLine, paragraph
from ..drawing.stat_block import run_in, stat_block
from ..entries import MenuItem
from ..messages import OddsWanted
from ..tabs.tree import ListRow
from .shelf import LibraryShelf, Listed, RowReading, ShelfHolder

TITLE = "Creatures"
_ADVICE = "Monsters to bring into the game, and encounters prepared from them. A stat block can be pasted right here."


def _encounters(view: TableView) -> Sequence[EncounterView]:
    return view.backstage.encounters if view.backstage else ()


def entry_lines(found: EntryView, width: int) -> list[TextLine]:
    """A bestiary's entry: its rules, and then its own text."""
    entry, sheet = found
    lines = stat_block(sheet, width, [("HP", entry.shown["hp"])] if "hp" in entry.shown else ())
    for header, text in (entry.details | {"Notes": entry.fields.get("notes", "")}).items():
        if header in SECTIONS:
            parts = (line for part in text.split(BETWEEN_PARAGRAPHS) for line in paragraph(part, width, indent=2))
            lines += [[], [Span(header, "bold")], *parts]
        elif text and text not in (entry.kind, entry.challenge):
            lines += run_in(header, text, width, "dim")
    return lines


class CreatureShelf(LibraryShelf):
    """The Library's creatures and encounters. The bestiary is not read until its row is opened or searched."""

    def __init__(self, tab: ShelfHolder) -> None:
        super().__init__(tab)
        self._preparing = ""
        """The title of the encounter that was last changed, to which a creature's menu adds."""

    def edition(self) -> object:
        return _encounters(self.table.view), self.table.connection.bestiary_edition()

    def sections(self, wanted: str) -> list[ListRow]:
        return [self.folder(TITLE, "and encounters", cache(partial(self._rows, wanted)))] * self.table.seat.is_gm

    def _rows(self, wanted: str) -> list[ListRow]:
        found, total = self.table.search_bestiary(wanted.replace('"', ""))
        rows = [
            ListRow(("encounter", e.id), e.title, [Thing("encounter", e.id)], Listed(self, f"encounter: {e.text}", e))
            for e in _encounters(self.table.view)
            if wanted.casefold().strip() in e.title.casefold()
        ]
        rows += (
            ListRow(("creature", name), name, [Thing("creature", name)], Listed(self, summary, name))
            for name, summary in found
        )
        if total > len(found):
            rows.append(
                ListRow(("more", TITLE), f"and {total - len(found):,} more", data=Listed(self, "search for them"))
            )
        return rows if wanted else [*rows, self.adding("Add a creature")]

    def open(self, name: str) -> None:
        """One that is beyond the end of the list is searched for."""
        is_listed = any(each.name == name for each in self.table.search_bestiary("").rows)
        self.tab.go_to(("creature", name), TITLE, wanted="" if is_listed else name)

    def follow(self, before: TableView) -> None:
        """An encounter's odds show as soon as it is prepared or changed."""
        now = _encounters(self.table.view)
        if changed := [each.title for each in now if each not in _encounters(before)]:
            self._preparing = changed[0]
            if self.tab.display:
                self.tab.post_message(OddsWanted(changed[0]))
        elif not any(each.title == self._preparing for each in now):
            self._preparing = ""

    def reading(self, row: ListRow) -> RowReading:
        if isinstance(encounter := row.data.subject, EncounterView):
            lines = [
                [Span(f"{count:>3} × "), Span(name, "underline", partial(self.open, name)), Span(" ◌ hidden" * hidden)]
                for name, count, hidden in encounter.groups
            ]
            return RowReading([lambda _: lines], "encounter")
        if not row.data.subject:
            return RowReading([partial(paragraph, _ADVICE, style="dim")])
        if not (found := self.table.bestiary_entry(row.title)):
            return RowReading([partial(paragraph, row.data.about)])
        rating = found.entry.challenge and f"challenge {found.entry.challenge}"
        return RowReading([partial(entry_lines, found)], " · ".join(filter(None, [found.entry.kind, rating])))

    def paste(self, text: str = "") -> None:
        from ..forms.paste import PasteForm

        self.table.app.push_screen(PasteForm(self.table, text, self.open))

    def _write(self, entry: MenuEntry) -> None:
        """In its dialog. One that is new, or has a new name, is then selected."""

        def names() -> set[str]:
            return {each.name for each in self.table.search_bestiary("").rows}

        def select(_: object) -> None:
            for name in names() - before:
                self.open(name)

        before = names()
        self.table.ask(entry.draft, select)

    def _writing(self, thing: Thing, name: str) -> Iterator[MenuItem]:
        offered = (each for each in self.table.connection.menu([thing]) if each.name == name)
        return (MenuItem(each.label, partial(self._write, each), name) for each in offered)

    def _import(self) -> None:
        from ..dialogs.importing import choose_import

        choose_import(self.table, "bestiary")

    def rowless(self) -> Iterator[MenuItem]:
        """What adds to the bestiary, or takes all of it out."""
        table = self.table
        if table.seat.is_gm:
            yield from self._writing(Thing("library"), "bestiary.new")
            yield MenuItem("Paste a stat block", self.paste, "bestiary.paste")
            yield from self.offered_for_library("bestiary.prepare", "bestiary.keep")
            if not table.seat.remote:
                yield MenuItem("Import creatures from a file", self._import, "bestiary.import")
                yield MenuItem("Export your creatures", partial(table.draft, "export bestiary"))

    def entries(self, row: ListRow, offered: list[MenuItem]) -> list[MenuItem]:
        if not row.data.subject:
            return list(self.rowless()) if row.adds else []
        own = [] if isinstance(row.data.subject, EncounterView) else list(self._for_creature(row.title))
        others = [each for each in offered if not any(each.name == entry.name for entry in own)]
        return [*others[:1], *own, *others[1:], self.read_entry()]

    def _step(self, label: str, encounter: str, step: str, name: str, key_id: str = "") -> MenuItem:
        line = command("encounter", encounter, Syntax(step), name)
        return self.table.sending(label, line, key_id)

    def _for_creature(self, name: str) -> Iterator[MenuItem]:
        def prepare(title: str) -> None:
            self.table.send(command("encounter", title, Syntax("more"), name))

        prepared = _encounters(self.table.view)
        if last := next((each for each in prepared if each.title == self._preparing), None):
            yield self._step(f"Add one to {last.title}", last.title, "more", name, "bestiary.more")
            if any(group[0] == name for group in last.groups):
                yield self._step(f"Take one out of {last.title}", last.title, "fewer", name, "bestiary.fewer")
        new = MenuItem("A new encounter", partial(self.ask, "Title", "of the new encounter", prepare))
        choices = [new, *(self._step(each.title, each.title, "more", name) for each in prepared)]
        choose = partial(self.table.offer, f"Add {name} to", choices) if prepared else new.action
        yield MenuItem("Add to an encounter", choose, "bestiary.prepare")
        yield from self._writing(Thing("creature", name), "bestiary.edit")
