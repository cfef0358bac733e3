"""Choosing a theme."""

from collections.abc import Callable
from functools import partial

from ..entries import MenuItem
from ..shell import Shell
from .menu import Menu


class ThemeChooser(Menu):
    """The menu of themes. Each theme is tried on as the selection moves."""

    def __init__(self, shell: Shell, warn: Callable[[str], object]) -> None:
        self._shell, self._kept, self._warn = shell, shell.theme, warn
        themes = sorted(shell.available_themes.items(), key=lambda each: (each[0] != shell.theme, each[0]))
        entries = [MenuItem(name, partial(self._keep, name), odds="dark" if t.dark else "light") for name, t in themes]
        super().__init__("Theme", entries)

    def _keep(self, name: str) -> None:
        self._shell.theme = self._kept = name
        self._warn(self._shell.keep_theme())

    def redraw(self) -> None:
        if self.current and self.is_active:
            self._shell.theme = self.current.label
        super().redraw()

    def on_unmount(self) -> None:
        self._shell.theme = self._kept
