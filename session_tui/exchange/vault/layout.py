"""The notebook as a vault's files: what each is called, and what is in it."""

import re
from collections.abc import Iterable

from session_tui.game.binder import PageIndex
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import PageId
from session_tui.game.model.notebook import NotebookPage
from session_tui.game.notebook import markup
from session_tui.game.notebook.pages import Notebook, with_notes
from session_tui.names import fold

MAX_NAME_BYTES = 200

_NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|#^\[\]]')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?=\.|$)", re.IGNORECASE)


def file_name(title: str) -> str:
    """One name that every system takes for an ordinary file, and that Obsidian can link to."""
    name = _NOT_IN_A_NAME.sub("-", title).encode()[:MAX_NAME_BYTES].decode(errors="ignore").strip(". ") or "Untitled"
    return f"_{name}" if _DEVICE.match(name) else name


class VaultLayout:
    """Where each page goes, and its text with links that Obsidian can follow there."""

    def __init__(self, notebook: Notebook, people: Iterable[Character]) -> None:
        self._notebook, self._index = notebook, notebook.index
        self.notes = {fold(who.name): who.notes for who in people if who.notes}
        linked = (who for who in people if who.notes or fold(who.name) in self._index.linking)
        unwritten = [
            NotebookPage(id=PageId(who.id), title=who.name) for who in linked if not self._index.titled(who.name)
        ]
        self.pages = [*self._index.pages, *unwritten]
        self.paths = _paths(self.pages)
        """By page id, without .md."""

    def text(self, page: NotebookPage) -> str:
        text = with_notes(self._notebook.text(page), self.notes.get(fold(page.title), ""))
        return markup.LINK.sub(lambda found: self._link(self._index, found), text)

    def _link(self, index: PageIndex, found: re.Match[str]) -> str:
        link = markup.read_link(found)
        page = index.behind(link.target) if link.target[:1] != "#" else None
        if page is None:
            return found[0]
        name, mark, heading = (link.target, "", "") if index.titled(link.target) else link.target.partition("#")
        path = self.paths[page.id]
        if f"/{path}".lower().endswith("/" + name.lower().removesuffix(".md")):
            return found[0]
        line = found.string[found.string.rfind("\n", 0, found.start()) + 1 : found.start()]
        bar = "\\|" if line.lstrip(" >").startswith("|") else "|"
        return f"{found[1]}[[{path}{mark}{heading}{bar}{link.label}]]"


def _paths(pages: Iterable[NotebookPage]) -> dict[PageId, str]:
    paths: dict[PageId, str] = {}
    taken: set[str] = set()
    for page in sorted(pages, key=lambda page: not page.source):
        *folders, stem = page.source.split("/")
        wanted = "/".join(map(file_name, [*folders, stem if stem and not page.former else page.title]))
        path, number = wanted, 1
        while path.casefold() in taken:
            number += 1
            path = f"{wanted} {number}"
        taken.add(path.casefold())
        paths[page.id] = path
    return paths
