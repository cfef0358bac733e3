"""What the table needs of the SSH server."""

from collections.abc import Mapping
from typing import Protocol

from msgspec import Struct

from session_tui.game.seat import Seat

DEFAULT_PORT = 2323
REMOTE_GM = Seat("gm", remote=True)
WATCHER = Seat("watcher", remote=True)


class Invitation(Struct, frozen=True, kw_only=True):
    """What a guest needs in order to join. It is shown once and kept nowhere."""

    user: str
    passphrase: str | None
    """None for a guest who logs in with a key."""
    fingerprint: str
    command: str
    message: str
    """All of it in one line, to paste into chat."""

    @property
    def lines(self) -> list[str]:
        secret = [f"Passphrase: {self.passphrase}"] if self.passphrase else []
        return [self.command, *secret, f"Host key: {self.fingerprint}"]


class GuestList(Protocol):
    """What a verb may look at."""

    @property
    def address(self) -> str:
        """Where it listens. Empty while it does not."""

    def invited(self) -> Mapping[Seat, str]:
        """The seats that have a credential, with their user names. It reads no file."""

    def seated(self) -> frozenset[Seat]:
        """The seats that are connected."""


class Hosting(GuestList, Protocol):
    """What only the steps after a save may do."""

    def start(self, bind: str, port: int) -> None:
        """An empty `bind` is every interface, and port 0 is any free one."""

    def stop(self) -> None:
        """Disconnect everyone and stop listening."""

    async def wait_stopped(self) -> None:
        """Until hosting has stopped and every seat's screen has closed."""

    def invite(self, guests: Mapping[Seat, str], key: str | None = None) -> list[Invitation]:
        """Give each seat a credential in place of its old one: a public key, or else a new passphrase.

        A seat's user name is made from the name that comes with it.
        """

    def revoke(self, seats: list[Seat]) -> None:
        """Delete their credentials and disconnect them."""

    def kick(self, seat: Seat, farewell: str) -> None:
        """Disconnect a seat, which may join again."""
