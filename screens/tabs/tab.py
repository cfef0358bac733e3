"""What every tab has: a list of rows, the selected row's card, and a menu for it."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.widget import Widget

from session_tui.commands.offers.model import Thing
from session_tui.views.model import TableView

from ..drawing.columns import TextGrid
from ..entries import MenuItem
from ..link import TableLink
from ..widgets.arranged import Arranged, stacked, wanted_height
from ..widgets.card import Card, CardPanel
from .tree import ListRow, RowTree

WIDE_FROM = 120
"""From this width on, the card is at the side."""
USUAL_HEIGHT = 24
SIDE_ROWS = 14
MIN_LIST_ROWS = 4


class TableTab(Arranged):
    """One tab of the table. It holds no game state.

    A subclass gives `rows`, `lay_out` and `card`, and may give `below`, `own_entries` and `follow`. The arrows, Enter,
    Space, the shortcuts and `/` then work by themselves.
    """

    KEYS: tuple[str, ...] = ("table.add",)
    """The ids of the keys in its bottom line, after Enter. The last ones give way where there is no room."""
    CARD_ROWS = 7
    """The card's height under the list on 24 rows, with its rule. With 0 the card is only ever at the side."""

    def __init__(self, table: TableLink) -> None:
        super().__init__()
        self.table = table
        self.tree_list = RowTree(self.rows, self.lay_out, lambda: table.view)
        self.main: Widget = self.tree_list
        """What has the keyboard when the tab is shown."""
        self.above: Widget | None = None
        """One of the panels of `below` that is placed over the list instead."""
        self._under = CardPanel(self._selected_card)
        self._side = CardPanel(self._selected_card, indent=2, edge="│")

    def rows(self) -> Sequence[ListRow]:
        """The top ones, ending with an `adding_row` for a seat that may add."""
        raise NotImplementedError

    def lay_out(self, shown: Sequence[ListRow], width: int) -> TextGrid:
        """The headings, and a line for each of the rows in sight that has no `text`."""
        raise NotImplementedError

    def card(self, row: ListRow, width: int) -> Card | None:
        """What is shown of the selected row."""
        return None

    def below(self) -> Iterable[Widget]:
        """Further panels, under the list and the card, such as a CardPanel for the turn. It is asked once."""
        return ()

    def own_entries(self, rows: Sequence[ListRow]) -> list[MenuItem]:
        """Entries for these rows that are no command. One with the name of an offered entry takes its place."""
        return []

    def footer_keys(self) -> tuple[str, ...]:
        """Those of `KEYS` that are worth showing now."""
        return self.KEYS

    def follow(self, before: TableView) -> None:
        """This seat's own command has changed the view."""

    def reveal(self, thing: Thing) -> None:
        """Select the row that stands for this and nothing else, if there is one."""
        row = next((row for row in self.tree_list.walk(everything=True) if [*row.things] == [thing]), None)
        if row:
            self.tree_list.go_to(row)

    def findable(self) -> list[MenuItem]:
        """What `/` offers first: the rows, the folded ones too."""
        rows = (row for row in self.tree_list.walk(everything=True) if not row.adds)
        return [
            MenuItem(row.title, partial(self._go_to, row), odds=row.parent.title if row.parent else "") for row in rows
        ]

    def begin_search(self) -> bool:
        """For `/`: whether the tab narrows its own list."""
        return False

    def rowless_entries(self) -> list[MenuItem]:
        """What can be done here whichever row is selected."""
        return []

    def adding_rows(self) -> list[ListRow]:
        """The rows that add, from the selected one down and then round. + means the first."""
        rows, current = self.tree_list.items(), self.current
        start = next((index for index, row in enumerate(rows) if row is current), 0)
        return [row for row in (*rows[start:], *rows[:start]) if row.adds]

    def close_top(self) -> bool:
        """For Esc: close one thing that the tab has open, if it has any."""
        return False

    @property
    def view(self) -> TableView:
        return self.table.view

    @property
    def is_wide(self) -> bool:
        return self.app.size.width >= WIDE_FROM

    @property
    def current(self) -> ListRow | None:
        return self.tree_list.current

    @property
    def aimed(self) -> list[ListRow]:
        """The marked rows, or else the selected one."""
        return self.tree_list.marked or ([self.current] if self.current else [])

    def entries_for(self, rows: Sequence[ListRow]) -> list[MenuItem]:
        """The menu of these rows."""
        own = self.own_entries(rows)
        offered = self.table.entries([*dict.fromkeys(thing for row in rows for thing in row.things)])
        in_place = {entry.name: entry for entry in own if entry.name}
        taken = {entry.name for entry in offered if entry.name}
        merged = [in_place.pop(each.name, each) for each in offered]
        return merged + [entry for entry in own if entry.name not in taken]

    def entries(self) -> list[MenuItem]:
        return self.entries_for(self.aimed)

    def _go_to(self, row: ListRow) -> None:
        self.tree_list.go_to(row)
        self.screen.set_focus(self.main, scroll_visible=False)
        self.app.redraw()

    def _selected_card(self, width: int) -> Card | None:
        return self.card(row, width) if (row := self.current) else None

    def compose(self) -> ComposeResult:
        self.fit_width()
        yield from (self.tree_list, self._under, *self.below(), self._side)

    def fit_width(self) -> None:
        """The window has another size."""
        self._under.display, self._side.display = bool(self.CARD_ROWS) and not self.is_wide, self.is_wide

    def fixed_heights(self) -> dict[Widget, int]:
        """The panels whose height does not follow what they show, so that moving the selection moves nothing."""
        return {self._under: self.CARD_ROWS + max(0, self.app.size.height - USUAL_HEIGHT) // 3}

    def _wants(self, size: Size) -> dict[Widget, int]:
        """The height of each panel at the left."""
        fixed, left = self.fixed_heights(), (child for child in self.displayed_children if child is not self._side)
        return {child: fixed[child] if child in fixed else wanted_height(child, size) for child in left}

    def _left_of(self, size: Size) -> Size:
        return size.with_width(size.width - size.width // 3) if self._side.display else size

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        wanted = sum(self._wants(self._left_of(container.with_width(width))).values())
        return max(wanted, SIDE_ROWS, viewport.height // 2) if self._side.display else wanted

    def regions(self, size: Size) -> dict[Widget, Region]:
        """The list may take half the height before the others have theirs. The last panel gets what is left."""
        left = self._left_of(size)
        wants = self._wants(left)
        first, *others = wants
        heights = {first: min(wants[first], size.height, max(MIN_LIST_ROWS, size.height // 2))}
        for child in others:
            room = size.height - sum(heights.values())
            heights[child] = min(wants[child], room) if room > 1 or wants[child] == 1 else 0
        heights[first] = min(wants[first], heights[first] + size.height - sum(heights.values()))
        last = next((child for child in reversed(heights) if heights[child]), first)
        heights[last] += size.height - sum(heights.values())
        regions = stacked(dict(sorted(heights.items(), key=lambda each: each[0] is not self.above)), left.width)
        if self._side.display:
            regions[self._side] = Region(left.width, 0, size.width - left.width, size.height)
        return regions
