"""The help and the palette, both made from the key table and the registry of commands."""

from collections.abc import Callable, Sequence
from functools import partial

from session_tui.commands.verbs.reference.help import GENERAL_HELP, GM_HELP, basics_for
from session_tui.text import columns
from session_tui.views.model import LogLine

from ..keyboard.keys import BY_ID, FIXED, PLACES, BoundKey
from ..link import TableLink
from .palette import Chooser, Pick


def _section(title: str, rows: list[tuple[str, str]]) -> list[LogLine]:
    return [LogLine(text=title, tone="heading"), *(LogLine(text=row) for row in columns(rows))] if rows else []


def _basics(table: TableLink) -> list[LogLine]:
    """Each has its key and its line, in columns that are the same for all the sections."""
    sections = basics_for(table.seat)
    if not sections:
        return []
    cells = [(table.keys.stroke(each.key), each.meaning, each.line) for part in sections.values() for each in part]
    rows = iter(columns(cells))
    how = (
        f"Press the key, or press {table.keys.stroke('table.prompt')} and type the line. Scroll down for all the rest."
    )
    lines = [LogLine(text=how, tone="note")]
    for title, part in sections.items():
        lines += [LogLine(text=title, tone="heading"), *(LogLine(text=next(rows)) for _ in part)]
    return lines


def help_lines(table: TableLink, places: Sequence[str], tab_count: int) -> list[LogLine]:
    """The basics come first, and then the keys of these places."""
    keys, here = table.keys, (*places, "table")
    absent = ("start", "sheet") if table.seat.is_gm else ("start", "party", "bestiary", "log")

    def keys_of(place: str) -> list[LogLine]:
        rows = [(" ".join(keys.strokes(k.id)), k.help) for k in keys.among([place]) if not k.is_numbered]
        if place == "table":
            if answers := [keys.stroke(key.id) for key in keys.keys if key.name.startswith("answer")]:
                rows.append((" ".join(answers), "Answer the offer or request above the prompt"))
            rows.append((f"{keys.stroke('table.tab1')}…{keys.stroke(f'table.tab{tab_count}')}", "Go to a tab"))
        return _section(PLACES[place], rows)

    lines = _basics(table) + [line for place in here for line in keys_of(place)]
    lines += _section("Moving and typing", list(FIXED))
    lines += _section("On any line", [*GENERAL_HELP, *(GM_HELP if table.seat.is_gm else ())])
    for title, verbs in table.connection.verbs().items():
        lines.append(LogLine(text=f"Commands: {title.lower()}", tone="heading"))
        for verb in verbs:
            lines += [*(LogLine(text=usage) for usage in verb.usages), LogLine(text=verb.summary, tone="detail")]
    return lines + [line for place in PLACES if place not in (*here, *absent) for line in keys_of(place)]


def command_palette(
    table: TableLink, keys: Sequence[BoundKey], tabs: Sequence[str], use: Callable[[str], object]
) -> Chooser:
    """A command goes to the prompt, where its preview shows before it is run."""
    verbs = (verb for section in table.connection.verbs().values() for verb in section)
    labelled = [(f"Go to {title}", BY_ID[f"table.tab{number}"]) for number, title in enumerate(tabs, 1)]
    labelled += [(key.help, key) for key in keys if not key.is_numbered and key.name != "palette"]
    picks = [Pick(verb.name, partial(table.draft, verb.name), verb.summary) for verb in verbs]
    picks += [Pick(label, partial(use, key.action), key=table.keys.stroke(key.id)) for label, key in labelled]
    return Chooser("Commands and keys", picks)
