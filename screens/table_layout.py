"""Where everything goes on the table's screen."""

from functools import partial
from typing import TYPE_CHECKING

from . import header
from .scene import BOTTOM_ROWS, TOP_ROWS, Frame, Hint
from .table_footer import footer_rows
from .table_strip import progress_row, strip_rows
from .widgets.agenda import agenda
from .widgets.boxes import FRAME_HEIGHT, overlay
from .widgets.key_card import LEAST_CARD_HEIGHT, key_card
from .widgets.lines import Line, Span, clickable, fit, inked
from .widgets.recent import LEAST_LOG_HEIGHT

if TYPE_CHECKING:
    from .table_scene import TableScene

SIDE_LOG_FROM = 120
ROOMY_CARD_HEIGHT = 14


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
            [progress_row(table.progress, width), table.dialog_keys(width)],
        )
    else:
        bottom = footer_rows(table, width)
    return Frame(top, main, bottom, table.recent.draw(side, room) if side else [], side)


def _onlooker_frame(table: "TableScene", other: "TableScene", width: int, height: int) -> Frame:
    seen, whose = frame(other, width, height), other.me.name if other.me else "A watcher"
    notice = fit([Span(f" This is what {whose} sees. It is read-only. Press esc to go back.")], width)
    *main, banner = ([span._replace(click=None) for span in line] for line in (*seen.main, seen.bottom[0]))
    return seen._replace(main=main, bottom=[banner, clickable(inked(notice, "chip"), table.stop_looking)])


def _main(table: "TableScene", width: int, height: int, has_side: bool) -> list[Line]:
    """What the pane can spare goes to the log, or where that is at the side, to what is coming up."""
    pane, wanted = table.pane, height if has_side else table.pane.height_wanted(width, height)
    strip = strip_rows(table, width, height, has_side, log_room=height - wanted - FRAME_HEIGHT)
    room = height - len(strip)
    if not has_side and pane.wants_log and room - wanted >= LEAST_LOG_HEIGHT:
        lines = pane.draw(width, wanted) + table.recent.draw(width, room - wanted)
    elif has_side and room - (used := pane.height_used(width, room)) >= LEAST_LOG_HEIGHT:
        coming = agenda(table.view, width, room - used)
        aids = _aids(table, width, room - used - len(coming))
        if coming and not aids:
            coming = agenda(table.view, width, room - used, fills=True)
        lines = pane.draw(width, room - len(coming) - len(aids)) + coming + aids
    else:
        lines = pane.draw(width, room)
    options = table.prompt.completion_list(width - 4, room) if table.prompt.active else []
    return overlay(lines, options, 2, room - len(options)) + strip


def _aids(table: "TableScene", width: int, height: int) -> list[Line]:
    reference = table.pane.reference(width) if height > ROOMY_CARD_HEIGHT else []
    if height - len(reference) < ROOMY_CARD_HEIGHT:
        reference = []
    return reference + _key_card(table, width, height - len(reference))


def _key_card(table: "TableScene", width: int, height: int) -> list[Line]:
    """This tab's keys, for room that nothing else wants."""
    if height < LEAST_CARD_HEIGHT or not table.seat.is_gm:
        return []
    keys = sorted((key for key in table.keys if not key.is_numbered), key=lambda key: key.place == "table")
    return key_card([Hint(table.keymap.stroke(k.id), k.help, partial(table.use, k)) for k in keys], width, height)
