"""Labelled fields. Enter sends the form from any of them."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Select

from session_tui.text import clean

from ..dialogs.dialog import Dialog
from ..widgets.inputs import LineInput


class ChoiceInput(Select[str], inherit_bindings=False):
    """Space opens its list. Without that, the arrows and a choice's first letters change it."""

    BINDINGS = [
        Binding("space", "show_overlay", show=False),
        Binding("right", "turn(1)", "choose", key_display="←→"),
        Binding("left", "turn(-1)", show=False),
    ]

    def __init__(self, choices: Sequence[str], chosen: str) -> None:
        options = [(Text(clean(choice)), choice) for choice in choices]
        super().__init__(options, allow_blank=False, value=chosen, compact=True)
        self._choices, self._first, self._spelt = choices, chosen, ""

    @property
    def chosen(self) -> str:
        """Also before it is mounted."""
        return self.selection or self._first

    def action_turn(self, step: int) -> None:
        self.value = self._choices[(self._choices.index(self.chosen) + step) % len(self._choices)]

    def _spell(self, start: str) -> bool:
        """Choose what begins so, or else has a word that does. A first letter moves on to the next such choice."""
        at = self._choices.index(self.chosen) + (len(start) == 1)
        choices = (*self._choices[at:], *self._choices[:at])
        begins = (c for c in choices if c.lower().startswith(start))
        has_word = (c for c in choices if any(word.startswith(start) for word in re.split("[ -]", c.lower())))
        if found := next(chain(begins, has_word), ""):
            self.value, self._spelt = found, start
        return bool(found)

    def on_key(self, event: events.Key) -> None:
        spelt, self._spelt = self._spelt, ""
        letter = (event.character or "").lower() if event.is_printable else ""
        if letter and (self._spell(spelt + letter) or self._spell(letter)):
            event.stop()


class FormField(Widget):
    """A label, and beside it a line of text, or with choices one of them."""

    def __init__(
        self, label: str, text: str | LineInput = "", hint: str = "", choices: Sequence[str] = (), **options: Any
    ) -> None:
        if isinstance(text, LineInput):
            self.control: LineInput | ChoiceInput = text
        else:
            self.control = ChoiceInput(choices, text or choices[0]) if choices else LineInput(text, hint)
        super().__init__(self.control, **options)
        self.label = label

    @property
    def text(self) -> str:
        return self.control.chosen if isinstance(self.control, ChoiceInput) else self.control.value.strip()

    def render(self) -> Content:
        return Content(clean(self.label))

    def take_keys(self) -> None:
        self.screen.set_focus(self.control)

    def on_click(self) -> None:
        if not self.has_focus_within:
            self.take_keys()


class FormDialog(Dialog):
    """A dialog of fields, among which Tab and the arrows move."""

    BINDINGS = [
        Binding("enter", "submit", "save", priority=True),
        Binding("tab", "app.focus_next", "next field"),
        Binding("shift+tab", "app.focus_previous", show=False),
        Binding("down", "step(1)", "move", key_display="↑↓"),
        Binding("up", "step(-1)", show=False),
    ]

    def action_submit(self) -> None:
        raise NotImplementedError

    def action_step(self, step: int) -> None:
        (self.focus_next if step > 0 else self.focus_previous)()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """An open list of choices has Enter for itself."""
        chooser = self.focused.parent if self.focused else None
        return action != "submit" or not isinstance(chooser, Select)

    @on(Input.Changed)
    @on(Select.Changed)
    @on(events.DescendantFocus)
    def _changed(self) -> None:
        self.redraw()


class ValueForm(Dialog):
    """It asks for one line of text."""

    BINDINGS = [Binding("enter", "submit", "done", priority=True)]

    def __init__(self, title: str, hint: str, take: Callable[[str], object]) -> None:
        super().__init__(title.capitalize())
        self._typed, self._take = LineInput(placeholder=hint), take

    def contents(self) -> ComposeResult:
        yield self._typed

    def action_submit(self) -> None:
        self.close_and(partial(self._take, self._typed.value.strip()))
