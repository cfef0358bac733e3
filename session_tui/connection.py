"""One seat's line to the table. Everything that comes back over it is plain data which that seat may see."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from contextvars import copy_context
from functools import cached_property
from itertools import dropwhile, islice
from typing import TYPE_CHECKING, NamedTuple

from session_tui.commands.dialogs.model import DialogView, Draft, MenuEntry
from session_tui.commands.offers.model import Thing
from session_tui.commands.reply import Chances, Preview, Reply, refused
from session_tui.commands.verb_info import VerbInfo, is_allowed
from session_tui.commands.world import Manuscript
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of
from session_tui.game.journal import JournalEntry
from session_tui.game.model.ids import CharacterId
from session_tui.game.seat import Seat
from session_tui.game.state import State
from session_tui.mailbox import Mailbox
from session_tui.rules.model import Calendar, Ruleset
from session_tui.storage.desk import Desk
from session_tui.table import Table
from session_tui.views import log
from session_tui.views.goods import LedgerRow, ledger_rows
from session_tui.views.known import known_state
from session_tui.views.model import LogLine, LogRow, TableView
from session_tui.views.narrator.secrecy import known_to
from session_tui.views.overview import Viewer
from session_tui.views.sheets import SheetView, sheet_view
from session_tui.views.turn import AttackOutlook, AttackOutlooks

if TYPE_CHECKING:
    from session_tui.commands.call import Call
    from session_tui.commands.dialogs.planning import PlannedDialog
    from session_tui.commands.prompting import Completer, Completion
    from session_tui.commands.ways import Planning
    from session_tui.game.bestiary.volumes import Index
    from session_tui.game.simulation.forecast import Forecast
    from session_tui.game.simulation.model import FightOdds
    from session_tui.game.simulation.running import OddsRun
    from session_tui.views.agenda import Agenda
    from session_tui.views.bestiary import EntryView, FoundEntries
    from session_tui.views.notebook import Reader
    from session_tui.views.review import Review
    from session_tui.views.search import Found

CUT_OFF = "This seat has been disconnected."
BREAK_SECONDS = 3600
"""A campaign that is opened this long after its last save is being taken up again."""
MAX_RECALLED_ENTRIES = 2000
FIRST_MAIL_OF_A_GM = 100
"""How many entries are searched for whispers when the GM first sits down on this machine."""

logger = logging.getLogger(__name__)


class Step(NamedTuple):
    """A command that undo could take back."""

    summary: str
    author: str
    """The name of the player who sent it. Empty for the GM."""
    seq: int


class Connection:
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
        self.seat, self.present = seat, present
        self._table, self._viewer = table, Viewer(seat)
        self._outlooks = AttackOutlooks(seat)
        self._view: TableView | None = None
        self._on_change: Callable[[TableView, list[LogLine]], None] | None = None
        self._on_strike: Callable[[], None] | None = None
        self._on_rows: Callable[[Iterator[LogRow]], None] | None = None
        self._told: TableView | None = None
        """The view that `on_change` last got."""
        self._later, self._untold = later, list[JournalEntry]()
        """The entries that `on_change` has yet to get."""
        self._context, self._arrivals = copy_context(), table.arrivals
        self._is_cut = self._keeps_bookmark = False
        self._on_pages: tuple[Callable[[], None], object] | None = None
        """Whom to tell when the notebook changes, and the edition that they last knew of."""
        self.desk = Desk(table.campaign.id, seat.character or seat.role + (" away" if seat.remote else ""))
        self._mailbox: Mailbox | None = None

    @property
    def rules(self) -> Ruleset:
        return self._table.rules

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
            self._on_strike, self._on_rows = on_strike, on_rows
            self._on_change, self._told, self._context = on_change, None, copy_context()
            self._table.add_listener(self)

    def close(self) -> None:
        if self._mailbox:
            self._mailbox.keep()
        if self._keeps_bookmark:
            self._set_bookmark()
        self._on_change, self._on_strike, self._on_pages, self._untold = None, None, None, []
        self._keeps_bookmark, self._mailbox, self._on_rows = False, None, None
        self._table.remove_listener(self)

    def _set_bookmark(self) -> None:
        self.desk.set_bookmark(self._table.campaign.head.seq - len(self._untold))

    def cut(self) -> None:
        """Close for good. Even a command that is already waiting for the table is refused."""
        self._is_cut = True
        self.close()

    def hear(self, entry: JournalEntry | None) -> None:
        self._view = None
        if self._on_change is None:
            return
        self._untold += [entry] if entry else []
        if self._later and self._told is not None:
            self._later(self._tell)
        else:
            self._tell()

    def _tell(self) -> None:
        if self._on_change is None:
            return
        view, entries, self._untold = self.view(), self._untold, []
        lines = [line for entry in entries for line in log.read_entry(entry, self.seat, view.calendar)]
        # A screen that stirred for nothing would tell a player that the GM did something in secret.
        has_arrived, self._arrivals = self._arrivals != self._table.arrivals, self._table.arrivals
        if lines and self._on_rows:
            self._on_rows(row for entry in entries for row in log.read_rows(entry, self.seat, view.calendar))
        if lines or has_arrived or view != self._told:
            self._told = view
            # The news comes from another seat's app, which Textual would take for the active one.
            self._context.copy().run(self._on_change, view, lines)
        if self._on_strike and (has_arrived or any(map(self._strikes_known_lines, entries))):
            self._context.copy().run(self._on_strike)
        if not self._on_pages or not (entries or has_arrived):
            return
        if (edition := self._edition()) != self._on_pages[1] or has_arrived:
            self._on_pages = self._on_pages[0], edition
            self._context.copy().run(self._on_pages[0])

    def _strikes_known_lines(self, entry: JournalEntry) -> bool:
        if struck := entry.reverses or entry.retracts:
            with suppress(Refusal):
                return bool(known_to(self._table.campaign.entry(struck).told, self.seat))
        return False

    def notices(self) -> list[str]:
        """For the GM: what was found or mended in the campaign's files. Each is given once."""
        return self._table.campaign.take_notices() if self.seat.is_gm else []

    def _known(self) -> State:
        return known_state(self._table.campaign.head.state, self.rules, self.seat)

    def view(self) -> TableView:
        table = self._table
        if self._view is None or self._on_change is None:
            self._view = self._viewer.view(table.campaign.head.state, table.rules, table.surroundings)
        return self._view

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
        if self._later:
            self._tell()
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

    def preview(self, line: str) -> Preview:
        from session_tui.commands import prompting  # The first frame does not wait for the verbs.

        try:
            return prompting.preview(self._table, self.seat, line)
        except Exception:
            logger.exception("A preview failed")
            return Preview()

    @cached_property
    def _completer(self) -> "Completer":
        from session_tui.commands.prompting import Completer

        return Completer(self._table, self.seat)

    def complete(self, line: str) -> "list[Completion]":
        try:
            return self._completer.complete(line)
        except Exception:
            logger.exception("A completion failed")
            return []

    def menu(self, things: Sequence[Thing], name: str = "") -> list[MenuEntry]:
        """What this seat can do with a row, or with several at once, likeliest first. A name picks those alone."""
        from session_tui.commands.dialogs import menus

        return menus.menu(self._table, self.seat, things, name)

    def dialog(self, draft: Draft, answers: Mapping[str, str]) -> DialogView:
        """The dialog of a menu's entry. `answers` has only the fields that the user has changed, by their names."""
        from session_tui.commands.dialogs import filling

        return filling.dialog(self._table, self.seat, draft, answers)

    def with_ways(self, view: DialogView, choices: Mapping[str, str]) -> "PlannedDialog":
        """A dialog that starts a task, with the ways to go about it, and as it stands with the chosen one."""
        from session_tui.commands.dialogs import planning

        return planning.planned(self._table, self.seat, view, choices)

    def plan_line(self, line: str) -> "Planning":
        """The ways to go about the task that a line starts. That line itself is among them."""
        from session_tui.commands import ways

        return ways.plan_line(self._table, self.seat, line)

    def agenda(self) -> "Agenda":
        """What has lately happened on the clock, and what is due."""
        from session_tui.views import agenda

        entries = islice(self._table.campaign.newest_first(), MAX_RECALLED_ENTRIES)
        return agenda.agenda(entries, self._known(), self.rules, self.view(), self.seat)

    def check_chances(self, who: CharacterId, words: str) -> Chances:
        from session_tui.commands import chances

        return chances.of_check(self._table, self.seat, who, words)

    def turn_outlook(self) -> AttackOutlook:
        """The usual attack of whoever has the turn."""
        return self._outlooks.of_turn(self._known(), self.rules)

    def notebook(self) -> "Reader":
        """The pages that this seat may read, as they are now."""
        from session_tui.views.notebook import Reader

        campaign = self._table.campaign
        return Reader(campaign.head.state, self.seat, self._table.binder, campaign.unshelve)

    def review(self, title: str, people: Sequence[CharacterId] = (), releasing: Sequence[str] = ()) -> "Review":
        """For the GM: what these characters, or everyone, would read of a page with the blocks of these texts."""
        from session_tui.views.review import review

        if not self.seat.is_gm or self._is_cut:
            raise Refusal("Only the GM can show a page.")
        campaign = self._table.campaign
        return review(campaign.head.state, self._table.binder, campaign.unshelve, title, people, releasing)

    def watch_pages(self, on_change: Callable[[], None]) -> None:
        """For a seat that is listening: be told whenever something that it can read in the notebook changes."""
        self._on_pages = on_change, self._edition()

    def _edition(self) -> object:
        with suppress(Refusal):
            return self.notebook().edition()
        return None

    def search(self, text: str) -> "Iterator[list[Found]]":
        """What `find` finds, a little at a time. Some lists are empty, so that a screen can breathe."""
        from session_tui.views.search import CampaignSearch

        table, known = self._table, self._known()
        search = CampaignSearch(text, self.notebook(), known, self.rules)
        return search.batches(lambda: table.bestiary.index(known.bestiary), table.campaign.newest_first())

    def mentions(self, name: str) -> list[LogLine]:
        return log.mentions(self._table.campaign.newest_first(), self.seat, self.view().calendar, name)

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
            self._set_bookmark()

    def has_turn_in_name_only(self) -> bool:
        """Whether this player's view still gives them the turn, which has passed to someone whom they cannot see.

        It is only for telling a player who has ended their own turn that it has ended.
        """
        shown = self._table.campaign.head.state.shown_turn
        return shown is not None and shown.who == self.seat.character

    def mailbox(self) -> Mailbox | None:
        """For a player or GM who sits here: the whispers and handouts that they have yet to open."""
        if self._mailbox is None and self.present and self.seat.role != "watcher":
            since = max(0, self._table.campaign.head.seq - FIRST_MAIL_OF_A_GM) if self.seat.is_gm else 0
            self._mailbox = Mailbox(self.desk, self.seat, since)
        return self._mailbox

    def collect_mail(self, again: bool = False) -> None:
        if self._mailbox:
            self._mailbox.collect(self._told_entries(), again)

    def verbs(self) -> dict[str, list[VerbInfo]]:
        """What this seat may use, by section."""
        from session_tui.commands.registry import SECTIONS

        sections = {
            title: [verb for verb in verbs if verb.allows(self.seat, bool(self._table.files_folder))]
            for title, verbs in SECTIONS.items()
        }
        return {title: verbs for title, verbs in sections.items() if verbs}

    def sheet(self, who: CharacterId) -> SheetView | None:
        """None for someone whose sheet this seat may not see."""
        known = self._known()
        character = known.characters.get(who)
        if character and (self.seat.is_gm or not character.npc):
            with suppress(Refusal):
                return sheet_view(known, self.rules, character)
        return None

    def search_bestiary(self, text: str) -> "FoundEntries":
        """For the GM: the entries that `bestiary TEXT` finds. Any other seat finds none."""
        from session_tui.views.bestiary import FoundEntries, found_entries

        index = self._bestiary()
        return found_entries(index, text) if index else FoundEntries([], 0)

    def bestiary_edition(self) -> object:
        """For the GM: something that differs whenever the bestiary does. Nothing is read for it."""
        return (self._table.campaign.head.state.bestiary, id(self.rules)) if self.seat.is_gm else None

    def bestiary_entry(self, name: str) -> "EntryView | None":
        """For the GM: the entry with this whole name. None if there is none, or if these rules cannot read it."""
        from session_tui.views.bestiary import entry_view

        if (index := self._bestiary()) and (entry := index.get(name)):
            with suppress(Refusal):
                return entry_view(self._known(), self.rules, entry)
        return None

    def _bestiary(self) -> "Index | None":
        may_read = self.seat.is_gm and not self._is_cut
        return self._table.bestiary.index(self._table.campaign.head.state.bestiary) if may_read else None

    def ledger(self, who: CharacterId) -> list[LedgerRow]:
        """A holder's latest lines, oldest first. Only the GM has an NPC's."""
        campaign, view = self._table.campaign, self.view()
        if who != view.stash.id and not (who in view.characters and view.characters[who].goods):
            return []
        entries = islice(campaign.newest_first(), MAX_RECALLED_ENTRIES)
        return ledger_rows(entries, self._known(), self.rules, view.calendar, [who], self.seat)

    def history(self, text: str = "") -> Iterator[list[LogLine]]:
        """The log, newest entry first, read from disk only as far as it is iterated.

        Each item is one entry's lines that have the words of `text`. An entry without any gives an empty list, so that
        a long search can let the screen breathe.
        """
        return log.search(self._told_entries(), self.seat, self._calendar(), text)

    def rows(self) -> Iterator[LogRow]:
        """The log with one row for each entry, newest first, read from disk only as far as it is iterated."""
        return log.rows(self._told_entries(), self.seat, self._calendar())

    def _told_entries(self) -> Iterator[JournalEntry]:
        untold = {entry.seq for entry in self._untold}  # The callback is about to bring these.
        return dropwhile(lambda entry: entry.seq in untold, self._table.campaign.newest_first())

    def _calendar(self) -> Calendar:
        return calendar_of(self._table.campaign.head.state, self.rules)

    def odds(self, subject: str | int = "") -> "OddsRun[FightOdds] | OddsRun[Forecast]":
        """For the GM: begin to play out the fight, the encounter with this title, or the time up to this clock."""
        from session_tui.game.bestiary.encounters import encounter_titled
        from session_tui.game.simulation import forecast, lineup, playing, running

        if not self.seat.is_gm or self._is_cut:
            raise Refusal("Only the GM can see these odds.")
        campaign, state = self._table.campaign, self._table.campaign.head.state
        if isinstance(subject, int):
            return running.OddsRun(forecast.study(state, self.rules, subject, campaign.unshelve))
        encounter = encounter_titled(state, subject) if subject else None
        if subject and encounter is None:
            raise Refusal(f"There is no encounter “{subject}”.")
        sides = lineup.line_up(state, self.rules, encounter, self._table.bestiary.index(state.bestiary))
        return running.OddsRun(playing.study(sides))

    def next_undo(self) -> Step | None:
        from session_tui.commands.verbs.story.undoing import summary

        campaign = self._table.campaign
        if self.seat.is_gm and campaign.head.undo:
            with suppress(Refusal):
                entry = campaign.entry(campaign.head.undo[-1])
                author = campaign.head.state.characters.get(entry.author)
                return Step(summary(entry), author.name if author else "", entry.seq)
        return None

    def onlooker(self, who: CharacterId) -> "Connection":
        """For the GM: what a player sees, or with no id a watcher, without taking that seat."""
        if not self.seat.is_gm:
            raise Refusal("Only the GM can look at another seat.")
        return Connection(self._table, Seat("player" if who else "watcher", who, remote=True), present=False)
