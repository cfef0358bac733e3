"""The notebook as a vault's files: what each is called, and what is in it."""

import os
import re
import sys
from collections.abc import Callable, Iterable

from session_tui.exchange.vault import source_files
from session_tui.files import portable_name
from session_tui.game.binder import PageIndex, Unshelve
from session_tui.game.model.characters import Character
from session_tui.game.model.ids import PageId
from session_tui.game.model.notebook import IndexPart, NotebookPage
from session_tui.game.notebook.links import LINK, MARKDOWN_LINK, as_wiki_link, read_link
from session_tui.game.notebook.markup import lines_of
from session_tui.game.notebook.pages import with_notes
from session_tui.game.page_names import last_name, spelling, split_target, without_suffix
from session_tui.names import fold
from session_tui.text import clean

MAX_NAME_BYTES = 200

_NOT_IN_A_LINK = re.compile(r"[#^\[\]]")


def file_name(title: str) -> str:
    """One name that every system takes for an ordinary file, and that Obsidian can link to."""
    return portable_name(_NOT_IN_A_LINK.sub("-", title), "-", MAX_NAME_BYTES) or "Untitled"


class VaultLayout:
    """Where each page goes, and its text with links that Obsidian can follow there."""

    def __init__(self, index: PageIndex, read: Callable[[NotebookPage], str], people: Iterable[Character] = ()) -> None:
        self._index, self._read = index, read
        self.notes = {fold(who.name): who.notes for who in people if who.notes}
        linked = (who for who in people if who.notes or fold(who.name) in index.linking)
        unwritten = [NotebookPage(id=PageId(who.id), title=who.name) for who in linked if not index.titled(who.name)]
        self.pages = [*index.pages, *unwritten]
        self.files = _files(self.pages)
        """The path of each, by page id."""

    def contents(self, unshelve: Unshelve) -> dict[str, bytes]:
        """By path."""
        return {self.files[page.id]: source_files.content(page.file, self.text(page), unshelve) for page in self.pages}

    def text(self, page: NotebookPage) -> str:
        text = self._read(page)
        is_as_imported = source_files.digest(text) == page.imported and not page.former

        def link(written: re.Match[str], wiki: str | None) -> str:
            found = LINK.fullmatch(wiki or "")
            mended = found and self._mended(found, page, is_as_imported)
            return mended.replace("|", "\\|") if mended and _is_in_a_table(written) else mended or written[0]

        text = LINK.sub(lambda found: link(found, found[0]), with_notes(text, self.notes.get(fold(page.title), "")))
        return MARKDOWN_LINK.sub(lambda found: link(found, as_wiki_link(found)), text)

    def _mended(self, found: re.Match[str], on: NotebookPage, is_as_imported: bool) -> str:
        """The link written anew, if it would not find its page. In a file that is as it was, only if that has moved."""
        link = read_link(found)
        name, place = (link.target, "") if self._index.titled(link.target) else split_target(link.target)
        page = self._index.behind(link.target, on) if name else None
        if page is None:
            return ""
        path = without_suffix(self.files[page.id])
        if clean(path) == page.source and (is_as_imported or spelling(last_name(name)) == spelling(last_name(path))):
            return ""
        if spelling(f"/{path}").endswith("/" + spelling(without_suffix(name))):
            return ""
        return f"{found[1]}[[{path}{'#' if place else ''}{place}|{link.label}]]"


def _is_in_a_table(found: re.Match[str]) -> bool:
    line = found.string.count("\n", 0, found.start())
    return any(line in lines for lines in lines_of("table", found.string))


def of_handouts(texts: dict[str, str]) -> VaultLayout:
    """From titles and texts alone, since even the name of a page's folder may be a secret."""
    pages = tuple(NotebookPage(id=PageId(title), title=title) for title in texts)
    return VaultLayout(PageIndex([IndexPart(pages=pages)]), lambda page: texts[page.title])


def _own_file(page: NotebookPage) -> str:
    """The path that it was imported from, if that will do here. A save may come from anyone, and from any system."""
    path = page.file.name or f"{page.source}.md"
    is_inside = all(part and not part.startswith(".") for part in path.split("/")) and source_files.is_plain(path)
    is_allowed = os.name != "nt" or all(part == portable_name(part, "-", 255) for part in path.split("/"))
    return path if page.source and not page.former and is_inside and is_allowed and path != without_suffix(path) else ""


def _files(pages: Iterable[NotebookPage]) -> dict[PageId, str]:
    files: dict[PageId, str] = {}
    taken: dict[str, set[str]] = {}
    numbers: dict[str, int] = {}
    for page, path in sorted(((page, _own_file(page)) for page in pages), key=lambda each: not each[1]):
        alike = taken.get(spelling(path), set())
        # Only Linux keeps apart names that differ in case.
        if not path or (path in alike if sys.platform == "linux" else alike):
            *folders, stem = page.source.split("/")
            wanted = "/".join(map(file_name, [*folders, stem if stem and not page.former else page.title]))
            path = f"{wanted}.md"
            while spelling(path) in taken:
                numbers[wanted] = numbers.get(wanted, 1) + 1
                path = f"{wanted} {numbers[wanted]}.md"
        taken.setdefault(spelling(path), set()).add(path)
        files[page.id] = path
    return files
