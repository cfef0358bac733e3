"""The help, made from the table of keys and the registry of commands."""

from collections.abc import Sequence

from session_tui.commands.verbs.reference.help import GENERAL_HELP, GM_HELP, basics_for
from session_tui.text import columns
from session_tui.views.model import LogLine

from ..keyboard.keys import FIVE, FIXED
from ..link import TableLink

_AMONG_THE_FIVE = ("table.menu", "table.next", "table.undo")


def _section(title: str, rows: Sequence[tuple[str, str]]) -> list[LogLine]:
    return [LogLine(text=title, tone="heading"), *(LogLine(text=row) for row in columns([*rows]))] if rows else []


def help_lines(table: TableLink) -> list[LogLine]:
    """The whole help for a seat. The five keys and a dozen commands come first."""
    keys = table.keys
    strokes = (FIVE[0][0], keys.stroke("table.menu"), "esc", keys.stroke("table.next"), keys.stroke("table.undo"))
    first = [(stroke, meaning) for stroke, (_, meaning) in zip(strokes, FIVE, strict=True) if stroke]
    first += [("a…z", "Talk to the table. Enter sends it")] if table.me else []
    basics = [(each.line, each.meaning) for part in basics_for(table.seat).values() for each in part]
    others = [(" ".join(keys.strokes(key.id)), key.help) for key in keys.keys if key.id not in _AMONG_THE_FIVE]
    lines = _section("These keys are enough to play", first)
    lines += _section(f"Or press {keys.stroke('table.prompt')} and type a line", basics)
    lines += _section("Shortcuts", [row for row in others if row[0]])
    lines += _section("Moving and typing", FIXED)
    lines += _section("On any line", [*GENERAL_HELP, *(GM_HELP if table.seat.is_gm else ())])
    for title, verbs in table.connection.verbs().items():
        lines.append(LogLine(text=f"Commands: {title.lower()}", tone="heading"))
        for verb in verbs:
            lines += [*(LogLine(text=usage) for usage in verb.usages), LogLine(text=verb.summary, tone="detail")]
    return lines
