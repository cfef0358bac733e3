"""A player's or a watcher's main tab: the order or the company, and their own state."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.geometry import Size

from session_tui.views.model import CharacterView, TableView

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Hint, Span, TextLine, titled
from ..drawing.people import NAME, health_cell, marks_cell, name_cell
from ..drawing.work import is_over, task_grid
from ..widgets.panel import Labels, Panel
from .fight import FightTab

MAX_OWN_TASKS = 3
MAX_SUMMARY_ROWS = 4
MIN_HEIGHT, LOG_HEIGHT = 4, 6


class OwnState(Panel):
    """A player's numbers and tasks, in brief."""

    def __init__(self, tab: FightTab) -> None:
        super().__init__()
        self._tab = tab

    @property
    def _has_sheet(self) -> bool:
        """Whether the whole sheet is below it."""
        return self.screen.has_class("wide")

    def draw(self, width: int) -> list[TextLine]:
        view, me = self._tab.view, self._tab.table.me
        if me is None or self._tab.table.is_new:
            return []
        tasks = [
            task for task in view.tasks if me.id in (task.who, *task.partners, *task.helpers) and not is_over(task)
        ]
        summary = [] if self._has_sheet else self._tab.sheet.summary(width)[:MAX_SUMMARY_ROWS]
        return summary + task_grid(view, tasks[:MAX_OWN_TASKS], width, named=False)[1]

    def labels(self) -> Labels:
        return [Span("Tasks")] if self._has_sheet else self._tab.sheet.labels()[0], []


class PlayerTab(FightTab):
    TITLE = "Table"

    _turn: str | None = None

    def compose(self) -> ComposeResult:
        self.people.has_headings = self.sheet.can_focus = False
        self.people.shows_selection = self.table.me is not None
        self.people.select(self.table.seat.character)  # So that no ally is a target until they choose one.
        self._follow_turn()
        greeting = Panel(self._greeting, labels=self._greeting_labels, classes="snug")
        yield from (self.people, greeting, OwnState(self), *([self.sheet] if self.table.me else []))

    def _greeting(self, width: int) -> list[TextLine]:
        """Each row fits a screen of 45 columns."""
        things = (
            ("table.say", "Talk to the table, or just type"),
            ("character.check", "Roll a skill"),
            ("character.attack", "Attack the one that ↑↓ select"),
            ("table.next", f"End your turn ({self.stroke('table.undo')} undoes an action)"),
            ("character.task", "Plan work for the days ahead"),
        )
        return [Hint(self.stroke(key_id), text).line for key_id, text in things] if self.table.is_new else []

    def _greeting_labels(self) -> Labels:
        hint = f"esc hides this · {self.stroke('table.help')} lists every key"
        return titled("Welcome", "five things you can do"), [Span(hint)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """However long the order is, a player must see what is said."""
        wanted = super().get_content_height(container, viewport, width)
        if self.screen.has_class("wide") or self.table.is_new:
            return wanted
        return min(wanted, max(MIN_HEIGHT, container.height - LOG_HEIGHT))

    def everyone(self) -> list[CharacterView]:
        present = sorted((who for who in self.view.characters.values() if not who.benched), key=lambda who: who.npc)
        return super().everyone() if self.view.fight else present

    def follow(self, before: TableView) -> None:
        """The selection is their target, so it stays."""

    def _follow_turn(self) -> None:
        """At the start of a fight the selection goes to a foe, so that an attack needs no arrows."""
        turn = self.view.fight.turn if self.view.fight else None
        if turn is not None and self._turn is None:
            self.people.select(next((who.id for who in self.everyone() if who.npc and not who.down), None))
        if turn != self._turn:
            target, me = self.character, self.table.me
            if me and turn == me.id and target and target.npc and target.down:
                self.people.select(next((who.id for who in self._likely_targets(me)), target.id))
            if me and self._turn == me.id:
                self.people.marks = frozenset()
            self.people.bring_into_sight(turn)
        self._turn = turn

    def redraw(self) -> None:
        self._follow_turn()
        super().redraw()

    def advice(self) -> list[str]:
        return ["Nobody is here yet."]

    def lay_out(self, shown: Sequence[CharacterView], width: int) -> TextGrid:
        if self.view.fight:
            return super().lay_out(shown, width)
        cells = [[name_cell(self.view, who), health_cell(who), marks_cell(self.view, who)] for who in shown]
        return grid((NAME, GridColumn(least=14), GridColumn(least=14)), cells, width)

    def labels(self) -> Labels:
        return super().labels() if self.view.fight else ([Span("At the table")], [])
