"""What the table needs of the SSH server."""

from collections.abc import Mapping
from typing import Protocol

from msgspec import Struct

from session_tui.game.seat import Seat

DEFAULT_PORT = 2323
REMOTE_GM = Seat("gm", remote=True)
WATCHER = Seat("watcher", remote=True)


class Reach(Struct, frozen=True, kw_only=True):
    """The addresses at which players can find the server."""

    address: str
    """The one to try first."""
    others: dict[str, str] = {}
    """The rest, each with the name of its adapter."""
    on_every_interface: bool = False

    def notes(self, is_listening: bool = True) -> list[str]:
        """What the GM should know beside the first address."""
        notes = []
        if self.on_every_interface and is_listening:
            notes.append("Listening on every interface: each network that this machine is on.")
        if self.others:
            others = ", ".join(f"{address} ({adapter})" for address, adapter in self.others.items())
            notes.append(f"If {self.address} does not work, this machine is also at {others}.")
        return notes


class Invitation(Struct, frozen=True, kw_only=True):
    """What a guest needs in order to join. It is shown once and kept nowhere."""

    user: str
    passphrase: str | None
    """None for a guest who logs in with a key."""
    fingerprint: str
    command: str
    message: str
    """All of the above in one line, to paste into chat."""
    reach: Reach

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
        """An empty `bind` is every interface, and port 0 is any free one. It refuses if the server cannot be set up."""

    async def wait_started(self) -> None:
        """Until it takes connections, or was stopped. It refuses, with the cause, if the server failed."""

    def find_reach(self) -> Reach:
        """Look the addresses up afresh, since a laptop changes networks. While not hosting, they are the default's."""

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
