"""One table's hosting. Every launch loads this, so SSH and Textual are imported only where they are used."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from session_tui.commands.hosting import DEFAULT_PORT, Invitation, Reach
from session_tui.errors import Refusal
from session_tui.game.seat import Seat
from session_tui.remote import invites
from session_tui.remote.apps import MakeApp
from session_tui.remote.invites import Invite, InviteFile
from session_tui.storage.places import log_file
from session_tui.table import Table

if TYPE_CHECKING:
    from session_tui.remote.ssh.server import Server

logger = logging.getLogger(__name__)


def _did_not_work(what: str, error: Exception) -> Refusal:
    return Refusal(f"{what}: {str(error).rstrip('.') or type(error).__name__}. The details are in {log_file()}")


@contextmanager
def _naming_the_cause(what: str) -> Iterator[None]:
    """SSH rests on libraries that differ from one machine to the next, so the GM needs their own words."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        logger.exception(what)
        raise _did_not_work(what, error) from None


class Host:
    """A table's SSH server, while it has one, and its invites, which outlast the server."""

    def __init__(self, table: Table, make_app: MakeApp) -> None:
        self._table, self._make_app = table, make_app
        self._invites = InviteFile(table.campaign.id)
        self._server: Server | None = None
        self._bind, self._name, self._port = "", "", 0

    @property
    def _is_listening(self) -> bool:
        return self._server is not None and not self._server.is_stopped

    @property
    def address(self) -> str:
        if not self._is_listening:
            return ""
        return f"[{self._name}]:{self._port}" if ":" in self._name else f"{self._name}:{self._port}"

    def find_reach(self) -> Reach:
        from session_tui.remote import network

        reach = network.reach(self._bind if self._is_listening else "")
        self._name = reach.address
        return reach

    def invited(self) -> Mapping[Seat, str]:
        return {invite.seat: invite.user for invite in self._invites.last_seen}

    def seated(self) -> frozenset[Seat]:
        return self._server.seats.taken if self._server else frozenset()

    def start(self, bind: str, port: int) -> None:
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
            unless_started.pop_all()

    async def wait_started(self) -> None:
        if self._server and (failure := await self._server.wait_started()):
            raise _did_not_work("The server did not start", failure)

    def stop(self) -> None:
        if self._server:
            self._server.stop()

    async def wait_stopped(self) -> None:
        if self._server:
            await self._server.wait_stopped()

    def invite(self, guests: Mapping[Seat, str], key: str | None = None) -> list[Invitation]:
        with _naming_the_cause("No invite can be made"):
            from session_tui.remote.ssh import keys

        public = None if key is None else keys.public_key(key)
        fingerprint, reach = keys.host_key().get_fingerprint(), self.find_reach()
        by_user = {invite.user: invite for invite in self._invites.read() if invite.seat not in guests}
        invitations = []
        for seat, name in guests.items():
            # A removed character's invite waits for an undo, but gives way to a namesake.
            taken = {user for user, invite in by_user.items() if self._table.has_seat(invite.seat)}
            user, passphrase = invites.user_name(seat, name, taken), None
            if public:
                by_user[user] = Invite(user=user, seat=seat, key=public)
            else:
                passphrase = invites.new_passphrase()
                by_user[user] = invites.with_passphrase(user, seat, passphrase)
            invitations.append(self._invitation(user, passphrase, fingerprint, reach))
        self._invites.write(by_user.values())
        return invitations

    def _invitation(self, user: str, passphrase: str | None, fingerprint: str, reach: Reach) -> Invitation:
        command = f"ssh -p {self._port if self._is_listening else DEFAULT_PORT} {user}@{reach.address}"
        message = f"{command}  ({f'passphrase {passphrase} · ' if passphrase else ''}host key {fingerprint})"
        return Invitation(
            user=user, passphrase=passphrase, fingerprint=fingerprint, command=command, message=message, reach=reach
        )

    def revoke(self, seats: list[Seat]) -> None:
        try:
            self._invites.write(invite for invite in self._invites.read() if invite.seat not in seats)
        finally:  # Even with a full disk, they go now.
            for seat in seats:
                self.kick(seat, "The GM has ended your invite.")

    def kick(self, seat: Seat, farewell: str) -> None:
        if self._server:
            self._server.seats.dismiss(seat, farewell)
