"""The one search. What is quickest to look through comes first, so that a screen can show results as they are found."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Literal

from session_tui.errors import Refusal
from session_tui.game.bestiary import descriptions
from session_tui.game.bestiary.volumes import Index
from session_tui.game.calendar import calendar_of
from session_tui.game.journal import JournalEntry
from session_tui.game.model.goods import STASH
from session_tui.game.model.notebook import NotebookPage
from session_tui.game.notebook import markup
from session_tui.game.page_names import counting_order
from session_tui.game.state import State
from session_tui.names import fold
from session_tui.quoting import Syntax, command
from session_tui.rules.model import Ruleset
from session_tui.views import log, reference
from session_tui.views.log import searchable
from session_tui.views.model import View
from session_tui.views.notebook import Reader

MAX_OF_A_KIND = 30
MAX_EXCERPT = 110
BATCH = 200
"""How many pages or entries are looked through between one chance to stop and the next."""

FoundKind = Literal["page", "character", "item", "task", "reminder", "bestiary", "rules", "log"]


class Found(View, frozen=True, kw_only=True):
    """One result of a search."""

    kind: FoundKind
    title: str
    excerpt: str = ""
    page: str = ""
    """The title of the page that it opens."""
    line: str = ""
    """Or else a command that shows more of it."""


class CampaignSearch:
    """One text, looked for in all that one seat may read."""

    def __init__(self, text: str, reader: Reader, known: State, rules: Ruleset) -> None:
        self._text, self._words = text, searchable(text).split()
        self._reader, self._known, self._rules = reader, known, rules
        self._opened: set[str] = set()
        self.is_cut_short = False
        """There was more of some kind than is given."""

    def batches(self, bestiary: Callable[[], Index], newest_first: Iterable[JournalEntry]) -> Iterator[list[Found]]:
        """Some are empty, so that a long search can be dropped midway."""
        if not self._words:
            return
        kinds = (self._titles(), self._game(), self._texts(), self._bestiary(bestiary), self._rulebook())
        for kind in (*kinds, self._log(newest_first)):
            batch, count = [], 0
            for looked_at, found in enumerate(kind, 1):
                count += found is not None
                if count > MAX_OF_A_KIND:
                    self.is_cut_short = True
                    break
                batch += [found] if found else []
                if looked_at % BATCH == 0:
                    yield batch
                    batch = []
            yield batch

    def _is_in(self, text: str) -> bool:
        plain = searchable(text)
        return all(word in plain for word in self._words)

    def _excerpt(self, text: str) -> str:
        lines = markup.with_labels(text).split("\n")
        line = max(lines, key=lambda each: sum(word in searchable(each) for word in self._words)).strip(" >#-*\t")
        at = min((at for word in self._words if (at := searchable(line).find(word)) >= 0), default=0)
        start = 0 if len(line) <= MAX_EXCERPT or at < 30 else line.rfind(" ", 0, at - 20) + 1
        end = start + MAX_EXCERPT
        return ("…" if start else "") + re.sub(r"\s+", " ", line[start:end]) + ("…" if line[end:] else "")

    def _open(self, title: str, excerpt: str = "") -> Found:
        self._opened.add(title)
        kind: FoundKind = "character" if fold(title) in self._reader.people else "page"
        return Found(kind=kind, title=title, excerpt=excerpt, page=title)

    def _titles(self) -> Iterator[Found]:
        """No text is read for these."""
        reader, start = self._reader, self._words[0]
        titles, plain_titles = reader.titles(), reader.binder.searchable_titles
        plain_titles.update({title: searchable(title) for title in titles if title not in plain_titles})
        for word in self._words:
            titles = [title for title in titles if word in plain_titles[title]]

        def rank(title: str) -> tuple[bool, bool, int]:
            plain = f" {plain_titles[title]} "
            return f" {start} " not in plain, f" {start}" not in plain, len(title)

        for title in sorted(titles, key=rank):
            who = reader.people.get(fold(title))
            yield self._open(title, self._excerpt(who.notes) if who and reader.seat.is_gm else "")
        for name, title in reader.aliases():
            if title not in self._opened and self._is_in(name):
                yield self._open(title, f"also called {name}")

    def _game(self) -> Iterator[Found]:
        known, is_gm = self._known, self._reader.seat.is_gm
        for who in known.characters.values():
            if who.name not in self._opened and self._is_in(f"{who.name} {who.race} {who.notes}"):
                found = Found(
                    kind="character", title=who.name, line="status" if who.npc else command("sheet", who.name)
                )
                yield self._open(who.name, self._excerpt(who.notes) or who.race) if is_gm else found
        for who in (*known.characters.values(), known.stash):
            for item in (item for item in who.items if self._is_in(f"{item.name} {item.notes}")):
                held = f"{who.name} has {item.count:,}" + (f" · {self._excerpt(item.notes)}" if item.notes else "")
                yield Found(
                    kind="item",
                    title=item.name,
                    excerpt=held,
                    line=command("inventory", who.name if who.id != STASH else Syntax(STASH)),
                )
        for task in known.tasks.values():
            if self._is_in(task.title):
                worker = known.characters.get(task.who)
                about = f"{worker.name}, {task.status}" if worker else task.status
                yield Found(kind="task", title=task.title, excerpt=about, line="status")
        for each in known.reminders.values():
            if self._is_in(each.title):
                yield Found(kind="reminder", title=each.title, line="status")
        for encounter in known.encounters.values():
            if self._is_in(encounter.title):
                line = command("encounter", encounter.title)
                yield Found(kind="bestiary", title=encounter.title, excerpt="an encounter", line=line)

    def _texts(self) -> Iterator[Found | None]:
        reader = self._reader
        for page in sorted(reader.pages.values(), key=lambda page: counting_order(page.title)):
            found = None
            with suppress(Refusal):  # A text that is lost says so when its page is opened.
                plain, title = self._plain(page), searchable(page.title)
                if page.title not in self._opened and all(word in plain or word in title for word in self._words):
                    found = self._open(page.title, self._excerpt(reader.text(page)))
            yield found
        for page in reader.own.pages:
            if page.title not in self._opened and self._is_in(f"{page.title} {(text := reader.own_text(page.title))}"):
                yield self._open(page.title, self._excerpt(text))

    def _plain(self, page: NotebookPage) -> str:
        reader = self._reader
        if not reader.seat.is_gm:
            return searchable(reader.text(page))
        remembered = reader.binder.searchable
        if page.body not in remembered:
            remembered[page.body] = searchable(reader.text(page))
        return remembered[page.body]

    def _bestiary(self, bestiary: Callable[[], Index]) -> Iterator[Found]:
        for each in bestiary().search(self._text) if self._reader.seat.is_gm and fold(self._text) else ():
            line = command("bestiary", each.name)
            yield Found(kind="bestiary", title=each.name, excerpt=descriptions.summary(each), line=line)

    def _rulebook(self) -> Iterator[Found]:
        book = reference.of(self._rules, self._known.wording, self._reader.unshelve)
        for entry in book.search(self._text) if fold(self._text) else ():
            line = command("rules", Syntax(entry.key) if entry.subject == reference.SKILLS else entry.title)
            yield Found(kind="rules", title=entry.title, excerpt=self._excerpt(entry.summary), line=line)

    def _log(self, newest_first: Iterable[JournalEntry]) -> Iterator[Found | None]:
        calendar, more = calendar_of(self._known, self._rules), command("log", Syntax(self._text))
        for lines in log.search(newest_first, self._reader.seat, calendar, self._text):
            excerpt = self._excerpt("\n".join(line.text for line in lines)) if lines else ""
            yield Found(kind="log", title=lines[0].when, excerpt=excerpt, line=more) if lines else None
