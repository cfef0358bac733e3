"""What the table needs of the servers that let players in."""

from collections.abc import Mapping
from typing import Literal, Protocol

from msgspec import Struct

from session_tui.game.seat import Seat

DEFAULT_PORT = 2323
DEFAULT_WEB_PORT = 8323
REMOTE_GM = Seat("gm", remote=True)
WATCHER = Seat("watcher", remote=True)


class Endpoint(Struct, frozen=True):
    """A machine's name or IP address, with the port and the user if they were given."""

    name: str
    port: int | None = None
    user: str = ""

    def __str__(self) -> str:
        name = f"[{self.name}]" if ":" in self.name else self.name
        return (f"{self.user}@" if self.user else "") + name + (f":{self.port}" if self.port else "")


class Entrances(Struct, frozen=True, kw_only=True):
    """The ways in, beside SSH on this network. They are remembered for a campaign, outside its save."""

    web: int | None = None
    """The phone page's port."""
    address: Endpoint | None = None
    """What players type to reach this machine."""
    https: Endpoint | None = None
    """A tunnel or proxy in front of the phone page, if its name is not the address."""
    via: Endpoint | None = None
    """The relay's own sshd."""


class RelayStatus(Struct, frozen=True):
    """How the tunnel to a relay stands. It is for the GM alone."""

    state: Literal["connecting", "up", "down"]
    text: str
    """A sentence, which for a tunnel that is down says why."""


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

    name: str
    """Whose seat it is."""
    user: str
    passphrase: str | None
    """None for a guest who logs in with a key."""
    fingerprint: str
    command: str
    message: str
    """All that the guest needs in one line, to paste into chat."""
    reach: Reach
    link: str | None = None
    """To the phone page. None for the GM, and for a guest who logs in with a key."""
    qr: tuple[str, ...] = ()
    """The link's QR code, in which the blocks are the light parts."""
    notes: tuple[str, ...] = ()
    """For the GM: where it works, and where it does not."""

    @property
    def lines(self) -> list[str]:
        secret = [f"Passphrase: {self.passphrase}"] if self.passphrase else []
        link = [f"Link: {self.link}"] if self.link else []
        return [self.command, *secret, f"Host key: {self.fingerprint}", *link]


class GuestList(Protocol):
    """What a verb may look at."""

    @property
    def address(self) -> str:
        """Where it listens. Empty while it does not."""

    @property
    def entrances(self) -> Entrances:
        """Those in use, or else those that `host` would open."""

    @property
    def relay(self) -> RelayStatus | None:
        """None unless a tunnel is being kept."""

    def invited(self) -> Mapping[Seat, str]:
        """The seats that have a credential, with their user names. It reads no file."""

    def seated(self) -> frozenset[Seat]:
        """The seats that are connected."""


class Hosting(GuestList, Protocol):
    """What only the steps after a save may do."""

    def start(self, bind: str, port: int, entrances: Entrances) -> None:
        """An empty `bind` is every interface, and port 0 is any free one. It refuses if a server cannot be set up."""

    def change(self, entrances: Entrances) -> None:
        """While hosting, open and close entrances until they are these."""

    def describe(self) -> list[str]:
        """Where players can find the table. The addresses are looked up afresh, since a laptop changes networks."""

    def stop(self) -> None:
        """Disconnect everyone and stop listening."""

    async def wait_stopped(self) -> None:
        """Until hosting has stopped and every seat's screen has closed."""

    def invite(self, guests: Mapping[Seat, str], key: str | None = None) -> list[Invitation]:
        """Give each seat a credential in place of its old one: a public key, or else a new passphrase and link.

        A seat's user name is made from the name that comes with it.
        """

    def revoke(self, seats: list[Seat]) -> None:
        """Delete their credentials and disconnect them."""

    def kick(self, seat: Seat, farewell: str) -> None:
        """Disconnect a seat, which may join again."""
