"""One seat's line to the table. Everything that comes back over it is plain data which that seat may see."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from session_tui.commands.reply import Reply, refused
from session_tui.commands.verb_info import is_allowed
from session_tui.commands.world import Manuscript
from session_tui.connection.news import News
from session_tui.connection.queries import MAX_RECALLED_ENTRIES, Queries
from session_tui.errors import Refusal
from session_tui.game.model.ids import CharacterId
from session_tui.game.seat import Seat
from session_tui.mailbox import Mailbox
from session_tui.storage.desk import Desk
from session_tui.table import Table
from session_tui.views.model import LogLine, LogRow, TableView

if TYPE_CHECKING:
    from session_tui.commands.call import Call

CUT_OFF = "This seat has been disconnected."
BREAK_SECONDS = 3600
"""A campaign that is opened this long after its last save is being taken up again."""
FIRST_MAIL_OF_A_GM = 100
"""How many entries are searched for whispers when the GM first sits down on this machine."""


class Connection(Queries):
    """All that a screen has of the game: it sends lines as one seat, and gets only what that seat may see."""

    def __init__(
        self,
        table: Table,
        seat: Seat,
        present: bool = True,
        later: Callable[[Callable[[], None]], None] | None = None,
    ) -> None:
        """A connection that is not `present` only shows what the seat would see, and does not sit in it.

        With `later`, news of others' commands waits until that calls back, so that the GM's screen goes first.
        """
        super().__init__(table, News(table, seat, present, later))
        self.present, self._keeps_bookmark = present, False
        self.desk = Desk(table.campaign.id, seat.character or seat.role + (" away" if seat.remote else ""))
        self._mailbox: Mailbox | None = None

    def listen(
        self,
        on_change: Callable[[TableView, list[LogLine]], None],
        on_strike: Callable[[], None] | None = None,
        on_rows: Callable[[Iterator[LogRow]], None] | None = None,
    ) -> None:
        """Take the seat. `on_change` gets the view and the new log lines, whenever either has news for this seat.

        `on_strike` follows it when lines that this seat has read were undone or redone. `history` then has them right.
        `on_rows` comes before it, with the new entries as `rows` gives them, but oldest first.
        """
        if not self._is_cut:
            self._news.begin(on_change, on_strike, on_rows)

    def close(self) -> None:
        if self._mailbox:
            self._mailbox.keep()
        if self._keeps_bookmark:
            self.desk.set_bookmark(self._news.last_told)
        self._keeps_bookmark, self._mailbox = False, None
        self._news.end()

    def cut(self) -> None:
        """Close for good. Even a command that is already waiting for the table is refused."""
        self._is_cut = True
        self.close()

    def notices(self) -> list[str]:
        """For the GM: what was found or mended in the campaign's files. Each is given once."""
        return self._table.campaign.take_notices() if self.seat.is_gm else []

    async def submit(
        self, line: str, on_progress: Callable[[float], None] | None = None, manuscript: Manuscript | None = None
    ) -> Reply:
        """Wait for the table, then send. A slow command runs in a thread and reports its progress from 0 to 1.

        Cancelling it either changes nothing or comes too late: the save is one step, with no waiting in it.
        """
        table = self._table
        verb = table.declaration_of(self.seat, line)
        # What a watcher may use changes nothing, so it need not keep the table waiting.
        if verb and verb.slow and verb.access == "anyone" and not self._is_cut:
            reader = None if self.seat.is_gm else table.guests_reader
            return await asyncio.get_running_loop().run_in_executor(reader, table.look_up, self.seat, line)
        async with table.turn_to_write:
            if self._is_cut:
                return refused(CUT_OFF)
            if verb and verb.slow and is_allowed(verb.access, self.seat, bool(table.files_folder)):
                call = await self._work_out_in_thread(line, on_progress, manuscript)
                reply = refused(CUT_OFF) if self._is_cut else table.conclude(self.seat, line, call)
            else:
                reply = table.send(self.seat, line, manuscript)
        self._news.hurry()
        return reply

    async def _work_out_in_thread(
        self, line: str, on_progress: Callable[[float], None] | None, manuscript: Manuscript | None
    ) -> "Call | Reply":
        loop = asyncio.get_running_loop()
        is_awaited = True

        def report(share: float) -> None:
            # A thread cannot be cancelled, so this is where it learns that nobody wants its draft any more.
            if self._is_cut or not is_awaited:
                raise Refusal(CUT_OFF)
            if on_progress:
                loop.call_soon_threadsafe(on_progress, share)

        try:
            return await asyncio.to_thread(self._table.work_out, self.seat, line, report, manuscript)
        finally:
            is_awaited = False

    def watch_pages(self, on_change: Callable[[], None]) -> None:
        """For a seat that is listening: be told whenever something that it can read in the notebook changes."""
        self._news.watch_pages(on_change, self._edition)

    def _edition(self) -> object:
        with suppress(Refusal):
            return self.notebook().edition()
        return None

    def previously(self) -> tuple[str, list[LogLine]]:
        """A title and a story for a seat that has just sat down: for a player, what they missed. It may be empty.

        A story is told again each time, until `catch_up` says that it was read.
        """
        if not self.present or self.seat.role == "watcher":
            return "", []
        self._keeps_bookmark = True
        campaign, view, mark = self._table.campaign, self.view(), self.desk.bookmark()
        is_after_break = self.seat.is_gm and time.time() - campaign.saved_at > BREAK_SECONDS
        if not is_after_break and (mark is None or (self.seat.is_gm and view.fight)):
            return "", []
        from session_tui.views import story

        entries = list(islice(campaign.newest_first(), MAX_RECALLED_ENTRIES))
        title, lines = story.catching_up(entries, mark or 0, self.seat, view)
        self._keeps_bookmark = not lines
        return title, lines

    def catch_up(self) -> None:
        """The story has been read. From now on, this seat remembers how far it had got when it closes."""
        if self.present and self.seat.role != "watcher" and not self._is_cut:
            self._keeps_bookmark = True
            self.desk.set_bookmark(self._news.last_told)

    def mailbox(self) -> Mailbox | None:
        """For a player or GM who sits here: the whispers and handouts that they have yet to open."""
        if self._mailbox is None and self.present and self.seat.role != "watcher":
            since = max(0, self._table.campaign.head.seq - FIRST_MAIL_OF_A_GM) if self.seat.is_gm else 0
            self._mailbox = Mailbox(self.desk, self.seat, since)
        return self._mailbox

    def collect_mail(self, again: bool = False) -> None:
        if self._mailbox:
            self._mailbox.collect(self._news.told_entries(), again)

    def onlooker(self, who: CharacterId) -> "Connection":
        """For the GM: what a player sees, or with no id a watcher, without taking that seat."""
        if not self.seat.is_gm:
            raise Refusal("Only the GM can look at another seat.")
        return Connection(self._table, Seat("player" if who else "watcher", who, remote=True), present=False)
