"""What one browser shows of the table, as named parts of HTML. Only the parts that have changed are sent."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import islice

from markupsafe import Markup

from session_tui.commands.dialogs.model import MenuEntry
from session_tui.commands.offers.model import Thing
from session_tui.connection import Connection
from session_tui.errors import Refusal
from session_tui.mailbox import Letter
from session_tui.remote.web.messages import Dismiss, Look, Outgoing
from session_tui.remote.web.order import short_order, who_is_where
from session_tui.remote.web.rendering import Renderer
from session_tui.views.agenda import Agenda
from session_tui.views.model import CharacterView, LogLine, LogRow, RequestView, TableView
from session_tui.views.sheets import SheetView

MAX_LOG_ROWS = 30

Part = tuple[str, *tuple[object, ...]]
"""The name of a macro, which is also the id of the element that it fills, and what the macro is given."""


@dataclass
class EndedTurn:
    """The turn that a player last ended, while their view may still call it theirs. A seat's pages share it."""

    turn: str = ""


def turn_of(view: TableView) -> str:
    return f"{view.fight.round}:{view.fight.turn}" if view.fight else ""


def _mark(letter: Letter) -> str:
    """What the page knows it by. Its place in the log would tell how much was done in secret."""
    return sha256(letter.text.encode()).hexdigest()[:10]


class PhonePage:
    """One seat's page. The parts of a tab that is out of sight are brought up to date when it is next looked at."""

    def __init__(
        self, connection: Connection, render: Renderer, look: Look, ended: EndedTurn, on_news: Callable[[], None]
    ) -> None:
        self._connection, self._render, self._look, self._on_news = connection, render, look, on_news
        self._view, self._ended = connection.view(), ended
        self._drawn: dict[str, tuple[Part, str]] = {}
        self._order_rows: dict[str, tuple[Part, str]] = {}
        self._menus: dict[Thing, tuple[object, list[MenuEntry]]] = {}
        self._new_rows: deque[LogRow] = deque(maxlen=MAX_LOG_ROWS)
        self._is_log_stale = True
        self.latest_row: LogRow | None = None
        connection.listen(self._hear, self._strike, self._new_rows.extend)
        connection.watch_pages(self._turn_pages)
        self._mailbox, self._table_menu = connection.mailbox(), connection.menu([Thing("table")])
        self._missed: tuple[str, list[LogLine]] = "", []
        with suppress(Refusal):
            self._missed = connection.previously()

    def _hear(self, view: TableView, lines: list[LogLine]) -> None:
        """It runs in the midst of whichever command made the change, so it draws nothing."""
        own = self._connection.seat.character
        only_turns = view.fight and lines and all(line.tone in ("turn", "heading") for line in lines)
        if not only_turns or view.characters.get(own) != self._view.characters.get(own):
            self._forget("_sheet")
            self._forget("_agenda")
            self._menus.clear()
        self._view = view
        self.latest_row = self._new_rows[-1] if self._new_rows else None
        self._is_log_stale |= any(row.contest for row in self._new_rows)  # Its new row takes in the earlier one.
        self._on_news()

    def _strike(self) -> None:
        self._is_log_stale = True
        self._on_news()

    def _turn_pages(self) -> None:
        self._forget("_notebook")
        self._on_news()

    def _forget(self, cached: str) -> None:
        vars(self).pop(cached, None)

    @cached_property
    def _sheet(self) -> SheetView | None:
        """It is the slowest part to build, so it is kept while others take their turns."""
        return self._connection.sheet(self._connection.seat.character)

    @cached_property
    def _agenda(self) -> Agenda | None:
        with suppress(Refusal):  # A search of the log says what is wrong with a damaged page.
            return self._connection.agenda()
        return None

    def _menu(self, thing: Thing, depends_on: object = None) -> list[MenuEntry]:
        """It too is kept while turns pass, unless what it `depends_on` has changed."""
        if thing not in self._menus or self._menus[thing][0] != depends_on:
            self._menus[thing] = depends_on, self._connection.menu([thing])
        return self._menus[thing][1]

    def _own_menu(self, me: CharacterView) -> list[MenuEntry]:
        fight = self._view.fight
        part = fight and (fight.turn == me.id, [each for each in fight.order if each.id == me.id])
        return self._menu(Thing("character", me.id), (part, bool(self._view.zones)))

    def _with_menus(self, requests: list[RequestView]) -> list[tuple[RequestView, list[MenuEntry]]]:
        return [(each, self._menu(Thing("request", each.id))) for each in requests]

    @cached_property
    def _notebook(self) -> Part:
        reader, is_player = self._connection.notebook(), bool(self._connection.seat.character)
        try:
            title = reader.title_of(self._look.title) if self._look.title else None
            page = reader.page(title) if title else None
            texts = (reader.rendered(page.text), reader.rendered(page.own)) if page else ()
            handouts = {each.title for each in reader.pages.values()}
            things = [Thing("page", title)] if title else [Thing("table"), Thing("library")]
            menus = [(thing, self._menu(thing)) for thing in things]
            return "notebook", reader.titles(), handouts, page, texts, menus, is_player, ""
        except Refusal:
            return "notebook", [], set(), None, (), [], is_player, "A page cannot be read. Tell the GM."

    def _letters(self) -> Iterator[Letter]:
        """A handout that was taken back waits no longer."""
        for letter in self._mailbox.waiting if self._mailbox else ():
            with suppress(Refusal):
                if not letter.page or self._connection.notebook().title_of(letter.page):
                    yield letter

    def _turn(self, me: CharacterView) -> Part:
        view, fight = self._view, self._view.fight
        if not self._connection.has_turn_in_name_only():
            self._ended.turn = ""
        if fight is None:
            return "turn", None, None, me, [], False
        has_ended = self._ended.turn == turn_of(view)
        return "turn", fight, view.characters[fight.turn], me, self._own_menu(me), has_ended

    def _people(self, is_player: bool, may_attack: bool) -> Part:
        """A turn changes two rows of the order, so the others are not drawn again."""
        characters, fight = self._view.characters, self._view.fight
        if fight is None:
            return "people", characters, None, None, "", is_player
        order, fighters = short_order(characters, fight, folds=not is_player), {each.id: each for each in fight.order}
        before, self._order_rows = self._order_rows, {}
        for name, people in order.rows:
            key, is_acting = people[0].id, any(who.id == fight.turn for who in people)
            part = "person", name, people, None if people[1:] else fighters[key], is_acting, is_player, may_attack
            is_same = key in before and before[key][0] == part
            self._order_rows[key] = before[key] if is_same else (part, self._render(*part))
        return "people", None, fight, order, Markup("".join(html for _, html in self._order_rows.values())), is_player

    def _zones(self, me: CharacterView | None) -> Part:
        zones = who_is_where(self._view)
        may_move = me is not None and bool(zones) and any(each.name == "character.move" for each in self._own_menu(me))
        return "zones", zones, me.id if me and may_move else ""

    def _parts(self, tab: str) -> Iterator[Part]:
        """Those of one tab, or with none those that are always in sight."""
        view = self._view
        me, fight = view.characters.get(self._connection.seat.character), view.fight
        match tab:
            case "":
                yield "frame", me is not None, self._table_menu
                yield "banner", view.around.campaign, view.lights, view.date, view.scene, view.elsewhere, me
                yield "missed", *self._missed
                if me:
                    proposals = [each for each in view.requests if each.kind == "proposal"]
                    asks = [each for each in view.requests if each.kind != "proposal"]
                    yield "letters", [(_mark(each), each.text, each.page) for each in self._letters()]
                    yield "proposals", self._with_menus(proposals)
                    yield "dying", me if me.condition.startswith("dying") else None
                    yield "asks", self._with_menus(asks)
                    yield self._turn(me)
            case "play":
                may_attack = me is not None and any(each.name == "fight.attack" for each in self._own_menu(me))
                yield self._people(me is not None, may_attack)
                yield self._zones(me)
                if me:
                    is_fighting = fight is not None and (may_attack or (view.is_waiting and not me.down))
                    yield "rolls", me.id, self._sheet, is_fighting, view.is_waiting
                    yield "granted", None if fight else me, view.clock, view.calendar
                else:
                    yield "progress", view.tasks, view.contests, view.clock, view.calendar
            case "sheet" if me:
                yield "sheet", me, self._sheet, self._own_menu(me), view.clock, view.calendar, view.is_waiting
            case "goods" if me:
                yield "goods", me, view.stash, self._own_menu(me), self._menu(Thing("stash"))
            case "tasks":
                own = {each.id: self._menu(Thing("task", each.id)) for each in view.tasks if me and each.who == me.id}
                menus = own | {"": self._menu(Thing("tasks"))}
                yield "tasks", view.tasks, menus, view.contests, me, view.clock, view.calendar
                yield "agenda", self._agenda, view.clock, view.calendar
            case "notes":
                yield self._notebook

    def _changed_parts(self) -> dict[str, str]:
        tabs = ("", self._look.tab) if self._drawn else ("", "play", "sheet", "goods", "tasks", "notes")
        changed = {}
        for part in (part for tab in dict.fromkeys(tabs) for part in self._parts(tab)):
            name, before = part[0], self._drawn.get(part[0])
            if before is None or before[0] != part:
                self._drawn[name] = part, self._render(*part)
                if before is None or before[1] != self._drawn[name][1]:
                    changed[name] = self._drawn[name][1]
        return changed

    def _latest_rows(self) -> list[LogRow]:
        latest: list[LogRow] = []
        with suppress(Refusal):  # A search of the log says what is wrong with a damaged page.
            latest += islice(self._connection.rows(), MAX_LOG_ROWS)
        return latest[::-1]

    def news(self) -> Outgoing:
        """All that the browser has not been sent. It is empty if there is nothing."""
        news: Outgoing = {}
        if self._new_rows or self._is_log_stale:
            with suppress(Refusal):
                self._connection.collect_mail(again=self._is_log_stale)
        if parts := self._changed_parts():
            news |= {"parts": parts, "turn": turn_of(self._view)}
        if self._new_rows:
            news["lines"] = self._render("log_rows", self._new_rows)
        if self._is_log_stale:
            news["log"] = self._render("log_rows", self._latest_rows())
        self._new_rows.clear()
        self._is_log_stale = False
        return news

    def look_at(self, look: Look) -> Outgoing:
        self._forget("_sheet")
        self._forget("_notebook")
        self._look = look
        self._open_letters(lambda letter: look.tab == "notes" and bool(letter.page) and letter.page == look.title)
        return self.news()

    def dismiss(self, read: Dismiss) -> Outgoing:
        self._open_letters(lambda letter: _mark(letter) in read.letters)
        if read.story and self._missed[1]:
            self._missed = "", []
            self._connection.catch_up()
        return self.news()

    def _open_letters(self, is_read: Callable[[Letter], bool]) -> None:
        if self._mailbox and (letters := [*filter(is_read, self._mailbox.waiting)]):
            self._mailbox.open(letters)
