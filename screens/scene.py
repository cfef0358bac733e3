"""What fills the terminal at one time. Scenes, panes and dialogs are plain objects that take keys and give lines."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from .widgets.boxes import overlay
from .widgets.lines import Action, Line, Span, fit, inked, joined, width_of

if TYPE_CHECKING:
    from .shell import Shell

TOP_ROWS = BOTTOM_ROWS = 2
Hints = tuple[tuple[str, str], ...]
"""Keys and their labels."""


class Frame(NamedTuple):
    top: list[Line]
    main: list[Line]
    bottom: list[Line]
    side: list[Line]
    side_width: int = 0


class Hint(NamedTuple):
    stroke: str
    label: str
    click: Action | None = None

    @property
    def line(self) -> Line:
        return [Span(self.stroke, "accent bold", self.click), Span(f" {self.label}", "", self.click)]


def fitting(hints: Sequence[Hint], room: int) -> Sequence[Hint]:
    """The first ones, as many as fit."""
    for count, hint in enumerate(hints):
        if (room := room - width_of(hint.line) - 2) < 0:
            return hints[:count]
    return hints


def _room_beside(always: Sequence[Hint], width: int) -> int:
    return width - 2 - width_of(joined(hint.line for hint in always))


def key_line(hints: Sequence[Hint], width: int, always: Sequence[Hint] = ()) -> Line:
    """As many hints as fit, and then those that must."""
    shown = (*fitting(hints, _room_beside(always, width)), *always)
    return inked(fit([Span(" "), *joined(hint.line for hint in shown)], width), "band")


def spare_hints(hints: list[Hint], width: int, always: Sequence[Hint]) -> list[Hint]:
    """Those that the key line leaves out."""
    return hints[len(fitting(hints, _room_beside(always, width))) :]


class Dialog:
    """It lies over the scene and has the keyboard. Esc closes it."""

    scene: "Scene"
    hints: Hints = ()
    fills = False
    """It takes the side log's room too."""

    def draw(self, width: int, height: int) -> list[Line]:
        """At most this large."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        pass

    def cancel(self) -> None:
        self.close()

    def close(self) -> None:
        if self in self.scene.dialogs:
            self.scene.dialogs.remove(self)


class Scene:
    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.dialogs: list[Dialog] = []

    def frame(self, width: int, height: int) -> Frame:
        raise NotImplementedError

    def take_key(self, key: str) -> None:
        raise NotImplementedError

    @property
    def is_typing(self) -> bool:
        """There may be text in which to move by words."""
        return bool(self.dialogs)

    @property
    def has_prompt(self) -> bool:
        """A prompt has the keyboard, but for any dialog."""
        return False

    def take_paste(self, text: str) -> None:
        pass

    def warn(self, text: str) -> None:
        raise NotImplementedError

    @property
    def has_work(self) -> bool:
        return False

    async def settle(self) -> None:
        """Do the work that the last key began. The next key waits for this."""

    def browse(self, key: str) -> bool:
        """While the work goes on, take a key that only looks about, and say whether it did."""
        return False

    def close(self) -> None:
        pass

    def open(self, dialog: Dialog) -> None:
        dialog.scene = self
        self.dialogs.append(dialog)

    def press(self, key: str) -> None:
        if not self.dialogs:
            self.take_key(key)
        elif key in ("escape", "ctrl+c"):
            self.dialogs[-1].cancel()
        else:
            self.dialogs[-1].press(key)

    def paste(self, text: str) -> None:
        (self.dialogs[-1].paste if self.dialogs else self.take_paste)(text)

    def wheel(self, key: str, over_side: bool) -> None:
        self.press(key)

    def with_dialog(self, lines: list[Line], width: int) -> list[Line]:
        """What lies under a dialog fades, and cannot be clicked."""
        over = self.dialogs[-1].draw(width, len(lines))
        faded = [[Span("".join(span.text for span in line), "frame")] for line in lines]
        return overlay(faded, over, (width - width_of(over[0])) // 2, (len(lines) - len(over)) // 3)

    def hints_for(self, keys: Iterable[tuple[str, str]]) -> list[Hint]:
        """Hints that press their key when clicked."""
        names = {"esc": "escape", "space": " "}
        return [Hint(stroke, label, partial(self.press, names.get(stroke, stroke))) for stroke, label in keys]

    def dialog_keys(self, width: int) -> Line:
        return key_line(self.hints_for(self.dialogs[-1].hints), width, self.hints_for([("esc", "close")]))
