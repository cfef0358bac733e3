"""The handouts and whispers that wait for a player or the GM until they are opened, across reconnecting too."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from session_tui.game.journal import JournalEntry, with_withdrawn
from session_tui.game.seat import Seat
from session_tui.storage.desk import Desk
from session_tui.views import log
from session_tui.views.narrator.secrecy import as_known

MAX_LOOKED_BACK = 2000


class Letter(NamedTuple):
    """A whisper, a handout or the GM's no to a proposal, in the words that its reader got."""

    seq: int
    """Its entry of the log."""
    text: str
    page: str = ""
    """A handout's title."""


def _letters(entry: JournalEntry, seat: Seat) -> Iterator[Letter]:
    for whole, deed in ((each, known) for each in entry.told if (known := as_known(each, seat))):
        is_whisper = deed.what == "whispered" and entry.author != seat.character
        is_refusal = deed.what == "declined" and deed.who.id == seat.character
        if is_whisper or is_refusal or (deed.what == "handout" and not seat.is_gm):
            text = " ".join(line.text for line in log.read_lines([whole], seat))
            yield Letter(entry.seq, text, deed.name if deed.what == "handout" else "")


class Mailbox:
    """One seat's. The desk keeps how far the log has been looked through, and which entries are yet to be opened."""

    def __init__(self, desk: Desk, seat: Seat, since: int = 0) -> None:
        """A seat that has never sat here gets what followed the entry `since`."""
        self._desk, self._seat = desk, seat
        self._seen, unopened = desk.mail() or (desk.bookmark() or since, [])
        self._unopened = set(unopened)
        self.waiting: list[Letter] = []
        """Oldest first."""

    def collect(self, newest_first: Iterable[JournalEntry], again: bool = False) -> None:
        """Take in what is new. With `again`, read those that wait once more, since some may have been taken back."""
        floor = min(self._unopened, default=self._seen + 1) if again else self._seen + 1
        entries = list(takewhile(lambda each: each.seq >= floor, islice(newest_first, MAX_LOOKED_BACK)))
        standing = [entry for entry, undone in with_withdrawn(entries) if not undone]
        unread = (entry for entry in reversed(standing) if entry.seq > self._seen or entry.seq in self._unopened)
        found = [letter for entry in unread for letter in _letters(entry, self._seat)]
        self._seen = max(self._seen, entries[0].seq) if entries else self._seen
        # A page that is shown twice waits once.
        self.waiting = [*{each.page or each: each for each in (*([] if again else self.waiting), *found)}.values()]
        if {each.seq for each in self.waiting} != self._unopened:
            self.keep()

    def open(self, letters: Iterable[Letter]) -> None:
        opened = set(letters)
        self.waiting = [each for each in self.waiting if each not in opened]
        self.keep()

    def keep(self) -> None:
        self._unopened = {each.seq for each in self.waiting}
        self._desk.set_mail(self._seen, sorted(self._unopened))
