"""Who is at the keyboard."""

from typing import Literal

from msgspec import Struct

from session_tui.game.model.ids import NO_ONE, CharacterId


class Seat(Struct, frozen=True):
    role: Literal["gm", "player", "watcher"]
    character: CharacterId = NO_ONE
    """A player's character."""
    remote: bool = False

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


GM = Seat("gm")
