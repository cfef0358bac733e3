"""What a key does at the table: the first of its meanings that applies, or else why none does."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from session_tui.commands.offers.model import Thing
from session_tui.quoting import Syntax, command

from ..body import TableBody
from ..drawing.lines import Callback
from ..entries import MenuItem
from ..link import TableLink
from .keymap import names_for
from .keys import ACT, BY_ID

OF_THE_TURN = ("fight.spend", "fight.delay", "fight.ready", "fight.work")
"""These are for whoever has the turn, whichever row is selected."""
_DEPEND_ON_THE_TURN = (*OF_THE_TURN, "character.attack")
_WHILE_LOOKING_ON = ("table.tab", "table.panel", "table.previous_panel", "table.next_tab", "table.leave")


class Shortcuts:
    """What each key means at this moment. A key never does what no menu or search offers."""

    def __init__(
        self, table: TableLink, body: TableBody, own: Mapping[str, Callback], rowless: Callable[[], list[MenuItem]]
    ) -> None:
        """`own` is what the screen itself does, by id, and `rowless` gives the entries that are about no row."""
        self._table, self._body, self._own, self._rowless = table, body, own, rowless

    def meaning(self, stroke: str) -> Callback | None:
        """None leaves the key to the widget that has the keyboard."""
        ids = self._table.keys.ids_on(stroke)
        ids = [each for each in ids if not each.startswith("start.")]
        if not self._table.connection.present:
            ids = [each for each in ids if each.startswith(_WHILE_LOOKING_ON)]
        if self._body.screen.focused is not self._body.tab.tree_list:  # Another panel has its own use for these.
            ids = [each for each in ids if each not in ("table.menu", "character.mark", "character.aim")]
        found = next(filter(None, map(self.find, ids)), None)
        if found or not ids:
            return found
        return partial(
            self._table.warn,
            f"{stroke} does nothing here. {self._why_not(next((each for each in ids if each in BY_ID), ids[0]))}",
        )

    def find(self, key_id: str) -> Callback | None:
        table = self._table
        if key_id.startswith(ACT):
            kind = key_id.removeprefix(ACT)
            is_live = kind in table.connection.rules.actions.kinds and table.view.fight
            return partial(self._in_time, partial(table.send, command("act", Syntax(kind)))) if is_live else None
        if key_id in self._own:
            return self._own[key_id]
        for entries in self._menus(key_id):
            if entry := next((each for name in names_for(key_id) for each in entries if each.name == name), None):
                return partial(self._in_time, entry.action) if key_id in _DEPEND_ON_THE_TURN else entry.action
        return None

    def _in_time(self, action: Callback) -> object:
        return action() if self._table.me or not self._table.turn_has_just_moved() else None

    def _menus(self, key_id: str) -> Iterator[list[MenuItem]]:
        """From the nearest on: the selected row's, those of the rows that add, and what is about no row."""
        table, tab = self._table, self._body.tab
        if key_id in OF_THE_TURN and (who := table.me or table.acting):
            yield table.entries([Thing("character", who.id)])
        if not self._body.is_in_log:
            yield tab.entries()
        if not key_id.startswith("character.") or key_id == "character.npc":
            yield from (tab.entries_for([row]) for row in tab.tree_list.items() if row.adds)
            yield self._rowless()

    def _why_not(self, key_id: str) -> str:
        from .bindable import BINDABLE

        if key_id.startswith(ACT):
            kind = key_id.removeprefix(ACT)
            if kind in self._table.connection.rules.actions.kinds:
                return "No fight is under way."
            return f"This game has no {kind} action."
        if key_id in BY_ID and BY_ID[key_id].needs:
            return BY_ID[key_id].needs
        return f"It stands for “{BINDABLE.get(key_id, key_id)}”, which is not in this row's menu."
