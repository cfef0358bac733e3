"""Pages and the present scene, as they are saved."""

from collections.abc import Collection, Mapping

from session_tui.game.model.characters import Character
from session_tui.game.model.ids import NO_PAGE, UNSHELVED, CharacterId, PageId, ShelfId
from session_tui.game.model.records import Record
from session_tui.structs import replace
from session_tui.text import listed

EVERYONE = CharacterId("everyone")
"""Among a page's readers: every player and watcher, present or to come."""
WITH_PARTY = PageId("party")
"""As an NPC's scene: they go wherever the party does."""


def readers_text(characters: Mapping[CharacterId, Character], readers: Collection[CharacterId]) -> str:
    names = [characters[who].name for who in readers if who in characters]
    return "everyone" if EVERYONE in readers else listed(names)


class ShownText(Record, frozen=True, kw_only=True):
    """The words of a copy, as they are shelved."""

    text: str = ""
    released: tuple[str, ...] = ()
    """The texts of the blocks that look secret, and that the GM has let these readers have."""


class ShownCopy(Record, frozen=True, kw_only=True):
    """A page as some players were shown it."""

    readers: tuple[CharacterId, ...]
    title: str
    body: ShelfId = UNSHELVED
    """The shelf id of its `ShownText`."""
    is_behind: bool = False
    """The page has another title by now, or words for players that this lacks."""
    links: tuple[tuple[str, str], ...] = ()
    """The target and the label of each of its links, so that finding backlinks reads no text."""


class SourceFile(Record, frozen=True, kw_only=True):
    """What a page's text does not keep of the file that it came from, and an export needs to give that file back."""

    name: str = ""
    """Its path within the vault, unless that is the page's source with .md."""
    line_end: str = "\n"
    ending: str = "\n"
    """What follows the last word."""
    content: ShelfId = UNSHELVED
    """The shelf id of its bytes, if the fields above do not make them of the text."""
    digest: str = ""
    """Of the text that those bytes stand for."""


class NotebookPage(Record, frozen=True, kw_only=True):
    """A page's line in the index. A page that has a character's name is that character's."""

    id: PageId
    title: str
    body: ShelfId = UNSHELVED
    """The shelf id of its text, unless it is blank."""
    aliases: tuple[str, ...] = ()
    """From its front matter."""
    former: tuple[str, ...] = ()
    """Its earlier titles, by which old links still find it."""
    links: tuple[str, ...] = ()
    """The targets of its links, as they are written."""
    readers: tuple[CharacterId, ...] = ()
    """The ids of the characters whose players have been shown it."""
    shown: tuple[ShownCopy, ...] = ()
    """What they read. Ask `copies`."""
    known_as: tuple[tuple[CharacterId, str], ...] = ()
    """Each reader that it has ever had, with each title under which they were shown it."""
    about: PageId = NO_PAGE
    """For a player's own page, the id of the handout on which it has their notes."""
    is_scene: bool = False
    source: str = ""
    """Its path within the vault that it came from, without .md."""
    imported: str = ""
    """The digest of its text as that vault last had it."""
    vault: str = ""
    """The name of that vault's folder."""
    file: SourceFile = SourceFile()

    @property
    def copies(self) -> tuple[ShownCopy, ...]:
        """Format 2 kept none. While its upgrade waits for a file to sync, one with no body stands in."""
        return self.shown or ((ShownCopy(readers=self.readers, title=self.title),) if self.readers else ())

    def withdrawn(self) -> "NotebookPage":
        """The page as shown to nobody."""
        return replace(self, readers=(), shown=()) if self.readers else self

    def copy_for(self, character: CharacterId) -> ShownCopy | None:
        """One that was shown to them by name is later than the one for everyone."""
        return next((copy for who in (character, EVERYONE) for copy in self.copies if who in copy.readers), None)


class IndexPart(Record, frozen=True, kw_only=True):
    """A change to the index. The state names these in order, and a later one overrides an earlier."""

    pages: tuple[NotebookPage, ...] = ()
    removed: tuple[PageId, ...] = ()


class Stage(Record, frozen=True, kw_only=True):
    """The present scene. It repeats a little of its page, so that no view has to open the index."""

    page: PageId
    title: str
    readers: tuple[CharacterId, ...] = ()
    known_as: dict[CharacterId, str] = {}
    """The title under which each reader was shown it."""

    def title_for(self, character: CharacterId) -> str:
        """Blank for a player who has not been shown the page."""
        reader = next((who for who in (character, EVERYONE) if who in self.readers), None)
        return self.known_as.get(reader, self.title) if reader else ""
