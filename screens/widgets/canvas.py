"""The one kind of Textual widget here. It shows lines, and repaints only those that changed."""

from collections.abc import Sequence

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from session_tui.text import clean

from .inks import GROUNDS, Inks
from .lines import Action, Line, cells

Runs = list[tuple[str, str]]


def _runs(line: Line) -> Runs:
    """Neighbours that look alike are joined, since each change of style costs some 40 bytes on the wire."""
    runs: Runs = []
    for text, ink, _ in line:
        if runs and (ink == runs[-1][1] or (not text.strip() and _grounds(ink) == _grounds(runs[-1][1]))):
            runs[-1] = (runs[-1][0] + text, runs[-1][1])
        elif text:
            runs.append((text, ink))
    return runs


def _grounds(ink: str) -> frozenset[str]:
    return GROUNDS.intersection(ink.split())


def _end_of_change(old: Strip, new: Strip) -> int:
    end = new.cell_length
    if old.cell_length == end:
        for was, now in zip(reversed(old), reversed(new), strict=False):
            if was != now:
                break
            end -= now.cell_length
    return end


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Line] = []
        self._looks: list[Runs] = []
        self._strips: list[Strip] = []
        self._painted_with: tuple[Inks | None, int] = (None, 0)

    def show(self, lines: Sequence[Line], inks: Inks, width: int) -> None:
        looks = [[span[:2] for span in line] for line in lines]
        is_new = self._painted_with[0] is not inks or (self._painted_with[1], len(self._looks)) != (width, len(looks))
        if is_new:
            self._strips = [self._strip(line, inks, width) for line in lines]
            self.refresh()
        else:
            changed = []
            for y, look in enumerate(looks):
                if look != self._looks[y]:
                    old, self._strips[y] = self._strips[y], self._strip(lines[y], inks, width)
                    changed.append(Region(0, y, _end_of_change(old, self._strips[y]), 1))
            if changed:
                self.refresh(*changed)
        self.lines, self._looks, self._painted_with = lines, looks, (inks, width)

    def _strip(self, line: Line, inks: Inks, width: int) -> Strip:
        segments = [Segment(text if text.isprintable() else clean(text), inks[ink]) for text, ink in _runs(line)]
        return Strip(segments).adjust_cell_length(width, inks[""])

    def render_lines(self, crop: Region) -> list[Strip]:
        blank = Strip.blank(crop.width, self.rich_style)
        return [self._strips[y].crop(*crop.column_span) if y < len(self._strips) else blank for y in crop.line_range]

    def action_at(self, x: int, y: int) -> Action | None:
        for span in self.lines[y] if y < len(self.lines) else ():
            if (x := x - cells(span.text)) < 0:
                return span.click
        return None
