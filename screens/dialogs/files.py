"""Choosing one of the host's files. Only a local seat is ever given this."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from session_tui.exchange.paths import MAX_LISTED, source
from session_tui.text import clean

from .picker import Item, Picker


class FilePicker(Picker):
    hints = (("enter", "open"), ("↑↓", "move"), ("backspace", "up a folder"))
    placeholder = "Type part of a name, or a path"

    def __init__(self, purpose: str, suffixes: Sequence[str], take: Callable[[Path], object]) -> None:
        super().__init__(purpose, [])
        self._purpose, self._suffixes, self._take = purpose, tuple(suffixes), take
        self._listed: tuple[Path, list[Item]] | None = None
        self._enter(Path())

    def _enter(self, folder: Path) -> None:
        self._folder = Path(os.path.realpath(folder)) if os.path.isdir(folder) else folder  # noqa: PTH112 (Path's raises)
        self.editor.set("")
        self.found.reset()

    def _list(self, folder: Path) -> list[Item]:
        self.empty = f"There is no {', '.join(self._suffixes)} file of that name here."
        try:
            with os.scandir(folder) as found:
                entries = [(not e.is_dir(), e.name) for e in islice(found, MAX_LISTED) if not e.name.startswith(".")]
        except (OSError, ValueError) as error:
            self.empty = f"Cannot open {clean(str(folder))}: {getattr(error, 'strerror', error)}."
            return []
        entries.sort(key=lambda entry: (not entry[0], entry[1].casefold()))
        items = [
            Item(clean(name), "", partial(self._take, folder / name))
            if is_file
            else Item(clean(name) + os.sep, "", partial(self._enter, folder / name))
            for is_file, name in entries
            if not is_file or name.lower().endswith(self._suffixes)
        ]
        return [*items, Item(f"..{os.sep}", "", partial(self._enter, folder / ".."))]

    def matches(self) -> Sequence[Item]:
        head, name = os.path.split(self.editor.text.strip())
        folder = self._folder / source(head) if head else self._folder
        if self._listed is None or self._listed[0] != folder:
            self._listed = folder, self._list(folder)
        self.all, self.title = self._listed[1], f"{self._purpose}: {clean(str(folder))[-44:]}"
        found = [item for item in self.all if name.casefold() in item.label.casefold()]
        return sorted(found, key=lambda item: item.label.rstrip(os.sep) != name)

    def press(self, key: str) -> None:
        if key == "backspace" and not self.editor.text:
            self._enter(self._folder / "..")
        else:
            super().press(key)

    def paste(self, text: str) -> None:
        super().paste(str(source(text.strip())))

    def choose(self) -> None:
        item = self.found.current
        if item and item.label.endswith(os.sep):
            item.action()
        else:
            super().choose()

    def rows_wanted(self) -> int:
        return 14
