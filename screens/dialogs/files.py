"""Choosing one of the host's files. Only a local seat is ever given this."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import DirectoryTree, Input

from session_tui.errors import Refusal
from session_tui.exchange.paths import MAX_LISTED, source
from session_tui.text import clean

from ..drawing.lines import Span
from ..styles import content
from ..widgets.inputs import LineInput
from .dialog import Dialog


def _source(text: str) -> Path:
    with suppress(Refusal):
        return source(text)
    return Path(text)


class PathInput(LineInput):
    """The line in which part of a name or a path is typed."""

    def paste(self, text: str) -> None:
        """A file that is dragged in arrives quoted."""
        self.replace(str(_source(text.strip())), *self.selection)


class FileTree(DirectoryTree, can_focus=False):
    """The folders, and the files of use, whose names have the typed text."""

    ICON_NODE, ICON_NODE_EXPANDED, ICON_FILE = "▸ ", "▾ ", "  "
    suffixes: tuple[str, ...] = ()
    sought = ""

    def filter_paths(self, paths: Iterable[Path]) -> Iterable[Path]:
        shown = (path for path in islice(paths, MAX_LISTED) if not path.name.startswith("."))
        named = (path for path in shown if self.sought.casefold() in path.name.casefold())
        return [path for path in named if path.name.lower().endswith(self.suffixes) or os.path.isdir(path)]  # noqa: PTH112

    def process_label(self, label: str | Text) -> Text:
        return Text(clean(str(label)))


class FileChooser(Dialog):
    """A dialog that chooses a file. The keys stay with its line of text, which narrows the tree or names a folder."""

    BINDINGS = [
        Binding("enter", "open", "open", priority=True),
        Binding("down,tab", "move(1)", "move", key_display="↑↓"),
        Binding("up,shift+tab", "move(-1)", show=False),
        Binding("backspace", "go_up", "up a folder", priority=True),
    ]

    def __init__(self, purpose: str, suffixes: Sequence[str], take: Callable[[Path], object]) -> None:
        super().__init__(purpose)
        self._purpose, self._take, self._folder = purpose, take, Path(os.path.realpath("."))
        self._typed, self._tree = PathInput(placeholder="Type part of a name, or a path"), FileTree(self._folder)
        self._tree.suffixes, self._tree.show_root = tuple(suffixes), False

    def contents(self) -> ComposeResult:
        yield from (self._typed, self._tree)

    @on(Input.Changed)
    async def _list(self) -> None:
        tree, (head, name) = self._tree, os.path.split(self._typed.value.strip())
        folder = self._folder / _source(head) if head else self._folder
        tree.sought = name
        tree.set_reactive(DirectoryTree.path, folder)
        await tree.watch_path()
        found = [node.data.path.name for node in tree.root.children if node.data]
        tree.cursor_line = found.index(name) if name in found else 0
        self.box.border_title = content([Span(f"{self._purpose}: {str(folder)[-44:]}")])
        self.box.border_subtitle = None if found else f"There is no {', '.join(tree.suffixes)} file of that name here."

    async def on_mount(self) -> None:
        await self._list()

    async def _enter(self, folder: Path) -> None:
        self._folder = Path(os.path.realpath(folder))
        with self.prevent(Input.Changed):
            self._typed.put("")
        await self._list()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "go_up" or not self._typed.value

    def action_go_up(self) -> None:
        self.call_later(self._enter, self._folder.parent)

    def action_move(self, step: int) -> None:
        (self._tree.action_cursor_down if step > 0 else self._tree.action_cursor_up)()

    def action_open(self) -> None:
        node = self._tree.cursor_node
        if self._typed.value.strip() == "..":
            self.action_go_up()
        elif node and node.data and node.allow_expand:
            self.call_later(self._enter, node.data.path)
        elif node and node.data:
            self.close_and(partial(self._take, node.data.path))

    @on(DirectoryTree.FileSelected)
    def _click(self, event: DirectoryTree.FileSelected) -> None:
        self.close_and(partial(self._take, event.path))
