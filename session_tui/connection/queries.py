"""All that a seat can ask of the table without changing anything."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from session_tui.commands.dialogs.model import DialogView, Draft, MenuEntry
from session_tui.commands.offers.model import Thing
from session_tui.commands.reply import Chances, Preview
from session_tui.commands.verb_info import VerbInfo
from session_tui.connection.news import News
from session_tui.errors import Refusal
from session_tui.game.calendar import calendar_of
from session_tui.game.model.ids import CharacterId
from session_tui.game.state import State
from session_tui.rules.model import Calendar, Ruleset
from session_tui.table import Table
from session_tui.views import log
from session_tui.views.goods import LedgerRow, ledger_rows
from session_tui.views.known import known_state
from session_tui.views.model import LogLine, LogRow, TableView
from session_tui.views.turn import AttackOutlook, AttackOutlooks

if TYPE_CHECKING:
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
    from session_tui.views.reference import Reference
    from session_tui.views.review import Review
    from session_tui.views.search import Found
    from session_tui.views.sheets import SheetView

MAX_RECALLED_ENTRIES = 2000

logger = logging.getLogger(__name__)


class Step(NamedTuple):
    """A command that undo could take back."""

    summary: str
    author: str
    """The name of the player who sent it. Empty for the GM."""
    seq: int


class Queries:
    """The half of a connection that only reads. Every answer is plain data which the seat may see."""

    def __init__(self, table: Table, news: News) -> None:
        self.seat, self._table, self._news = news.seat, table, news
        self._outlooks = AttackOutlooks(news.seat)
        self._is_cut = False

    def view(self) -> TableView:
        return self._news.view()

    @property
    def rules(self) -> Ruleset:
        return self._table.rules

    def _known(self) -> State:
        return known_state(self._table.campaign.head.state, self.rules, self.seat)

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

        return agenda.agenda(self._table.campaign.newest_first(), self._known(), self.rules, self.view(), self.seat)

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

    def reference(self) -> "Reference":
        """All that can be looked up. It is the same object until the rules or their wording change."""
        from session_tui.views import reference

        campaign = self._table.campaign
        return reference.of(self.rules, campaign.head.state.wording, campaign.unshelve)

    def review(self, title: str, people: Sequence[CharacterId] = (), releasing: Sequence[str] = ()) -> "Review":
        """For the GM: what these characters, or everyone, would read of a page with the blocks of these texts."""
        from session_tui.views.review import review

        if not self.seat.is_gm or self._is_cut:
            raise Refusal("Only the GM can show a page.")
        campaign = self._table.campaign
        return review(campaign.head.state, self._table.binder, campaign.unshelve, title, people, releasing)

    def search(self, text: str) -> "Iterator[list[Found]]":
        """What `find` finds, a little at a time. Some lists are empty, so that a screen can breathe."""
        from session_tui.views.search import CampaignSearch

        table, known = self._table, self._known()
        search = CampaignSearch(text, self.notebook(), known, self.rules)
        return search.batches(lambda: table.bestiary.index(known.bestiary), table.campaign.newest_first())

    def mentions(self, name: str) -> list[LogLine]:
        return log.mentions(self._table.campaign.newest_first(), self.seat, self.view().calendar, name)

    def has_turn_in_name_only(self) -> bool:
        """Whether this player's view still gives them the turn, which has passed to someone whom they cannot see.

        It is only for telling a player who has ended their own turn that it has ended.
        """
        shown = self._table.campaign.head.state.shown_turn
        return shown is not None and shown.who == self.seat.character

    def verbs(self) -> dict[str, list[VerbInfo]]:
        """What this seat may use, by section."""
        from session_tui.commands.registry import SECTIONS

        sections = {
            title: [verb for verb in verbs if verb.allows(self.seat, bool(self._table.files_folder))]
            for title, verbs in SECTIONS.items()
        }
        return {title: verbs for title, verbs in sections.items() if verbs}

    def sheet(self, who: CharacterId) -> "SheetView | None":
        """None for someone whose sheet this seat may not see."""
        from session_tui.views.sheets import sheet_view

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
        return log.search(self._news.told_entries(), self.seat, self._calendar(), text)

    def rows(self) -> Iterator[LogRow]:
        """The log with one row for each entry, newest first, read from disk only as far as it is iterated."""
        return log.rows(self._news.told_entries(), self.seat, self._calendar())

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
