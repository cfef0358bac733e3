"""The row that holds the prompt, and the list of completions that opens over it."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from textual.app import ComposeResult
from textual.widgets import OptionList

from session_tui.text import counted

from ..drawing.columns import GridColumn, grid
from ..drawing.lines import Hint, Span, TextLine, clickable, fit, joined, spread, styled, width_of
from ..link import TableLink
from ..shell import Redrawn
from ..styles import content
from .footer import KeyHint, divided, fitting
from .inputs import Options
from .panel import Panel
from .prompt import Prompt


class PromptBar(Redrawn):
    """While the prompt is closed, it says whose turn it is, or takes the keys that the footer has no room for."""

    BLANK = True

    def __init__(self, table: TableLink, prompt: Prompt, offers: Callable[[], Sequence[KeyHint] | None]) -> None:
        super().__init__()
        self._table, self._prompt, self._offers = table, prompt, offers
        self._note_panel = Panel(lambda _: [[Span(self._note, "alert")]], id="note")
        self._invitation = lru_cache(1)(self._make_invitation)

    def compose(self) -> ComposeResult:
        yield Panel(lambda width: [self._idle_row(width)], id="idle")
        yield Panel(lambda _: [[Span(" ❯ ", "accent bold")]], id="sign")
        yield from (self._prompt, self._note_panel)

    @property
    def _note(self) -> str:
        if pasted := self._prompt.pasted:
            return f" {counted(len(pasted), 'more pasted line')} "
        return " Your turn " if self._table.is_my_turn else ""

    def redraw(self) -> None:
        self._note_panel.styles.width = len(self._note)
        super().redraw()

    def _idle_row(self, width: int) -> TextLine:
        table, fight = self._table, self._table.view.fight
        if table.seat.role == "watcher":
            return styled(fit([Span(f" ▶ {table.acting.name}'s turn")], width), "alert") if table.acting else []
        if not (table.is_my_turn and table.me and fight):
            offers = tuple(self._offers() or ()) if table.seat.is_gm else ()
            return self._invitation(table.keys.stroke("table.prompt"), offers, width)
        turn = Span(f" ▶ Your turn, {table.me.name}. Left: {', '.join(fight.can) or 'nothing'}")
        back = f"  · {table.keys.stroke('table.undo')} undo " if table.can_take_back() else ""
        line = spread([turn], [Span(back)] if 0 < len(back) < width - len(turn.text) else [], width)
        return self._opening_the_prompt(styled(line, "alert"))

    def _make_invitation(self, prompt_stroke: str, offers: Sequence[KeyHint], width: int) -> TextLine:
        line = [Span(f" ❯ Press {prompt_stroke} to type a command", "dim")]
        hints = (
            Hint(stroke, label, partial(self.run_action, f"screen.use({action!r})")).line
            for stroke, label, action in fitting(divided(offers, width)[1], width - width_of(line) - 2)
        )
        return self._opening_the_prompt(spread(line, [*joined(hints), Span(" ")], width))

    def _opening_the_prompt(self, line: TextLine) -> TextLine:
        return clickable(line, partial(self.run_action, "screen.prompt"))


class CompletionList(Options, can_focus=False):
    """It grows upwards, with the first match nearest to the prompt."""

    def __init__(self, prompt: Prompt) -> None:
        super().__init__()
        self._prompt = prompt

    def follow_prompt(self, lift: int) -> None:
        self.display = self._prompt.cycle is not None
        if self._prompt.cycle:
            options, chosen = self._prompt.cycle
            cells = [[[Span(each.label)], [Span(each.hint, "dim")]] for each in reversed(options)]
            lines = grid((GridColumn(least=20), GridColumn(least=1)), cells, self.app.size.width - 10)[1]
            self.styles.width, self.styles.offset = max(16, width_of(lines[0])) + 5, (2, -lift)
            self.show([content(line) for line in lines], len(options) - 1 - chosen)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self._prompt.cycle:
            self._prompt.choose([self._prompt.cycle[0][-1 - event.option_index]], 0)
