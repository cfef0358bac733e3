"""The help and the palette, both made from the key table and the registry of commands."""

from functools import partial
from typing import TYPE_CHECKING

from session_tui.commands.verbs.reference import GENERAL_HELP, GM_HELP
from session_tui.text import columns
from session_tui.views.model import LogLine

from ..keys import FIXED, PLACES
from .picker import Item, Picker
from .reader import Reader

if TYPE_CHECKING:
    from ..table_scene import TableScene


def _section(title: str, rows: list[tuple[str, str]]) -> list[LogLine]:
    return [LogLine(text=title, tone="heading"), *(LogLine(text=row) for row in columns(rows))] if rows else []


def help_reader(table: "TableScene") -> Reader:
    """This tab's keys come first."""
    keymap, here = table.keymap, (*table.pane.places, "table")
    absent = ("start", "sheet") if table.seat.is_gm else ("start", "party", "bestiary")

    def keys_of(place: str) -> list[LogLine]:
        rows = [(" ".join(keymap.strokes(k.id)), k.help) for k in keymap.among([place]) if not k.is_numbered]
        if place == "table":
            answers = [keymap.stroke(key.id) for key in keymap.keys if key.name.startswith("answer")]
            rows += [(" ".join(answers), "Answer the offer or request above the prompt")] * bool(answers)
            rows.append(
                (f"{keymap.stroke('table.tab1')}…{keymap.stroke(f'table.tab{len(table.tabs)}')}", "Go to a tab")
            )
        return _section(PLACES[place], rows)

    lines = [line for place in here for line in keys_of(place)] + _section("Moving and typing", list(FIXED))
    lines += _section("On any line", [*GENERAL_HELP, *(GM_HELP if table.seat.is_gm else ())])
    for title, verbs in table.connection.verbs().items():
        lines.append(LogLine(text=f"Commands: {title.lower()}", tone="heading"))
        for verb in verbs:
            lines += [LogLine(text=verb.usage), LogLine(text=verb.summary, tone="detail")]
    lines += [line for place in PLACES if place not in (*here, *absent) for line in keys_of(place)]
    return Reader("Help", lines)


def palette(table: "TableScene") -> Picker:
    """A command goes to the prompt, where its preview shows before it is run."""
    items = [
        Item(verb.name, verb.summary, partial(table.run, f"{verb.name} "))
        for verbs in table.connection.verbs().values()
        for verb in verbs
    ]
    items += [
        Item(f"Go to {tab.title}", "", partial(table.go, n), table.keymap.stroke(f"table.tab{n + 1}"))
        for n, tab in enumerate(table.tabs)
    ]
    items += [
        Item(key.help, "", partial(table.use, key), table.keymap.stroke(key.id))
        for key in table.keys
        if not key.is_numbered and key.name != "palette"
    ]
    return Picker("Commands and keys", items)
