"""The one kind of Textual widget here. It shows lines, and repaints only the parts that changed."""

import re
from collections.abc import Sequence

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from session_tui.text import clean

from .inks import GROUNDS, Inks
from .lines import Action, Line, cells

Runs = list[tuple[str, str]]
Marks = set[tuple[int, int, str, str]]
NEAR = 4
_PARTS = re.compile(r" +|─+|[^ ─]+(?: [^ ─]+)*")


def _runs(line: Line) -> Runs:
    """Neighbours that look alike are joined, since each change of style costs some 40 bytes on the wire."""
    runs: Runs = []
    for raw, ink, _ in line:
        text = raw if raw.isprintable() else clean(raw)
        if runs and (ink == runs[-1][1] or (not text.strip() and _grounds(ink) == _grounds(runs[-1][1]))):
            runs[-1] = (runs[-1][0] + text, runs[-1][1])
        elif text:
            runs.append((text, ink))
    return runs


def _grounds(ink: str) -> frozenset[str]:
    return GROUNDS.intersection(ink.split())


def _marks(runs: Runs) -> Marks:
    """Where each run leaves a trace, from and to, with its text and ink. Fills count cell by cell."""
    marks, x = set(), 0
    for text, ink in runs:
        grounds = " ".join(sorted(_grounds(ink)))
        for part in _PARTS.findall(text):
            size = cells(part)
            if part[0] not in " ─":
                marks.add((x, x + size, part, ink))
            elif part[0] == "─" or grounds:
                look = grounds if part[0] == " " and grounds == "band" else ink
                marks.update((at, at + 1, part[0], look) for at in range(x, x + size))
            x += size
    return marks


def _stretches(marks: Marks) -> list[tuple[int, int]]:
    """Near neighbours are sent as one, since a jump of the cursor costs bytes too."""
    stretches: list[tuple[int, int]] = []
    for start, end, *_ in sorted(marks):
        if stretches and start <= stretches[-1][1] + NEAR:
            stretches[-1] = stretches[-1][0], max(end, stretches[-1][1])
        else:
            stretches.append((start, end))
    return stretches


def _strip(runs: Runs, inks: Inks, width: int) -> Strip:
    return Strip([Segment(text, inks[ink]) for text, ink in runs]).adjust_cell_length(width, inks[""])


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Line] = []
        self._looks: list[Runs] = []
        self._runs: list[Runs] = []
        self._marks: dict[int, Marks] = {}
        """Of the rows that have changed, which are the likeliest to change again."""
        self._strips: list[Strip] = []
        self._painted_with: tuple[Inks | None, int] = (None, 0)

    def show(self, lines: Sequence[Line], inks: Inks, width: int) -> None:
        looks = [[span[:2] for span in line] for line in lines]
        is_new = self._painted_with[0] is not inks or (self._painted_with[1], len(self._looks)) != (width, len(looks))
        if is_new:
            self._runs, self._marks = [_runs(line) for line in lines], {}
            self._strips = [_strip(runs, inks, width) for runs in self._runs]
            self.refresh()
        else:
            changed = []
            for y, look in enumerate(looks):
                if look != self._looks[y]:
                    old = self._marks.get(y) or _marks(self._runs[y])
                    self._runs[y] = _runs(lines[y])
                    self._marks[y] = _marks(self._runs[y])
                    self._strips[y] = _strip(self._runs[y], inks, width)
                    changed += [Region(start, y, end - start, 1) for start, end in _stretches(old ^ self._marks[y])]
            if changed:
                self.refresh(*changed)
        self.lines, self._looks, self._painted_with = lines, looks, (inks, width)

    def render_lines(self, crop: Region) -> list[Strip]:
        blank = Strip.blank(crop.width, self.rich_style)
        return [self._strips[y].crop(*crop.column_span) if y < len(self._strips) else blank for y in crop.line_range]

    def action_at(self, x: int, y: int) -> Action | None:
        for span in self.lines[y] if y < len(self.lines) else ():
            if (x := x - cells(span.text)) < 0:
                return span.click
        return None
