"""What one browser shows of the table, as named parts of HTML. Only the parts that have changed are sent."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

from session_tui.commands.reply import Reply, refused
from session_tui.commands.world import Manuscript
from session_tui.connection import Connection
from session_tui.errors import Refusal
from session_tui.quoting import command
from session_tui.remote.web import composing
from session_tui.remote.web.messages import Look, Outgoing, Tap, Typing
from session_tui.remote.web.rendering import Renderer
from session_tui.views.model import LogLine, TableView
from session_tui.views.planner import legend
from session_tui.views.sheets import SheetView

MAX_LOG_LINES = 80
SHORT_ANSWER = 2
"""An answer of more lines than this opens in the reader."""
TURN_MOVED = "The turn has moved on since you tapped, so nothing was done."

Part = tuple[str, *tuple[object, ...]]
"""The name of a macro, which is also the id of the element that it fills, and what the macro is given."""


def _turn_of(view: TableView) -> str:
    return f"{view.fight.round}:{view.fight.turn}" if view.fight else ""


class PhonePage:
    """One seat's page. The parts of a tab that is out of sight are brought up to date when it is next looked at."""

    def __init__(self, connection: Connection, render: Renderer, look: Look, on_news: Callable[[], None]) -> None:
        self._connection, self._render, self._look, self._on_news = connection, render, look, on_news
        self._view = connection.view()
        self._drawn: dict[str, tuple[Part, str]] = {}
        self._new_lines: deque[LogLine] = deque(maxlen=MAX_LOG_LINES)
        self._is_log_stale = True
        connection.listen(self._hear, self._strike)
        connection.watch_pages(self._turn_pages)
        self._missed: tuple[str, list[LogLine]] = "", []
        with suppress(Refusal):
            self._missed = connection.previously()

    def _hear(self, view: TableView, lines: list[LogLine]) -> None:
        """It runs in the midst of whichever command made the change, so it draws nothing."""
        own = self._connection.seat.character
        only_turns = lines and all(line.tone in ("turn", "heading") for line in lines)
        if not only_turns or view.characters.get(own) != self._view.characters.get(own):
            self._forget("_sheet")
        self._view = view
        self._new_lines += lines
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
    def _notebook(self) -> Part:
        reader, is_player = self._connection.notebook(), bool(self._connection.seat.character)
        try:
            title = reader.title_of(self._look.title) if self._look.title else None
            page = reader.page(title) if title else None
            texts = (reader.rendered(page.text), reader.rendered(page.own)) if page else ()
            handouts = {each.title for each in reader.pages.values()}
            return "notebook", reader.titles(), handouts, page, texts, is_player, ""
        except Refusal:
            return "notebook", [], set(), None, (), is_player, "A page cannot be read. Tell the GM."

    def _parts(self, tab: str) -> Iterator[Part]:
        """Those of one tab, or with none those that are always in sight."""
        view, connection = self._view, self._connection
        me, rules, fight = view.characters.get(connection.seat.character), connection.rules, view.fight
        proposals = [request for request in view.requests if request.kind == "proposal"]
        match tab:
            case "":
                yield "frame", me is not None
                yield "banner", view.around.campaign, view.date, view.scene, me
                yield "asks", [request for request in view.requests if request.kind != "proposal" and request.answers]
                acting = view.characters.get(fight.turn) if fight else None
                own_tasks = [task for task in view.tasks if me and task.who == me.id and task.in_fight]
                may_undo = me is not None and acting is me and connection.can_take_back()
                yield "turn", fight, acting, me, own_tasks, rules.actions.kinds, may_undo
            case "play":
                yield "missed", *self._missed
                yield "people", view.characters, fight, me, rules.attack is not None
                yield "granted", None if fight else me, view.clock, view.calendar
                yield "proposals", proposals
                if me:
                    yield "rolls", me.name, self._sheet, fight is not None
                else:
                    yield "progress", view.tasks, view.contests, view.clock, view.calendar
            case "sheet" if me:
                yield "sheet", me, self._sheet, view.clock, view.calendar
            case "goods" if me:
                yield "goods", me, view.stash
            case "tasks":
                droppable = connection.droppable() if me and me.granted_until > view.clock else set()
                yield "tasks", view.tasks, droppable, view.contests, proposals, me, view.clock, view.calendar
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

    def _latest_lines(self) -> list[LogLine]:
        latest: list[LogLine] = []
        with suppress(Refusal):  # A search of the log says what is wrong with a damaged page.
            for lines in filter(None, self._connection.history()):
                latest[:0] = lines[-MAX_LOG_LINES:]
                if len(latest) >= MAX_LOG_LINES:
                    break
        return latest[-MAX_LOG_LINES:]

    def news(self) -> Outgoing:
        """All that the browser has not been sent. It is empty if there is nothing."""
        news: Outgoing = {}
        if parts := self._changed_parts():
            news |= {"parts": parts, "turn": _turn_of(self._view)}
        if self._new_lines:
            news["lines"] = self._render("log_lines", self._new_lines)
        if self._is_log_stale:
            news["log"] = self._render("log_lines", self._latest_lines())
        self._new_lines.clear()
        self._is_log_stale = False
        return news

    def look_at(self, look: Look) -> Outgoing:
        self._forget("_sheet")
        self._forget("_notebook")
        self._look = look
        return self.news()

    def foresee(self, typing: Typing) -> Outgoing:
        preview, offers, ways = composing.foresee(self._connection, typing)
        shown = self._render("ways", ways, legend(self._connection.rules)) if ways else self._render("preview", preview)
        return {"typing": typing.number, "preview": shown, "offers": self._render("offers", offers)}

    async def _submit(self, tap: Tap) -> Reply:
        if tap.turn is not None and tap.turn != _turn_of(self._connection.view()):
            return refused(TURN_MOVED)
        if tap.text is not None:
            notes = Manuscript(tap.text, tap.replaces)
            return await self._connection.submit(command("rewrite", tap.start), manuscript=notes)
        return await self._connection.submit(composing.line_of(tap))

    async def run(self, tap: Tap) -> Outgoing:
        reply = await self._submit(tap)
        is_long = len(reply.shown) > SHORT_ANSWER
        return {
            "tap": tap.number,
            "ok": reply.ok,
            "leave": reply.leave,
            "reply": self._render("reply", reply, [] if is_long else reply.shown),
            "reading": self._render("reading", reply.shown) if is_long else "",
            "wants": next((word for word in reply.additions if word.endswith("=")), ""),
        }
