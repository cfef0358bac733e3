"""The Party tab: the heroes with their gear, the stash, and everyone else folded away by where they are."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from session_tui.commands.offers.model import Thing
from session_tui.game.calendar import when
from session_tui.names import fold
from session_tui.views.copies import counted_names
from session_tui.views.goods import LedgerRow
from session_tui.views.model import CharacterView, HoldingsView, ItemView, RoutineView, SceneApartView, TableView

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Span, TextLine, paragraph
from ..drawing.people import SPLIT_FOR_A_WATCHER, is_off_stage
from ..drawing.roster import holdings_line, item_line, roster_grid
from ..entries import MenuItem
from ..link import TableLink
from ..widgets.card import Card
from .people import character_card, character_row, thing_of
from .tab import TableTab
from .tree import ListRow, adding_row

FOLD_TITLE_WIDTH = 14
_LEDGER = (GridColumn(), GridColumn(least=20), GridColumn(least=10))
_ABOUT_GEAR = ("inventory.", "character.pay")
_IN_ANOTHER_SCENE = "They are in another scene. You see and hear only your own."
_FIRST_STEPS = "Begin with the party: press Enter, and add a character.\nA name is enough, and the rest can wait."


def _folded(
    title: str, summary: TextLine, things: Sequence[Thing], data: object, children: Callable[[], Sequence[ListRow]]
) -> ListRow:
    """A row that holds others, with a summary of them beside its title."""
    text = [Span("  ", "dim"), Span(f"{title} ".ljust(FOLD_TITLE_WIDTH)), *summary]
    return ListRow(("fold", title), title, things, data, children, text, is_folder=True)


class PartyTab(TableTab):
    """The list of everyone in the campaign, and of what they hold."""

    KEYS = ("character.check", "character.damage", "character.effect", "table.add")

    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self.tree_list.select(table.seat.character)
        self._acted_on: ListRow | None = None
        self._ledger: tuple[TableView, list[LedgerRow]] | None = None

    def rows(self) -> list[ListRow]:
        view, is_gm = self.view, self.table.seat.is_gm
        everyone = view.characters.values()
        apart = view.backstage.apart if view.backstage else ()
        listed_apart = {key for each in apart for key in (*each.heroes, *each.npcs)}
        away = [who for who in everyone if (who.benched or is_off_stage(view, who.id)) and who.id not in listed_apart]
        present = [who for who in everyone if not (who.benched or is_off_stage(view, who.id))]
        rows = [self._person(who) for who in present if not who.npc]
        rows += map(self._scene_apart, apart)
        if view.elsewhere and not is_gm:
            names = "    " + "Elsewhere".ljust(FOLD_TITLE_WIDTH) + ", ".join(view.elsewhere)
            rows.append(ListRow("elsewhere", "Elsewhere", text=[Span(names, "dim")]))
        if everyone or view.stash.items or view.stash.worth or view.routines:
            rows.append(_folded("Stash", holdings_line(view.stash), [Thing("stash")], view.stash, self._in_stash))
        for title, people in (("Also here", [who for who in present if who.npc]), ("Elsewhere", away)):
            if people:
                rows.append(self._people(title, [Span(counted_names(people))], [], people))
        return [*rows, adding_row("Add someone, or do something as a party", Thing("party"))] if is_gm else rows

    def _scene_apart(self, scene: SceneApartView) -> ListRow:
        heroes, npcs = ([self.view.characters[key] for key in keys] for keys in (scene.heroes, scene.npcs))
        summary = [Span(counted_names(heroes), "friend"), Span(f" with {counted_names(npcs)}" if npcs else "", "dim")]
        return self._people(f"In {scene.title or 'no scene'}", summary, [Thing("scene apart", scene.id)], heroes + npcs)

    def _people(self, title: str, summary: TextLine, things: Sequence[Thing], people: list[CharacterView]) -> ListRow:
        return _folded(title, summary, things, people, lambda: [*map(self._person, people)])

    def _person(self, who: CharacterView) -> ListRow:
        held = who.goods
        has_gear = held and (held.items or self._may_add_to(who.id))
        return character_row(who, who, partial(self._gear, held, thing_of(who)) if held and has_gear else None)

    def _may_add_to(self, holder: str) -> bool:
        return self.table.seat.is_gm or holder == self.table.seat.character

    def _gear(self, held: HoldingsView, holder: Thing) -> list[ListRow]:
        rows, stacks, seen = [], Counter(fold(item.name) for item in held.items), Counter[str]()
        for item in held.items:
            seen[name := fold(item.name)] += 1
            thing = Thing("item", item.name, held.id, seen[name] if stacks[name] > 1 else 0)
            rows.append(ListRow(thing, item.name, [thing], item, text=item_line(item, 6)))
        if self._may_add_to(held.id):
            label = "Add gear or coins"
            rows.append(ListRow(("add", held.id), label, [holder], text=[Span(f"      + {label}", "dim")], adds=True))
        return rows

    def _in_stash(self) -> list[ListRow]:
        view, repeating = self.view, []
        for each in view.routines:
            timing = f"every {each.how_often}, next {when(view.calendar, view.clock, each.due)}"
            text = [Span(f"      ↻ {each.title}"), Span(f"  {timing}", "dim")]
            repeating.append(ListRow(each.id, each.title, [Thing("routine", each.id)], each, text=text))
        return [*repeating, *self._gear(view.stash, Thing("stash"))]

    def lay_out(self, shown: Sequence[ListRow], width: int) -> TextGrid:
        return roster_grid(self.view, [(row.data, row.fold_mark) for row in shown], width)

    def card(self, row: ListRow, width: int) -> Card | None:
        match row.data:
            case CharacterView():
                return character_card(self.table, row.data, width)
            case ItemView(price=price, qualities=qualities, notes=notes):
                about = "\n".join(filter(None, [price and f"Worth {price} each", qualities, notes]))
                return Card(row.title, paragraph(about, width))
            case HoldingsView(purse_text=purse):
                return Card("Stash", [[Span(purse)], *self._stash_ledger(width)])
            case RoutineView():
                return Card("Repeats", paragraph(row.title, width))
            case list():
                return Card(row.title, paragraph(counted_names(row.data), width))
        if row.key == "elsewhere":
            return Card(row.title, paragraph(_IN_ANOTHER_SCENE if self.view.characters else SPLIT_FOR_A_WATCHER, width))
        if row.parent:
            return self.card(row.parent, width)
        return Card(row.title, [] if self.view.characters else paragraph(_FIRST_STEPS, width))

    def _stash_ledger(self, width: int) -> list[TextLine]:
        """Newest first. It is read from disk, so it is kept until the game changes."""
        if self._ledger is None or self._ledger[0] is not self.view:
            self._ledger = self.view, self.table.connection.ledger(self.view.stash.id)
        cells = [[[Span(m.when, "dim")], [Span(m.change)], [Span(m.why, "dim")]] for m in reversed(self._ledger[1])]
        return grid(_LEDGER, cells, width)[1]

    def entries_for(self, rows: Sequence[ListRow]) -> list[MenuItem]:
        entries = super().entries_for(rows)
        if rows and rows[0].adds and not rows[0].parent:
            from ..dialogs.importing import with_file_chooser

            return with_file_chooser(self.table, entries)
        if rows and rows[0].adds and rows[0].parent:
            return [each._replace(is_rare=False) for each in entries if each.name.startswith(_ABOUT_GEAR)]
        return entries

    def entries(self) -> list[MenuItem]:
        self._acted_on = self.current
        return super().entries()

    def follow(self, before: TableView) -> None:
        """A new character is selected. When a stack is gone its holder is, so that no key too many takes the next."""
        rows = {row.key: row for row in self.tree_list.walk(everything=True)} if self._may_move(before) else {}
        acted_on, self._acted_on = self._acted_on, None
        if new := [rows[key] for key in self.view.characters if key not in before.characters and key in rows]:
            self.tree_list.go_to(new[0])
        elif rows and acted_on and acted_on.parent and acted_on.key not in rows:
            self.tree_list.select(acted_on.parent.key)

    def _may_move(self, before: TableView) -> bool:
        """Whether the rows are worth going through, which in a fight they seldom are."""
        return self._acted_on is not None or self.view.characters.keys() != before.characters.keys()
