"""One table's hosting. Every launch loads this, so the servers and Textual are imported only where they are used."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from session_tui.commands.hosting import DEFAULT_PORT, Endpoint, Entrances, Invitation, RelayStatus
from session_tui.errors import Refusal
from session_tui.game.seat import Seat
from session_tui.remote import invites
from session_tui.remote.entrances import EntranceFile
from session_tui.remote.invites import Invite, InviteFile
from session_tui.storage.places import log_file
from session_tui.structs import replace
from session_tui.table import Table

if TYPE_CHECKING:
    import socket

    from session_tui.remote.directions import Directions
    from session_tui.remote.relay import Relay
    from session_tui.remote.seats import MakeApp
    from session_tui.remote.ssh.server import Server
    from session_tui.remote.web.server import WebServer

logger = logging.getLogger(__name__)


@contextmanager
def _naming_the_cause(what: str) -> Iterator[None]:
    """The servers rest on libraries that differ from one machine to the next, so the GM needs their own words."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        logger.exception(what)
        cause = str(error).rstrip(".") or type(error).__name__
        raise Refusal(f"{what}: {cause}. The details are in {log_file()}") from None


class Host:
    """A table's SSH server, phone page and relay, while it has them, and its invites, which outlast them."""

    def __init__(self, table: Table, make_app: "MakeApp") -> None:
        self._table, self._make_app = table, make_app
        self._invites, self._remembered = InviteFile(table.campaign.id), EntranceFile(table.campaign.id)
        self._server: Server | None = None
        self._web: WebServer | None = None
        self._relay: Relay | None = None
        self._bind, self._name, self._port = "", "", 0

    @property
    def _is_listening(self) -> bool:
        return self._server is not None and not self._server.is_stopped

    @property
    def address(self) -> str:
        return str(Endpoint(self._name, self._port)) if self._is_listening else ""

    @property
    def entrances(self) -> Entrances:
        return self._remembered.entrances

    @property
    def relay(self) -> RelayStatus | None:
        return self._relay.status if self._relay and not self._relay.is_stopped else None

    def _directions(self) -> "Directions":
        from session_tui.remote import network
        from session_tui.remote.directions import Directions

        is_listening = self._is_listening
        reach = network.reach(self._bind if is_listening else "")
        self._name = reach.address
        far_end = self._relay.far_end if self._relay and self.relay else None
        port = self._port if is_listening else DEFAULT_PORT
        return Directions(reach, port, self.entrances, is_listening, self.relay, far_end)

    def describe(self) -> list[str]:
        return self._directions().of_the_table()

    def invited(self) -> Mapping[Seat, str]:
        return {invite.seat: invite.user for invite in self._invites.last_seen}

    def seated(self) -> frozenset[Seat]:
        return self._server.seats.taken if self._server else frozenset()

    def start(self, bind: str, port: int, entrances: Entrances) -> None:
        import asyncio

        try:
            asyncio.get_running_loop()
        except RuntimeError:
            raise Refusal("A script cannot host. Use session-tui serve NAME, or host at the GM's screen.") from None

        with _naming_the_cause("The server did not start"), ExitStack() as unless_started:
            from session_tui.remote import network
            from session_tui.remote.ssh import keys
            from session_tui.remote.ssh.server import Server

            self._invites.read()
            key = keys.host_key()
            listening = unless_started.enter_context(network.listening_socket(bind, port))
            self._bind, self._name, self._port = bind, network.reach(bind).address, listening.getsockname()[1]
            self._server = Server(self._table, self._make_app, self._invites, listening, key)
            unless_started.callback(self.stop)
            self.change(entrances)
            unless_started.pop_all()

    def change(self, entrances: Entrances) -> None:
        """Whatever can fail comes first, so that a refusal leaves everything as it was."""
        assert self._server is not None
        web = self._web if self._web and not self._web.is_stopped else None
        with _naming_the_cause("The phone page did not start"), ExitStack() as unless_changed:
            listening = None
            if entrances.web is not None and not (web and web.port == entrances.web):
                from session_tui.remote.web.server import WebServer

                listening = unless_changed.enter_context(self._web_socket(entrances.web))
                entrances = replace(entrances, web=listening.getsockname()[1])
            self._remembered.keep(entrances)
            if web and web.port != entrances.web:
                web.stop()
            if listening:
                self._web = WebServer(self._table, self._server.seats, self._invites, listening, lambda: self.entrances)
            unless_changed.pop_all()
        self._keep_tunnel(entrances)

    def _web_socket(self, port: int) -> "socket.socket":
        from session_tui.remote import network

        try:
            return network.listening_socket(self._bind, port)
        except Refusal as refusal:
            raise Refusal(f"{refusal} It is the phone page's, which web=PORT moves and web=off closes.") from None

    def _keep_tunnel(self, entrances: Entrances) -> None:
        if self._relay and self._relay.is_for(entrances) and not self._relay.is_stopped:
            self._relay.retry_now()
            return
        if self._relay:
            self._relay.stop()
        if entrances.via:
            from session_tui.remote.relay import Relay

            self._relay = Relay(entrances.via, entrances.address, self._bind, self._port, self._table.publish)

    def stop(self) -> None:
        for part in (self._web, self._relay, self._server):
            if part:
                part.stop()

    async def wait_stopped(self) -> None:
        if self._server:
            await self._server.wait_stopped()
        for part in (self._web, self._relay):
            if part:
                await part.wait_stopped()

    def invite(self, guests: Mapping[Seat, str], key: str | None = None) -> list[Invitation]:
        with _naming_the_cause("No invite can be made"):
            from session_tui.remote.ssh import keys

        public = None if key is None else keys.public_key(key)
        fingerprint, directions = keys.host_key().get_fingerprint(), self._directions()
        by_user = {invite.user: invite for invite in self._invites.read() if invite.seat not in guests}
        invitations = []
        for seat, name in guests.items():
            # A removed character keeps their invite in case of an undo, unless a new one needs their user name.
            taken = {user for user, invite in by_user.items() if self._table.has_seat(invite.seat)}
            user, passphrase, link_secret = invites.user_name(seat, name, taken), None, ""
            if public:
                by_user[user] = Invite(user=user, seat=seat, key=public)
            else:
                passphrase, link_secret = invites.new_passphrase(), "" if seat.is_gm else invites.new_link_secret()
                by_user[user] = invites.with_passphrase(user, seat, passphrase, link_secret)
            invitations.append(directions.invitation(name, user, passphrase, link_secret, fingerprint))
        self._invites.write(by_user.values())
        return invitations

    def revoke(self, seats: list[Seat]) -> None:
        try:
            self._invites.write(invite for invite in self._invites.read() if invite.seat not in seats)
        finally:  # Even with a full disk, they go now.
            for seat in seats:
                self.kick(seat, "The GM has ended your invite.")

    def kick(self, seat: Seat, farewell: str) -> None:
        if self._server:
            self._server.seats.dismiss(seat, farewell)
