"""What the screen asks before it undoes a player's step, and before it leaves the table."""

from ..entries import MenuItem
from ..link import TableLink
from .menu import Menu, confirmation


def undo(table: TableLink) -> None:
    """Undo the last step, after a question if a player took it."""
    step = table.connection.next_undo()

    def confirmed() -> None:
        # A player may have acted again while the question was open.
        if table.connection.next_undo() == step:
            table.send("undo")
        else:
            undo(table)

    if step and step.author:
        question = f"Undo what {step.author} did?"
        table.app.push_screen(confirmation(question, "Undo it", "Leave it", confirmed, step.summary))
    else:
        table.send("undo")


def offer_to_leave(table: TableLink) -> None:
    entries, text = [MenuItem("Quit", table.app.exit)], "Everything is saved."
    if not table.seat.remote:
        entries.append(MenuItem("Campaigns", table.app.show_campaigns, odds="go back to the list"))
        text += " Players will be cut off." if table.view.around.hosting else ""
    table.app.push_screen(Menu("Leave the table?", entries, text))
