"""A player's or a watcher's main tab: the order or the company, and their own state."""

from session_tui.views.model import CharacterView, TableView

from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, Column, box, grid
from ..widgets.lines import Line, Span, joined
from ..widgets.listing import MARGIN
from ..widgets.people import NAME, health_cell, kind_text, marks_cell, name_cell
from ..widgets.work import is_over, task_grid
from .fight import FightPane

MOST_OWN_TASKS = 3
LOG_HEIGHT = 6
"""Left for the log, as long as the order keeps two rows."""
LEAST_HEIGHT = FRAME_HEIGHT + 2


class PlayerPane(FightPane):
    _turn = ""

    def _aim(self) -> None:
        """At the start of a fight the selection goes to a foe, so that an attack needs no arrows."""
        if foe := next((who for who in self.everyone() if who.npc and not who.down), None):
            self.people.select(foe.id)

    def everyone(self) -> list[CharacterView]:
        present = sorted((who for who in self.view.characters.values() if not who.benched), key=lambda who: who.npc)
        return super().everyone() if self.view.fight else present

    def follow(self, before: TableView) -> None:
        """The selection is their target, so it stays."""

    def _own(self, width: int) -> list[Line]:
        me = self.table.me
        if me is None:
            return []
        inner = width - FRAME_WIDTH
        tasks = [t for t in self.view.tasks if me.id in (t.who, *t.helpers) and not is_over(t)]
        lines = self.sheet.summary(inner)[:4] + task_grid(self.view, tasks[:MOST_OWN_TASKS], inner, named=False)[1]
        title = joined([[Span(me.name, "bold")], [Span(kind_text(me), "dim")]])
        return box(title, lines, width, len(lines) + FRAME_HEIGHT)

    def _people_height(self) -> int:
        return max(1, len(self.everyone())) + FRAME_HEIGHT

    def height_wanted(self, width: int, height: int) -> int:
        return min(self._people_height() + len(self._own(width)), max(LEAST_HEIGHT, height - LOG_HEIGHT))

    def height_used(self, width: int, height: int) -> int:
        return self.height_wanted(width, height) + (self.sheet.height_wanted(width) - 2 if self.table.me else 0)

    def _company(self, width: int, height: int) -> list[Line]:
        view, inner, shown = self.view, width - FRAME_WIDTH, self.people.window(height - FRAME_HEIGHT)
        cells = [[name_cell(view, who), health_cell(who), marks_cell(view, who)] for who in shown]
        texts = grid((NAME, Column(least=14), Column(least=14)), cells, inner - MARGIN)[1]
        rows = self.people.rows(shown, texts, inner, marked=self.table.me is not None)
        rows = rows or [[Span("Nobody is here yet.", "dim")]]
        return box("At the table", rows, width, height, more=self.people.scroll.more, active=True)

    def draw(self, width: int, height: int) -> list[Line]:
        fight, own, needed = self.view.fight, self._own(width), self._people_height()
        if fight and not self._turn:
            self._aim()
        if fight and fight.turn != self._turn and needed > height - len(own):
            self.select_turn()  # In an order too long for the screen, the turn stays in sight.
        self._turn = fight.turn if fight else ""
        if own and height - needed >= len(own) + 4:
            tasks = own if len(own) > len(self.sheet.summary(width - FRAME_WIDTH)) + FRAME_HEIGHT else []
            own = tasks + self.sheet.draw(width, height - needed - len(tasks), summary=not tasks)
        own = own if height - len(own) > FRAME_HEIGHT else []
        top = height - len(own)
        return (self.order(fight, width, top, headed=False) if fight else self._company(width, top)) + own
