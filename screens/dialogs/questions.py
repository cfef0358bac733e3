"""What the table's keys ask before they act."""

from collections.abc import Callable
from functools import partial

from session_tui.connection import Connection
from session_tui.game.model.ids import NO_ONE, CharacterId

from ..link import TableLink
from .menu import Menu, MenuItem, confirmation
from .palette import Chooser, Pick


def undo(table: TableLink) -> None:
    """It asks only about what a player did."""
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


def choose_answer(table: TableLink) -> None:
    picks = [
        Pick(a.label, partial(table.give, a), request.text) for request in table.view.requests for a in request.answers
    ]
    if picks:
        table.app.push_screen(Chooser("Waiting for an answer", picks))
    else:
        table.warn("Nothing is waiting.")


def choose_seat(table: TableLink, look: Callable[[Connection], object]) -> None:
    def choose(who: CharacterId) -> None:
        look(table.connection.onlooker(who))

    party = [Pick(who.name, partial(choose, who.id)) for who in table.view.characters.values() if not who.npc]
    table.app.push_screen(Chooser("Whose screen?", [*party, Pick("A watcher", partial(choose, NO_ONE), "as on a TV")]))


def offer_to_leave(table: TableLink) -> None:
    items, text = [MenuItem("q", "Quit", table.app.exit)], "Everything is saved."
    if not table.seat.remote:
        items.append(MenuItem("c", "Go to the list of campaigns", table.app.show_campaigns))
        text += " Players will be cut off." if table.view.around.hosting else ""
    table.app.push_screen(Menu("Leave the table?", items, text))
