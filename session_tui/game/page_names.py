"""The names that pages go by: titles that differ only in a hyphen or an accent, and paths within a vault."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from session_tui.game.model.notebook import NotebookPage
from session_tui.names import fold

_SUFFIX = re.compile(r"\.(?:md|markdown)\Z", re.IGNORECASE)
# Dice Roller leaves out the #. Obsidian's own ids have six signs, so E=mc^2 is none.
_BLOCK_AFTER_A_NAME = re.compile(r"(?=\^(?:[A-Za-z][\w-]*|[\w-]{6,})\Z)")


def spelling(name: str) -> str:
    """The name without case, but with the hyphens, spaces and accents that `fold` drops."""
    return " ".join(unicodedata.normalize("NFC", name.casefold()).split())


class PagesByName(dict[str, NotebookPage]):
    """Pages by folded name. One that folds like an earlier one, as Resign after Re-sign, has a longer key."""

    def __init__(self, named: Iterable[tuple[str, NotebookPage]] = ()) -> None:
        """Of several with one spelling, the first counts."""
        super().__init__()
        firsts: dict[str, str] = {}
        for name, page in named:
            first = firsts.setdefault(key := fold(name), name)
            self.setdefault(key if first is name or spelling(first) == spelling(name) else _twin_key(name), page)
        self._has_twins = len(self) > len(firsts)

    def key_of(self, name: str) -> str:
        """The key of the page that is spelt so, or else of the first that folds so."""
        return key if self._has_twins and (key := _twin_key(name)) in self else fold(name)

    def named(self, name: str) -> NotebookPage | None:
        return self.get(self.key_of(name))


def _twin_key(name: str) -> str:
    return f"{fold(name)}\n{spelling(name)}"


@lru_cache(maxsize=32_768)
def split_target(target: str) -> tuple[str, str]:
    """A link's path, and the heading or ^block that it points to on that page."""
    path, mark, place = target.partition("#")
    if not mark:
        path, place = (*_BLOCK_AFTER_A_NAME.split(target, maxsplit=1), "")[:2]
    return path.strip(), place.strip()


def without_suffix(path: str) -> str:
    return _SUFFIX.sub("", path)


def last_name(target: str) -> str:
    """A link's target without its folders and its heading."""
    return without_suffix(split_target(target)[0]).rpartition("/")[2].strip()


def folder_of(page: NotebookPage | None) -> str | None:
    """Where in its vault a page lay, if it came from one."""
    return page.source.rpartition("/")[0] if page and page.source else None


def _endings(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[at:]) for at in range(len(parts))]


class VaultPaths:
    """Imported pages by the paths of their files."""

    def __init__(self, pages: Iterable[NotebookPage]) -> None:
        files = sorted((page for page in pages if page.source), key=lambda page: page.source.count("/"))
        self._exact = PagesByName((page.source, page) for page in files)
        self._by_ending = PagesByName((end, page) for page in files for end in _endings(page.source))
        # What was imported may be one folder of a larger vault, whose links begin above it.
        whole = ((f"{page.vault}/{page.source}".lstrip("/"), page) for page in files)
        self._whole = PagesByName((path, page) for path, page in whole if "/" in path)

    def find(self, path: str, folder: str | None) -> NotebookPage | None:
        """The file that a link in that folder means. Every folder that the link names must fit."""
        name = without_suffix(path)
        beside = self._exact.named(posixpath.normpath(posixpath.join(folder, name))) if folder else None
        if folder is not None and name.startswith(("./", "../")):
            return beside if folder else self._exact.named(posixpath.normpath(name))
        if beside and name != path:  # Markdown's links have the suffix, and begin from their own folder.
            return beside
        name = re.sub(r"\A(?:\.{0,2}/)+", "", name)
        found = self._exact.named(name) or beside or self._by_ending.named(name)
        return found or next(filter(None, map(self._whole.named, _endings(name))), None)


def page_behind(target: str, folder: str | None, titles: PagesByName, paths: VaultPaths) -> NotebookPage | None:
    """The page that a link leads to by its title or its file. A title that the GM gave comes before a file's name."""
    path = split_target(target)[0]
    name = without_suffix(path)
    if target != name and (whole := titles.named(target)):
        return whole
    titled = titles.named(name)
    if not name or (titled and (not titled.source or titled.former)):
        return titled
    if found := paths.find(path, folder) or titled:
        return found
    # A page that was written here lies in no folder, so a link with any folders finds it.
    written = titles.named(last_name(target))
    return written if written and not written.source else None


@lru_cache(maxsize=32_768)
def counting_order(title: str) -> tuple[str | int, ...]:
    """A key that puts Session 2 before Session 10, and Éa among the Es."""
    plain = "".join(sign for sign in unicodedata.normalize("NFKD", title.casefold()) if not unicodedata.combining(sign))
    return tuple(int(piece) if at % 2 else piece for at, piece in enumerate(re.split("([0-9]+)", plain)))
