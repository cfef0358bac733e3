"""What a command can ask of the table, beyond the state."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from session_tui.commands.hosting import GuestList
from session_tui.game.bestiary.volumes import Bestiary
from session_tui.game.binder import Binder
from session_tui.game.journal import Head, JournalEntry
from session_tui.game.model.ids import CharacterId, ShelfId
from session_tui.game.seat import Seat
from session_tui.rules.model import Ruleset
from session_tui.views.model import Surroundings


class SavedCampaign(Protocol):
    """A campaign on disk."""

    @property
    def head(self) -> Head: ...

    def entry(self, seq: int) -> JournalEntry: ...

    def newest_first(self) -> Iterator[JournalEntry]: ...

    def unshelve(self, key: ShelfId) -> bytes: ...

    def rules_file(self) -> str | None: ...

    def remember_rules_file(self, path: str) -> None: ...


class Services(Protocol):
    """The table as a verb sees it. Nothing here changes anything."""

    bestiary: Bestiary
    binder: Binder
    files_folder: Path | None

    @property
    def hosting(self) -> GuestList | None: ...

    @property
    def campaign(self) -> SavedCampaign: ...

    @property
    def rules(self) -> Ruleset: ...

    @property
    def present(self) -> frozenset[CharacterId]:
        """The characters whose players are connected."""

    def has_screen(self, seat: Seat) -> bool: ...

    @property
    def surroundings(self) -> Surroundings: ...
