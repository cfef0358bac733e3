"""The zones of a scene, as they are saved."""

from session_tui.game.model.ids import NO_PAGE, PageId, ZoneId
from session_tui.game.model.records import Entity


class Zone(Entity, frozen=True, kw_only=True):
    """A named part of a scene, such as a bridge. It has no size, and is no nearer to one zone than to another."""

    id: ZoneId
    name: str
    scene: PageId = NO_PAGE
    words: tuple[str, ...] = ()
    """The ruleset's circumstances that hold there, such as slippery, and any reminders in the GM's own words."""
    known_since: int = 0
    """The state's serial when players first saw someone there. With 0 they have not."""
