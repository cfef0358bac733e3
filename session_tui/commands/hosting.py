"""What the table needs of the SSH server."""

from typing import Protocol

from session_tui.game.seat import Seat


class Hosting(Protocol):
    @property
    def address(self) -> str:
        """Where it listens. Empty while it does not."""

    def invited(self) -> frozenset[Seat]:
        """The seats that have a credential."""
