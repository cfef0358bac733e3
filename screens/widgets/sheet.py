"""A character's sheet, in which each modifier explains itself."""

from collections.abc import Callable, Sequence
from math import ceil

from session_tui.game.calendar import when
from session_tui.quoting import Syntax, command
from session_tui.text import signed
from session_tui.views.model import CharacterView
from session_tui.views.sheets import SheetView, SkillRow

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Span, TextLine, flow, head, joined, paragraph, titled
from ..drawing.people import health_cell, kind_text, marks_cell, purse_text
from ..drawing.stat_block import pairs, pool_cell, power_lines, stat_block
from ..link import TableLink
from .panel import Labels, Panel
from .rows import MARGIN, RowList

SKILL_WIDTH, TOTAL_WIDTH = 38, 24
"""Of a skill with its arithmetic, and without."""
_COLUMNS = (GridColumn(least=16), GridColumn(right=True), GridColumn(least=6))


def _skill_cells(row: SkillRow) -> list[TextLine]:
    if not row.usable:
        return [[Span(row.name, "dim")], [Span("–", "dim")], [Span("needs training", "dim")]]
    weight = "bold" if row.ranks else ""
    return [[Span(row.name, weight)], [Span(signed(row.modifier), f"accent {weight}")], [Span(row.explanation, "dim")]]


class SheetPanel(RowList[SkillRow]):
    """The numbers stay at the top, and the skills scroll in columns under them. An NPC has a stat block instead."""

    has_headings = False

    def __init__(self, table: TableLink, owner: Callable[[], CharacterView | None], hint: str = "") -> None:
        super().__init__(self._skills, lambda row: row.words, self._skill_grid)
        self._table, self._owner, self._hint = table, owner, hint

    @property
    def sheet(self) -> SheetView | None:
        return self._table.sheet(who.id) if (who := self._owner()) else None

    @property
    def _is_block(self) -> bool:
        return bool((who := self._owner()) and who.npc)

    def _skills(self) -> list[SkillRow]:
        """What they are trained in comes first."""
        skills = self.sheet.skills if self.sheet and not self._is_block else ()
        return sorted(skills, key=lambda row: (not row.ranks, not row.usable))

    def _skill_grid(self, rows: Sequence[SkillRow], width: int) -> TextGrid:
        """A sheet that is only glanced at, as in a fight, has the totals alone."""
        count = len(_COLUMNS) if self.can_focus else 2
        return grid(_COLUMNS[:count], [_skill_cells(row)[:count] for row in rows], width)

    def summary(self, width: int) -> list[TextLine]:
        view, who, sheet = self._table.view, self._owner(), self.sheet
        if who is None:
            return []
        heals = (
            [Span(f"{wound.kind} wound heals {when(view.calendar, view.clock, wound.heals)}", "dim")]
            for wound in who.wounds
            if wound.heals is not None
        )
        facts = [health_cell(who), *heals, marks_cell(view, who), *map(pool_cell, who.pools), [Span(purse_text(who))]]
        state = flow([*facts, [Span(f"{who.xp:,} xp" if who.xp else "", "dim")]], width, " · ")
        if sheet is None:
            return state
        notes = paragraph(sheet.fields.get("notes", ""), width, "italic warn")
        if who.npc:
            return [*state, *stat_block(sheet, width), *notes]
        numbers = pairs((*sheet.abilities, *sheet.stats, *sheet.defences), width)
        return [*numbers, *state, *power_lines(sheet, width), *notes]

    def draw(self, width: int) -> list[TextLine]:
        return self.summary(width)

    def action_move(self, step: int) -> None:
        (Panel.action_move if self._is_block else RowList.action_move)(self, step)

    def _shape(self, width: int, height: int) -> tuple[list[TextLine], int, int]:
        """The rows above the skills, and how many columns and rows of skills there are."""
        above, count = self.summary(width)[: max(2, height - 4)], len(self._skills())
        each = SKILL_WIDTH if self.can_focus else TOTAL_WIDTH
        across = max(1, min((width + self.scrollbar_size_vertical) // each, ceil(count / 6)))
        return above, across, ceil(count / across)

    def count(self, width: int) -> int:
        if self._is_block:
            return super().count(width)
        above, _, down = self._shape(width, self.app.size.height)
        return len(above) + down

    def top_wanted(self, top: int, height: int) -> int:
        above, _, down = self._shape(self.room.width, height)
        if not (self.has_focus and (current := self.current)):
            return top
        row = self._skills().index(current) % down
        return max(min(top, row), row - max(1, height - len(above)) + 1)

    def window(self, top: int, width: int, height: int) -> list[TextLine]:
        if self._is_block:
            return [*super().window(top, width, height)]
        (above, across, down), skills = self._shape(width, height), self._settled()
        self.shows_selection, size = self.has_focus, ceil(width / across)
        rows: list[TextLine] = [[] for _ in range(top, down)]
        for number in range(across):
            column, room = skills[number * down : (number + 1) * down], min(size, width - number * size)
            lines = self._skill_grid(column, room - MARGIN)[1]
            for row, skill, line in zip(rows, column[top:], lines[top:], strict=False):
                row += head(self.row(skill, line, room), room)
        return [*above, *([[]] if len(above) + down < height else []), *rows][:height]

    def labels(self) -> Labels:
        who, skill = self._owner(), self.current
        title = titled(who.name, kind_text(who)) if who else [Span("Sheet")]
        if self._is_block:
            return title, [Span("→ scroll" if self.can_focus and self.max_scroll_y and not self.has_focus else "")]
        if not (skill and self.has_focus):
            return title, [Span(self._hint)]
        limit = " ".join(filter(None, [skill.tier, "" if skill.cap is None else f"(at most {skill.cap} ranks)"]))
        arithmetic = f"{signed(skill.modifier)} = {skill.explanation or '0'}"
        return title, joined([[Span(arithmetic, "accent")], [Span(limit)]])

    def roll(self) -> None:
        if who := self._owner():
            self._table.draft(command("check", who.name, Syntax(self.current.words if self.current else "")))
