"""An entry of the log as its one line, and opened to its sums."""

from collections.abc import Sequence
from itertools import accumulate

from session_tui.text import width as text_width
from session_tui.views.model import LogRow, TableView

from .lines import HERO, HIDDEN, Span, TextLine, clip, labelled, paragraph, width_of

_LEAST, _MOST = (9, 20, 5, 7), (22, 40, 8, 9)
"""The widths of who, what, the verdict and the numbers. A longer cell pushes the next one along."""
LEAST_CONSEQUENCE = 14
MAX_TALK_ROWS = 6
MAX_INDENT = 15

Stops = tuple[int, ...]


def is_secret(row: LogRow) -> bool:
    """Whether players know nothing of it."""
    return all(line.gm_only for line in row.lines if line.tone != "turn")


def _side(row: LogRow, view: TableView) -> str:
    """The style of the name. An NPC is a foe if they are in the fight, or if this was an attack."""
    if not row.npc:
        return "friend" if row.actors else ""
    fighting = {each.id for each in view.fight.order} if view.fight else set()
    return "foe" if row.is_attack or fighting.intersection(row.actors) else ""


def stops_for(rows: Sequence[LogRow], width: int) -> Stops:
    """Where what, the verdict, the numbers and the consequence begin, for these rows to line up."""
    rolled = [row for row in rows if row.verdict or row.numbers]
    names = [row.who for row in rows if len(row.actors) == 1]
    cells = names, [r.what for r in rolled], [r.verdict for r in rolled], [r.numbers for r in rolled]
    sizes = [
        min(most, max([least, *map(text_width, texts)]))
        for texts, least, most in zip(cells, _LEAST, _MOST, strict=True)
    ]
    gap = 2 if sum(sizes) + 10 + LEAST_CONSEQUENCE <= width else 1
    sizes[-1] += 2 - gap  # Or “20 v 15” would run into “7 damage”.
    for at in (2, 0, 1):
        excess = 2 + sum(sizes) + 4 * gap + LEAST_CONSEQUENCE - width
        sizes[at] = max(_LEAST[at], sizes[at] - max(0, excess))
    return tuple(accumulate((size + gap for size in sizes), initial=2))[1:]


def _cells(row: LogRow, view: TableView, width: int, stops: Stops, is_bright: bool) -> TextLine:
    first = next((line for line in row.lines if line.tone not in ("detail", "turn")), row.lines[0])
    side, plain = _side(row, view), "" if is_bright else "dim"
    what = "bold" if first.tone == "heading" and is_bright else "waiting" if first.whisper else plain
    styles = [side or plain, what, "bold" if is_bright else plain, plain, "harm" if row.harms_party else plain]
    texts = [row.who, row.what, row.verdict, row.numbers, row.consequence]
    if first.undone:
        side, styles, texts[-1] = "", ["dim strike"] * 4 + ["dim"], "undone"
    line = [Span(f"{HIDDEN} ", "dim") if is_secret(row) else Span(f"{HERO} " if side == "friend" else "  ", side)]
    is_in_its_column = row.who and stops[-1] + text_width(texts[-1]) <= width
    if not (row.verdict or row.numbers or is_in_its_column):
        stops = (stops[0], 0, 0, 0)
    for text, style, stop in zip(texts, styles, (2, stops[0] if row.who else 2, *stops[1:]), strict=True):
        if text:
            used = width_of(line)
            line += [Span(" " * (stop - used if stop > used else 0 if used == 2 else 2)), Span(text, style)]
    return line


def deed_lines(
    row: LogRow, view: TableView, width: int, stops: Stops, is_bright: bool = False, most: int = 1
) -> list[TextLine]:
    """One line. Talk runs on, and with `most` so does a last cell that would be cut off."""
    for kept in (len(stops), 1, 0):  # It gives up its columns before it gives up a word.
        line = _cells(row, view, width, stops[:kept] + (0,) * (len(stops) - kept), is_bright)
        if width_of(line) <= width or (kept == 1 and stops[0] <= MAX_INDENT):
            break
    most = MAX_TALK_ROWS if row.lines[0].tone == "chat" else most
    if most == 1 or width_of(line) <= width:
        return [clip(line, width)]
    *start, last = line
    indent = width_of(start)
    if width - indent >= width // 2:
        first, *rest = labelled(Span(" " * indent), last.text, width, last.style)
        lines = [[*start, *first[1:]], *rest]
    else:
        lines = [clip(start, width), *labelled(Span(" " * stops[0]), last.text, width, last.style)]
    return [*lines[: most - 1], clip([*lines[most - 1], Span(" …", "dim")], width)] if lines[most:] else lines


def sums(row: LogRow, width: int, stops: Stops, for_gm: bool) -> list[TextLine]:
    """What is under an entry that has been opened: all that it says, and then when it was."""
    indent, is_all_secret = min(stops[0], MAX_INDENT), is_secret(row)
    lines: list[TextLine] = []
    for line in row.lines:
        mark = Span(f"{HIDDEN if line.gm_only and not is_all_secret else ''} ".rjust(indent), "dim")
        texts = paragraph(line.text, width - indent, "dim strike" if line.undone else "", 2)
        lines += ([Span(" " * indent) if n else mark, *text] for n, text in enumerate(texts))
    seen = "players saw this" + (f", but for {HIDDEN}" if any(line.gm_only for line in row.lines) else "")
    facts = [row.lines[0].when, "" if not for_gm else "hidden from players" if is_all_secret else seen]
    return [*lines, clip([Span(" " * indent), Span(" · ".join(filter(None, facts)), "dim")], width)]
