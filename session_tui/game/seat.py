"""Who is at the keyboard."""

from typing import Literal

from msgspec import Struct


class Seat(Struct, frozen=True):
    role: Literal["gm", "player", "watcher"]
    character: str = ""
    """A player's character, by id."""
    remote: bool = False

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


GM = Seat("gm")
