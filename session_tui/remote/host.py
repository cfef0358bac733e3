"""One table's hosting. Every launch loads this, so SSH and Textual are imported only where they are used."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from session_tui.commands.hosting import DEFAULT_PORT, Invitation
from session_tui.errors import Refusal
from session_tui.game.seat import Seat
from session_tui.remote import invites
from session_tui.remote.invites import Invite, InviteFile
from session_tui.table import Table

if TYPE_CHECKING:
    from textual.app import App
    from textual.driver import Driver

    from session_tui.connection import Connection
    from session_tui.remote.ssh.server import Server

MakeApp = Callable[["Connection", type["Driver"]], "App[Any]"]


class Host:
    def __init__(self, table: Table, make_app: MakeApp) -> None:
        self._table, self._make_app = table, make_app
        self._invites = InviteFile(table.campaign.id)
        self._server: Server | None = None
        self._hosted_at = "", 0

    @property
    def _place(self) -> tuple[str, int] | None:
        return self._hosted_at if self._server and not self._server.is_stopped else None

    @property
    def address(self) -> str:
        if self._place is None:
            return ""
        name, port = self._place
        return f"[{name}]:{port}" if ":" in name else f"{name}:{port}"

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

        from session_tui.remote import network
        from session_tui.remote.ssh import keys
        from session_tui.remote.ssh.server import Server

        self._invites.read()
        key = keys.host_key()
        listening = network.listening_socket(bind, port)
        bound, port = listening.getsockname()[:2]
        self._hosted_at = network.reachable_at(bound), port
        self._server = Server(self._table, self._make_app, self._invites, listening, key)

    def stop(self) -> None:
        if self._server:
            self._server.stop()

    async def wait_stopped(self) -> None:
        if self._server:
            await self._server.wait_stopped()

    def invite(self, guests: Mapping[Seat, str], key: str | None = None) -> list[Invitation]:
        from session_tui.remote.ssh import keys

        public = None if key is None else keys.public_key(key)
        fingerprint = keys.host_key().get_fingerprint()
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
            invitations.append(self._invitation(user, passphrase, fingerprint))
        self._invites.write(by_user.values())
        return invitations

    def _invitation(self, user: str, passphrase: str | None, fingerprint: str) -> Invitation:
        from session_tui.remote import network

        name, port = self._place or (network.reachable_at(""), DEFAULT_PORT)
        command = f"ssh -p {port} {user}@{name}"
        message = f"{command}  ({f'passphrase {passphrase} · ' if passphrase else ''}host key {fingerprint})"
        return Invitation(user=user, passphrase=passphrase, fingerprint=fingerprint, command=command, message=message)

    def revoke(self, seats: list[Seat]) -> None:
        try:
            self._invites.write(invite for invite in self._invites.read() if invite.seat not in seats)
        finally:  # Even with a full disk, they go now.
            for seat in seats:
                self.kick(seat, "The GM has ended your invite.")

    def kick(self, seat: Seat, farewell: str) -> None:
        if self._server:
            self._server.seats.dismiss(seat, farewell)
