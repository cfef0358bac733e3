"""A character's sheet, in which each modifier explains itself."""

from collections.abc import Callable
from math import ceil

from session_tui.connection import Connection
from session_tui.game.downtime.calendar import when
from session_tui.text import signed
from session_tui.views.model import CharacterView, TableView
from session_tui.views.sheets import SheetView, SkillRow

from .boxes import FRAME_HEIGHT, FRAME_WIDTH, Column, box, grid
from .lines import Line, Span, flow, joined, paragraph
from .listing import MARGIN, Listing, out_of_sight
from .people import health_cell, kind_text, marks_cell, purse_text

SKILL_WIDTH, ROOMY_SKILL_WIDTH = 38, 48
_COLUMNS = (Column(least=16), Column(right=True), Column(least=6))


def _skill_cells(row: SkillRow) -> list[Line]:
    if not row.usable:
        return [[Span(row.name, "dim")], [Span("–", "dim")], [Span("needs training", "dim")]]
    ink = "bold" if row.ranks else ""
    return [[Span(row.name, ink)], [Span(signed(row.modifier), f"accent {ink}")], [Span(row.explanation, "dim")]]


class Sheet:
    def __init__(self, connection: Connection, owner: Callable[[], CharacterView | None]) -> None:
        self._connection, self._owner = connection, owner
        self._kept: tuple[TableView, str, SheetView | None] | None = None
        self.skills = Listing(self._skills, lambda row: row.words)
        self.focused = False

    @property
    def view(self) -> SheetView | None:
        table, who = self._connection.view(), self._owner()
        if who and not (self._kept and self._kept[0] is table and self._kept[1] == who.id):
            self._kept = table, who.id, self._connection.sheet(who.id)
        return self._kept[2] if who and self._kept else None

    def _skills(self) -> list[SkillRow]:
        """What they are trained in comes first."""
        return sorted(self.view.skills, key=lambda row: (not row.ranks, not row.usable)) if self.view else []

    def summary(self, width: int) -> list[Line]:
        table, who, sheet = self._connection.view(), self._owner(), self.view
        if who is None:
            return []
        numbers = (*(() if sheet.improvised else sheet.abilities), *sheet.stats) if sheet else ()
        heals = (
            [Span(f"{wound.kind} wound heals {when(table.calendar, table.clock, wound.heals)}", "dim")]
            for wound in who.wounds
            if wound.heals is not None
        )
        notes = sheet.fields.get("notes", "") if sheet else ""
        return [
            *flow(([Span(f"{label} ", "dim"), Span(value, "bold")] for label, value in numbers), width),
            *flow([health_cell(who), *heals, marks_cell(table, who), [Span(purse_text(who))]], width, " · "),
            *paragraph(notes, width, "italic warn"),
        ]

    def height_wanted(self, width: int) -> int:
        if self._owner() is None:
            return 0
        across = max(1, (width - FRAME_WIDTH) // ROOMY_SKILL_WIDTH)
        return len(self.summary(width - FRAME_WIDTH)) + 1 + ceil(len(self._skills()) / across) + FRAME_HEIGHT

    def draw(self, width: int, height: int, summary: bool = True, hint: str = "") -> list[Line]:
        who, inner = self._owner(), width - FRAME_WIDTH
        if who is None:
            return box("Sheet", [], width, height)
        lines = self.summary(inner)[: max(2, height - FRAME_HEIGHT - 3)] if summary else []
        skills, room = self._skills(), height - FRAME_HEIGHT - len(lines)
        across = max(1, min(inner // SKILL_WIDTH, ceil(len(skills) / max(1, room - 1))))
        if summary and room > ceil(len(skills) / across):
            lines, room = [*lines, []], room - 1
        down, current = max(1, min(room, ceil(len(skills) / across))), self.skills.current
        start = skills.index(current) // (down * across) * down * across if current and self.focused else 0
        shown, size = skills[start : start + down * across], inner // across
        texts = grid(_COLUMNS, [_skill_cells(row) for row in shown], size - MARGIN)[1]
        cells = self.skills.rows(shown, texts, size, clicked=self.focus, marked=self.focused)
        lines += [[span for cell in cells[row::down] for span in cell] for row in range(down)]
        title = joined([[Span(who.name, "primary bold" if self.focused else "bold")], [Span(kind_text(who), "dim")]])
        more = out_of_sight(start, len(skills) - start - len(shown))
        foot = self._explanation(current) if current and self.focused else [Span(hint, "dim")]
        return box(title if summary else "Skills", lines, width, height, foot=foot, more=more, active=self.focused)

    def _explanation(self, row: SkillRow) -> Line:
        limit = " ".join(filter(None, [row.tier, "" if row.cap is None else f"(at most {row.cap} ranks)"]))
        return joined([[Span(f"{signed(row.modifier)} = {row.explanation or '0'}", "accent")], [Span(limit, "dim")]])

    def focus(self) -> None:
        self.focused = self.view is not None
