"""Starting a task, with the ways to go about it side by side."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup

from session_tui.commands.reply import Preview
from session_tui.names import fold
from session_tui.quoting import Syntax, command, field, quoted
from session_tui.views.model import CharacterView, TableView
from session_tui.views.planner import HEADINGS, MONEY_HEADINGS, PlanOption

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Span, TextLine, flow
from ..link import TableLink
from ..widgets.inputs import LineInput
from ..widgets.panel import Panel
from ..widgets.rows import RowActivated, RowList
from .form import CommandForm, FormField

if TYPE_CHECKING:
    from session_tui.commands.ways import Planning

MAX_OFFERED = 20
_COLUMNS = (
    GridColumn(HEADINGS[0], least=12),
    *(GridColumn(heading, right=True, optional=heading in ("Target", "Attempt")) for heading in HEADINGS[1:]),
    GridColumn(MONEY_HEADINGS[2], right=True),
)
_ADVICE = "Type a skill and its words, with time=3d, successes=2, for=3w or manual as needed."


def _lay_out(ways: Sequence[PlanOption], width: int) -> TextGrid:
    rows = ((*way.cells, "" if way.profit is None else way.money_cells[2]) for way in ways)
    return grid(_COLUMNS, [[[Span(cell)] for cell in row] for row in rows], width)


class TaskForm(CommandForm):
    """A way is picked while the list of ways has the keys. A recipe's title needs no skill."""

    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (70, "roomy")]
    BINDINGS = [
        Binding("enter", "submit(True)", "propose", priority=True),
        Binding("enter", "submit", "start", priority=True),
        Binding("tab", "complete", "complete or next"),
        Binding("right", "take_recipe", show=False, priority=True),
        Binding("down", "step(1)", "pick a way", key_display="↓", priority=True),
        Binding("up,shift+tab", "step(-1)", show=False, priority=True),
    ]

    def __init__(self, table: TableLink, who: CharacterView, words: str = "") -> None:
        super().__init__(table, "Propose a task" if table.me else "New task")
        workers = [who.name] if table.me else [each.name for each in table.view.characters.values()]
        self._called, self._who = FormField("Title", hint="Such as Sword"), FormField("Who", who.name, choices=workers)
        self._who.display = len(workers) > 1
        self._words = LineInput(words and f"{words} ", "A skill, a use and a target")
        self._count = FormField("Batch", hint="1", id="count")
        self._with, self._makes = FormField("With", hint="Other workers"), FormField("Makes", hint="If not the title")
        self._planned: tuple[tuple[str, ...], TableView, Planning] | None = None
        self._ways = RowList(self._plans, lambda way: way.label, _lay_out, lambda: [_ADVICE])

    def fields(self) -> ComposeResult:
        yield from (self._called, self._who, FormField("Skill", self._words))
        yield from (Panel(self._offered, id="offered"), HorizontalGroup(self._count, self._with, self._makes))
        yield from (self._ways, Panel(self._money))

    def _recipes(self) -> list[str]:
        """Those whose names begin with the title. There are none once a skill is typed."""
        if self._words.value.strip():
            return []
        unclosed = command("make", self._who.text, self._called.text)[:-1]
        return [each.label for each in self.table.complete(unclosed)]

    @property
    def _recipe(self) -> str:
        return next((name for name in self._recipes() if fold(name) == fold(self._called.text)), "")

    def _extras(self) -> list[Syntax]:
        count, partners = self._count.text.lstrip("x×"), [name.strip() for name in self._with.text.split(",")]
        return [
            Syntax(count and f"x{count}"),
            *([field("with", partners)] if self._with.text else []),
            *([field("makes", self._makes.text)] if self._makes.text else []),
        ]

    def _money(self, width: int) -> list[TextLine]:
        """Of the selected way."""
        cells = way.money_cells if (way := self._ways.current) else ()
        pairs = zip(MONEY_HEADINGS, cells, strict=False)
        return flow(([Span(f"{heading} ", "dim"), Span(cell, "accent")] for heading, cell in pairs), width)

    def _planning(self) -> "Planning":
        """Each part of the form asks for it as it is drawn, so it is kept until a field or the table changes."""
        words = " ".join(filter(None, [self._words.value, *map(quoted, self._extras())]))
        work, view = (self._who.text, words, self._called.text, self._recipe), self.table.view
        if self._planned is None or self._planned[0] != work or self._planned[1] is not view:
            self._planned = work, view, self.table.connection.plan_work(*work)
        return self._planned[2]

    def _plans(self) -> list[PlanOption]:
        return [way for way, _ in self._planning().ways]

    def line(self) -> str:
        picked, planning = self._ways.current if self.focused is self._ways else None, self._planning()
        return next((line for way, line in planning.ways if picked and way.label == picked.label), planning.line)

    def preview(self) -> Preview:
        return super().preview() if self._words.value.strip() or self._recipe else Preview()

    def redraw(self) -> None:
        self._ways.shows_selection = self.focused is self._ways
        super().redraw()

    def _completions(self) -> list[tuple[str, str]]:
        start = command("task", "…", self._who.text) + " "
        found = self.table.complete(start + self._words.value)
        return [(each.label, each.line.removeprefix(start)) for each in found]

    def _fitting_recipes(self) -> list[str]:
        return self._recipes() if self.focused is self._called.control and not self._recipe else []

    def _offered(self, width: int) -> list[TextLine]:
        if recipes := self._fitting_recipes():
            lead = "Recipes (→ takes the first):" if self.has_class("roomy") else "→ takes"
            return flow(([Span(text, "dim")] for text in (lead, *recipes)), width)[:1]
        options = self._completions()[:MAX_OFFERED] if self.focused is self._words else []
        return flow(([Span(label, "dim")] for label, line in options if line.strip() != self._words.value), width)[:1]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "submit" and parameters and not self.table.me:
            return False
        if action == "take_recipe":
            title = self._called.control
            return isinstance(title, LineInput) and title.cursor_at_end and bool(self._fitting_recipes())
        return super().check_action("submit" if action == "step" else action, parameters)

    def action_complete(self) -> None:
        if self.focused is self._words and self._words.value[-1:].strip() and (options := self._completions()):
            self._words.put(options[0][1])
        else:
            self._ways.reset()
            self.focus_next()

    def action_take_recipe(self) -> None:
        if isinstance(title := self._called.control, LineInput):
            title.put(self._fitting_recipes()[0])

    def action_step(self, step: int) -> None:
        ways = self._plans()
        if self.focused is self._ways and ways and (step > 0 or self._ways.current != ways[0]):
            self._ways.action_move(step)
        elif self.focused is self._words and step > 0:
            self._ways.reset()
            self.set_focus(self._ways if ways else self._words)
        elif self.focused is self._ways and step < 0:
            self.set_focus(self._words)
        else:
            self._ways.reset()
            super().action_step(step)

    def on_key(self, event: events.Key) -> None:
        """Typing goes on in the skill's line."""
        if self.focused is self._ways and (event.is_printable or event.key == "backspace"):
            event.stop()
            self.set_focus(self._words)
            self.app.press_again(event)

    def on_row_activated(self, event: RowActivated) -> None:
        self.action_submit()

    def action_submit(self, is_proposal: bool = False) -> None:
        if self._words.value.strip() or self.focused is self._words or self._recipe:
            super().action_submit()
        else:
            self.set_focus(self._words)
