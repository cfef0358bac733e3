"""The handouts that one player has been given, under the titles that this player knows."""

from functools import cached_property

from session_tui.game.binder import PageIndex, last_name
from session_tui.game.model.ids import CharacterId
from session_tui.game.model.notebook import EVERYONE, IndexPart, NotebookPage
from session_tui.names import fold
from session_tui.structs import replace


class Received:
    """One player's handouts. Nothing here rests on a title or an alias that they have not been shown."""

    def __init__(self, index: PageIndex, character: CharacterId) -> None:
        """A watcher has no character."""
        self._character = character
        titled = ((page, copy.title) for page in index.shown if (copy := page.copy_for(character)))
        self.by_title = {fold(title): replace(page, title=title) for page, title in titled}
        """By folded title."""

    @cached_property
    def _by_earlier_title(self) -> dict[str, NotebookPage]:
        mine = (EVERYONE, self._character)
        return {fold(title): page for page in self.by_title.values() for who, title in page.known_as if who in mine}

    @cached_property
    def _by_path(self) -> dict[str, NotebookPage]:
        """A file's name counts only if the title gives it away."""
        pages = (page for page in self.by_title.values() if page.source)
        return {fold(page.source): page for page in pages if fold(page.title).startswith(fold(last_name(page.source)))}

    def behind(self, target: str, label: str) -> NotebookPage | None:
        """The handout that a link leads to. One by an alias leads nowhere, even as Obsidian's [[Title|Alias]]."""
        path = target.partition("#")[0].removesuffix(".md")
        for name in map(fold, (target, path, last_name(target))):
            if page := self.by_title.get(name) or self._by_path.get(name) or self._by_earlier_title.get(name):
                is_alias = fold(label) not in (name, fold(page.title)) and fold(label) in map(fold, page.aliases)
                return None if is_alias else page
        return None

    def with_notes_following(self, own: PageIndex) -> PageIndex:
        """The player's own pages, with their notes on a handout under the title that it has now."""
        by_id, taken, pages = {page.id: page for page in self.by_title.values()}, set(own.by_title), []
        for page in own.pages:
            key = fold(page.title)
            handout = by_id.get(page.about) or self.by_title.get(key) or self._by_earlier_title.get(key)
            if handout and fold(handout.title) not in taken:
                taken = taken - {key} | {fold(handout.title)}
                page = replace(page, title=handout.title, former=(*page.former, page.title))
            pages.append(page)
        return own if pages == own.pages else PageIndex([IndexPart(pages=tuple(pages))])

    def as_notes(self, page: NotebookPage) -> NotebookPage:
        """A page of the player's own, tied to the handout whose title it has."""
        handout = self.by_title.get(fold(page.title))
        return replace(page, about=handout.id) if handout else page
