"""What this machine keeps beside a campaign: pages half written, and how far each player had read."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from session_tui.files import discard, names_in, write_atomically
from session_tui.game.records import shelf_id
from session_tui.storage.places import home


class Draft(Struct, frozen=True):
    """A page as its editor last had it."""

    title: str
    text: str
    replaces: str
    """The page's text when the editing began."""
    notes: str | None = None


class Desk:
    """One seat's. Losing any of it loses nothing of the game, so it is no part of the save."""

    def __init__(self, campaign_id: str, owner: str) -> None:
        self._folder = home() / "desks" / shelf_id(f"{campaign_id}/{owner}".encode())

    def _path(self, title: str) -> Path:
        return self._folder / f"draft-{shelf_id(title.encode())}.json"

    def drafts(self) -> list[Draft]:
        found = []
        for name in (name for name in sorted(names_in(self._folder)) if name.startswith("draft-")):
            with suppress(OSError, msgspec.MsgspecError):
                found.append(msgspec.json.decode((self._folder / name).read_bytes(), type=Draft))
        return found

    def keep(self, draft: Draft) -> bool:
        """Whether it could be written."""
        with suppress(OSError):
            write_atomically(self._path(draft.title), msgspec.json.encode(draft), private=True)
            return True
        return False

    def discard(self, title: str) -> None:
        discard(self._path(title))

    def bookmark(self) -> int | None:
        """The last entry of the log before this seat left."""
        with suppress(OSError, ValueError):
            return int((self._folder / "bookmark").read_bytes())
        return None

    def set_bookmark(self, seq: int) -> None:
        with suppress(OSError):
            write_atomically(self._folder / "bookmark", b"%d" % seq, private=True)
