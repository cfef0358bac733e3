"""Starting a task, with the ways to go about it side by side."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from session_tui.commands.parsing.words import split
from session_tui.commands.reply import Preview
from session_tui.quoting import Syntax, command
from session_tui.views.model import CharacterView, TableView
from session_tui.views.planner import EASE, HEADINGS, PlanOption

from ..drawing.columns import GridColumn, TextGrid, grid
from ..drawing.lines import Span, TextLine, flow
from ..link import TableLink
from ..widgets.inputs import LineInput
from ..widgets.panel import Panel
from ..widgets.rows import RowActivated, RowList
from .form import CommandForm, FormField

MAX_OFFERED = 20
_COLUMNS = (
    GridColumn(HEADINGS[0], least=12),
    GridColumn(HEADINGS[1], optional=True),
    *(GridColumn(heading, right=True) for heading in HEADINGS[2:]),
)
_ADVICE = "Type a skill and its words, with time=3d, successes=2, for=3w or manual as needed."


def _lay_out(ways: Sequence[PlanOption], width: int) -> TextGrid:
    return grid(_COLUMNS, [[[Span(cell)] for cell in way.cells] for way in ways], width)


class TaskForm(CommandForm):
    """A way is picked while the list of ways has the keys."""

    BINDINGS = [
        Binding("enter", "submit(True)", "propose", priority=True),
        Binding("enter", "submit", "start", priority=True),
        Binding("tab", "complete", "complete or next"),
        Binding("down", "step(1)", "pick a way", key_display="↓", priority=True),
        Binding("up,shift+tab", "step(-1)", show=False, priority=True),
    ]

    def __init__(self, table: TableLink, who: CharacterView, words: str = "") -> None:
        super().__init__(table, "Propose a task" if table.me else "New task")
        workers = [who.name] if table.me else [each.name for each in table.view.characters.values()]
        self._called, self._who = FormField("Title", hint="Such as Sword"), FormField("Who", who.name, choices=workers)
        self._who.display = len(workers) > 1
        self._words = LineInput(words and f"{words} ", "A skill, a use and a target")
        self._ways = RowList(self._plans, lambda way: way.label, _lay_out, lambda: [_ADVICE])
        self._planned: tuple[str, TableView, list[PlanOption]] | None = None

    def fields(self) -> ComposeResult:
        yield from (self._called, self._who, FormField("Skill", self._words))
        yield from (Panel(self._offered, id="offered"), self._ways)

    def _plans(self) -> list[PlanOption]:
        line, view = command("plan", self._who.text, Syntax(self._words.value)), self.table.view
        if not (self._planned and self._planned[0] == line and self._planned[1] is view):
            self._planned = line, view, self.table.connection.preview(line).plans
        return self._planned[2]

    def line(self) -> str:
        way = self._ways.current if self.focused is self._ways else None
        typed = split(self._words.value)
        words = [w.raw for w in typed if not (way and (w.keyword == "take10" or w.key in ("aid", EASE)))]
        title = (
            self._called.text or " ".join(word for word in words[:2] if word.replace("-", "").isalpha()).capitalize()
        )
        return command("task", title, self._who.text, *map(Syntax, words), Syntax(way.words if way else ""))

    def preview(self) -> Preview:
        return super().preview() if self._words.value.strip() else Preview()

    def redraw(self) -> None:
        self._ways.shows_selection = self.focused is self._ways
        super().redraw()

    def _completions(self) -> list[tuple[str, str]]:
        start = command("task", "…", self._who.text) + " "
        found = self.table.connection.complete(start + self._words.value)
        return [(each.label, each.line.removeprefix(start)) for each in found]

    def _offered(self, width: int) -> list[TextLine]:
        options = self._completions()[:MAX_OFFERED] if self.focused is self._words else []
        return flow(([Span(label, "dim")] for label, line in options if line.strip() != self._words.value), width)[:1]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "submit" and parameters and not self.table.me:
            return False
        return super().check_action("submit" if action == "step" else action, parameters)

    def action_complete(self) -> None:
        if self.focused is self._words and self._words.value[-1:].strip() and (options := self._completions()):
            self._words.put(options[0][1])
        else:
            self.action_step(1)

    def action_step(self, step: int) -> None:
        ways = self._plans()
        if self.focused is self._ways and ways and (step > 0 or self._ways.current != ways[0]):
            self._ways.action_move(step)
        elif self.focused is not self._words or step < 0 or ways:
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
        if self._words.value.strip() or self.focused is self._words:
            super().action_submit()
        else:
            self.set_focus(self._words)
