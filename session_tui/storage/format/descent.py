"""Which saves a save came from.

Each opening of a campaign is a sitting, with a random id. A sitting writes one unbroken run of entries, so its id and
an entry's number name a save for good, on every machine.
"""

import os
from hashlib import sha256
from typing import Annotated, NamedTuple

from msgspec import Meta

MAX_EARLIER_SITTINGS = 64
"""A file names this many from before its own entries. The pages name the rest."""
STAMP_PATTERN = r"(?P<seq>[0-9]{9})-(?P<sitting>[0-9a-z]{12})"


class Stamp(NamedTuple):
    """The name of one save."""

    seq: Annotated[int, Meta(ge=0, lt=10**9)]
    sitting: Annotated[str, Meta(pattern=r"\A[0-9a-z]{12}\Z")]

    def __str__(self) -> str:
        return f"{self.seq:09}-{self.sitting}"


Descent = tuple[Stamp, ...]
"""Where each sitting left off, oldest first. The last is the save's own stamp."""


def new_sitting() -> str:
    return os.urandom(6).hex()


def upgrade_of(stamp: Stamp) -> Stamp:
    """The stamp of the save that only brings the content of that one up to this format."""
    return Stamp(stamp.seq + 1, "u" + sha256(str(stamp).encode()).hexdigest()[:11])


def before_upgrade(descent: Descent) -> Stamp | None:
    """The save before this one, if nothing but its upgrade has happened since."""
    return descent[-2] if descent[1:] and descent[-1] == upgrade_of(descent[-2]) else None


def continued(descent: Descent, stamp: Stamp, first_entry: int) -> Descent:
    """The descent of the next save, whose file's log begins at `first_entry`."""
    before = [each for each in descent if each.sitting != stamp.sitting]
    earlier = sum(each.seq < first_entry for each in before)
    return (*before[max(0, earlier - MAX_EARLIER_SITTINGS) :], stamp)


def known_from(descent: Descent) -> int:
    """From which entry on the descent says who wrote each one. Only the pages know of earlier ones."""
    return descent[0].seq if len(descent) > MAX_EARLIER_SITTINGS else 0


def stamp_at(descent: Descent, seq: int) -> Stamp:
    return Stamp(seq, next((each.sitting for each in descent if each.seq >= seq), descent[-1].sitting))
