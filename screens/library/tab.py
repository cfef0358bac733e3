"""The Library tab: one list beside one reader. On a narrow screen the reader opens over the list."""

from collections.abc import Hashable, Sequence
from functools import partial
from inspect import isawaitable

from textual import events, on
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.widget import Widget
from textual.widgets import Input

from session_tui.commands.offers.model import Thing
from session_tui.text import width as text_width
from session_tui.views.model import TableView

from ..drawing.columns import TextGrid
from ..drawing.lines import Span, TextLine, clip, fit, rule, spread
from ..entries import MenuItem
from ..link import TableLink
from ..messages import SearchWanted
from ..tabs.tree import ListRow, RowTree
from ..widgets.inputs import LineInput
from ..widgets.panel import Panel
from ..widgets.rows import RowActivated
from .creatures import CreatureShelf
from .pages import PageShelf
from .reader import ReadingPane
from .rules import RuleShelf
from .shelf import RowReading, ShelfHolder

BESIDE_FROM = 100
"""From this width on, the reader is beside the list."""
MAX_LIST_WIDTH, TITLE_WIDTH, MAX_BRIEF = 46, 28, 22
ELSEWHERE = ("elsewhere", "")


def _mend_scrollbar(panel: Panel, before: Size, now: Size) -> None:
    """A panel whose region is fixed is not laid out again when it gains or loses lines."""
    if max(before.height, now.height) > panel.room.height:
        panel.refresh(layout=True)


class SteadyTree(RowTree):
    """A list that may have 20,000 rows, and so keeps them until its version changes or a row is opened or folded."""

    has_headings = False
    _was_opened: frozenset[Hashable] = frozenset()

    def forget(self) -> None:
        if self.opened != self._was_opened:
            self._was_opened = frozenset(self.opened)
            super().forget()


class SearchLine(LineInput):
    """What is typed here narrows the list, in which the arrows go on moving."""

    BINDINGS = [
        Binding("enter", "finish(True)", "go to it"),
        Binding("up", "move(-1)", "move", key_display="↑↓"),
        Binding("down", "move(1)", show=False),
        Binding("escape,ctrl+c", "finish(False)", "clear the search", key_display="esc"),
    ]

    def __init__(self, tab: "LibraryTab") -> None:
        super().__init__(placeholder="Words of a title, a creature or a rule")
        self._tab = tab

    def action_finish(self, keeps_words: bool) -> None:
        self._tab.end_search(keeps_words)

    def action_move(self, step: int) -> None:
        self._tab.tree_list.action_move(step)


class LibraryTab(ShelfHolder):
    """A list beside a reader. Each shelf gives its rows, readings and menus. `main` is the reader while it is open."""

    KEYS = ("table.search", "table.add")
    BINDINGS = [
        Binding("right", "read", show=False),
        Binding("left,backspace", "back", show=False),
        Binding("enter", "choose", show=False),
        Binding("space", "tick", show=False),
    ]

    def __init__(self, table: TableLink) -> None:
        super().__init__(table)
        self.pages, self.creatures = PageShelf(self), CreatureShelf(self)
        self._shelves = self.pages, self.creatures, RuleShelf(self)
        self.main = self.tree_list = SteadyTree(self.rows, self.lay_out, self._version)
        self.reader = ReadingPane(lambda text: self.pages.notebook.rendered(text), self.pages.follow_link)
        self._heading = Panel(self._heading_lines)
        self._edge = Panel(lambda _: [[Span("│", "frame")]] * self.app.size.height, id="edge")
        self._search = SearchLine(self)
        self._search.display = False
        self._wanted, self._are_pages_stale = "", False
        self._opened_before: set[Hashable] = set()
        """What was open when the search began."""
        self._editions: list[object] = [None] * len(self._shelves)
        self._sections: list[list[ListRow]] = [[] for _ in self._shelves]
        self._rows_version, self._reading = object(), RowReading()
        self._checked_for: tuple[TableView, str, object] | None = None
        self._read_for: tuple[ListRow | None, TableView] | None = None

    def compose(self) -> ComposeResult:
        self.fit_width()
        yield from (self._search, self.tree_list, self._edge, self._heading, self.reader)

    def on_mount(self) -> None:
        self.table.connection.watch_pages(self._pages_changed)
        for panel in (self.tree_list, self.reader):
            self.watch(panel, "virtual_size", partial(_mend_scrollbar, panel), init=False)

    def _pages_changed(self) -> None:
        """It runs in the midst of whichever seat's command made the change, so it draws nothing."""
        self._are_pages_stale = True
        self.call_later(self.app.redraw)

    def _version(self) -> object:
        """Another object whenever any rows have changed."""
        if self._are_pages_stale:
            self._are_pages_stale = False
            self.pages.read_again()
        checked = self._checked_for
        if checked and checked[0] is self.view and checked[1:] == (self._wanted, self.pages.edition()):
            return self._rows_version
        self._checked_for = self.view, self._wanted, self.pages.edition()
        for at, shelf in enumerate(self._shelves):
            if (edition := (self._wanted, shelf.edition())) != self._editions[at]:
                self._editions[at], self._sections[at] = edition, shelf.sections(self._wanted)
                self._rows_version = object()
                self.reader.forget_texts()
        return self._rows_version

    def rows(self) -> list[ListRow]:
        self._version()
        sections = [row for rows in self._sections for row in rows]
        if not self._wanted:
            return sections
        label = f"Find “{self._wanted}” in everything"
        elsewhere = ListRow(ELSEWHERE, label, text=[Span(f"  {label}", "dim")])
        return [*(row for row in sections if row.children and row.children()), elsewhere]

    def lay_out(self, shown: Sequence[ListRow], width: int) -> TextGrid:
        def line(row: ListRow) -> TextLine:
            title = f"{'  ' * max(0, row.depth - (not row.children))}{row.fold_mark or ' '} {row.title}"
            named = [Span(title, "" if row.depth else "bold")]
            if self.is_beside:  # The reader has the rest.
                brief = row.data.about.partition(" · ")[0].partition(":")[0]
                return spread(named, [Span(brief, "dim")] if 0 < len(brief) <= MAX_BRIEF else [], width - 1)
            return clip([*fit(named, max(TITLE_WIDTH, text_width(title) + 2)), Span(row.data.about, "dim")], width)

        return [], [line(row) for row in shown]

    def entries_for(self, rows: Sequence[ListRow]) -> list[MenuItem]:
        if not rows or rows[0].key == ELSEWHERE:
            return [MenuItem("Find it in everything", self._search_elsewhere)] if rows else []
        entries: list[MenuItem] = rows[0].data.shelf.entries(rows[0], self.table.entries(rows[0].things))
        return entries

    def rowless_entries(self) -> list[MenuItem]:
        return [*self.pages.rowless(), *self.creatures.rowless()]

    def adding_rows(self) -> list[ListRow]:
        """That of the selected row's section, even while it is folded."""
        row = self.current
        while row and row.parent:
            row = row.parent
        return [each for each in row.children()[-1:] if each.adds] if row and row.children else []

    def findable(self) -> list[MenuItem]:
        return []

    def follow(self, before: TableView) -> None:
        self.creatures.follow(before)

    def reveal(self, thing: Thing) -> None:
        if thing.sort == "page":
            self.pages.open(thing.key, reads=not self.is_beside)

    def go_to(self, key: Hashable, section: str, wanted: str = "", reads: bool = False) -> None:
        self._narrow(wanted)
        self._search.put(wanted)
        self.tree_list.opened.add(("folder", section))
        self.tree_list.forget()
        self.tree_list.select(key)
        self._give_keys(self.reader if reads or self.is_reading else self.tree_list)

    # The reader

    @property
    def is_beside(self) -> bool:
        return self.app.size.width >= BESIDE_FROM

    @property
    def is_reading(self) -> bool:
        return self.main is self.reader

    def read(self) -> None:
        self._give_keys(self.reader)

    def read_anew(self) -> None:
        self._read_for = None
        self.app.redraw()

    def _give_keys(self, panel: Widget) -> None:
        """A line that is being typed at the prompt keeps them, and gives them to `main` when it closes."""
        self.main = panel
        if panel is not self.reader:
            self.pages.forget_trail()
        elif row := self.current:
            self.table.mail.open(lambda letter: letter.page == row.title)
        self.fit_width()
        if not (self.screen.focused and self.screen.focused.has_class("keeps-focus")):
            self.screen.set_focus(panel, scroll_visible=False)
        self.app.redraw()

    def on_descendant_focus(self) -> None:
        """For Tab, and for a click."""
        if (focused := self.screen.focused) is not self.main and focused in (self.reader, self.tree_list):
            self._give_keys(focused)

    def fit_width(self) -> None:
        has_list = self.is_beside or not self.is_reading
        self.tree_list.display, self._edge.display = has_list, self.is_beside
        self.reader.display = self._heading.display = self.is_beside or self.is_reading
        self._search.display = has_list and (bool(self._wanted) or self.screen.focused is self._search)

    def redraw(self) -> None:
        if self.reader.display:
            row, was = self.current, self._read_for
            if not (was and was[0] is row and was[1] is self.view):
                self._read_for = row, self.view
                self._reading = row.data.shelf.reading(row) if row and row.data else RowReading()
                self.reader.show(row and row.key, self._reading.parts)
        super().redraw()

    def _heading_lines(self, width: int) -> list[TextLine]:
        title = row.title if (row := self.current) else ""
        return [rule(title if self.is_beside else f"← {title}", width, self._reading.note, self.is_reading)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return viewport.height

    def regions(self, size: Size) -> dict[Widget, Region]:
        width, height = size
        side = min(MAX_LIST_WIDTH, width // 3) if self.is_beside else width
        left, top = side + 1 if self.is_beside else 0, int(self._search.display)
        regions: dict[Widget, Region] = {
            self._search: Region(0, 0, side, 1),
            self.tree_list: Region(0, top, side, height - top),
            self._edge: Region(side, 0, 1, height),
            self._heading: Region(left, 0, width - left, 1),
            self.reader: Region(left, 1, width - left, height - 1),
        }
        return {panel: region for panel, region in regions.items() if panel.display}

    def action_read(self) -> None:
        if not self.is_reading and (row := self.current) and row.data and row.data.subject:
            self.read()

    def action_back(self) -> None:
        if self.is_reading and not self.pages.retrace():
            self._give_keys(self.tree_list)

    async def action_choose(self) -> None:
        """In the reader: follow the link, or with none chosen open the menu."""
        if not self.is_reading:
            raise SkipAction
        if not (chosen := self.reader.chosen):
            self.post_message(RowActivated())
        elif isawaitable(result := chosen()):
            await result

    async def action_tick(self) -> None:
        if self.reader.chosen:
            await self.action_choose()
        elif self.is_reading:
            self.reader.action_turn_page(1)

    def close_top(self) -> bool:
        if not (self.screen.focused is self.main and (self.is_reading or self._wanted)):
            return False
        if self.is_reading:
            self._give_keys(self.tree_list)
        else:
            self.end_search(keeps_words=False)
        return True

    def on_paste(self, event: events.Paste) -> None:
        """Several lines are a stat block. One is a command, and goes to the prompt."""
        if self.table.seat.is_gm and event.text.strip().splitlines()[1:]:
            event.stop()
            self.creatures.paste(event.text)

    # The search

    def begin_search(self) -> bool:
        self._narrow("")
        self._search.put("")
        self._give_keys(self.tree_list)
        self._search.display = True
        self.screen.set_focus(self._search, scroll_visible=False)
        return True

    @on(Input.Changed)
    def _typed(self, event: Input.Changed) -> None:
        event.stop()
        self._narrow(self._search.value.strip())
        self.app.redraw()

    def _narrow(self, wanted: str) -> None:
        """Every section opens, and the first match is selected. Afterwards they are as they were."""
        tree, was = self.tree_list, self._wanted
        if wanted == was:
            return
        row = tree.current
        self._wanted, self._opened_before = wanted, self._opened_before if was else set(tree.opened)
        tree.opened = {each.key for each in self.rows()} if wanted else set(self._opened_before)
        tree.forget()
        if wanted:
            matches = [each for each in tree.items() if not each.children]
            tree.select(next((e for e in matches if e.title.casefold() == wanted.casefold()), matches[0]).key)
        elif row and row.key != ELSEWHERE:
            self._keep_selected(row)
        else:
            tree.reset()

    def _keep_selected(self, row: ListRow) -> None:
        """A search lists the rules without their folders."""
        section, tree = row.parent or row, self.tree_list
        whole = next(each for each in self.rows() if each.key == section.key)
        whole.parent = None
        tree.go_to(next((each for each in tree.walk(everything=True, parent=whole) if each.key == row.key), whole))

    def end_search(self, keeps_words: bool) -> None:
        self._narrow(self._search.value.strip() if keeps_words else "")
        if keeps_words and (row := self.current) and row.key == ELSEWHERE:
            self._search_elsewhere()
            return
        self.screen.set_focus(self.tree_list, scroll_visible=False)
        self._give_keys(self.tree_list)

    def _search_elsewhere(self) -> None:
        wanted = self._wanted
        self.end_search(keeps_words=False)
        self.post_message(SearchWanted(wanted))
