"""Reading the notebook from the shelf. Nothing is read until a page is wanted, so its size never slows a turn."""

from collections.abc import Callable, Iterable
from functools import cached_property

import msgspec

from session_tui.errors import Refusal
from session_tui.game.model.ids import PageId, ShelfId
from session_tui.game.model.notebook import IndexPart, NotebookPage
from session_tui.game.page_names import (
    PagesByName,
    VaultPaths,
    counting_order,
    folder_of,
    last_name,
    page_behind,
    split_target,
    without_suffix,
)

Unshelve = Callable[[ShelfId], bytes]
MAX_INDEXES = 16


class PageIndex:
    """The pages of one notebook: the GM's, or a player's own."""

    def __init__(self, parts: Iterable[IndexPart | str]) -> None:
        """In place of a part that cannot be read comes the reason why."""
        self.by_id: dict[PageId, NotebookPage] = {}
        self.missing = ""
        """Why a part is left out, if one is. Nothing may then be written."""
        for part in parts:
            if isinstance(part, str):
                # The part may have hidden any page before it, or made some of its text secret.
                self.by_id = {key: page.withdrawn() for key, page in self.by_id.items()}
                self.missing = part
                continue
            self.by_id.update((page.id, page) for page in part.pages)
            for key in part.removed:
                self.by_id.pop(key, None)
        self.pages = list(self.by_id.values())

    @cached_property
    def by_title(self) -> PagesByName:
        return PagesByName((page.title, page) for page in self.pages)

    @cached_property
    def _by_other_name(self) -> PagesByName:
        former = [(name, page) for page in reversed(self.pages) for name in page.former]
        return PagesByName([*former, *((name, page) for page in reversed(self.pages) for name in page.aliases)])

    @cached_property
    def paths(self) -> VaultPaths:
        return VaultPaths(self.pages)

    @cached_property
    def in_order(self) -> list[NotebookPage]:
        """Scenes as they were made, and then the rest by title."""
        return sorted(self.pages, key=lambda page: () if page.is_scene else counting_order(page.title))

    @cached_property
    def other_names(self) -> list[tuple[str, str]]:
        """Aliases and earlier titles, each with its page's title."""
        return [(name, page.title) for page in self.pages for name in page.aliases + page.former]

    @cached_property
    def shown(self) -> list[NotebookPage]:
        return [page for page in self.pages if page.readers]

    @cached_property
    def linking(self) -> dict[str, list[NotebookPage]]:
        """The pages that link to each title, by its key in `by_title`, whether or not there is such a page."""
        found: dict[str, list[NotebookPage]] = {}
        keys: dict[tuple[str, str | None], str] = {}
        for page in self.pages:
            links = [(target, folder_of(page)) for target in page.links]
            keys |= {link: self.by_title.key_of(self.title_behind(link[0], page)) for link in links if link not in keys}
            for key in {keys[link] for link in links}:
                found.setdefault(key, []).append(page)
        return found

    def titled(self, title: str) -> NotebookPage | None:
        return self.by_title.named(title)

    def behind(self, target: str, on: NotebookPage | None = None) -> NotebookPage | None:
        """The page that a link on a page leads to: by its title or path, or else by an alias or an earlier title."""
        if not (path := without_suffix(split_target(target)[0])):
            return self.titled(target) or on
        page = page_behind(target, folder_of(on), self.by_title, self.paths)
        page = page or self._by_other_name.named(target) or self._by_other_name.named(path)
        other = None if page else self._by_other_name.named(last_name(target))
        return page or (other if other and not other.source else None)

    def title_behind(self, target: str, on: NotebookPage | None = None) -> str:
        """For a dead link, the title that its page would get. It keeps its folders if the last name is taken."""
        if page := self.behind(target, on):
            return page.title
        return without_suffix(split_target(target)[0]) if self.titled(last_name(target)) else last_name(target)


class Binder:
    """Remembers what has been read of the notebooks. A shelf id stands for its content, so nothing goes stale."""

    def __init__(self, on_loss: Callable[[str], None] = lambda _: None) -> None:
        """A part that cannot be read is looked for again each time, and `on_loss` is given a notice for the GM."""
        self._on_loss = on_loss
        # Each is replaced whole, since a search's thread and the prompt may both be here.
        self._indexes: dict[tuple[ShelfId, ...], tuple[PageIndex, dict[ShelfId, IndexPart]]] = {}
        self.searchable: dict[ShelfId, str] = {}
        """Texts in the form that a search compares, by shelf id."""
        self.searchable_titles: dict[str, str] = {}
        self.shown_texts: dict[ShelfId, str] = {}
        """The words of handouts' copies, by shelf id."""

    def index(self, ids: tuple[ShelfId, ...], unshelve: Unshelve) -> PageIndex:
        return self._opened(ids, unshelve)[0]

    def parts(self, ids: tuple[ShelfId, ...], unshelve: Unshelve) -> dict[ShelfId, IndexPart]:
        """Those that can be read."""
        return self._opened(ids, unshelve)[1]

    def _opened(self, ids: tuple[ShelfId, ...], unshelve: Unshelve) -> tuple[PageIndex, dict[ShelfId, IndexPart]]:
        indexes = self._indexes
        if (earlier := indexes.get(ids)) and not earlier[0].missing:
            return earlier
        read = {key: part for _, parts in indexes.values() for key, part in parts.items()}
        found = {key: read.get(key) or self._open(key, unshelve) for key in ids}
        parts = {key: part for key, part in found.items() if not isinstance(part, str)}
        if earlier and earlier[1].keys() == parts.keys():
            return earlier
        opened = PageIndex(found[key] for key in ids), parts
        self._indexes = dict(list(indexes.items())[1 - MAX_INDEXES :]) | {ids: opened}
        return opened

    def _open(self, key: ShelfId, unshelve: Unshelve) -> IndexPart | str:
        """The part, or else why it cannot be read."""
        try:
            return msgspec.json.decode(unshelve(key), type=IndexPart)
        except (msgspec.MsgspecError, Refusal) as error:
            self._on_loss(reason := f"Part of the notebook is missing, so it cannot be changed for now. {error}")
            return reason


def text_of(page: NotebookPage | None, unshelve: Unshelve) -> str:
    return msgspec.json.decode(unshelve(page.body), type=str) if page and page.body else ""
