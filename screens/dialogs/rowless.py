"""The entries of a menu that are about no row, which `/` lists and keys can stand for."""

from collections.abc import Callable, Mapping
from functools import partial

from session_tui.commands.offers.model import Sort, Thing
from session_tui.connection import Connection
from session_tui.game.model.ids import NO_ONE, CharacterId

from ..drawing.lines import Callback
from ..entries import MenuItem
from ..link import TableLink
from ..widgets.question import list_all
from .importing import with_file_chooser

_ROWLESS: tuple[Sort, ...] = ("table", "clock", "fight", "party", "tasks", "contests", "library")


def _choose_seat(table: TableLink, show: Callable[[Connection], object]) -> None:
    def look(who: CharacterId) -> None:
        show(table.connection.onlooker(who))

    party = [MenuItem(who.name, partial(look, who.id)) for who in table.view.characters.values() if not who.npc]
    table.offer("Whose screen?", [*party, MenuItem("A watcher", partial(look, NO_ONE), odds="as on a TV")])


def _choose_theme(table: TableLink) -> None:
    from .themes import ThemeChooser

    table.app.push_screen(ThemeChooser(table.app, table.warn))


def rowless_entries(
    table: TableLink, own: Mapping[str, Callback], show: Callable[[Connection], object]
) -> list[MenuItem]:
    """The commands that need no row, and then what only a screen can do."""
    entries = with_file_chooser(table, (entry for sort in _ROWLESS for entry in table.entries([Thing(sort)])))
    if table.seat.role != "watcher":
        entries.append(MenuItem("Undo", own["table.undo"], "table.undo"))
        entries.append(MenuItem("List all that waits for an answer", partial(list_all, table), "table.waiting"))
    entries.append(MenuItem("Read the newest log entry in full", own["table.result"], "table.result"))
    if table.seat.is_gm:
        entries.append(MenuItem("Redo", own["table.redo"], "table.redo"))
        entries.append(MenuItem("Take back one step, from the log", own["log.retract"], "log.retract"))
        entries.append(MenuItem("Look at a player's screen", partial(_choose_seat, table, show), "table.look"))
    entries += [
        MenuItem("Choose a theme", partial(_choose_theme, table), "table.theme"),
        MenuItem("Help", own["table.help"], "table.help"),
        MenuItem("Quit", own["table.leave"], "table.leave"),
    ]
    return [*{entry.name or entry.label: entry for entry in entries}.values()]
