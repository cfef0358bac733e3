"""The command that rolls on a page's table."""

from session_tui.commands.call import Call
from session_tui.commands.command import Command, verb
from session_tui.commands.parameters.pages import TableToDraw
from session_tui.game.notebook import tables
from session_tui.game.notebook.pages import Notebook


@verb("draw", secret=True, rolls=True)
class DrawFromTable(Command, frozen=True, kw_only=True):
    """Roll on a page's table, or pick from its list, for you alone.

    A table's first column is headed by dice. Dice in a row are rolled, and a link to another table draws from that.
    PAGE#HEADING or PAGE#^BLOCK picks one of a page's several tables.
    """

    table: TableToDraw

    def run(self, call: Call) -> None:
        page, heading = self.table.page(call), self.table.heading
        # Stand-in dice always show one face, which could send a sound table round for ever.
        if call.previewing and not call.tx.cup.faces:
            table = tables.table_of(Notebook(call.tx), page, heading)
            call.forecast(
                f"Draw from {page.title}: " + (table.dice.text if table.dice else f"one of {len(table.rows)}")
            )
        else:
            tables.draw(call.tx, page.id, heading)
