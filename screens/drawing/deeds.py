"""An entry of the log as its one line, and opened to its sums."""

from session_tui.text import width as text_width
from session_tui.views.model import LogRow, TableView

from .lines import Span, TextLine, clip, labelled, paragraph, width_of
from .log_lines import UNSEEN

HERO = "▎"
WIDE_FROM = 110
_STOPS, _WIDE_STOPS = (14, 37, 46, 55), (18, 50, 63, 74)
"""Where what, the verdict, the numbers and the consequence begin. A long cell pushes the next one along."""
MAX_TALK_ROWS = 6


def is_secret(row: LogRow) -> bool:
    """Whether players know nothing of it."""
    return all(line.gm_only for line in row.lines if line.tone != "turn")


def _side(row: LogRow, view: TableView) -> str:
    """The style of the name. An NPC is a foe if they are in the fight, or if this was an attack."""
    if not row.npc:
        return "friend" if row.actors else ""
    fighting = {each.id for each in view.fight.order} if view.fight else set()
    return "foe" if row.is_attack or fighting.intersection(row.actors) else ""


def _stops(width: int) -> tuple[int, ...]:
    return _WIDE_STOPS if width >= WIDE_FROM else _STOPS if width >= 70 else (0, 0, 0, 0)


def _cells(row: LogRow, view: TableView, width: int, is_bright: bool) -> TextLine:
    first = next((line for line in row.lines if line.tone not in ("detail", "turn")), row.lines[0])
    side, plain = _side(row, view), "" if is_bright else "dim"
    what = "bold" if first.tone == "heading" and is_bright else "waiting" if first.whisper else plain
    styles = [side or plain, what, "bold" if is_bright else plain, plain, "harm" if row.harms_party else plain]
    texts = [row.who, row.what, row.verdict, row.numbers, row.consequence]
    if first.undone:
        side, styles, texts[-1] = "", ["dim strike"] * 4 + ["dim"], "undone"
    line = [Span(f"{UNSEEN} ", "dim") if is_secret(row) else Span(f"{HERO} " if side == "friend" else "  ", side)]
    stops = _stops(width)
    if not (row.verdict or row.numbers) and stops[-1] + text_width(texts[-1]) > width:
        stops = (stops[0], 0, 0, 0)
    for text, style, stop in zip(texts, styles, (2, stops[0] if row.who else 2, *stops[1:]), strict=True):
        if text:
            used = width_of(line)
            line += [Span(" " * max(stop - used, 0 if used == 2 else 1 if stop else 2)), Span(text, style)]
    return line


def deed_lines(row: LogRow, view: TableView, width: int, is_bright: bool = False, most: int = 1) -> list[TextLine]:
    """One line. Talk runs on, and with `most` so does a last cell that would be cut off."""
    line = _cells(row, view, width, is_bright)
    most = MAX_TALK_ROWS if row.lines[0].tone == "chat" else most
    if most == 1 or width_of(line) <= width:
        return [clip(line, width)]
    *start, last = line
    indent = width_of(start)
    if width - indent >= width // 2:
        first, *rest = labelled(Span(" " * indent), last.text, width, last.style)
        lines = [[*start, *first[1:]], *rest]
    else:
        lines = [clip(start, width), *labelled(Span(" " * max(2, _stops(width)[0])), last.text, width, last.style)]
    return [*lines[: most - 1], clip([*lines[most - 1], Span(" …", "dim")], width)] if lines[most:] else lines


def sums(row: LogRow, width: int, for_gm: bool) -> list[TextLine]:
    """What is under an entry that has been opened: all that it says, and then when it was."""
    indent, is_all_secret = max(4, _stops(width)[0]), is_secret(row)
    lines: list[TextLine] = []
    for line in row.lines:
        mark = Span(f"{UNSEEN if line.gm_only and not is_all_secret else ''} ".rjust(indent), "dim")
        texts = paragraph(line.text, width - indent, "dim strike" if line.undone else "", 2)
        lines += ([Span(" " * indent) if n else mark, *text] for n, text in enumerate(texts))
    seen = "players saw this" + (f", but for {UNSEEN}" if any(line.gm_only for line in row.lines) else "")
    facts = [row.lines[0].when, "" if not for_gm else "hidden from players" if is_all_secret else seen]
    return [*lines, clip([Span(" " * indent), Span(" · ".join(filter(None, facts)), "dim")], width)]
