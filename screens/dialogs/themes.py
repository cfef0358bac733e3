"""Choosing a theme, which is tried on as the selection moves."""

from typing import TYPE_CHECKING

from .picker import Item, Picker

if TYPE_CHECKING:
    from ..shell import Shell


class ThemePicker(Picker):
    def __init__(self, shell: "Shell") -> None:
        themes = sorted(shell.available_themes.items())
        super().__init__("Theme", [Item(name, "dark" if t.dark else "light", shell.keep_theme) for name, t in themes])
        self._shell, self._before = shell, shell.theme
        self.found.select(next(item[:2] for item in self.all if item.label == shell.theme))

    def _try_on(self) -> None:
        if item := self.found.current:
            self._shell.theme = item.label

    def press(self, key: str) -> None:
        super().press(key)
        self._try_on()

    def choose(self) -> None:
        self._try_on()
        super().choose()

    def cancel(self) -> None:
        self._shell.theme = self._before
        self.close()
