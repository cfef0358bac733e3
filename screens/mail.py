"""The whispers and handouts that wait for a seat, as its screen has them."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from session_tui.connection import Connection
from session_tui.errors import Refusal
from session_tui.mailbox import Letter
from session_tui.views.model import LogLine

MAX_IN_SIGHT = 3


class Mail:
    """The whispers and handouts that a seat has yet to read.

    A whisper that comes while one is here is in sight until Esc. One that was missed, and a handout, are sealed.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._box = connection.mailbox()
        """A watcher has none."""
        self.in_sight: list[Letter] = []
        self._sort(again=True)

    @property
    def sealed(self) -> list[Letter]:
        """A handout that was taken back waits no longer."""
        waiting = self._box.waiting if self._box else []
        return [each for each in waiting if each not in self.in_sight and self._is_readable(each)]

    def _sort(self, again: bool = False, is_live: bool = False) -> None:
        if self._box is None:
            return
        before = [*self._box.waiting]
        with suppress(Refusal):  # The log says what is wrong with a damaged page.
            self._connection.collect_mail(again)
        waiting = self._box.waiting
        heard = [
            each for each in waiting if each in self.in_sight or (is_live and not each.page and each not in before)
        ]
        self.in_sight = heard[-MAX_IN_SIGHT:]

    def _is_readable(self, letter: Letter) -> bool:
        with suppress(Refusal):
            return not letter.page or self._connection.notebook().title_of(letter.page) is not None
        return False

    def hear(self, lines: Sequence[LogLine], is_own: bool) -> None:
        """To whisper back is to have read what is in sight."""
        whispers = [Letter(line.seq, line.text) for line in lines if line.whisper]
        if whispers and is_own:
            self.dismiss()
        elif self._box is None:
            self.in_sight = [*self.in_sight, *whispers][-MAX_IN_SIGHT:]
        if lines:
            self._sort(is_live=True)

    def reread(self) -> None:
        """Something was taken back."""
        self._sort(again=True)

    def dismiss(self) -> None:
        self.open(lambda letter: letter in self.in_sight)

    def open(self, is_meant: Callable[[Letter], bool]) -> list[Letter]:
        """Those that were meant, which wait no longer."""
        opened = [*filter(is_meant, (*self.sealed, *self.in_sight))]
        self.in_sight = [each for each in self.in_sight if each not in opened]
        if self._box and opened:
            self._box.open(opened)
        return opened
