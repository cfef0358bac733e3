"""The rows of a tab, and the list that shows them: folded or open, selected and marked."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from textual.actions import SkipAction
from textual.binding import Binding
from textual.message import Message

from session_tui.commands.offers.model import Thing

from ..drawing.columns import TextGrid
from ..drawing.lines import Span, TextLine, clip
from ..widgets.rows import RowList


@dataclass(slots=True)
class ListRow:
    """One row of a tab's list."""

    key: Hashable
    """What it is known by from one view to the next. No other row of the tab has it."""
    title: str
    """It heads the row's menu, and `/` finds the row by it."""
    things: Sequence[Thing] = ()
    """What its menu is for."""
    data: Any = None
    """Whatever the tab needs to draw it, such as a view."""
    children: "Callable[[], Sequence[ListRow]] | None" = None
    """The rows that → shows under it. They are asked for only while it is open, or by `/`."""
    text: TextLine | None = None
    """A line across the columns, in place of what the tab's `lay_out` would give."""
    can_mark: bool = False
    adds: bool = False
    """It is the row that adds to the list, and so is what + means."""
    is_folder: bool = False
    """Its text gets the mark that says whether it is open."""
    is_open: bool = field(default=False, init=False)
    parent: "ListRow | None" = field(default=None, init=False)
    """The list sets these two."""

    @property
    def fold_mark(self) -> str:
        return "" if self.children is None else "▾" if self.is_open else "▸"

    @property
    def depth(self) -> int:
        return self.parent.depth + 1 if self.parent else 0


def adding_row(label: str, *things: Thing) -> ListRow:
    """The last row of a list. Enter on it does its one entry at once, or offers its several."""
    return ListRow(("add", label), label, things, text=[Span(f"+ {label}", "dim")], adds=True)


def folder_row(label: str, rows: Sequence[ListRow]) -> list[ListRow]:
    """A row that holds these and says how many they are, or no row if there are none."""
    text = [Span(f"{label} ({len(rows)})", "dim")]
    return [ListRow(("folder", label), label, children=lambda: rows, text=text, is_folder=True)] if rows else []


def _marked(row: ListRow, text: TextLine) -> TextLine:
    return [Span(f"{row.fold_mark} ", "dim"), *text] if row.is_folder else text


class LeftTheList(Message):
    """An arrow was pressed past the end of a list: -1 above, 1 below, or 0 from the question back into the list."""

    def __init__(self, step: int) -> None:
        super().__init__()
        self.step = step


class RowTree(RowList[ListRow]):
    """A tab's list, whose rows can fold.

    It asks for the rows once between redraws, and keeps only which are open, selected and marked.
    """

    BINDINGS = [
        Binding("up,k", "step(-1)", show=False),
        Binding("down,j", "step(1)", show=False),
        Binding("right", "unfold", show=False),
        Binding("left", "fold", show=False),
    ]

    def __init__(
        self,
        rows: Callable[[], Sequence[ListRow]],
        lay_out: Callable[[Sequence[ListRow], int], TextGrid],
        version: Callable[[], object],
    ) -> None:
        """The rows are also asked for again whenever `version` gives another object."""
        super().__init__(self._flat, lambda row: row.key, self._grid)
        self._top_rows, self._columns, self._version = rows, lay_out, version
        self._kept: tuple[object, list[ListRow]] | None = None
        self.opened: set[Hashable] = set()
        self.marks: set[Hashable] = set()
        self.pinned: Callable[[ListRow], bool] | None = None
        """Which rows stay in sight however far the list is scrolled."""

    def walk(self, everything: bool = False, parent: ListRow | None = None) -> Iterator[ListRow]:
        """Each row and then those under it, if it is open or `everything` is wanted."""
        for row in parent.children() if parent and parent.children else self._top_rows():
            row.parent, row.is_open = parent, row.children is not None and row.key in self.opened
            yield row
            if row.is_open or (everything and row.children):
                yield from self.walk(everything, row)

    def _flat(self) -> list[ListRow]:
        if self._kept is None or self._kept[0] is not self._version():
            self._kept = self._version(), list(self.walk())
        return self._kept[1]

    def forget(self) -> None:
        """The rows are to be asked for again."""
        self._kept = None

    def redraw(self) -> None:
        self.forget()
        super().redraw()

    def _grid(self, shown: Sequence[ListRow], width: int) -> TextGrid:
        in_columns = [row for row in shown if row.text is None]
        headings, lines = self._columns(in_columns, width) if in_columns else ([], [])
        laid = iter(lines)
        return headings, [next(laid) if row.text is None else clip(_marked(row, row.text), width) for row in shown]

    def in_window(self, items: Sequence[ListRow], top: int, count: int) -> Sequence[ListRow]:
        """A pinned row that is out of sight takes the place of the nearest that is neither pinned nor selected."""
        places = list(range(len(items))[top : top + count])
        pinned = [at for at, row in enumerate(items) if self.pinned(row)] if self.pinned and items[count:] else []
        for at in (at for at in pinned if at not in places):
            if spare := [each for each in places if each not in pinned and each != self._index]:
                places[places.index(spare[0 if at < top else -1])] = at
        return [items[at] for at in sorted(places)]

    def is_marked(self, item: ListRow) -> bool:
        return item.key in self.marks

    @property
    def marked(self) -> list[ListRow]:
        """A mark on a row that has gone, or is folded away, counts for nothing."""
        return [row for row in self._flat() if row.key in self.marks] if self.marks else []

    def go_to(self, row: ListRow) -> None:
        """Select it, and open whatever it is folded under."""
        parent = row.parent
        while parent:
            self.opened.add(parent.key)
            parent = parent.parent
        self.forget()
        self.select(row.key)

    def action_step(self, step: int) -> None:
        rows = self._flat()
        if not rows or self.current is rows[0 if step < 0 else -1]:
            self.post_message(LeftTheList(step))
        else:
            self.action_move(step)

    def action_unfold(self) -> None:
        if (row := self.current) and row.children and not row.is_open:
            self.opened.add(row.key)
            self.app.redraw()
        elif row and row.is_open:
            self.action_move(1)
        else:
            raise SkipAction  # The tab may have something to open.

    def action_fold(self) -> None:
        if (row := self.current) and (folded := row if row.is_open else row.parent):
            self.opened.discard(folded.key)
            self.select(folded.key)
            self.app.redraw()
