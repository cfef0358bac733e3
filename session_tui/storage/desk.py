"""What this machine keeps beside a campaign: pages half written, and how far each player had read."""

from contextlib import suppress
from pathlib import Path
from time import time

import msgspec
from msgspec import Struct

from session_tui.errors import Refusal
from session_tui.files import decode, discard, names_in, refusing, write_atomically
from session_tui.game.model.records import shelf_id
from session_tui.storage.places import home
from session_tui.structs import replace

MAX_DRAFTS = 200
LENT_SECONDS = 7 * 24 * 3600
"""How long a file is kept for an outside editor that may still have it open, though nothing in it is new."""


class UnsavedPage(Struct, frozen=True):
    """A page as its editor last had it."""

    title: str
    text: str
    replaces: str
    """The page's text when the editing began."""
    notes: str | None = None


class Desk:
    """One seat's drafts, bookmark and mail. Losing them loses nothing of the game, so they are no part of the save."""

    def __init__(self, campaign_id: str, owner: str) -> None:
        self._folder = home() / "desks" / shelf_id(f"{campaign_id}/{owner}".encode())

    def _path(self, title: str) -> Path:
        return self._folder / f"draft-{shelf_id(title.encode())}.json"

    def drafts(self) -> list[UnsavedPage]:
        """One that was lent to an outside editor has the text last saved there, and counts only if that is new."""
        found = []
        for path in (self._folder / name for name in sorted(names_in(self._folder)) if name.endswith(".json")):
            with suppress(OSError, msgspec.MsgspecError):
                draft = msgspec.json.decode(path.read_bytes(), type=UnsavedPage)
                if (text := self.lent_text(draft.title)) is None:
                    found.append(draft)
                elif text != draft.replaces or draft.notes is not None:
                    found.append(replace(draft, text=text))
                elif path.stat().st_mtime < time() - LENT_SECONDS:
                    self.discard(draft.title)
        return found

    def lent_text(self, title: str) -> str | None:
        """What is now in the file that was lent, if it can be read."""
        with suppress(OSError, Refusal):
            text = decode(self._path(title).with_suffix(".md").read_bytes(), "The draft").text
            return text.replace("\r\n", "\n").rstrip()
        return None

    def lend(self, draft: UnsavedPage, is_open: bool = False) -> Path:
        """Write the draft's text to a file that an outside editor can open. One that `is_open` there is left alone."""
        path = self._path(draft.title).with_suffix(".md")
        with refusing("The page was not handed to your editor.", self._folder):
            write_atomically(self._path(draft.title), msgspec.json.encode(draft), private=True)
            if not is_open:
                write_atomically(path, f"{draft.text}\n".encode(), private=True)
        return path

    def keep(self, draft: UnsavedPage) -> bool:
        """Whether it could be written."""
        path = self._path(draft.title)
        with suppress(OSError):
            if path.exists() or len(names_in(self._folder)) < MAX_DRAFTS:
                write_atomically(path, msgspec.json.encode(draft), private=True)
                discard(path.with_suffix(".md"))
                return True
        return False

    def discard(self, title: str) -> None:
        discard(self._path(title))
        discard(self._path(title).with_suffix(".md"))

    def bookmark(self) -> int | None:
        """The last entry of the log before this seat left."""
        with suppress(OSError, ValueError):
            return int((self._folder / "bookmark").read_bytes())
        return None

    def mail(self) -> tuple[int, list[int]] | None:
        """The last entry that was searched for whispers and handouts, and those of them that are yet to be opened."""
        with suppress(OSError, msgspec.MsgspecError):
            return msgspec.json.decode((self._folder / "mail").read_bytes(), type=tuple[int, list[int]])
        return None

    def set_mail(self, seen: int, unopened: list[int]) -> None:
        with suppress(OSError):
            write_atomically(self._folder / "mail", msgspec.json.encode([seen, unopened]), private=True)

    def set_bookmark(self, seq: int) -> None:
        with suppress(OSError):
            write_atomically(self._folder / "bookmark", b"%d" % seq, private=True)
