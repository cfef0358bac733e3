"""Labelled fields. Enter sends the form from any of them."""

from collections.abc import Callable, Sequence
from functools import partial

from ..scene import Dialog, Hints
from ..widgets.boxes import FRAME_HEIGHT, FRAME_WIDTH, box
from ..widgets.editor import Editor
from ..widgets.lines import Line, Span, cells, clickable, fit, inked


class Field:
    def __init__(self, label: str, text: str = "", hint: str = "", choices: Sequence[str] = ()) -> None:
        """With choices, it holds one of them."""
        self.label, self.hint, self.choices = label, hint, choices
        self.editor = Editor(text or next(iter(choices), ""))
        self.is_fresh = False
        """Just entered, so that what is typed replaces what it holds."""
        self.spelt = ""
        """As much of a choice as has been typed."""

    @property
    def text(self) -> str:
        return self.editor.text.strip()

    def turn(self, step: int) -> None:
        self.spelt = ""
        self.editor.set(self.choices[(self.choices.index(self.editor.text) + step) % len(self.choices)])

    def press(self, key: str) -> None:
        if not self.choices:
            if self.is_fresh and len(key) == 1:
                self.editor.set("")
            self.is_fresh = False
            self.editor.press(key)
        elif len(key) == 1 and self._spell(self.spelt + key.lower()):
            pass
        elif key in ("left", "right", " "):
            self.turn(-1 if key == "left" else 1)
        elif len(key) == 1:
            self.spelt = ""
            self._spell(key.lower())

    def _spell(self, start: str) -> bool:
        """Choose what begins so. A first letter moves on to the next such choice."""
        at = self.choices.index(self.editor.text) + (len(start) == 1)
        found = next((each for each in (*self.choices[at:], *self.choices[:at]) if each.lower().startswith(start)), "")
        if found:
            self.editor.set(found)
            self.spelt = start
        return bool(found)

    def draw(self, width: int, focused: bool) -> Line:
        if self.choices:
            back, forth = (partial(self.turn, step) if focused else None for step in (-1, 1))
            line = fit([Span("‹ ", "accent", back), Span(self.text, "", forth), Span(" ›", "accent", forth)], width)
        elif focused:
            line = self.editor.draw(width, self.hint)
        else:
            return fit([Span(self.text, "bold"), Span("·" * (width - cells(self.text)), "frame")], width)
        return (
            inked(line, "selected" if self.choices or (self.is_fresh and self.text) else "field") if focused else line
        )


class Form(Dialog):
    hints: Hints = (("enter", "save"), ("tab", "next field"), ("↑↓", "move"))

    def __init__(self, fields: list[Field]) -> None:
        self.fields, self.at = fields, 0

    @property
    def field(self) -> Field:
        return self.fields[self.at]

    def focus(self, index: int) -> None:
        self.at = index % len(self.fields)
        self.field.spelt = ""

    def submit(self) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        if key == "enter":
            self.submit()
        elif key in ("tab", "down", "shift+tab", "up"):
            self.focus(self.at + (1 if key in ("tab", "down") else -1))
        else:
            self.field.press(key)

    def paste(self, text: str) -> None:
        for letter in "" if self.field.choices else " ".join(text.split())[:4000]:
            self.field.press(letter)

    def row(self, index: int, label_width: int, width: int) -> Line:
        field, focused = self.fields[index], index == self.at
        label = fit(
            [Span("›" if focused else " ", "primary bold"), Span(field.label, "primary bold" if focused else "")],
            label_width + 1,
        )
        return clickable([*label, Span(" "), *field.draw(width - label_width - 2, focused)], partial(self.focus, index))


class ValueForm(Form):
    hints = (("enter", "done"),)

    def __init__(self, label: str, about: str, take: Callable[[str], object]) -> None:
        super().__init__([Field(label, hint=about)])
        self._take = take

    def submit(self) -> None:
        self.close()
        self._take(self.field.text)

    def draw(self, width: int, height: int) -> list[Line]:
        width = min(width, 64)
        line = self.field.draw(width - FRAME_WIDTH, True)
        return box(self.field.label.capitalize(), [line], width, FRAME_HEIGHT + 1, active=True)
