"""The handouts that one player has been given, under the titles that this player knows."""

from functools import cached_property
from weakref import WeakKeyDictionary

from session_tui.game.binder import PageIndex
from session_tui.game.model.ids import CharacterId, PageId
from session_tui.game.model.notebook import EVERYONE, IndexPart, NotebookPage
from session_tui.game.page_names import (
    PagesByName,
    VaultPaths,
    counting_order,
    folder_of,
    last_name,
    page_behind,
    spelling,
)
from session_tui.names import fold
from session_tui.structs import replace


class Received:
    """One player's handouts. No link leads anywhere by a title or an alias that they have not been shown."""

    def __init__(self, index: PageIndex, character: CharacterId) -> None:
        """A watcher has no character."""
        self._character, self._all_titles = character, index.by_title
        titled = ((page, copy.title) for page in index.shown if (copy := page.copy_for(character)))
        self.by_title = PagesByName((title, _as_known(page, title)) for page, title in titled)
        self.texts: dict[PageId, str] = {}
        """Those that have been read so far, as this player gets them."""

    @cached_property
    def titles(self) -> list[str]:
        return sorted((page.title for page in self.by_title.values()), key=counting_order)

    @cached_property
    def _by_earlier_title(self) -> PagesByName:
        mine, pages = (EVERYONE, self._character), self.by_title.values()
        return PagesByName((title, page) for page in pages for who, title in page.known_as if who in mine)

    @cached_property
    def _paths(self) -> VaultPaths:
        """A file's name counts only if the title gives it away."""
        pages = self.by_title.values()
        return VaultPaths(page for page in pages if fold(page.title).startswith(fold(last_name(page.source))))

    @cached_property
    def linking(self) -> dict[PageId, list[NotebookPage]]:
        """The handouts that link to each handout. No text is read for it."""
        found: dict[PageId, list[NotebookPage]] = {}
        for page in self.by_title.values():
            copy = page.copy_for(self._character)
            for target, label in copy.links if copy else ():
                if linked := self.behind(target, label, page):
                    found.setdefault(linked.id, []).append(page)
        return found

    def behind(self, target: str, label: str, on: NotebookPage | None = None) -> NotebookPage | None:
        """The handout that a link on a page leads to. One by an alias leads nowhere, even as [[Title|Alias]]."""
        page = page_behind(target, folder_of(on), self.by_title, self._paths)
        page = page or page_behind(target, None, self._by_earlier_title, _NO_PATHS)
        if page and self._means_a_twin(last_name(target), page):
            return None
        if page and page.aliases and fold(label) not in (fold(last_name(target)), fold(page.title)):
            return None if fold(label) in map(fold, page.aliases) else page
        return page

    def _means_a_twin(self, name: str, handout: NotebookPage) -> bool:
        """As [[Re-sign]] does beside Resign. It is then plain words, which tell nothing of the other page."""
        if spelling(name) == spelling(handout.title) or fold(name) != fold(handout.title):
            return False
        meant = self._all_titles.named(name)
        return bool(meant and meant.id != handout.id and spelling(meant.title) == spelling(name))

    def with_notes_following(self, own: PageIndex) -> PageIndex:
        """The player's own pages, with their notes on a handout under the title that it has now."""
        by_id, taken, pages = {page.id: page for page in self.by_title.values()}, set(own.by_title), []
        for page in own.pages:
            key = fold(page.title)
            handout = by_id.get(page.about) or self.by_title.named(page.title) or self._by_earlier_title.get(key)
            if handout and fold(handout.title) not in taken:
                taken = taken - {key} | {fold(handout.title)}
                page = replace(page, title=handout.title, former=(*page.former, page.title))
            pages.append(page)
        return own if pages == own.pages else PageIndex([IndexPart(pages=tuple(pages))])

    def as_notes(self, page: NotebookPage) -> NotebookPage:
        """A page of the player's own, tied to the handout whose title it has."""
        handout = self.by_title.named(page.title)
        return replace(page, about=handout.id) if handout else page


def _as_known(page: NotebookPage, title: str) -> NotebookPage:
    """Where a link leads must not tell that the page has been renamed since."""
    return replace(page, title=title, former=()) if page.former or page.title != title else page


_NO_PATHS = VaultPaths(())
_worked_out: WeakKeyDictionary[PageIndex, dict[CharacterId, Received]] = WeakKeyDictionary()


def received_by(index: PageIndex, character: CharacterId) -> Received:
    """It is worked out once for each state of the notebook."""
    known = _worked_out.setdefault(index, {})
    if character not in known:
        known[character] = Received(index, character)
    return known[character]
