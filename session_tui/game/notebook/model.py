"""Pages and the present scene, as they are saved."""

from session_tui.game.records import Record
from session_tui.game.seat import Seat

EVERYONE = "everyone"
"""Among a page's readers: every player and watcher, present or to come."""
WITH_PARTY = "party"
"""As an NPC's scene: they go wherever the party does."""


def may_read(readers: tuple[str, ...], seat: Seat) -> bool:
    return seat.is_gm or EVERYONE in readers or seat.character in readers


class NotebookPage(Record, frozen=True, kw_only=True):
    """A page's line in the index. A page that has a character's name is that character's."""

    id: str
    title: str
    body: str = ""
    """The shelf id of its text, unless it is blank."""
    aliases: tuple[str, ...] = ()
    """From its front matter."""
    former: tuple[str, ...] = ()
    """Its earlier titles, by which old links still find it."""
    links: tuple[str, ...] = ()
    """The targets of its links, as they are written."""
    readers: tuple[str, ...] = ()
    """The ids of the characters whose players have been shown it."""
    is_scene: bool = False
    source: str = ""
    """Its path within the vault that it came from, without .md."""
    imported: str = ""
    """The digest of its text as that vault last had it."""


class IndexPart(Record, frozen=True, kw_only=True):
    """A change to the index. The state names these in order, and a later one overrides an earlier."""

    pages: tuple[NotebookPage, ...] = ()
    removed: tuple[str, ...] = ()


class Stage(Record, frozen=True, kw_only=True):
    """The present scene. It repeats a little of its page, so that no view has to open the index."""

    page: str
    title: str
    readers: tuple[str, ...] = ()
