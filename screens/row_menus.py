"""What Enter, + and Space do in the list of whichever tab is shown."""

from collections.abc import Callable, Sequence

from session_tui.text import listed

from .body import TableBody
from .entries import MenuItem
from .link import TableLink
from .tabs.tree import ListRow


class RowMenus:
    """What opens the menu of the selected row or of the marked ones, adds to a list, and marks a row."""

    def __init__(self, table: TableLink, body: TableBody, waiting: Callable[[], list[MenuItem]]) -> None:
        """`waiting` gives the entries that every row's menu has, for what waits to be read."""
        self._table, self._body, self._waiting = table, body, waiting

    def open(self) -> None:
        """A row that only holds others opens or folds."""
        table, tab = self._table, self._body.tab
        rows, tree = tab.aimed, tab.tree_list
        if not table.connection.present:
            return
        waiting, own = self._waiting(), tab.entries()
        if rows and not own and rows[0].children:
            (tree.action_fold if rows[0].is_open else tree.action_unfold)()
        # In a player's turn, the menu starts with what the turn needs.
        elif entries := [*own[:1], *waiting, *own[1:]] if table.is_my_turn else [*waiting, *own]:
            self._offer(rows, entries)
        else:
            table.warn(f"Nothing can be done with {_titles(rows)}." if rows else "This list is empty.")

    def _offer(self, rows: Sequence[ListRow], entries: Sequence[MenuItem]) -> None:
        if rows and rows[0].adds and len(entries) == 1:
            self._table.app.call_later(entries[0].action)
        else:
            self._table.offer(_titles(rows), entries, row=self._body.tab.tree_list.selected_y)

    def add(self) -> None:
        tab = self._body.tab
        adding = tab.adding_rows()[:1]
        if adding and (entries := tab.entries_for(adding)):
            self._offer(adding, entries)
        else:
            self._table.warn("You cannot add to this list.")

    def mark(self) -> None:
        tree = self._body.tab.tree_list
        if (row := tree.current) and row.can_mark:
            tree.marks ^= {row.key}
            tree.action_move(1)
        else:
            self._table.warn("This row cannot be marked.")


def _titles(rows: Sequence[ListRow]) -> str:
    return listed((row.title for row in rows), most=3)
