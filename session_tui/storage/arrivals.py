"""Noticing that files which were missing have come, as they do some time after the save in a synced folder."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from session_tui.storage.format import twins
from session_tui.storage.format.layout import PAGES, SHELF


class Arrivals:
    """What an open campaign has looked for and not found."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._awaited: dict[str, Callable[[], bool]] = {}
        self._files: set[tuple[str, int, int]] | None = None
        """As they were at the last look."""

    def expect(self, name: str, is_here: Callable[[], bool]) -> None:
        self._awaited[name] = is_here

    def take(self) -> list[str]:
        """The names of those that have come since the last call. Nothing is read unless a file has changed."""
        if not self._awaited or (files := self._listing()) == self._files:
            return []
        self._files = files
        come = [name for name, is_here in self._awaited.copy().items() if is_here()]
        for name in come:
            del self._awaited[name]
        return come

    def _listing(self) -> set[tuple[str, int, int]]:
        files = set()
        for place in (*twins.both(SHELF), *twins.both(PAGES)):
            with suppress(OSError), os.scandir(self._folder / place) as found:
                for each in found:
                    files.add((each.path, each.stat().st_size, each.stat().st_mtime_ns))
        return files
