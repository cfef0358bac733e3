"""The command line: completion, history, and what the line would do."""

from collections import deque
from functools import partial

from session_tui.commands.prompting import Completion
from session_tui.commands.reply import Preview
from session_tui.connection import Connection
from session_tui.views.model import TableView

from .widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, Column, box, grid
from .widgets.editor import Editor
from .widgets.lines import Line, Span, clickable, fit, flow, inked, paragraph, width_of
from .widgets.listing import Scroll
from .widgets.notices import preview_rows

MOST_HISTORY = 200
MOST_PASTED_LINES = 200
LIST_ROWS = 8


class Prompt:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.editor = Editor()
        self.active = False
        self.stays = False
        """After Enter. A prompt that a key filled in gives the keyboard back."""
        self.pasted: deque[str] = deque()
        """Further lines of a paste. Each waits for its own Enter."""
        self.is_replaceable = False
        """The line was just refused. It shows as selected, and a new word replaces it."""
        self._history: deque[str] = deque(maxlen=MOST_HISTORY)
        self._recalled: tuple[list[str], int] | None = None
        self._cycle: tuple[list[Completion], int] | None = None
        self._scroll = Scroll()
        self._known: tuple[str, TableView, Preview, list[Completion]] | None = None

    @property
    def text(self) -> str:
        return self.editor.text

    @property
    def is_listing(self) -> bool:
        return self._cycle is not None

    def enter(self, text: str = "", stays: bool = True) -> None:
        self.active, self.stays = True, stays
        self._set(text)

    def leave(self) -> None:
        """A line that was left unsent can be had back with Up."""
        self._remember(self.text if self.stays else "")
        self.active = False
        self.pasted.clear()
        self._set("")

    def accepted(self) -> None:
        self._remember(self.text)
        self._set(self.pasted.popleft() if self.pasted else "")
        self.active = self.stays

    def refused(self) -> None:
        """One who is looking at the table types the next line, which must not run on from this one."""
        self._remember(self.text)
        self.is_replaceable = self.stays and self.editor.at == len(self.text) and self.text[-1:] not in " =,+-"

    def _set(self, text: str) -> None:
        self.editor.set(text)
        self.is_replaceable = False
        self._cycle = self._recalled = None

    def _remember(self, text: str) -> None:
        if text.strip():
            if text in self._history:
                self._history.remove(text)
            self._history.append(text)

    def paste(self, text: str) -> None:
        first, *rest = [line for line in text.splitlines() if line.strip()] or [""]
        if not self.active:
            self.enter()
        elif self.is_replaceable:
            self._set("")
        self._cycle = self._recalled = None
        self.editor.insert(first)
        self.pasted += rest[: MOST_PASTED_LINES - len(self.pasted)]
        self.stays |= bool(rest)

    def press(self, key: str) -> None:
        if self.is_replaceable and len(key) == 1 and (key.isalpha() or key == ":"):
            self._set("")
        self.is_replaceable = False
        if key == ":" and not self.text:  # From habit, when the prompt already has the keyboard.
            return
        if key in ("tab", "shift+tab") or (self._cycle and key in ("up", "down")):
            self._complete(1 if key in ("tab", "up") else -1)
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        else:
            was_completed, self._cycle, self._recalled = self._cycle, None, None
            if not (was_completed and key == " " and self.text.endswith(" ")):
                self.editor.press(key)

    def _complete(self, step: int) -> None:
        if self._cycle:
            self._choose(self._cycle[0], (self._cycle[1] + step) % len(self._cycle[0]))
        elif options := self._connection.complete(self.text[: self.editor.at]):
            rest = self.text[self.editor.at :].lstrip()
            options = [Completion(each.label, each.line + rest, each.hint) for each in options]
            self._choose(options, 0 if step > 0 else len(options) - 1)
            self.editor.at -= len(rest)

    def _choose(self, options: list[Completion], index: int) -> None:
        self._set(options[index].line)
        self._cycle = (options, index) if len(options) > 1 else None

    def _recall(self, step: int) -> None:
        alike = [line for line in reversed(self._history) if line.lower().startswith(self.text.lower())]
        lines, index = self._recalled or ([self.text, *alike], 0)
        index = max(0, min(len(lines) - 1, index + step))
        self.editor.set(lines[index])
        self._recalled = lines, index

    def _insight(self) -> tuple[Preview, list[Completion]]:
        """Worked out when it is drawn, so a burst of keys pays for it once."""
        view = self._connection.view()
        if not (self._known and self._known[0] == self.text and self._known[1] is view):
            self._known = self.text, view, self._connection.preview(self.text), self._connection.complete(self.text)
        return self._known[2:]

    def forecast(self, width: int) -> list[Line]:
        preview, options = self._insight()
        if preview.error and self.text.endswith("die="):
            return paragraph("Type the number that the real die shows.", width)
        if preview.error and not preview.incomplete and options and not self.text.endswith(" "):
            # The last word is on its way to something valid, so it is too early to call it wrong.
            return paragraph(preview.error, width, "dim")
        return preview_rows(preview, width)

    def suggestions(self, width: int) -> Line:
        """What Tab would offer, on one line."""
        options = self._insight()[1] if self.text and not self._cycle else []
        options = [each for each in options if each.line.strip() != self.text.strip()]
        parts = [[Span(each.label, "dim", partial(self._set, each.line))] for each in options[:20]]
        return [Span("tab ", "accent"), *flow(parts, width - 4)[0]] if parts else []

    def completion_list(self, width: int, height: int) -> list[Line]:
        """It grows upwards, with the first match nearest to the prompt."""
        if self._cycle is None:
            return []
        options, chosen = self._cycle
        order = list(enumerate(options))[::-1]
        shown = self._scroll.window(order, min(LIST_ROWS, height - FRAME_HEIGHT), len(options) - 1 - chosen)
        cells = [[[Span(each.label)], [Span(each.hint, "dim")]] for _, each in shown]
        texts = grid((Column(least=20), Column(least=1)), cells, width - FRAME_WIDTH)[1]
        inner = max(16, *map(width_of, texts))
        rows = [
            clickable(inked(fit(text, inner), "selected" * (n == chosen)), partial(self._set, each.line))
            for (n, each), text in zip(shown, texts, strict=True)
        ]
        return box("", rows, inner + FRAME_WIDTH, len(rows) + FRAME_HEIGHT, more=self._scroll.more, active=True)
