"""One line of text being typed."""

from functools import partial

from session_tui.text import clean

from .lines import Line, Span, cells, fit

MOST_CHARACTERS = 4000


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.at = text, len(text)

    def insert(self, text: str) -> None:
        text = clean(text)[: max(0, MOST_CHARACTERS + 1 - len(self.text))]
        self.text, self.at = self.text[: self.at] + text + self.text[self.at :], self.at + len(text)

    def _move(self, to: int) -> None:
        self.at = max(0, min(len(self.text), to))

    def _delete(self, to: int) -> None:
        start, end = sorted((self.at, max(0, to)))
        self.text, self.at = self.text[:start] + self.text[end:], start

    def _word_start(self) -> int:
        return self.text[: self.at].rstrip().rfind(" ") + 1

    def _word_end(self) -> int:
        return len(self.text) - len(self.text[self.at :].lstrip().partition(" ")[2])

    def press(self, key: str) -> bool:
        """False for a key that is not for editing."""
        match key:
            case _ if len(key) == 1:
                self.insert(key)
            case "left" | "right":
                self._move(self.at + (1 if key == "right" else -1))
            case "ctrl+left" | "ctrl+right":
                self._move(self._word_end() if key == "ctrl+right" else self._word_start())
            case "home" | "ctrl+a":
                self._move(0)
            case "end" | "ctrl+e":
                self._move(len(self.text))
            case "backspace" | "shift+backspace":
                self._delete(self.at - 1)
            case "delete" | "ctrl+d":
                self._delete(self.at + 1)
            case "ctrl+w" | "ctrl+backspace":
                self._delete(self._word_start())
            case "ctrl+u":
                self._delete(0)
            case "ctrl+k":
                self._delete(len(self.text))
            case _:
                return False
        return True

    def draw(self, width: int, hint: str = "", focused: bool = True, ink: str = "") -> Line:
        """The hint is shown in place of empty text. The cursor is always in sight, and does not blink."""
        if not focused or not self.text:
            cursor = [Span(" ", "reverse")] * focused
            return fit([*cursor, Span(self.text) if self.text else Span(hint, "dim")], width)
        start = max(0, self.at - width)
        while start < self.at and cells(self.text[start : self.at]) > width - 3:
            start += 1
        letters = enumerate((self.text + " ")[start : start + width], start)
        return fit([Span(c, "reverse" if n == self.at else ink, partial(self._move, n)) for n, c in letters], width)
