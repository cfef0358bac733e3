"""Choosing from a list that narrows as one types. It is Textual's command palette, with lists of our own."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from rich.text import Text
from textual import on
from textual.binding import Binding
from textual.command import Command, CommandPalette, Hit, Hits, Provider
from textual.widgets import Input, OptionList

from session_tui.text import clean

from ..drawing.lines import Callback
from ..shell import Shell

MAX_LABEL = 22
"""What is said of each lines up after labels that are no longer than this."""


class Pick(NamedTuple):
    label: str
    action: Callback
    about: str = ""
    key: str = ""


class Picks(Provider):
    def _hit(self, pick: Pick, score: float) -> Hit:
        label = f"{clean(pick.label):<{self._label_width}}"
        text = Text.assemble(label, "  ", (pick.key, "bold"), (clean(pick.about), "dim"))
        return Hit(score, text, pick.action, text=pick.label)

    @cached_property
    def _label_width(self) -> int:
        return min(MAX_LABEL, max((len(pick.label) for pick in self._picks if pick.about), default=0))

    @cached_property
    def _picks(self) -> Sequence[Pick]:
        return next((screen.picks for screen in self.app.screen_stack if isinstance(screen, Chooser)), ())

    async def discover(self) -> Hits:
        for pick in self._picks:
            yield self._hit(pick, 0)

    async def search(self, query: str) -> Hits:
        """Those that begin with the text come first, then those that have its words, and then looser matches."""
        matcher, text = self.matcher(query), query.casefold()
        for pick in self._picks:
            label, whole = pick.label.casefold(), f"{pick.label} {pick.about}".casefold()
            signs = (label == text, label.startswith(text), text in label, all(word in whole for word in text.split()))
            if score := sum(signs) or 1 - 1 / (1 + matcher.match(pick.label)):
                yield self._hit(pick, score)


class Chooser(CommandPalette):
    """It closes, and then does what was picked."""

    CSS_PATH = "../dialogs.tcss"
    BINDINGS = [
        Binding("ctrl+c", "escape", show=False),
        Binding("tab", "cursor_down", show=False),
        Binding("shift+tab", "command_list('cursor_up')", show=False),
    ]

    def __init__(self, question: str, picks: Sequence[Pick]) -> None:
        super().__init__([Picks], placeholder=question)
        self.picks = picks

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False


class ThemeChooser(Chooser):
    """Each theme is tried on as the selection moves."""

    def __init__(self, shell: Shell, warn: Callable[[str], object]) -> None:
        self._shell, self._kept = shell, shell.theme
        themes = sorted(shell.available_themes.items(), key=lambda each: (each[0] != shell.theme, each[0]))
        picks = [Pick(name, partial(self._keep, name, warn), "dark" if t.dark else "light") for name, t in themes]
        super().__init__("Theme", picks)

    def _keep(self, name: str, warn: Callable[[str], object]) -> None:
        self._shell.theme = self._kept = name
        warn(self._shell.keep_theme())

    @on(OptionList.OptionHighlighted)
    def _try_on(self, event: OptionList.OptionHighlighted) -> None:
        if isinstance(event.option, Command) and event.option.hit.text:
            self._shell.theme = event.option.hit.text

    def on_unmount(self) -> None:
        self._shell.theme = self._kept
