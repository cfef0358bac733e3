"""Where everything goes on the table's screen."""

from functools import partial
from typing import TYPE_CHECKING

from session_tui.text import counted, percent

from . import header
from .keys import MOST_ANSWERS
from .outcome import question_rows, result_rows, trouble_rows
from .scene import BOTTOM_ROWS, TOP_ROWS, Frame, Hint, fitting, key_line, spare_hints
from .widgets.agenda import agenda
from .widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, bar, overlay
from .widgets.key_card import key_card
from .widgets.lines import Line, Span, clickable, fit, inked, joined, spread, width_of
from .widgets.log_lines import log_rows

if TYPE_CHECKING:
    from .table_scene import TableScene

SIDE_LOG_FROM = 120
LEAST_LOG_HEIGHT = 4
LEAST_CARD_HEIGHT = 7
PROMPT_ROWS = 3
"""Kept above the prompt while a line is typed, so that the pane does not jump with each letter."""


def frame(table: "TableScene", width: int, height: int) -> Frame:
    if table.looking_at:
        return _onlooker_frame(table, table.looking_at, width, height)
    room, dialog = height - TOP_ROWS - BOTTOM_ROWS, table.dialogs[-1] if table.dialogs else None
    has_side = width >= SIDE_LOG_FROM and table.pane.wants_log and not (dialog and dialog.fills)
    side = min(70, width - 80, width * 36 // 100) if has_side else 0
    main = _main(table, width - side, room, has_side)
    tabs = [(table.keymap.stroke(f"table.tab{n}"), tab.title) for n, tab in enumerate(table.tabs, 1)]
    seat_name = table.me.name if table.me else "" if table.seat.is_gm else "watching"
    top = [
        header.title_row(table.view, seat_name, width),
        header.tabs_row(table.view, tabs, table.tab, table.go, width),
    ]
    if dialog:
        main, bottom = (
            table.with_dialog(main, width - side),
            [_progress(table.progress, width), table.dialog_keys(width)],
        )
    else:
        keys, spare = _keys(table, width)
        bottom = [_prompt_row(table, width, spare if table.seat.is_gm else []), keys]
    return Frame(top, main, bottom, table.recent.draw(side, room) if side else [], side)


def _onlooker_frame(table: "TableScene", other: "TableScene", width: int, height: int) -> Frame:
    seen, whose = frame(other, width, height), other.me.name if other.me else "A watcher"
    notice = fit([Span(f" This is what {whose} sees. It is read-only. Press esc to go back.")], width)
    *main, banner = ([span._replace(click=None) for span in line] for line in (*seen.main, seen.bottom[0]))
    return seen._replace(main=main, bottom=[banner, clickable(inked(notice, "chip"), table.stop_looking)])


def _main(table: "TableScene", width: int, height: int, has_side: bool) -> list[Line]:
    """What the pane can spare goes to the log, or where that is at the side, to what is coming up."""
    pane, wanted = table.pane, height if has_side else table.pane.height_wanted(width, height)
    strip = _strip(table, width, height, has_side, log_room=height - wanted - FRAME_HEIGHT)
    room = height - len(strip)
    if not has_side and pane.wants_log and room - wanted >= LEAST_LOG_HEIGHT:
        lines = pane.draw(width, wanted) + table.recent.draw(width, room - wanted)
    elif has_side and room - (used := pane.height_used(width, room)) >= LEAST_LOG_HEIGHT:
        coming = agenda(table.view, width, room - used)
        keys = _key_card(table, width, room - used - len(coming))
        if coming and not keys:
            coming = agenda(table.view, width, room - used, fills=True)
        lines = pane.draw(width, room - len(coming) - len(keys)) + coming + keys
    else:
        lines = pane.draw(width, room)
    options = table.prompt.completion_list(width - 4, room) if table.prompt.active else []
    return overlay(lines, options, 2, room - len(options)) + strip


def _key_card(table: "TableScene", width: int, height: int) -> list[Line]:
    """This tab's keys, for room that nothing else wants."""
    if height < LEAST_CARD_HEIGHT or not table.seat.is_gm:
        return []
    keys = sorted((key for key in table.keys if not key.name[-1].isdigit()), key=lambda key: key.place == "table")
    return key_card([Hint(table.keymap.stroke(k.id), k.help, partial(table.use, k)) for k in keys], width, height)


def _strip(table: "TableScene", width: int, height: int, has_side: bool, log_room: int) -> list[Line]:
    """`log_room` is how many rows the log would have under the pane, were this empty."""
    prompt, reply, inner, most = table.prompt, table.reply, width - 2, max(3, height // 4)
    question = _question(table, inner)
    if table.progress is not None:
        rows = [_progress(table.progress, inner)]
    elif prompt.active and prompt.text:
        is_refused = prompt.text == table.refused_line and (reply.error or reply.warnings)
        rows = (trouble_rows(reply, inner) if is_refused else prompt.forecast(inner))[: most + 2 * bool(is_refused)]
        rows = [*rows, *[[]] * (PROMPT_ROWS - 1 - len(rows)), prompt.suggestions(inner)]
    else:
        rows = trouble_rows(reply, inner)
        is_whole, rows = len(rows) <= most + 2, rows[: most + 2]
        log_room -= len(rows) + len(question)
        has_log = table.pane.wants_log and log_room >= LEAST_LOG_HEIGHT - FRAME_HEIGHT
        is_in_log = has_log and not reply.shown and result_rows(reply, width - FRAME_WIDTH, log_room)[1]
        if not is_in_log:
            result, fits = result_rows(
                reply, inner, max(1, most - 1 - len(rows)), _most_gist(table, height) - len(rows)
            )
            rows, is_whole = result + rows, is_whole and fits
        if not is_whole:
            opener = next(key for key in table.keys if key.id == "table.result")
            stroke = "esc " * prompt.active + table.keymap.stroke(opener.id)
            rows[-1] = spread(rows[-1], Hint(stroke, "all", partial(table.use, opener)).line, inner)
        if table.news and not (has_log or has_side):
            rows += log_rows(table.news, inner)[:2]
    return [[Span(" "), *row] for row in (rows + question)[: height - 3]]


def _most_gist(table: "TableScene", height: int) -> int:
    """A digest for the whole party may take half the screen, but never from the order of a fight."""
    return 0 if table.view.fight and "fight" in table.pane.places else height // 2


def _progress(share: float | None, width: int) -> Line:
    if share is None:
        return []
    figure = f" {percent(share)}" * bool(share)
    return [Span("Working ", "bold"), *bar(share, min(40, width - 28)), Span(figure), Span("  esc stops it", "dim")]


def _question(table: "TableScene", width: int) -> list[Line]:
    if table.question is None:
        return []
    bound = [table.keymap.strokes(f"table.answer{n}") for n in range(1, MOST_ANSWERS + 1)]
    # At the prompt a letter is typed, so only a key with a name can answer.
    strokes = [next((s for s in each if len(s) > 1 or not table.prompt.active), "·") for each in bound]
    return question_rows(*table.question, strokes, table.give, width)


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
