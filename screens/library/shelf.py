"""What the kinds of thing in the Library have in common."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from session_tui.commands.offers.model import Thing

from ..drawing.lines import Span
from ..entries import MenuItem
from ..tabs.tab import TableTab
from ..tabs.tree import ListRow
from .reader import ReaderPart


class ShelfHolder(TableTab):
    """What a shelf can ask of the Library tab."""

    @property
    def is_reading(self) -> bool:
        """Whether the reader is open, and has the keys."""
        raise NotImplementedError

    def read(self) -> None:
        """Open the selected row in the reader."""
        raise NotImplementedError

    def read_anew(self) -> None:
        """The selected row reads otherwise now, though the game has not changed."""
        raise NotImplementedError

    def go_to(self, key: Hashable, section: str, wanted: str = "", reads: bool = False) -> None:
        """Select a row, whatever was folded or searched for."""
        raise NotImplementedError


class Listed(NamedTuple):
    """What a row of the Library holds: whose it is, the words beside its title, and the thing itself."""

    shelf: "LibraryShelf"
    about: str = ""
    subject: object = None


class RowReading(NamedTuple):
    """What the reader shows of a row. The note goes beside its title."""

    parts: Sequence[ReaderPart] = ()
    note: str = ""


class LibraryShelf:
    """One kind of thing in the Library: its rows, how one of them reads, and what can be done with it."""

    def __init__(self, tab: ShelfHolder) -> None:
        self.tab, self.table = tab, tab.table

    def edition(self) -> object:
        """Its rows are asked for again only when this differs."""
        raise NotImplementedError

    def sections(self, wanted: str) -> list[ListRow]:
        """Its folded rows, with what has the wanted words under them."""
        raise NotImplementedError

    def reading(self, row: ListRow) -> RowReading:
        raise NotImplementedError

    def entries(self, row: ListRow, offered: list[MenuItem]) -> list[MenuItem]:
        """The row's menu, given the commands that are offered for it."""
        raise NotImplementedError

    def folder(self, title: str, about: str, children: Callable[[], Sequence[ListRow]]) -> ListRow:
        return ListRow(("folder", title), title, data=Listed(self, about), children=children)

    def adding(self, label: str) -> ListRow:
        return ListRow(("add", label), label, data=Listed(self), text=[Span(f"  + {label}", "dim")], adds=True)

    def read_entry(self) -> MenuItem:
        return MenuItem("Read", self.tab.read, "notebook.follow", is_rare=self.tab.is_reading)

    def offered_for_library(self, *names: str) -> list[MenuItem]:
        """These of the commands that need no row."""
        return [each._replace(is_rare=False) for each in self.table.entries([Thing("library")]) if each.name in names]

    def ask(self, title: str, hint: str, take: Callable[[str], object]) -> None:
        """For one line of text. Nothing comes of an empty one."""
        from ..forms.value import ValueForm

        self.table.app.push_screen(ValueForm(title, hint, lambda text: take(text) if text else None))
