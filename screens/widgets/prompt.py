"""The command line: completion, history, pasted lines, and what the line would do."""

from collections import deque
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from textual import events
from textual.actions import SkipAction
from textual.binding import Binding
from textual.message import Message

from session_tui.commands.reply import Preview, Reply
from session_tui.quoting import Syntax, command
from session_tui.views.model import CharacterView

from .. import link
from ..drawing.lines import Span, TextLine, flow, paragraph
from ..drawing.notices import preview_rows
from ..link import TableLink
from ..messages import Drafted
from .inputs import LineInput

if TYPE_CHECKING:
    from session_tui.commands.prompting import Completion

MAX_HISTORY = 200
MAX_PASTED_LINES = 200
MAX_SUGGESTIONS = 20
_FOR_THE_TURN = ("next", "delay", "ready", "act")
"""Verbs that act for whoever has the turn, unless they name someone."""


class PromptMoved(Message):
    """The prompt has opened or closed, or its list of completions has changed."""


class Prompt(LineInput):
    """Where commands are typed. While it is open it has the keyboard."""

    BINDINGS = [
        Binding("enter", "submit", "run"),
        Binding("tab", "complete(1)", "complete"),
        Binding("shift+tab", "complete(-1)", show=False),
        Binding("up", "recall(1)", "history", key_display="↑↓"),
        Binding("down", "recall(-1)", show=False),
        Binding("escape", "leave", "back to the keys", key_display="esc"),
        Binding("ctrl+c", "copy", show=False),
    ]

    def __init__(self, table: TableLink) -> None:
        super().__init__(classes="keeps-focus")
        self._table = table
        self.is_open = False
        self.stays = False
        """After Enter. A prompt that a key filled in gives the keyboard back."""
        self.pasted: deque[str] = deque()
        """Further lines of a paste. Each waits for its own Enter."""
        self.refused_line: str | None = None
        self.cycle: tuple[list[Completion], int] | None = None
        """The completions that Tab is going through, and which is in the line."""
        self._is_replaceable = False
        """The line was just refused. It shows as selected, and a new word replaces it."""
        self._history: deque[str] = deque(maxlen=MAX_HISTORY)
        self._recalled: tuple[list[str], int] | None = None
        self._begun_in: tuple[CharacterView | None, float] = None, 0
        """Whose turn it was when the line was begun, and when another seat had last moved the turn."""
        self._read_until = 0.0
        """What another seat has done to the proposals after this time, the line was not written for."""

    def open(self, draft: Drafted, stays: bool = True) -> None:
        self.is_open, self.stays = True, stays
        self._begin_line()
        self.put(draft.start + draft.end, len(draft.start))
        self.post_message(PromptMoved())

    def action_leave(self) -> None:
        """A line that was left unsent can be had back with Up."""
        self._remember(self.value if self.stays else "")
        self.is_open = False
        self.pasted.clear()
        self.put("")
        self.post_message(PromptMoved())

    def action_copy(self) -> None:
        if self.screen.get_selected_text():
            raise SkipAction
        if self.selected_text and not self._is_replaceable:
            super().action_copy()
        else:
            self.action_leave()

    def _begin_line(self) -> None:
        self.placeholder = "A command, or a name and a skill" if self._table.view.characters else "Try: help"
        self._begun_in = self._table.acting, self._table.turn_moved_at
        self._read_until = monotonic() - link.REACTION_SECONDS

    def replace(self, text: str, start: int, end: int) -> None:
        if not self.value or abs(end - start) == len(self.value):
            self._begin_line()
        if self.cycle:
            self.post_message(PromptMoved())
        self.cycle, self._recalled, self._is_replaceable = None, None, False
        super().replace(text, start, end)

    def on_key(self, event: events.Key) -> None:
        letter = event.character if event.is_printable else None
        if self._is_replaceable and not (letter and (letter.isalpha() or letter == ":")) and event.key != "ctrl+c":
            self.cursor_position, self._is_replaceable = len(self.value), False
        # From habit: a colon when the prompt already has the keyboard, and a space after a completion.
        if letter == ":" and self.value == self.selected_text:
            event.stop().prevent_default()
            self.put("")
        elif letter == " " and self.cycle and self.value.endswith(" "):
            event.stop().prevent_default()
            self.put(self.value)

    def paste(self, text: str) -> None:
        first, *rest = [line for line in text.splitlines() if line.strip()] or [""]
        if not self.is_open:
            self.open(Drafted(""))
        self.replace(first, *self.selection)
        self.pasted += rest[: MAX_PASTED_LINES - len(self.pasted)]
        self.stays |= bool(rest)
        self.post_message(PromptMoved())

    def _overtaken(self, preview: Preview) -> str:
        """The line's verb, if another seat has moved the turn since the GM began it."""
        table = self._table
        if table.me or self._begun_in[1] == table.turn_moved_at:
            return ""
        return preview.verb

    def _meant(self) -> tuple[str, Preview]:
        """An attack that names no attacker keeps the one whose turn it was when the line was begun."""
        table, attacker = self._table, self._begun_in[0]
        line = self.value
        preview = table.preview(line)
        if attacker and self._overtaken(preview) == "attack":
            rest, acting = Syntax(line.strip().partition(" ")[2]), table.acting
            # It names none if naming whoever has the turn now would change nothing.
            names_none = acting and table.preview(command("attack", acting.name, rest)) == preview
            kept = command("attack", attacker.name, rest)
            if (names_none or preview.incomplete) and not (as_kept := table.preview(kept)).error:
                return kept, as_kept
        return line, preview

    async def action_submit(self) -> None:
        if self.value.strip()[:1] in ("", "#"):
            self._sent(Reply())
            return
        line, preview = self._meant()
        if self._overtaken(preview) in _FOR_THE_TURN:
            self._begin_line()
            self.refused_line = self.value
            self._table.warn("The turn has passed since you began this line. Press Enter again to send it anyway.")
        elif self._table.proposals_moved_at(preview.proposals) > self._read_until:
            self._read_until, self.refused_line = monotonic(), self.value
            what = "; ".join(each.text for each in self._table.view.requests if each.id in preview.proposals)
            self._table.warn(f"The proposals changed as you typed. Press Enter again if you mean this. {what}")
        else:
            self._table.send(line, self._sent, is_typed=True)

    def _sent(self, reply: Reply) -> None:
        self._remember(self.value)
        self.refused_line = None if reply.ok else self.value
        if not self.stays and (reply.ok or not reply.error):
            self.action_leave()
        elif reply.ok:
            self.put(self.pasted.popleft() if self.pasted else "")
        elif self.stays and self.cursor_at_end and self.value[-1:] not in " =,+-":
            # One who is looking at the table types the next line, which must not run on from this one.
            self.select_all()
            self._is_replaceable = True

    def _remember(self, text: str) -> None:
        if text.strip():
            if text in self._history:
                self._history.remove(text)
            self._history.append(text)

    def action_complete(self, step: int) -> None:
        rest = self.value[self.cursor_position :].lstrip()
        if self.cycle:
            options, index = self.cycle[0], self.cycle[1] + step
        else:
            options, index = self._mendings() or self._table.complete(self.value[: self.cursor_position]), min(0, step)
            rest = "" if self._mendings() else rest
        if options:
            self.choose(options, index % len(options), rest)

    def _mendings(self) -> "list[Completion]":
        """The whole lines that the refusal of this one suggests."""
        from session_tui.commands.prompting import Completion

        lines = self._table.reply.suggestions if self.value == self.refused_line else []
        return [Completion(line, line) for line in lines]

    def choose(self, options: "list[Completion]", index: int, rest: str = "") -> None:
        begun, read_until = self._begun_in, self._read_until
        self.put(options[index].line + rest, len(options[index].line))
        self.cycle, self._begun_in = (options, index) if options[1:] else None, begun
        self._read_until = read_until
        self.post_message(PromptMoved())

    def action_recall(self, step: int) -> None:
        if self.cycle:
            self.action_complete(step)
            return
        alike = [line for line in reversed(self._history) if line.lower().startswith(self.value.lower())]
        lines, index = self._recalled or ([self.value, *alike], 0)
        index = max(0, min(len(lines) - 1, index + step))
        self.put(lines[index])
        self._recalled = lines, index

    def forecast(self, width: int) -> list[TextLine]:
        preview, options = self._meant()[1], self._table.complete(self.value)
        if preview.error and self.value.endswith("die="):
            return paragraph("Type the number that the real die shows.", width)
        if preview.error and not preview.incomplete and options and not self.value.endswith(" "):
            # The last word is on its way to something valid, so it is too early to call it wrong.
            return paragraph(preview.error, width, "dim")
        return preview_rows(preview, width)

    def suggestions(self, width: int) -> TextLine:
        """What Tab would offer, on one line."""
        if self._is_replaceable and not self._mendings():
            return [Span("Type a new line, or press ", "dim"), Span("←", "bold"), Span(" to mend this line.", "dim")]
        found = [] if self.cycle else self._mendings() or self._table.complete(self.value)
        options = [each for each in found if each.line.strip() != self.value.strip()]
        parts = [[Span(each.label, "dim", partial(self.choose, [each], 0))] for each in options[:MAX_SUGGESTIONS]]
        return [Span("tab ", "bold"), *flow(parts, width - 4)[0]] if parts else []
