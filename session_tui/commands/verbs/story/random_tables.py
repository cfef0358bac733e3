"""The verb that rolls on a page's table."""

from session_tui.commands.call import Call
from session_tui.commands.verb import verb
from session_tui.commands.verbs.story import page_words
from session_tui.commands.verbs.story.page_words import notebook_of, reader_of
from session_tui.errors import Incomplete
from session_tui.game.notebook import tables
from session_tui.game.notebook.model import NotebookPage


def take_table(call: Call) -> tuple[NotebookPage, str]:
    """The rest of the line, as a page with a table, and the heading that the table is under if one is given."""
    reader, notebook = reader_of(call), notebook_of(call)
    if not call.words:
        call.words.offer(page.title for page in reader.pages.values())
        raise Incomplete("Give a page that has a table or a list.")
    call.words.refuse_keys()
    text = call.words.text()
    name, _, heading = (text, "", "") if reader.title_of(text) else text.partition("#")
    found = notebook.page(page_words.pick_title(reader, name.strip()))
    tables.table_of(notebook, found, heading)
    return found, heading


@verb("draw PAGE", first="title", secret=True)
def draw(call: Call) -> None:
    """Roll on a page's table, or pick from its list, for you alone.

    A table's first column is headed by dice. Dice in a row are rolled, and a link to another table draws from that.
    PAGE#HEADING picks one of a page's several tables.
    """
    found, heading = take_table(call)
    table = tables.table_of(notebook_of(call), found, heading)
    call.words.offer_values("die")
    # Stand-in dice always show one face, which could send a sound table round for ever.
    if call.previewing and not call.tx.cup.faces:
        call.forecast(f"Draw from {found.title}: " + (table.dice.text if table.dice else f"one of {len(table.rows)}"))
    else:
        tables.draw(call.tx, found.id, heading)
