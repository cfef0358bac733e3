"""Starting a task, with the ways to go about it side by side."""

from typing import TYPE_CHECKING

from session_tui.commands.parsing.words import split
from session_tui.commands.reply import Preview, Reply
from session_tui.quoting import quoted
from session_tui.views.model import CharacterView, TableView
from session_tui.views.planner import EASE, HEADINGS, PlanOption

from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, Column, box, grid
from ..widgets.lines import Line, Span, flow, paragraph
from ..widgets.listing import MARGIN, Listing, under_headings
from ..widgets.notices import preview_rows
from .form import Field, Form

if TYPE_CHECKING:
    from ..table_scene import TableScene

LABEL_WIDTH = 5
FOOT_ROWS = 3
_COLUMNS = (
    Column(HEADINGS[0], least=12),
    Column(HEADINGS[1], optional=True),
    *(Column(h, right=True) for h in HEADINGS[2:]),
)
_ADVICE = "Type a skill and its words, with time=3d, successes=2, for=3w or manual as needed."


class TaskForm(Form):
    fills = True

    def __init__(self, table: "TableScene", who: CharacterView, words: str = "") -> None:
        workers = [who.name] if table.me else [each.name for each in table.view.characters.values()]
        self._table = table
        self.hints = (("enter", "propose" if table.me else "start"), ("tab", "complete or next"), ("↓", "pick a way"))
        self._title, self._who = Field("Title", hint="Such as Sword"), Field("Who", who.name, choices=workers)
        self._words = Field("Skill", words and f"{words} ", "A skill, a use and a target")
        super().__init__([self._title, *[self._who] * (len(workers) > 1), self._words])
        self._ways = Listing(lambda: self._plan().plans, lambda way: way.label)
        self._is_picking, self._refusal = False, ("", "")
        self._planned: tuple[str, TableView, Preview] | None = None

    def _plan(self) -> Preview:
        line, view = f"plan {quoted(self._who.text)} {self._words.text}", self._table.view
        if not (self._planned and self._planned[0] == line and self._planned[1] is view):
            self._planned = line, view, self._table.connection.preview(line)
        return self._planned[2]

    def _line(self) -> str:
        way: PlanOption | None = self._ways.current if self._is_picking else None
        words = [
            w.raw for w in split(self._words.text) if not (way and (w.keyword == "take10" or w.key in ("aid", EASE)))
        ]
        title = self._title.text or " ".join(word for word in words[:2] if word.replace("-", "").isalpha()).capitalize()
        return " ".join(["task", quoted(title), quoted(self._who.text), *words, way.words if way else ""]).strip()

    def _completions(self) -> list[tuple[str, str]]:
        start = f'task "…" {quoted(self._who.text)} '
        found = self._table.connection.complete(start + self._words.editor.text)
        return [(each.label, each.line.removeprefix(start)) for each in found]

    def focus(self, index: int) -> None:
        super().focus(index)
        self._is_picking = False

    def press(self, key: str) -> None:
        typed, ways = self._words.editor.text, self._ways.items
        is_at_words = self.field is self._words and not self._is_picking
        if key == "tab" and is_at_words and typed[-1:].strip() and (options := self._completions()):
            self._words.editor.set(options[0][1])
        elif is_at_words and (key == "down" or (key == "tab" and ways())):
            self._is_picking = bool(ways())
            self._ways.reset()
        elif self._is_picking and key in ("up", "down", "tab", "shift+tab"):
            step = 1 if key in ("down", "tab") else -1
            self._is_picking = bool(ways()) and (step > 0 or self._ways.current != ways()[0])
            self._ways.move(step)
        elif key == "enter" and not typed.strip() and self.field is not self._words:
            self.focus(-1)
        else:
            self._is_picking &= key == "enter"
            super().press(key)

    def submit(self) -> None:
        self._table.send(self._line(), self._done)

    def _done(self, reply: Reply) -> None:
        self._refusal = (self._line(), reply.error or "")
        if reply.ok:
            self.close()

    def _pick(self) -> None:
        self.focus(-1)
        self._is_picking = True

    def _planner(self, width: int, height: int) -> list[Line]:
        shown = self._ways.window(height - 1)
        headings, texts = grid(_COLUMNS, [[[Span(cell)] for cell in way.cells] for way in shown], width - MARGIN)
        rows = self._ways.rows(shown, texts, width, clicked=self._pick, marked=self._is_picking)
        return under_headings(headings, rows) if rows else paragraph(_ADVICE, width, "dim")

    def draw(self, width: int, height: int) -> list[Line]:
        width, height = min(width, 104), min(height, 24)
        inner, line = width - FRAME_WIDTH, self._line()
        lines = [self.row(index, LABEL_WIDTH, inner) for index in range(len(self.fields))]
        options = self._completions()[:20] if self.field is self._words and not self._is_picking else []
        offered = flow(
            ([Span(label, "dim")] for label, whole in options if whole.strip() != self._words.text),
            inner - LABEL_WIDTH - 2,
        )
        lines.append([Span(" " * (LABEL_WIDTH + 2)), *offered[0]] if offered else [])
        room = height - FRAME_HEIGHT - FOOT_ROWS
        lines += self._planner(inner, room - len(lines))
        preview = self._table.connection.preview(line) if self._words.text else Preview()
        if self._refusal[0] == line:
            preview = Preview(error=self._refusal[1])
        preview.usage = ""
        lines += [[]] * (room - len(lines) if self._ways.items() else 1) + preview_rows(preview, inner)
        title = "Propose a task" if self._table.me else "New task"
        return box(title, lines, width, height, more=self._ways.scroll.more, active=True)
