"""The table's two bottom rows: the prompt, and the keys that are of use now."""

from functools import partial
from typing import TYPE_CHECKING

from session_tui.text import counted

from .scene import Hint, fitting, key_line, spare_hints
from .widgets.lines import Line, Span, clickable, fit, inked, joined, spread, width_of

if TYPE_CHECKING:
    from .table_scene import TableScene


def footer_rows(table: "TableScene", width: int) -> list[Line]:
    keys, spare = _keys(table, width)
    return [_prompt_row(table, width, spare if table.seat.is_gm else []), keys]


def _prompt_row(table: "TableScene", width: int, spare: list[Hint]) -> Line:
    """While it is idle, it takes the hints that the key line has no room for."""
    prompt, fight = table.prompt, table.view.fight
    if prompt.active:
        waiting = f" {counted(len(prompt.pasted), 'more pasted line')} " * bool(prompt.pasted)
        note = Span(waiting or " Your turn " * table.is_my_turn, "alert")
        hint = "Try: help" if not table.view.characters else "A command, or a name and a skill"
        typed = prompt.editor.draw(width - 3 - len(note.text), hint, ink="selected" * prompt.is_replaceable)
        return [Span(" ❯ ", "accent bold"), *typed, note]
    if table.is_my_turn and table.me and fight:
        line = inked(
            fit([Span(f" ▶ Your turn, {table.me.name}. Left: {', '.join(fight.can) or 'nothing'}")], width), "alert"
        )
    elif table.seat.role == "watcher":
        acting = table.view.characters.get(fight.turn) if fight else None
        return inked(fit([Span(f" ▶ {acting.name}'s turn")], width), "alert") if acting else []
    else:
        invitation = [Span(f" ❯ Press {table.keymap.stroke('table.prompt')} to type a command", "dim")]
        more = joined(hint.line for hint in fitting(spare, width - width_of(invitation) - 2))
        line = spread(invitation, [*more, Span(" ")], width)
    return clickable(line, prompt.enter)


def _keys(table: "TableScene", width: int) -> tuple[Line, list[Hint]]:
    """The key line, and the hints that are left over."""
    prompt = table.prompt
    if table.progress is not None:
        return key_line([Hint("esc", "stop, and change nothing")], width), []
    if prompt.active:
        keys = [("enter", "run"), ("tab", "complete"), ("↑↓", "choose" if prompt.is_listing else "history")]
        keys = [("space ←", "mend the line"), ("a…z", "begin another")] if prompt.is_replaceable else keys
        return key_line(table.hints_for(keys), width, table.hints_for([("esc", "back to the keys")])), []
    if table.pane.searching:
        return key_line(table.hints_for([("enter", "done"), ("↑↓", "move"), ("esc", "clear the search")]), width), []
    hints = [
        Hint(table.keymap.stroke(key.id), label, partial(table.use, key))
        for key in table.keys
        if key.label and table.keymap.strokes(key.id) and (label := table.pane.label(key))
    ]
    kept = [hint for hint in hints if hint.label in ("undo", "command", "help")]
    others = [hint for hint in hints if hint not in kept]
    return key_line(others, width, kept), spare_hints(others, width, kept)
