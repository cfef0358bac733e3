"""What the keys that work on every tab do. Dialogs are imported when they are first wanted."""

from functools import partial
from typing import TYPE_CHECKING

from session_tui.views.model import LogLine

from .dialogs.menu import Choice, Menu, confirmation

if TYPE_CHECKING:
    from .table_scene import TableScene


def do_prompt(table: "TableScene") -> None:
    table.prompt.enter()


def do_next_tab(table: "TableScene") -> None:
    table.go((table.tab + 1) % len(table.tabs))


def do_previous_tab(table: "TableScene") -> None:
    table.go((table.tab - 1) % len(table.tabs))


def do_search(table: "TableScene") -> None:
    if table.pane.search is None:
        table.go([tab.title for tab in table.tabs].index("Log"))
    table.pane.begin_search()


def do_undo(table: "TableScene") -> None:
    step = table.connection.next_undo()
    if step is None or not step.author:
        table.send("undo")
        return

    def confirmed() -> None:
        # A player may have acted again while the question was open.
        if table.connection.next_undo() == step:
            table.send("undo")
        else:
            do_undo(table)

    table.open(confirmation(f"Undo what {step.author} did?", "Undo it", "Leave it", confirmed, step.summary))


def do_result(table: "TableScene") -> None:
    from .dialogs.reader import Reader

    reply = table.reply
    trouble = [LogLine(text=text, tone="bad") for text in (reply.error, *reply.warnings) if text]
    lines = [*trouble, *reply.logged, *reply.shown] or [LogLine(text="There is no result to show.")]
    table.open(Reader("The last result", lines))


def do_waiting(table: "TableScene") -> None:
    from .dialogs.picker import Item, Picker

    items = [
        Item(each.label, request.text, partial(table.give, each))
        for request in filter(None, (table.hit, *table.view.requests))
        for each in request.answers
    ]
    table.open(Picker("Waiting for an answer", items, "Nothing is waiting."))


def do_look(table: "TableScene") -> None:
    from .dialogs.picker import Item, Picker

    party = [
        Item(who.name, "", partial(table.look_at, who.id)) for who in table.view.characters.values() if not who.npc
    ]
    table.open(Picker("Whose screen?", [*party, Item("A watcher", "as on a TV", partial(table.look_at, ""))]))


def do_theme(table: "TableScene") -> None:
    from .dialogs.themes import ThemePicker

    table.open(ThemePicker(table.shell))


def do_palette(table: "TableScene") -> None:
    from .dialogs.guide import palette

    table.open(palette(table))


def do_help(table: "TableScene") -> None:
    from .dialogs.guide import help_reader

    table.open(help_reader(table))


def do_leave(table: "TableScene") -> None:
    choices = [Choice("q", "Quit", table.shell.exit)]
    if not table.seat.remote:
        choices.append(Choice("c", "Go to the list of campaigns", table.shell.show_campaigns))
    is_host = table.view.around.hosting and not table.seat.remote
    table.open(Menu("Leave the table?", choices, "Everything is saved." + " Players will be cut off." * bool(is_host)))
