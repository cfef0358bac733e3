"""The row that holds the prompt, and the list of completions that opens over it."""

from textual.app import ComposeResult
from textual.widgets import OptionList

from session_tui.text import counted

from ..drawing.columns import GridColumn, grid
from ..drawing.lines import Span, width_of
from ..shell import Redrawn
from ..styles import content
from .inputs import Options
from .panel import Panel
from .prompt import Prompt


class PromptBar(Redrawn):
    """The prompt's row, which is there only while the prompt is open."""

    BLANK = True

    def __init__(self, prompt: Prompt) -> None:
        super().__init__()
        self._prompt, self.display = prompt, False
        self._note_panel = Panel(lambda _: [[Span(self._note, "waiting")]], id="note")

    def compose(self) -> ComposeResult:
        yield from (Panel(lambda _: [[Span(" ❯ ", "bold")]], id="sign"), self._prompt, self._note_panel)

    @property
    def _note(self) -> str:
        return f" {counted(len(self._prompt.pasted), 'more pasted line')} " if self._prompt.pasted else ""

    def redraw(self) -> None:
        self._note_panel.styles.width = len(self._note)
        super().redraw()


class CompletionList(Options, can_focus=False):
    """The list that Tab goes through. It grows upwards, with the first match nearest to the prompt."""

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
