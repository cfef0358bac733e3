"""Letting in the invited, and nobody else.

A right credential is never refused or delayed for what others did: behind a router or a tunnel the whole table shares
one address, perhaps with whoever is guessing.
"""

import asyncio
import logging
from collections import Counter

import asyncssh

from session_tui.errors import Refusal
from session_tui.remote import limits
from session_tui.remote.invites import Invite, InviteFile
from session_tui.remote.seats import Seats
from session_tui.remote.ssh.session import Session
from session_tui.table import Table

logger = logging.getLogger(__name__)


class Door:
    """What all logins share."""

    def __init__(self, table: Table, invites: InviteFile, seats: Seats) -> None:
        self.seats = seats
        self.wrong_guesses = limits.RateLimit(burst=10, per_second=0.5)
        self._table, self._invites = table, invites
        self._logins: list[Login] = []
        self._closed = False

    def invite_for(self, user: str) -> Invite | None:
        try:
            invites = [] if self._closed else self._invites.read()
        except Refusal as refusal:
            logger.error("Nobody can log in. %s", refusal)
            return None
        return next((each for each in invites if each.user == user.lower() and self._table.has_seat(each.seat)), None)

    def arrive(self, login: "Login") -> None:
        """When too many are without a screen, the one least like a player goes."""
        waiting = [each for each in self._logins if not each.is_seated and not each.is_dropped]
        self._logins.append(login)
        if len(waiting) >= limits.MAX_LOGGING_IN:
            crowd = Counter(each.address for each in waiting)
            max(waiting, key=lambda each: (not each.is_promising, crowd[each.address])).drop()

    def leave(self, login: "Login") -> None:
        self._logins.remove(login)

    def close(self) -> None:
        self._closed = True
        for login in self._logins:
            if not login.has_session:
                login.drop()

    async def wait_empty(self) -> None:
        for login in list(self._logins):
            await login.link.wait_closed()


class Login(asyncssh.SSHServer):
    """One client's connection. Whatever is not granted here, such as every kind of forwarding, asyncssh refuses."""

    link: asyncssh.SSHServerConnection

    def __init__(self, door: Door) -> None:
        self._door = door
        self._claimed: Invite | None = None
        self._matched: Invite | None = None
        self._session: Session | None = None
        self._wrong = 0
        self._patience: asyncio.TimerHandle | None = None
        self.address = ""
        self.is_dropped = False

    @property
    def has_session(self) -> bool:
        return self._session is not None

    @property
    def is_seated(self) -> bool:
        return self._session is not None and self._session in self._door.seats

    @property
    def is_promising(self) -> bool:
        return self._claimed is not None and not self._wrong

    def drop(self) -> None:
        self.is_dropped = True
        self.link.abort()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.link = conn
        self.address = (conn.get_extra_info("peername") or [""])[0]
        self._door.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._door.leave(self)
        if self._patience:
            self._patience.cancel()

    def begin_auth(self, username: str) -> bool:
        self._claimed, self._matched = self._door.invite_for(username), None
        return True

    def public_key_auth_supported(self) -> bool:
        # Not for the others, whose clients would try every key they hold before asking for the passphrase.
        return bool(self._claimed and self._claimed.key)

    def password_auth_supported(self) -> bool:
        return not self.public_key_auth_supported()

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh checks the signature afterwards."""
        invite = self._door.invite_for(username)
        self._matched = invite if invite and invite.key == key.public_data else None
        return self._matched is not None

    async def validate_password(self, username: str, password: str) -> bool:
        invite = self._door.invite_for(username) if self._wrong < limits.MAX_WRONG_PASSPHRASES else None
        self._matched = invite if invite and invite.takes_passphrase(password) else None
        if self._matched:
            return True
        self._wrong += 1
        await asyncio.sleep(self._door.wrong_guesses.spend())
        if self._wrong >= limits.MAX_WRONG_PASSPHRASES:
            self.link.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, "Too many wrong passphrases")
        return False

    def auth_completed(self) -> None:
        self._patience = asyncio.get_running_loop().call_later(limits.LOGIN_SECONDS, self._drop_unless_seated)

    def _drop_unless_seated(self) -> None:
        if not self.is_seated:
            self.drop()

    def _is_still_invited(self) -> bool:
        """A client can wait between logging in and asking for a screen, and be revoked meanwhile."""
        return self._matched is not None and self._matched == self._door.invite_for(
            self.link.get_extra_info("username")
        )

    def session_requested(self) -> Session | bool:
        if self._session or not self._matched or not self._is_still_invited():
            return False
        self._session = Session(self._door.seats, self._matched.seat, self._is_still_invited)
        return self._session
