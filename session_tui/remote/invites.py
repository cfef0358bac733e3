"""Who may log in to one campaign. They are kept outside its folder, where no copy, backup or undo reaches them."""

import hashlib
import hmac
import re
import secrets
import string
from collections.abc import Container, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from session_tui.errors import Refusal
from session_tui.files import refusing, shown, write_atomically
from session_tui.game.seat import Seat
from session_tui.names import fold
from session_tui.storage.places import secrets_folder

# 16 x 4 makes six bits a syllable, so the twelve of a passphrase make 72.
CONSONANTS, VOWELS = "bdfghjkmnprstvwz", "aiou"
WORDS, SYLLABLES = 4, 3
MAX_USER = 20
LINK_LETTERS = 22
"""131 bits. There are no signs among them, since chat apps leave those off the end of a link."""
_FIXED_USERS = {"gm": "gm", "watcher": "watch"}


class Invite(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One seat's way in. Of a passphrase or a link it keeps only enough to check one."""

    user: str
    seat: Seat
    salt: bytes = b""
    digest: bytes = b""
    key: bytes = b""
    """A public key, as SSH sends it."""
    link_digest: bytes = b""

    def takes_link(self, secret: str) -> bool:
        return not self.seat.is_gm and hmac.compare_digest(self.link_digest, _link_digest(self.salt, secret))

    def takes_passphrase(self, typed: str) -> bool:
        return hmac.compare_digest(self.digest, _digest(self.salt, typed))


def _digest(salt: bytes, passphrase: str) -> bytes:
    """Case, spaces and hyphens do not count, since chat apps and phones change them.

    72 random bits need no slow hash, which would let anyone who can reach the port keep the host busy.
    """
    return hmac.digest(salt, re.sub(r"[\W_]", "", passphrase.lower()).encode(), "sha256")


def _link_digest(salt: bytes, secret: str) -> bytes:
    return hmac.digest(salt, secret.encode(), "sha256")


def new_link_secret() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(LINK_LETTERS))


def new_passphrase() -> str:
    return "-".join(
        "".join(secrets.choice(CONSONANTS) + secrets.choice(VOWELS) for _ in range(SYLLABLES)) for _ in range(WORDS)
    )


def with_passphrase(user: str, seat: Seat, passphrase: str, link_secret: str = "") -> Invite:
    salt = secrets.token_bytes(16)
    link_digest = _link_digest(salt, link_secret) if link_secret else b""
    return Invite(user=user, seat=seat, salt=salt, digest=_digest(salt, passphrase), link_digest=link_digest)


def user_name(seat: Seat, name: str, taken: Container[str]) -> str:
    """Plain letters and digits, which every keyboard, shell and client can take."""
    if seat.role != "player":
        return _FIXED_USERS[seat.role]
    stem = re.sub("[^a-z0-9]", "", fold(name)).lstrip("0123456789")[:MAX_USER] or "player"
    candidates = (stem if number == 1 else f"{stem}{number}" for number in count(1))
    return next(user for user in candidates if user not in taken and user not in _FIXED_USERS.values())


def private_file(kind: str, campaign_id: str) -> Path:
    """The id comes from a save, which may be a stranger's, so it is never part of a path as it stands."""
    return secrets_folder() / f"{kind}-{hashlib.sha256(campaign_id.encode()).hexdigest()[:32]}.json"


class InviteFile:
    """The file of one campaign's invites.

    Copies of a campaign on one machine share the file, so it is read again for every login and every change.
    """

    def __init__(self, campaign_id: str) -> None:
        self._path = private_file("invites", campaign_id)
        self.last_seen: list[Invite] = []
        with suppress(Refusal):  # The game goes on, and whatever needs an invite says why there is none.
            self.read()

    def read(self) -> list[Invite]:
        try:
            self.last_seen = msgspec.json.decode(self._path.read_bytes(), type=list[Invite])
        except FileNotFoundError:
            self.last_seen = []
        except OSError as error:
            raise Refusal(f"Cannot read the invites in {shown(self._path)}: {error.strerror}.") from None
        except (msgspec.MsgspecError, UnicodeError):
            raise Refusal(f"{shown(self._path)} is damaged. Delete it, and invite everyone again.") from None
        return self.last_seen

    def write(self, invites: Iterable[Invite]) -> None:
        kept = list(invites)
        with refusing("The invites have not changed.", self._path.parent):
            write_atomically(self._path, msgspec.json.encode(kept), private=True)
        self.last_seen = kept
